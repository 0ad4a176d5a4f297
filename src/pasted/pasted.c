#include "pasted/pasted.h"

#include "flow/device_code.h"
#include "formula/program.h"
#include "parse/scanner.h"
#include "source/launch_marks.h"

/* A correction is read while the text that it corrects is still open. */
static int open_texts;

static bool is_cxx_launch(const char *text)
{
    const char *mark = strstr(text, "<<<");
    return (mark && mark > after_spaces(text)) || strstr(text, "<< <") ||
           strstr(text, "cudaLaunch");
}

bool is_pasted_code(const char *text)
{
    return is_cxx_launch(text) || (!strstr(text, "<<<") && is_python_launch(text));
}

const char *pasted_spelling(const struct pasted *pasted, const struct token *token)
{
    const char *own = token->symbol->text;
    return *own && strnlen(pasted->text, token->offset) == token->offset &&
                   strncmp(pasted->text + token->offset, own, strlen(own)) == 0
               ? pasted->text + token->offset
               : NULL;
}

bool pasted_refuse(const struct pasted *pasted, const struct token *place, const char *why,
                   struct error *error)
{
    enum { AROUND = 40 };
    const char *at = place ? pasted_spelling(pasted, place) : NULL;
    if (!at)
        return bad_input(error, "%s: %s", quoted(pasted->text).s, why);
    const char *start = at;
    while (start > pasted->text && start[-1] != '\n' &&
           (at - start < AROUND || continues_character(*start)))
        start--;
    size_t rest = (size_t)smaller(strcspn(at, "\r\n"), AROUND);
    while (continues_character(at[rest]))
        rest++;
    return bad_input(error, "line %u, column %u: '%.*s[here]%.*s': %s", place->line, place->column,
                     (int)smaller((size_t)(at - start), (wide)2 * AROUND), start,
                     (int)smaller(rest, (wide)2 * AROUND), at, why);
}

/* It is kept for the next text, until the names of those that it has met are many. */
static struct library *library_for(const char *text)
{
    enum { MOST_SYMBOLS = 20000 };
    static struct library libraries[2];
    bool is_basic =
        !strstr(text, "::") && !strstr(text, "cu") && !strstr(text, "sizeof") && !strchr(text, '{');
    struct library *library = &libraries[!is_basic];
    if (library->symbols.by_text.count > MOST_SYMBOLS && open_texts == 1)
        library_close(library);
    if (!library_is_open(library))
        library_open(library, is_basic ? LIBRARY_BASICS : LIBRARY_WHOLE);
    return library;
}

static void take_visit(struct pasted *pasted, const struct visit *visit)
{
    struct device_code code = {.host = &pasted->unit};
    struct text kernel = {0};
    visit_parts(visit, &pasted->launch);
    if (visit->instance->name)
        spell_instance(visit->instance, &kernel);
    else
        spell_tokens(visit->kernel, visit->kernel_end, &kernel);
    pasted->kernel = arena_text(&pasted->pool->arena, kernel.s);
    if (visit->omits_smem)
        pasted->launch.part[PART_SMEM] = NULL;
    pasted->is_cooperative = has_attribute(visit, IS_COOPERATIVE);
    pasted->opts_in = has_attribute(visit, ALLOWS_LARGE_SMEM);
    pasted->launch.part[PART_LAUNCH_BOUNDS] =
        facts_of_kernel(&code, visit, pasted->device ? pasted->device->cc * 10 : 0)->launch_bounds;
    if (!formula_equals(visit->opt_in, -1))
        pasted->launch.part[PART_SMEM_LIMIT] = visit->opt_in;
    device_code_free(&code);
}

static bool is_same_launch(const struct visit *a, const struct visit *b)
{
    struct launch_formula parts[2];
    visit_parts(a, &parts[0]);
    visit_parts(b, &parts[1]);
    return a->mark == b->mark && memcmp(&parts[0], &parts[1], sizeof *parts) == 0;
}

