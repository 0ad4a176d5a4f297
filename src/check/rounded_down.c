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

void check_rounded_down(struct kernel_check *kernel, int axis)
{
    const struct launch_check *check = kernel->check;
    const struct formula *count = formula_bare(check->visit->grid[axis]);
    bool is_quotient = count->operation == OP_DIVIDE && !rounding_of(count).size &&
                       !(count->input_bits & LOST_BIT) && is_share(kernel, axis, count->operand[1]);
    const struct access *access =
        is_quotient && !check->visit->is_one_of_several ? unguarded_access(kernel, axis) : NULL;
    if (!access)
        return;
    const struct formula *is_even =
        formula_binary(OP_EQUAL, formula_binary(OP_REMAINDER, count->operand[0], count->operand[1]),
                       exact_number(kernel, 0));
    struct fault fault = {0};
    fault.answer = has_input_where(is_even, is_config)
                       ? UNSURE
                       : ask_of_sizes(kernel, negation(is_even), &fault.question);
    if (can_break(fault.answer)) {
        signed_wide size = outcome_at(&fault.question, count->operand[0]).host.whole;
        signed_wide reached = size - outcome_at(&fault.question, is_even->operand[0]).host.whole;
        struct in_kernel place = place_in_kernel(kernel, access->node, NULL);
        struct text note = {0};
        struct text text = {0};
        text_add(&note, "%.200s reaches %s of %s elements", check->site->kernel,
                 signed_decimal(reached).s, signed_decimal(size).s);
        formula_print(is_even, &text);
        place.fix = "round the grid up, and keep the indices below the size";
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
