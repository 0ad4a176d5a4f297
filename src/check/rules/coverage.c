/* Elements that get no thread: those below the size in a guard that its index never gets to. */
#include <stdlib.h>

#include "check/bounds_entries.h"
#include "check/coordinates.h"
#include "check/entries.h"
#include "check/kernel_entries.h"
#include "check/reaches.h"
#include "check/rounded_down.h"
#include "check/rules/rules.h"
#include "check/unmasked_lanes.h"
#include "flow/arithmetic_calls.h"
#include "formula/program.h"

/* A shortfall that starts below this is a mistake in the formula, and no limit that was chosen. */
enum { EARLY_SHORTFALL = 1 << 16 };

enum weight { A_CONVENTION, A_CONDITION, A_FINDING };

/* Whether the grid and the block are computed from all that the size is. */
static bool follows_size(const struct launch_formula *launch, const struct formula *size)
{
    struct program program = {0};
    for (int part = PART_GRID; part < PART_CLUSTER; part++)
        program_add(&program, launch->part[part]);
    size_t count = program.inputs.count;
    program_add(&program, size);
    bool follows = count == program.inputs.count && !size->is_constant;
    program_free(&program);
    return follows;
}

static bool is_constant_launch(const struct launch_check *check)
{
    return volume_of(&check->launch, PART_GRID)->is_constant &&
           volume_of(&check->launch, PART_BLOCK)->is_constant;
}

/* A grid of another size ends only at the driver's limit, which is no fault of the kernel. */
static bool is_at_fixed_place(const struct launch_check *check, const struct reach_of_index *reach,
                              const struct gap *gap)
{
    bool is_end =
        gap->is_end && (reach->axis == NO_AXIS || check->visit->grid[reach->axis]->is_constant);
    return gap->element->is_constant && (is_end || is_constant_launch(check));
}

static void describe_grid(struct kernel_check *kernel, const struct question *question,
                          const struct reach_of_index *reach, const struct gap *gap,
                          struct text *fix)
{
    struct algebra *algebra = &kernel->algebra;
    const struct formula *count = kernel->check->visit->grid[reach->axis];
    wide blocks = larger((wide)outcome_at(question, count).host.whole, 1);
    wide taken = larger((wide)outcome_at(question, gap->element).host.whole / blocks, 1);
    const struct polynomial *share =
        formula_equals(count, 1) ? meant_value(algebra, gap->element) : reach->share;
    if (!share || !share->count)
        share = constant_polynomial(algebra, (signed_wide)taken);
    text_add(fix, "make %s ", grid_axis_name(kernel->trace->dialect, reach->axis).s);
    if (reach->size->is_constant)
        text_add(fix, "%s",
                 decimal(divide_up((wide)outcome_at(question, reach->size).host.whole, taken)).s);
    else if (polynomials_equal(share, constant_polynomial(algebra, 1)))
        formula_print(reach->size, fix);
    else
        formula_print(
            kernel->trace->dialect == DIALECT_TRITON
                ? rounded_up_division(reach->size, polynomial_formula(algebra, share))
                : formula_binary(OP_DIVIDE,
                                 formula_binary(OP_ADD, reach->size,
                                                polynomial_formula(
                                                    algebra, polynomial_plus(algebra, share, -1))),
                                 polynomial_formula(algebra, share)),
            fix);
    const struct formula *own = rounding_of(count).size;
    if (kernel->trace->dialect == DIALECT_TRITON && own && !own->is_constant &&
        !share_an_input(own, reach->size)) {
        text_add(fix, ", or ");
        describe_mask(own, fix);
    }
}

static void describe_fix(struct kernel_check *kernel, const struct question *question,
                         const struct reach_of_index *reach, const struct gap *gap,
                         struct text *fix)
{
    int axis = reach->axis;
    if (!gap->is_end)
        text_add(fix, "close the gap: the next stride of the index must be no more than %s",
                 signed_decimal(outcome_at(question, gap->element).host.whole - reach->first).s);
    else if (axis != NO_AXIS)
        describe_grid(kernel, question, reach, gap, fix);
    else if (kernel->trace->dialect == DIALECT_TRITON)
        text_add(fix, "make the tile as long as the data, or loop");
    else if (has_input(reach->access->offset, kernel->trace->block_index[X]))
        text_add(fix, "loop, in steps of the block's size");
    else
        text_add(fix, kernel->trace->dialect == DIALECT_NUMBA
                          ? "take the index from cuda.grid, or loop"
                          : "add blockIdx.x * blockDim.x to the index, or loop");
}

