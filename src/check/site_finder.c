#include "check/site_finder.h"

#include "parse/launch_options.h"
#include "source/launch_marks.h"

static const struct token *statement_close(const struct token *mark)
{
    enum { LONGEST_LAUNCH = 200 };
    const struct token *end = mark;
    while (end - mark < LONGEST_LAUNCH && end->symbol->kind != TOKEN_END && !is_any(end, "; } )"))
        end = after(end);
    return end;
}

rule_set waived_rules(struct sites *sites, const struct source_file *file, unsigned line,
                      unsigned last_line)
{
    rule_set waived = 0;
    if (!file->waivers.count)
        return 0;
    const struct waiver *end = file->waivers.all + file->waivers.count;
    const struct waiver *waiver = file->waivers.all;
    for (size_t step = file->waivers.count; step; step /= 2)
        while (step < (size_t)(end - waiver) &&
               larger(waiver[step].line, waiver[step].next_line) < line)
            waiver += step;
    for (; waiver < end && waiver->line <= last_line; waiver++) {
        struct error error;
        if ((waiver->line >= line || (waiver->stands_alone && waiver->next_line == line)) &&
            !parse_ignored(waiver->rules, true, &waived, &error)) {
            error_prefix(&error, "line %u: ", waiver->line);
            sites_add_fault(sites, file->path, error.message.s);
        }
    }
    return waived;
}

/* `kernel` has the first and last tokens of its name, and `extent` those of the whole launch. */
static void open_site(struct site_finder *finder, struct site *site, const struct source_file *file,
                      const struct node *kernel, const struct node *extent)
{
    const struct token *begin = extent->first;
    struct text name = {0};
    spell_tokens(kernel->first, kernel->end, &name);
    *site = (struct site){.file = sites_text(finder->sites, file->path),
                          .kernel = sites_text(finder->sites, name.s),
                          .line = begin->line,
                          .column = begin->column,
                          .identity = file->identity,
                          .serial = finder->sites->all.count,
                          .grid = NO_SHAPE,
                          .block = NO_SHAPE,
                          .smem = UNKNOWN};
    PUSH(finder->sites->all, site);
    site->waived =
        finder->ignored | waived_rules(finder->sites, file, site->line,
                                       extent->end->file == begin->file
                                           ? (unsigned)larger(extent->end->line, site->line)
                                           : site->line);
    site->ignored = site->waived & ~DRIVER_RULES;
}

static void spell_place(const struct source_file *file, const struct token *begin,
                        const struct token *mark, struct text *key)
{
    text_add(key, "%s %s %u %u %u ", decimal(file->identity.device).s,
             decimal(file->identity.inode).s, begin->line, begin->column, mark->offset);
}

/* One use of a macro may hold several launches, so the text is part of the place. */
static struct site *find_site(struct site_finder *finder, const struct token *mark)
{
    const struct translation *translation = translation_at(finder->flow, mark);
    const struct token *first = launch_begin(mark, first_token(translation));
    struct node extent = {.first = mark->flags & FROM_MACRO ? mark : first,
                          .end = statement_close(mark)};
    const struct source_file *file = translation->files->all.all[extent.first->file];
    struct text key = {0};
    spell_place(file, extent.first, mark, &key);
    if (mark->flags & FROM_MACRO)
        spell_tokens(first, extent.end, &key);
    struct site *site = map_add_text(&finder->sites->by_place, key.s, sizeof *site);
    if (site->file)
        return site;
    struct node kernel = {.first = first, .end = mark};
    if (!is_word(mark, W_LAUNCH))
        kernel.first = launched_argument(mark, &kernel.end);
    open_site(finder, site, file, &kernel, &extent);
    site->is_of_system = is_system_header(file, translation->flags);
    return site;
}

struct site *site_of_python_visit(struct site_finder *finder, const struct source_files *files,
                                  const struct visit *visit)
{
    const struct source_file *file = files->all.all[visit->kernel->file];
    struct text key = {0};
    spell_place(file, visit->kernel, visit->mark, &key);
    struct site *site = map_add_text(&finder->sites->by_place, key.s, sizeof *site);
    if (!site->file)
        open_site(finder, site, file,
                  &(struct node){.first = visit->kernel, .end = visit->kernel_end},
                  &(struct node){.first = visit->kernel, .end = visit->end - 1});
    site->is_python = true;
    return site;
}

void add_sites(struct site_finder *finder, const struct translation *translation)
{
    for (const struct token *at = first_token(translation); (at = next_mark(translation, at)); at++)
        find_site(finder, at);
}

struct site *site_of_mark(struct site_finder *finder, const struct token *mark)
{
    struct site **site =
        map_add(&finder->by_mark, &mark, sizeof(const struct token *), sizeof(struct site *));
    return *site = *site ? *site : find_site(finder, mark);
}
