#include "check/site_order.h"

static int by_place(const void *left, const void *right)
{
    const struct site *a = *(struct site *const *)left;
    const struct site *b = *(struct site *const *)right;
    if (a->file != b->file)
        return strcmp(a->file, b->file);
    if (a->line != b->line || a->column != b->column)
        return a->line < b->line || (a->line == b->line && a->column < b->column) ? -1 : 1;
    return a->serial < b->serial ? -1 : a->serial > b->serial;
}

static int by_line(const void *left, const void *right)
{
    const struct skipped_site *a = left;
    const struct skipped_site *b = right;
    if (a->file != b->file)
        return strcmp(a->file, b->file);
    return a->line != b->line ? (a->line > b->line) - (a->line < b->line)
                              : strcmp(a->macro, b->macro);
}

static bool is_new_line(struct map *lines, struct file_identity file, unsigned line)
{
    const uint64_t place[] = {file.device, file.inode, line};
    return map_add_key(lines, place, sizeof place);
}

/* What one unit has skipped, another may have read. */
static void keep_skipped_by_all(struct sites *sites, path_test *is_excluded, const void *context)
{
    struct map lines = {0};
    size_t kept = 0;
    qsort(sites->skipped.all, sites->skipped.count, sizeof *sites->skipped.all, by_line);
    for (size_t i = 0; i < sites->all.count; i++)
        is_new_line(&lines, sites->all.all[i]->identity, sites->all.all[i]->line);
    for (size_t i = 0; i < sites->skipped.count; i++) {
        struct skipped_site own = sites->skipped.all[i];
        if (!(own.is_included &&
              map_find(&sites->read_files, &own.identity, sizeof own.identity)) &&
            is_new_line(&lines, own.identity, own.line) && !is_excluded(context, own.file))
            sites->skipped.all[kept++] = own;
    }
    sites->skipped.count = kept;
    map_free(&lines);
}

void sites_finish(struct sites *sites, path_test *is_excluded, const void *context)
{
    size_t kept = 0;
    if (sites->skipped.count)
        keep_skipped_by_all(sites, is_excluded, context);
    for (size_t i = 0; i < sites->all.count; i++) {
        struct site *site = sites->all.all[i];
        if (site->basis == NOT_VISITED)
            site_give_up(sites, site, "the code around it could not be read");
        if (!site->is_of_system && !is_excluded(context, site->file))
            sites->all.all[kept++] = site;
    }
    sites->all.count = kept;
    if (sites->all.count)
        qsort(sites->all.all, sites->all.count, sizeof(struct site *), by_place);
    if (sites->missing_headers.count)
        qsort(sites->missing_headers.all, sites->missing_headers.count, sizeof(const char *),
              compare_strings);
}
