#include "check/rounded_down.h"

#include "check/entries.h"
#include "check/kernel_entries.h"
#include "check/rounding.h"

/* Whether that is what one block takes: its threads on the axis, or a tile. */
static bool is_share(struct kernel_check *kernel, int axis, const struct formula *divisor)
{
    struct algebra *algebra = &kernel->algebra;
    const struct trace *trace = kernel->trace;
    const struct polynomial *own = meant_value(algebra, divisor);
    bool is = trace->dialect != DIALECT_TRITON &&
              polynomials_equal(own, meant_value(algebra, kernel->check->visit->block[axis]));
    for (size_t i = 0; i < trace->lane_count; i++)
        is |= polynomials_equal(own, meant_value(algebra, trace->lanes[i].count));
    return is;
}

/* Null if none goes by the axis, or a guard or a loop has a say in one that does. */
static const struct access *unguarded_access(const struct kernel_check *kernel, int axis)
{
    const struct trace *trace = kernel->trace;
    const struct access *found = NULL;
    for (size_t i = 0; i < trace->access_count; i++) {
        const struct access *access = &trace->accesses[i];
        if (!has_input(access->offset, trace->block_index[axis]))
            continue;
        for (const struct guard *guard = access->guard; guard; guard = guard->before)
            if (has_input(guard->condition, trace->block_index[axis]))
                return NULL;
        found = has_input_where(access->offset, is_pass) || found ? found : access;
    }
    return found;
}

/* Null unless the count is a size over a share, rounded down. */
static const struct formula *comes_out_even(struct kernel_check *kernel, int axis,
                                            const struct formula *count)
{
    count = formula_bare(count);
    if (count->operation != OP_DIVIDE || count->input_bits & LOST_BIT || rounding_of(count).size ||
        has_input_where(count, is_of_thread) || has_input_where(count, is_loaded) ||
        !is_share(kernel, axis, count->operand[1]))
        return NULL;
    return formula_binary(OP_EQUAL,
                          formula_binary(OP_REMAINDER, count->operand[0], count->operand[1]),
                          exact_number(kernel, 0));
}

/* `tests` are the kernel's own, of sizes; or null. */
static void check_rest(struct kernel_check *kernel, const struct access *access,
                       const struct formula *is_even, const struct formula *tests, const char *fix)
{
    const struct launch_check *check = kernel->check;
    const struct formula *rest = is_even->operand[0];
    const struct formula *hazard = conjoined(tests, negation(is_even));
    struct fault fault = {0};
    fault.answer =
        has_input_where(hazard, is_config) ? UNSURE : ask_of_sizes(kernel, hazard, &fault.question);
    if (can_break(fault.answer)) {
        signed_wide size = outcome_at(&fault.question, rest->operand[0]).host.whole;
        signed_wide reached = size - outcome_at(&fault.question, rest).host.whole;
        struct in_kernel place = place_in_kernel(kernel, access->node, NULL);
        struct text note = {0};
        struct text text = {0};
        text_add(&note, "%.200s reaches %s of %s elements", check->site->kernel,
                 signed_decimal(reached).s, signed_decimal(size).s);
        formula_print(is_even, &text);
        place.fix = fix;
        place.note = fault.answer == ALWAYS ? NULL : note.s;
        if (fault.answer == ALWAYS)
            report_finding(check, &fault.question,
                           (struct site_finding){RULE_COVERAGE, SEVERITY_WARNING, note.s, place.fix,
                                                 (wide)reached, (wide)size, .in_kernel = place});
        else
            report_kernel_condition(kernel, &fault,
                                    (struct condition){RULE_COVERAGE, text.s, .in_kernel = place},
                                    NULL, "the size is a multiple of the tile");
    } else if (fault.answer == UNSURE) {
        report_unchecked(check, RULE_COVERAGE);
    }
    fault_close(&fault);
}

static void check_grid(struct kernel_check *kernel, int axis)
{
    const struct visit *visit = kernel->check->visit;
    const struct formula *is_even =
        visit->is_one_of_several ? NULL : comes_out_even(kernel, axis, visit->grid[axis]);
    const struct access *access = is_even ? unguarded_access(kernel, axis) : NULL;
    if (access)
        check_rest(kernel, access, is_even, NULL,
                   "round the grid up, and keep the indices below the size");
}

/* As one that takes the rest after the loop has. */
static bool has_access_elsewhere(const struct trace *trace, const struct access *access,
                                 const struct formula *pass)
{
    for (const struct access *other = trace->accesses;
         other < trace->accesses + trace->access_count; other++)
        if (other->indexed.identity == access->indexed.identity && !has_input(other->offset, pass))
            return true;
    return false;
}

/* for i in range(n // TILE) */
static void check_loop(struct kernel_check *kernel, const struct access *access,
                       const struct formula *pass)
{
    const struct loop_range *range = input_of(pass)->range;
    const struct formula *is_even =
        range && formula_equals(range->start, 0) && formula_equals(range->step, 1)
            ? comes_out_even(kernel, NO_AXIS, range->end)
            : NULL;
    const struct formula *tests = NULL;
    if (!is_even || has_access_elsewhere(kernel->trace, access, pass))
        return;
    for (const struct clause *way = way_to(kernel, access->guard); way != kernel->launch;
         way = way->before) {
        if (way->kind == IN_DOUBT_CLAUSE)
            return;
        tests = way->kind == OF_SIZES ? conjoined(tests, way->meant) : tests;
    }
    if (is_new_pair(kernel, is_even, tests))
        check_rest(kernel, access, is_even, tests, "loop to tl.cdiv, and mask the last tile");
}

void check_rounded_down(struct kernel_check *kernel)
{
    const struct trace *trace = kernel->trace;
    for (int axis = X; axis < AXES; axis++)
        check_grid(kernel, axis);
    for (size_t i = 0; i < trace->access_count && trace->dialect == DIALECT_TRITON; i++) {
        const struct input_list *inputs = formula_inputs(trace->accesses[i].offset);
        for (size_t j = 0; j < inputs->count; j++)
            if (is_pass(input_of(inputs->all[j])))
                check_loop(kernel, &trace->accesses[i], inputs->all[j]);
    }
}