static bool take_only_launch(struct pasted *pasted, struct error *error)
{
    const struct flow *flow = &pasted->unit.flow;
    struct visit first = {0};
    for (size_t i = 0; i < flow->visits.count; i++) {
        const struct visit *visit = &flow->visits.all[i];
        if (visit->lost)
            return pasted_refuse(pasted,
                                 visit->instance || !visit->call ? visit->mark : visit->call,
                                 visit->lost, error);
        if (first.mark && !visit->is_dead && !is_same_launch(visit, &first))
            return pasted_refuse(pasted,
                                 launch_begin(visit->mark, first_token(&pasted->unit.translation)),
                                 "unexpected second launch; give one, or use cudacfg check", error);
        first = first.mark || visit->is_dead ? first : *visit;
    }
    if (!first.mark)
        return pasted_refuse(pasted, NULL,
                             "expected kernel<<<GRID, BLOCK>>>, after any declarations; cudacfg "
                             "check reads whole functions",
                             error);
    const struct token *next = is_word(first.end, W_LEFT_PAREN) ? after(first.end) : first.end;
    if (is_word(first.mark, W_LAUNCH) && next->symbol->kind != TOKEN_END &&
        !is_any(next, "; , ) }"))
        return pasted_refuse(pasted, next, "unexpected text after the launch", error);
    take_visit(pasted, &first);
    return true;
}

static bool read_cxx_launch(struct pasted *pasted, struct error *error)
{
    struct unit *unit = &pasted->unit;
    struct library *library = library_for(pasted->text);
    pasted->files.symbols = &library->symbols;
    unit->source =
        (struct unit_source){library,        &pasted->files,
                             NULL,           source_file_of_text(&pasted->files, pasted->text),
                             pasted->pool,   pasted->names,
                             pasted->device, .is_pasted = true};
    if (!unit_open(unit, error))
        return failed_at(error, "%s: ", quoted(pasted->text).s);
    unit_run_statements(unit);
    pasted->assumptions = unit->flow.assumptions;
    pasted->uses_device = unit->flow.used_device;
    return take_only_launch(pasted, error);
}

static bool refuse_missing(const struct pasted *pasted, const struct program *program,
                           struct error *error)
{
    struct text names = {0};
    struct text definitions = {0};
    size_t count = 0;
    for (size_t i = 0; i < program->inputs.count; i++) {
        const struct input *input = input_of(program->inputs.all[i]);
        bool is_plain = input->name[name_length(input->name)] == '\0';
        struct word definition =
            word_printf(is_plain ? " -D %s=VALUE" : " -D '%s=VALUE'", input->name);
        if (input->is_given || strstr(definitions.s, definition.s))
            continue;
        text_list(&names, quoted(input->name).s);
        text_add(&definitions, "%s", definition.s);
        count++;
    }
    return !count ||
           bad_input(error, "%s %s not defined; give%s%s", names.s, count > 1 ? "are" : "is",
                     definitions.s, pasted->uses_device ? ", or name a GPU with -d" : "");
}

static bool check_values(const struct pasted *pasted, struct error *error)
{
    struct program program = {0};
    const struct input *lost = NULL;
    for (int part = 0; part < PARTS; part++)
        if (pasted->launch.part[part])
            program_add(&program, pasted->launch.part[part]);
    for (size_t i = program.inputs.count; i--;)
        lost = input_of(program.inputs.all[i])->lost ? input_of(program.inputs.all[i]) : lost;
    struct text why = {0};
    if (lost)
        text_add(&why, "%s%s", lost->lost,
                 strchr(lost->lost, ';') ? "" : "; write a number there, or a name that -D gives");
    bool is_known = lost ? pasted_refuse(pasted, lost->place, why.s, error)
                         : refuse_missing(pasted, &program, error);
    program_free(&program);
    bool is_trial = pasted->uses_device && !pasted->device;
    for (int part = 0; part < PARTS && is_known && !is_trial; part++) {
        const struct formula *value = pasted->launch.part[part];
        if (value && value->is_constant && value->outcome.problem)
            return bad_input(error, "%s: %s: %s", quoted(pasted->text).s, part_name(part).s,
                             value->outcome.problem);
        if (value && value->is_constant && value->outcome.exact.whole > INT64_MAX &&
            value->outcome.host.whole > INT64_MAX)
            return bad_input(error, "%s: %s: the result is above 2^63-1", quoted(pasted->text).s,
                             part_name(part).s);
    }
    return is_known;
}

bool pasted_read(struct pasted *pasted, const char *text, struct error *error)
{
    open_texts++;
    pasted->text = text;

    if (strnlen(text, LONGEST_PASTE + 1) > LONGEST_PASTE)
        return bad_input(error, "the launch is over 1 MiB, the limit for pasted code");
    return (is_cxx_launch(text) ? read_cxx_launch(pasted, error)
                                : read_python_launch(pasted, error)) &&
           check_values(pasted, error);
}

void pasted_close(struct pasted *pasted)
{
    unit_close(&pasted->unit);
    modules_free(&pasted->modules);
    source_files_free(&pasted->files);
    map_free(&pasted->python_symbols.by_text);
    pasted->pool->place = NULL;
    open_texts--;
}
