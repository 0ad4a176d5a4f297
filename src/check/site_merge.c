#include "check/site_merge.h"

static struct site *site_like(struct sites *sites, const struct site *own)
{
    struct site *site = map_add_text(&sites->by_place, map_key_of(own), sizeof *site);
    if (site->file)
        return site;
    *site = (struct site){sites_text(sites, own->file),
                          sites_text(sites, own->kernel),
                          own->line,
                          own->column,
                          own->identity,
                          sites->all.count,
                          NO_SHAPE,
                          NO_SHAPE,
                          UNKNOWN,
                          .ignored = own->ignored,
                          .waived = own->waived,
                          .is_of_system = true};
    PUSH(sites->all, site);
    return site;
}

/* A file that only calls the launch's function has given it no basis. */
static void merge_site(struct sites *sites, const struct site *own)
{
    struct site *site = site_like(sites, own);
    site->is_of_system &= own->is_of_system;
    if (own->basis != NOT_VISITED && !site_take_basis(site, own->basis))
        return;
    if (own->is_described && !site->is_described)
        site->kernel = sites_text(sites, own->kernel);
    if (own->is_described)
        site_describe(site, own->grid, own->block, own->smem);
    if (!site->reason)
        site->cause =
            (struct source_place){sites_text(sites, own->cause.file), .line = own->cause.line};
    site_give_up(sites, site, own->reason);
    site->unchecked |= own->unchecked;
    for (size_t i = 0; i < own->inputs.count; i++)
        site_add_input(sites, site, own->inputs.all[i]);
    for (size_t i = 0; i < own->findings.count; i++)
        site_add_finding(sites, site, own->findings.all[i]);
    for (size_t i = 0; i < own->conditions.count; i++)
        if (!site_add_condition(sites, site, own->conditions.all[i]))
            site->crowded |= own->conditions.all[i].limit;
    site->crowded |= own->crowded;
}

void sites_merge(struct sites *sites, struct sites *own)
{
    for (size_t i = 0; i < own->all.count; i++)
        merge_site(sites, own->all.all[i]);
    MAP_EACH (entry, &own->outcomes) {
        const struct call_outcome *theirs = map_value(entry);
        struct call_key key;
        memcpy(&key, entry->key, sizeof key);
        key.site = site_like(sites, key.site);
        struct call_outcome *outcome = sites_outcome(sites, key);
        outcome->unmet |= theirs->unmet;
        outcome->unstated |= theirs->unstated;
    }
    call_graph_take(&sites->calls, &own->calls);
    MAP_EACH (entry, &own->read_files)
        map_add_key(&sites->read_files, entry->key, entry->length);
    for (size_t i = 0; i < own->skipped.count; i++)
        sites_add_skipped(sites, own->skipped.all[i]);
    MAP_EACH (entry, &own->header_names)
        sites_add_missing_header(sites, entry->key, entry->length);
    for (size_t i = 0; i < own->faults.count; i++)
        sites_add_fault(sites, own->faults.all[i].path, own->faults.all[i].why);
}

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

static int by_text(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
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
              by_text);
}
