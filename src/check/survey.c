#include "check/survey.h"

#include "check/visit_judge.h"
#include "input/definitions.h"
#include "parse/launch_options.h"
#include "parse/scanner.h"
#include "source/source_tree.h"
#include "source/unit.h"

#include <errno.h>

static bool add_macro(const char *text, struct buffer *prelude, struct error *error)
{
    size_t length = strcspn(text, "=");
    if (strstr(text, "..") || is_digit(*text) || !name_length(text) ||
        !strchr("=(", text[name_length(text)]) || strchr(text, '\n'))
        return failed_at(error, "-D ");
    buffer_add(prelude, "#define ");
    buffer_add_bytes(prelude, text, length);
    buffer_add_char(prelude, ' ');
    buffer_add(prelude, text + length + 1);
    buffer_add_char(prelude, '\n');
    return true;
}

bool survey_define(struct survey *survey, const char *const *texts, size_t count,
                   struct error *error)
{
    struct name *all = xcalloc(count, sizeof *all);
    struct names names = {.all = all};
    struct buffer prelude = {0};
    bool is_read = true;
    buffer_add(&prelude, predefined_macros);
    for (size_t i = 0; i < count && is_read; i++) {
        char *text = arena_alloc(&survey->texts, strlen(texts[i]) + sizeof "=1");
        stpcpy(stpcpy(text, texts[i]), strchr(texts[i], '=') ? "" : "=1");
        if (parse_definition(text, &names, &all[names.count], error)) {
            names.count++;
            PUSH(survey->definitions, text);
        } else {
            is_read = add_macro(text, &prelude, error);
        }
    }
    survey->prelude = source_file_of_text(&survey->files, buffer_text(&prelude));
    free(prelude.text);
    free(all);
    return is_read;
}

static const struct token *statement_close(const struct token *mark)
{
    enum { LONGEST_LAUNCH = 200 };
    const struct token *end = mark;
    while (end - mark < LONGEST_LAUNCH && end->symbol->kind != TOKEN_END && !is_any(end, "; } )"))
        end = after(end);
    return end;
}

static void take_waivers(struct survey *survey, struct site *site, const struct source_file *file,
                         unsigned last_line)
{
    const struct waiver *end = file->waivers.all + file->waivers.count;
    const struct waiver *waiver = file->waivers.all;
    for (size_t step = file->waivers.count; step; step /= 2)
        while (step < (size_t)(end - waiver) &&
               larger(waiver[step].line, waiver[step].next_line) < site->line)
            waiver += step;
    for (; waiver < end && waiver->line <= last_line; waiver++) {
        struct error error;
        if ((waiver->line >= site->line ||
             (waiver->stands_alone && waiver->next_line == site->line)) &&
            !parse_ignored(waiver->rules, true, &site->waived, &error)) {
            error_prefix(&error, "line %u: ", waiver->line);
            survey->complain(survey->context, file->path, error.message.s);
        }
    }
    site->ignored = site->waived & ~DRIVER_RULES;
}

/* One use of a macro may hold several launches, so the text is part of the place. */
static struct site *site_at(struct survey *survey, const struct unit *unit,
                            const struct token *mark, const char *kernel)
{
    const struct token *first = launch_begin(mark, unit_first_token(unit));
    const struct token *begin = mark->flags & FROM_MACRO ? mark : first;
    const struct token *end = statement_close(mark);
    const struct source_file *file = survey->files.all.all[begin->file];
    struct text key = {0};
    text_add(&key, "%u %u %u %u ", begin->file, begin->line, begin->column, mark->offset);
    if (mark->flags & FROM_MACRO)
        spell_tokens(first, end, &key);
    struct site *site = map_add_text(&survey->sites.by_place, key.s, sizeof *site);
    if (site->file)
        return site;
    text_clear(&key);
    spell_tokens(first, mark + (first == mark), &key);
    *site =
        (struct site){.file = file->path,
                      .kernel = arena_text(&survey->sites.by_place.arena, kernel ? kernel : key.s),
                      .line = begin->line,
                      .column = begin->column,
                      .serial = survey->sites.all.count,
                      .grid = NO_SHAPE,
                      .block = NO_SHAPE,
                      .smem = UNKNOWN,
                      .waived = survey->ignored,
                      .ignored = survey->ignored};
    PUSH(survey->sites.all, site);
    if (file->waivers.count)
        take_waivers(survey, site, file,
                     end->file == begin->file ? (unsigned)larger(end->line, site->line)
                                              : site->line);
    return site;
}

/* A launch's own visits come before those through a caller. */
static bool judge_visits(struct survey *survey, const struct unit *unit, bool through_call,
                         struct error *error)
{
    const struct interpreter *reader = &unit->interpreter;
    for (size_t i = 0; i < reader->visits.count; i++) {
        const struct visit *visit = &reader->visits.all[i];
        if ((visit->call != NULL) != through_call)
            continue;
        struct inquiry inquiry = {.sites = &survey->sites,
                                  .site = site_at(survey, unit, visit->mark, visit->kernel),
                                  .files = &survey->files,
                                  .reader = reader,
                                  .visit = visit,
                                  .memory = &survey->memory};
        if (!visit->is_dead && !(visit->is_generic && visit->root && visit->root->has_instances) &&
            !judge_visit(&inquiry, survey->resolver, &survey->selector, error))
            return false;
    }
    return true;
}

static void add_unvisited(struct survey *survey, const struct unit *unit)
{
    const struct interpreter *reader = &unit->interpreter;
    bool *is_visited = xcalloc(unit->tokens.count, sizeof *is_visited);
    for (size_t i = 0; i < reader->visits.count; i++)
        is_visited[reader->visits.all[i].mark - unit->tokens.all] = true;
    for (size_t i = END_PADDING; i < unit->tokens.count; i++)
        if (!is_visited[i] && is_launch_mark(&unit->tokens.all[i]))
            site_give_up(&survey->sites, site_at(survey, unit, &unit->tokens.all[i], NULL),
                         "the code around it could not be read");
    free(is_visited);
}

bool survey_read(struct survey *survey, const char *path, struct error *error)
{
    struct source_file *file = source_file_find(&survey->files, path);
    if (!file)
        survey->complain(survey->context, path, strerror(errno));
    if (!file || (file->read_in && has_header_suffix(path)))
        return true;
    size_t count = survey->definitions.count;
    struct name *all = xcalloc(count, sizeof *all);
    struct names names = {.all = all, .count = count};
    struct formulas pool = {0};
    struct unit unit = {.interpreter = {.pool = &pool, .names = &names}};
    struct error fault;
    bool can_go_on = definitions_read(survey->definitions.all, count, &pool, NULL, all, error);
    if (can_go_on && !unit_open(&unit, &survey->files, survey->prelude, file, &fault)) {
        survey->complain(survey->context, path, fault.message.s);
    } else if (can_go_on) {
        unit_read_functions(&unit);
        can_go_on =
            judge_visits(survey, &unit, false, error) && judge_visits(survey, &unit, true, error);
        add_unvisited(survey, &unit);
    }
    unit_close(&unit);
    formulas_free(&pool);
    free(all);
    source_files_trim(&survey->files);
    return can_go_on;
}

void survey_free(struct survey *survey)
{
    range_memory_free(&survey->memory);
    sites_free(&survey->sites);
    source_files_free(&survey->files);
    free(survey->definitions.all);
    arena_free(&survey->texts);
}
