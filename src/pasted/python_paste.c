/* A launch of Triton, Numba, CuPy or PyCUDA, with the lines before it. */
#include "formula/triton_limits.h"
#include "parse/scanner.h"
#include "pasted/pasted.h"
#include "python/reader.h"

/* Whether the bracket here holds a comma of its own. */
static bool holds_comma(const char *opener)
{
    for (long depth = 0; *opener; opener++) {
        depth += (*opener == '(' || *opener == '[') - (*opener == ')' || *opener == ']');
        if (depth == 0 || (depth == 1 && *opener == ','))
            return depth;
    }
    return false;
}

bool is_python_launch(const char *text)
{
    const char *name = after_spaces(text);
    if (is_digit(*name) || (!name_length(name) && *name != '#' && *name != '@'))
        return false;
    const char *bracket = name + strcspn(name, "([");
    if (strchr(text, '=') || strstr(text, ".forall(") ||
        (*bracket == '[' && holds_comma(bracket)) ||
        (*bracket == '(' && *after_spaces(bracket + 1) == '(' &&
         holds_comma(after_spaces(bracket + 1))))
        return strncmp(name, "dim3", strlen("dim3")) != 0 && *bracket;
    for (const char *at = strchr(text, ']'); at; at = strchr(at + 1, ']'))
        if (*after_spaces(at + 1) == '(')
            return true;
    return false;
}

/* What each program takes, if the grid is a size divided by that. Else null. */
static const struct formula *share_of(const struct visit *visit)
{
    const struct formula *count = formula_bare(visit->triton->programs[X]);
    return count->operation == OP_DIVIDE &&
                   count == formula_bare(count_of_programs(visit->triton->programs)) &&
                   !visit->cluster[X]
               ? count->operand[1]
               : NULL;
}

static void take_visit(struct pasted *pasted, const struct visit *visit)
{
    const struct formula **part = pasted->launch.part;
    visit_parts(visit, &pasted->launch);
    if (visit->omits_smem)
        part[PART_SMEM] = NULL;
    if (!formula_equals(visit->opt_in, -1))
        part[PART_SMEM_LIMIT] = visit->opt_in;
    for (int i = 0; i < PARTS; i++)
        part[i] = part[i] ? formula_unary(OP_COUNT, part[i]) : NULL;
    pasted->kernel = arena_text(&pasted->pool->arena, visit->kernel_end[-1].symbol->text);
    pasted->dialect = visit->dialect;
    pasted->is_cooperative = has_attribute(visit, IS_COOPERATIVE);
    pasted->opts_in = has_attribute(visit, ALLOWS_LARGE_SMEM);
    pasted->takes_empty_grid = visit->takes_empty_grid;
    if (visit->triton)
        pasted->triton =
            (struct triton_parts){visit->triton->warps, count_of_programs(visit->triton->programs),
                                  share_of(visit), is_no_power_of_two(visit->triton->warps),
                                  is_skipped_by_overflow(visit->triton->programs)};
}

static bool take_only_launch(struct pasted *pasted, const struct flow *flow, struct error *error)
{
    for (size_t i = 0; i < flow->visits.count; i++) {
        const struct visit *visit = &flow->visits.all[i];
        if (visit->lost && !visit->is_dead)
            return pasted_refuse(pasted, visit->kernel, visit->lost, error);
        if (pasted->kernel && !visit->is_dead)
            return pasted_refuse(
                pasted, visit->kernel,
                "unexpected second launch or config; give one, or use cudacfg check", error);
        if (!visit->is_dead)
            take_visit(pasted, visit);
    }
    return true;
}

bool read_python_launch(struct pasted *pasted, struct error *error)
{
    symbols_open(&pasted->python_symbols);
    pasted->files.symbols = &pasted->python_symbols;
    pasted->modules.files = &pasted->files;
    struct python_reader reader = {
        {.pool = pasted->pool, .given = pasted->names, .is_pasted = true},
        &pasted->modules,
        .module = module_of_text(&pasted->modules, source_file_of_text(&pasted->files, ""),
                                 xstrdup(pasted->text), true)};
    if (reader.module->fault.why)
        return pasted_refuse(pasted, reader.module->fault.place, reader.module->fault.why, error);
    python_open(&reader);
    bool is_read = take_only_launch(pasted, &reader.python.flow, error);
    /* A whole function stands for its body. */
    while (is_read && !pasted->kernel && python_read_next(&reader))
        is_read = take_only_launch(pasted, &reader.python.flow, error);
    pasted->assumptions = reader.python.flow.assumptions;
    python_close(&reader);
    return is_read && (pasted->kernel ||
                       pasted_refuse(pasted, NULL,
                                     "expected a launch, such as kernel[grid, block](...)", error));
}