/* Where the guard names its index, if that is narrow; else the access. */
static const struct node *guard_of(const struct trace *trace, const struct reach_of_index *reach)
{
    for (size_t i = reach->access->occurrences; i--;)
        if (formula_bare(trace->occurrences[i].value) == formula_bare(reach->written) &&
            is_between(trace->occurrences[i].node->end, W_LESS, W_AT_LEAST))
            return trace->occurrences[i].node;
    return reach->access->node;
}

static void report(struct kernel_check *kernel, struct fault *fault,
                   const struct reach_of_index *reach, const struct gap *gap, enum weight weight)
{
    const struct launch_check *check = kernel->check;
    struct algebra *algebra = &kernel->algebra;
    wide element = (wide)outcome_at(&fault->question, gap->element).host.whole;
    wide size = (wide)outcome_at(&fault->question, reach->size).host.whole;
    struct in_kernel place = place_in_kernel(kernel, guard_of(kernel->trace, reach), NULL);
    struct text note = {0};
    struct text fix = {0};
    if (gap->is_end)
        text_add(&note, "%.200s reaches %s of %s elements", check->site->kernel, decimal(element).s,
                 decimal(size).s);
    else
        text_add(&note, "%.200s skips element %s of %s", check->site->kernel, decimal(element).s,
                 decimal(size).s);
    if (reach->axis > X || (reach->axis == X && reach->has_other_axes))
        text_add(&note, " on %c", AXIS_NAMES[reach->axis]);
    describe_fix(kernel, &fault->question, reach, gap, &fix);
    place.fix = fix.s;
    if (weight == A_FINDING) {
        report_finding(check, &fault->question,
                       (struct site_finding){RULE_COVERAGE, SEVERITY_WARNING, note.s, fix.s,
                                             element, size, .in_kernel = place});
        return;
    }
    place.note = note.s;
    report_kernel_condition(kernel, fault,
                            (struct condition){RULE_COVERAGE, .is_unlikely = weight == A_CONVENTION,
                                               .in_kernel = place},
                            meant_difference(algebra, reach->size, gap->element),
                            "each element has a thread");
}

/* One of several launches, which start at an offset or see to a remainder. */
static bool may_take_part(const struct kernel_check *kernel, const struct reach_of_index *reach)
{
    const struct visit *visit = kernel->check->visit;
    bool has_offset = reach->is_shifted;
    for (size_t i = 0; i < kernel->trace->argument_count; i++)
        has_offset |= kernel->trace->arguments[i]->type != VALUE_BOOL &&
                      formula_equals(kernel->trace->arguments[i], 0);
    bool is_moved_on = false;
    for (size_t i = 0; i < kernel->trace->access_count; i++)
        is_moved_on |= kernel->trace->accesses[i].indexed.is_moved_on;
    return is_moved_on || visit->has_remainder_launch || (visit->is_one_of_several && has_offset);
}

static bool needs_partial_warp(struct kernel_check *kernel, const struct gap *gap)
{
    const struct formula *threads = formula_bare(kernel->check->visit->block[X]);
    if (!input_of(threads) || input_of(threads)->is_given || !has_input(gap->hazard, threads))
        return false;
    const struct formula *rest =
        formula_binary(OP_REMAINDER, exact(threads), exact_number(kernel, WARP_SIZE));
    struct question question;
    enum answer answer =
        ask_of_sizes(kernel,
                     formula_binary(OP_AND, formula_binary(OP_EQUAL, rest, exact_number(kernel, 0)),
                                    gap->hazard),
                     &question);
    range_close(&question.range);
    return !can_break(answer);
}

/* Their caller sees to it that their shapes agree. An axis that an index picks may be of any. */
static bool is_of_two_tensors(const struct formula *hazard)
{
    const struct input_list *inputs = formula_inputs(hazard);
    const void *first = NULL;
    bool is = false;
    for (size_t i = 0; i < inputs->count && hazard->pool->is_python; i++) {
        const void *owner = input_of(inputs->all[i])->owner;
        first = first ? first : owner;
        is |= (owner && owner != first) || input_of(inputs->all[i])->is_element;
    }
    return is;
}

