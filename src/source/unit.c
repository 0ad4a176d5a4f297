#include "source/unit.h"

enum { DEEPEST_WRAPPER = 3, EFFORT_FOR_EACH_TOKEN = 20, LEAST_EFFORT = 12000 };

const char predefined_macros[] =
    "#define __CUDACC__ 1\n#define __NVCC__ 1\n#define __cplusplus 201703L\n#define __linux__ "
    "1\n#define __linux 1\n"
    "#define __unix__ 1\n#define __GNUC__ 12\n#define __x86_64__ 1\n#define __LP64__ 1\n#define "
    "__STDC__ 1\n"
    "#define __CUDACC_VER_MAJOR__ 13\n#define __CUDACC_VER_MINOR__ 0\n#define CUDART_VERSION "
    "13000\n#define CUDA_VERSION 13000\n"
    "#define INT_MAX 2147483647\n#define INT32_MAX 2147483647\n#define UINT_MAX "
    "4294967295u\n#define UINT32_MAX 4294967295u\n"
    "#define USHRT_MAX 65535\n#define UINT16_MAX 65535\n#define SHRT_MAX 32767\n#define INT64_MAX "
    "9223372036854775807\n"
    "#define LONG_MAX 9223372036854775807\n#define SIZE_MAX 18446744073709551615u\n#define "
    "CHAR_BIT 8\n";

static bool directive_holds(void *context, struct tokens *condition)
{
    struct interpreter *in = context;
    struct tokens padded = {0};
    for (size_t i = 0; i < condition->count + (size_t)2 * END_PADDING; i++)
        PUSH(padded, i >= END_PADDING && i - END_PADDING < condition->count
                         ? condition->all[i - END_PADDING]
                         : end_token);
    in->in_directive = true;
    const struct formula *value =
        evaluate_tokens(in, padded.all + END_PADDING, padded.all + END_PADDING + condition->count)
            .value;
    in->in_directive = false;
    free(padded.all);
    value = formula_cast(value, VALUE_BOOL);
    return value->is_constant && value->outcome.host.whole;
}

bool unit_open(struct unit *unit, struct source_files *files, struct source_file *prelude,
               struct source_file *file, struct error *error)
{
    struct interpreter *in = &unit->interpreter;
    struct preprocessor pp = {files, in->names, directive_holds,
                              in,    error,     .names_win = in->is_pasted};
    struct activation outside;
    in->symbols = &files->symbols;
    in->tokens = &unit->tokens;
    files->units++;
    /* Readers look a few tokens back, too. */
    for (int i = 0; i < END_PADDING; i++)
        PUSH(unit->tokens, end_token);
    activate(in, &outside, NULL);
    bool is_read = preprocess(&pp, prelude, &unit->tokens) && preprocess(&pp, file, &unit->tokens);
    deactivate(in, &outside);
    preprocessor_free(&pp);
    return is_read;
}

static bool depends_on_caller(const struct visit *visit)
{
    for (int part = 0; part < PARTS; part++)
        if (visit->launch.part[part] && visit->launch.part[part]->input_bits & PARAMETER_BIT)
            return true;
    return visit->is_generic;
}

/* Later rounds are for the calls of wrappers. */
static bool is_worth_reading(const struct declaration *function, int round)
{
    if (function->kind != DECLARES_FUNCTION || !function->body)
        return false;
    for (const struct token *at = function->body, *end = after(at); at < end; at++)
        if (round ? at->symbol->names_wrapper && !is_any(at - 1, ". ->")
                  : is_launch_mark(at) || is(at, "cudaFuncSetAttribute"))
            return true;
    return false;
}

/* Drops the visits that the function's first reading made already. True if it proves a wrapper. */
static bool keep_new_visits(struct interpreter *in, const struct declaration *function,
                            size_t first)
{
    bool is_wrapper = false;
    size_t kept = first;
    for (size_t i = first; i < in->visits.count; i++) {
        const struct visit *visit = &in->visits.all[i];
        is_wrapper |= visit->root == function && depends_on_caller(visit);
        if (!function->has_run || visit->root != function || visit->call)
            in->visits.all[kept++] = *visit;
    }
    in->visits.count = kept;
    return is_wrapper;
}

void unit_read_functions(struct unit *unit)
{
    struct interpreter *in = &unit->interpreter;
    VECTOR(struct declaration *) wrappers = {0};
    index_declarations(&in->index, unit_first_token(unit), unit->tokens.all + unit->tokens.count,
                       NULL);
    size_t count = in->index.all.count;
    for (int round = 0; round <= DEEPEST_WRAPPER && (round == 0 || wrappers.count); round++) {
        for (size_t i = 0; i < wrappers.count; i++)
            wrappers.all[i]->is_wrapper = wrappers.all[i]->name->symbol->names_wrapper = true;
        wrappers.count = 0;
        for (size_t i = 0; i < count; i++) {
            struct declaration *function = in->index.all.all[i];
            size_t first = in->visits.count;
            if (!is_worth_reading(function, round))
                continue;
            in->effort = (LEAST_EFFORT + EFFORT_FOR_EACH_TOKEN * (long)function->body->span) /
                         (round ? 3 : 1);
            run_function(in, function, NULL);
            if (keep_new_visits(in, function, first) && !function->is_wrapper &&
                !is(function->name, "main"))
                PUSH(wrappers, function);
            function->has_run = true;
            map_free(&in->referents);
            arena_free(&in->arena);
        }
        /* Only the calls of the new wrappers are news in the next round. */
        for (size_t i = 0; i < count; i++)
            if (in->index.all.all[i]->name)
                in->index.all.all[i]->name->symbol->names_wrapper = false;
    }
    free(wrappers.all);
}

void unit_read_statements(struct unit *unit)
{
    struct interpreter *in = &unit->interpreter;
    struct activation outside;
    in->effort = LEAST_EFFORT + EFFORT_FOR_EACH_TOKEN * (long)unit->tokens.count;
    activate(in, &outside, NULL);
    run_statements(in, unit_first_token(unit), unit->tokens.all + unit->tokens.count);
    deactivate(in, &outside);
}

void unit_close(struct unit *unit)
{
    struct interpreter *in = &unit->interpreter;
    declarations_free(&in->index);
    free(in->visits.all);
    free(in->attribute_calls.all);
    free(in->trail.all);
    free(in->writes.all);
    map_free(&in->outers);
    map_free(&in->inputs);
    map_free(&in->referents);
    map_free(&in->instances);
    arena_free(&in->arena);
    free(unit->tokens.all);
}
