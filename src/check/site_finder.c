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

/* One use of a macro may hold several launches, so the text is part of the place. */
static struct site *find_site(struct site_finder *finder, const struct token *mark)
{
    const struct translation *translation = translation_at(finder->flow, mark);
    const struct token *first = launch_begin(mark, first_token(translation));
    const struct token *begin = mark->flags & FROM_MACRO ? mark : first;
    const struct token *end = statement_close(mark);
    const struct source_file *file = translation->files->all.all[begin->file];
    struct text key = {0};
    text_add(&key, "%s %s %u %u %u ", decimal(file->identity.device).s,
             decimal(file->identity.inode).s, begin->line, begin->column, mark->offset);
    if (mark->flags & FROM_MACRO)
        spell_tokens(first, end, &key);
    struct site *site = map_add_text(&finder->sites->by_place, key.s, sizeof *site);
    if (site->file)
        return site;
    text_clear(&key);
    const struct token *kernel_end = mark;
    const struct token *kernel =
        is_word(mark, W_LAUNCH) ? first : launched_argument(mark, &kernel_end);
    spell_tokens(kernel, kernel_end, &key);
    *site = (struct site){.file = sites_text(finder->sites, file->path),
                          .kernel = sites_text(finder->sites, key.s),
                          .line = begin->line,
                          .column = begin->column,
                          .identity = file->identity,
                          .is_of_system = is_system_header(file, translation->flags),
                          .serial = finder->sites->all.count,
                          .grid = NO_SHAPE,
                          .block = NO_SHAPE,
                          .smem = UNKNOWN};
    PUSH(finder->sites->all, site);
    site->waived = finder->ignored |
                   waived_rules(finder->sites, file, site->line,
                                end->file == begin->file ? (unsigned)larger(end->line, site->line)
                                                         : site->line);
    site->ignored = site->waived & ~DRIVER_RULES;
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