/* Of a gap that some sizes have, and others not. */
static enum weight weigh(struct kernel_check *kernel, const struct question *question,
                         const struct gap *gap, bool follows)
{
    if (is_of_two_tensors(gap->hazard))
        return A_CONVENTION;
    if (question_product(question) >= EARLY_SHORTFALL)
        return A_CONDITION;
    if (needs_partial_warp(kernel, gap))
        return A_CONVENTION;
    return (follows || !gap->is_end) && !question->has_doubtful_path ? A_FINDING : A_CONDITION;
}

/* True if it has found one. */
static bool check_gap(struct kernel_check *kernel, const struct reach_of_index *reach,
                      const struct gap *gap)
{
    const struct launch_check *check = kernel->check;
    if (stays_at_most_zero(kernel, NULL,
                           meant_difference(&kernel->algebra, reach->size, gap->element)))
        return false;
    bool follows = follows_size(&check->launch, reach->size);
    /* A launch with a size of its own may take only a part of the data. */
    if (gap->hazard->input_bits & LOST_BIT || has_input_where(gap->hazard, is_no_plain_size) ||
        !(follows || is_at_fixed_place(check, reach, gap)) || may_take_part(kernel, reach)) {
        report_unchecked(check, RULE_COVERAGE);
        return false;
    }
    struct fault fault = {0};
    enum answer answer = ask_of_sizes(kernel, gap->hazard, &fault.question);
    if (can_break(answer))
        report(kernel, &fault, reach, gap,
               answer == ALWAYS ? A_FINDING : weigh(kernel, &fault.question, gap, follows));
    else if (answer == UNSURE)
        report_unchecked(check, RULE_COVERAGE);
    fault_close(&fault);
    return can_break(answer);
}

/* A mask on the lanes alone says nothing, where the grid or a loop moves that tile over the data.
 */
static bool is_within_tile(struct kernel_check *kernel, const struct reach_of_index *reach)
{
    struct coordinate coordinate;
    if (reach->axis != NO_AXIS || kernel->trace->dialect != DIALECT_TRITON)
        return false;
    if (has_input_where(reach->access->offset, is_pass) &&
        !has_input_where(reach->written, is_pass))
        return true;
    for (int axis = X; axis < AXES; axis++)
        if (find_coordinate(kernel, way_to(kernel, reach->access->guard), reach->access->offset,
                            axis, &coordinate) &&
            share_thread(coordinate.value, reach->written))
            return true;
    return false;
}

/* As along a diagonal: another size may end the same lanes sooner. */
static bool has_second_mask(struct kernel_check *kernel, const struct reach_of_index *reach)
{
    bool has = false;
    for (const struct clause *way = way_to(kernel, reach->access->guard);
         way != kernel->launch && kernel->trace->dialect == DIALECT_TRITON; way = way->before) {
        struct comparison order = comparison_of(way->written);
        has |= order.low && order.low != reach->written &&
               share_thread(order.low, reach->written) && !has_input_where(order.low, is_pass) &&
               has_input_where(order.high, is_size) && !has_input_where(order.high, is_of_thread) &&
               !share_an_input(order.high, reach->size);
    }
    return has;
}

void check_coverage(struct kernel_check *kernel)
{
    struct reach_of_index reaches[MOST_REACHES];
    /* What was not followed may take the rest. */
    if (!kernel->trace->is_complete || kernel->trace->has_unplaced)
        return;
    for (size_t i = 0; i < kernel->trace->access_count && !is_given_up(kernel); i++)
        if (splits_program_id(kernel, &kernel->trace->accesses[i]))
            report_unchecked(kernel->check, RULE_COVERAGE);
    if (kernel->trace->dialect != DIALECT_CUDA)
        check_rounded_down(kernel);
    size_t count = find_reaches(kernel, reaches);
    for (const struct reach_of_index *reach = reaches; reach < reaches + count; reach++) {
        if (is_within_tile(kernel, reach))
            continue;
        if (has_second_mask(kernel, reach)) {
            report_unchecked(kernel->check, RULE_COVERAGE);
            continue;
        }
        struct gap gaps[MOST_GAPS];
        size_t gap_count = list_gaps(kernel, reach, gaps);
        for (size_t i = 0; i < gap_count && !check_gap(kernel, reach, &gaps[i]);)
            i++;
    }
}
