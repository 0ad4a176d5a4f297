#include "check/checker.h"

#include "check/kernel_attributes.h"
#include "check/site_finder.h"
#include "check/visit_judge.h"
#include "flow/roots.h"
#include "input/definitions.h"
#include "parse/parse.h"
#include "parse/scanner.h"
#include "project/source_tree.h"
#include "source/launch_marks.h"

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

static bool undefine(struct macro_options macros, struct buffer *prelude, struct error *error)
{
    for (size_t i = 0; i < macros.undefined_count; i++) {
        const char *name = macros.undefined[i];
        if (!*name || is_digit(*name) || name[name_length(name)])
            return bad_input(error, "-U %s: expected the name of a macro", quoted(name).s);
        buffer_add(prelude, "#undef ");
        buffer_add(prelude, name);
        buffer_add_char(prelude, '\n');
    }
    return true;
}

static bool is_undefined(struct macro_options macros, const char *definition)
{
    size_t length = strcspn(definition, "=(");
    for (size_t i = 0; i < macros.undefined_count; i++)
        if (strlen(macros.undefined[i]) == length &&
            strncmp(macros.undefined[i], definition, length) == 0)
            return true;
    return false;
}

bool checker_open(struct checker *checker, struct macro_options macros, struct error *error)
{
    struct name *all = xcalloc(macros.defined_count, sizeof *all);
    struct names names = {.all = all};
    struct buffer prelude = {0};
    bool is_read = undefine(macros, &prelude, error);
    for (size_t i = 0; i < macros.defined_count && is_read; i++) {
        const char *given = macros.defined[i];
        char *text = arena_alloc(&checker->texts, strlen(given) + sizeof "=1");
        stpcpy(stpcpy(text, given), strchr(given, '=') ? "" : "=1");
        if (is_undefined(macros, text))
            continue;
        if (parse_definition(text, &names, &all[names.count], error)) {
            names.count++;
            PUSH(checker->definitions, text);
        } else {
            is_read = add_macro(text, &prelude, error);
        }
    }
    library_open(&checker->library, LIBRARY_WHOLE);
    checker->files.symbols = &checker->library.symbols;
    checker->prelude = source_file_of_text(&checker->files, buffer_text(&prelude));
    free(prelude.text);
    free(all);
    return is_read;
}

static void take_omissions(struct checker *checker, const struct omissions *omissions)
{
    for (size_t i = 0; i < omissions->launches.count; i++) {
        const struct skipped_launch *launch = &omissions->launches.all[i];
        PUSH(checker->sites.skipped,
             (struct skipped_site){checker->files.all.all[launch->file]->path, launch->macro->text,
                                   .line = launch->line});
    }
    for (size_t i = 0; i < omissions->headers.count; i++) {
        const char *name = omissions->headers.all[i]->text + 1;
        sites_add_missing_header(&checker->sites, name, strcspn(name, "\""));
    }
}

/* Each launch has a site before any is read, so that none can be lost. False if there is none. */
static bool add_sites(struct site_finder *finder)
{
    for (const struct token *at = unit_first_token(finder->unit); at < unit_end(finder->unit); at++)
        if (word_of(at) && is_launch_mark(at))
            site_of_mark(finder, at);
    return finder->by_mark.count;
}

/* A launch's own visits come before those that a caller repeats. */
static bool judge_visits(struct checker *checker, struct unit *unit, struct site_finder *finder,
                         struct error *error)
{
    struct device_code code = {.host = unit};
    bool can_go_on = true;
    sort_attribute_calls(&unit->flow);
    for (int repeated = 0; repeated < 2; repeated++) {
        for (size_t i = 0; i < unit->flow.visits.count && can_go_on; i++) {
            /* Reading a kernel may move the list. */
            struct visit visit = unit->flow.visits.all[i];
            if (visit.is_repeated != repeated)
                continue;
            struct launch_check check = {.sites = &checker->sites,
                                         .site = site_of_mark(finder, visit.mark),
                                         .code = &code,
                                         .visit = &visit,
                                         .memory = &checker->memory};
            can_go_on = judge_visit(&check, checker->resolver, &checker->selector, error);
        }
    }
    device_code_free(&code);
    return can_go_on;
}

static bool judge_unit(struct checker *checker, struct unit *unit, struct error *error)
{
    struct site_finder finder = {.sites = &checker->sites,
                                 .unit = unit,
                                 .ignored = checker->ignored,
                                 .complain = checker->complain,
                                 .context = checker->context};
    bool can_go_on = true;
    source_file_trim(&checker->files, unit->source.file);
    take_omissions(checker, &unit->omissions);
    if (add_sites(&finder)) {
        unit_declare(unit);
        unit_read_functions(unit, &checker->read_templates);
        can_go_on = judge_visits(checker, unit, &finder, error);
    }
    map_free(&finder.by_mark);
    return can_go_on;
}

bool checker_read(struct checker *checker, const char *path, struct error *error)
{
    struct source_file *file = source_file_find(&checker->files, path);
    if (!file)
        checker->complain(checker->context, path, strerror(errno));
    if (!file || (file->read_in && has_header_suffix(path)))
        return true;
    size_t count = checker->definitions.count;
    struct name *all = xcalloc(count, sizeof *all);
    struct names names = {.all = all, .count = count};
    struct formulas pool = {0};
    struct unit unit = {.source = {&checker->library, &checker->files, checker->prelude, file,
                                   &pool, &names,
                                   .lets_sizes_be_empty = checker->lets_sizes_be_empty}};
    struct error fault;
    bool can_go_on = definitions_read(checker->definitions.all, count, &pool, NULL, all, error);
    if (can_go_on && !unit_open(&unit, &fault))
        checker->complain(checker->context, path, fault.message.s);
    else if (can_go_on)
        can_go_on = judge_unit(checker, &unit, error);
    unit_close(&unit);
    formulas_free(&pool);
    free(all);
    source_files_trim(&checker->files);
    return can_go_on;
}

void checker_free(struct checker *checker)
{
    range_memory_free(&checker->memory);
    sites_free(&checker->sites);
    source_files_free(&checker->files);
    library_close(&checker->library);
    map_free(&checker->read_templates);
    free(checker->definitions.all);
    arena_free(&checker->texts);
}
