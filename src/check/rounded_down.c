#include "check/rounded_down.h"

#include "check/coordinates.h"
#include "check/entries.h"
#include "check/kernel_entries.h"
#include "check/unmasked_lanes.h"

/* A size over a share, rounded down, by which an access goes. */
struct division {
    const struct access *access;
    const struct formula *size, *share;
};

static const struct formula *comes_out_even(const struct kernel_check *kernel,
                                            const struct division *division)
{
    return formula_binary(
        OP_EQUAL, formula_binary(OP_REMAINDER, exact(division->size), exact(division->share)),
        exact_number(kernel, 0));
}

/* `tests` are the kernel's own, of sizes; or null. Close the fault afterwards. */
static bool leaves_rest(struct kernel_check *kernel, const struct division *division,
                        const struct formula *tests, struct fault *fault)
{
    const struct formula *hazard = conjoined(tests, negation(comes_out_even(kernel, division)));
    *fault = (struct fault){.answer = UNSURE};
    if (!has_input_where(hazard, is_config))
        fault->answer = ask_of_sizes(kernel, hazard, &fault->question);
    if (can_break(fault->answer) &&
        (fault->question.has_doubtful_path || kernel->check->visit->is_one_of_several))
        fault->answer = UNSURE;
    if (fault->answer == UNSURE)
        report_unchecked(kernel->check, RULE_COVERAGE);
    return can_break(fault->answer);
}

/* `needed` may say more than that this division comes out even. */
static void report_rest(struct kernel_check *kernel, const struct division *division,
                        const struct fault *fault, const struct formula *needed, const char *fix)
{
    const struct launch_check *check = kernel->check;
    wide size = (wide)outcome_at(&fault->question, division->size).host.whole;
    wide share = (wide)outcome_at(&fault->question, division->share).host.whole;
    wide reached = size - size % larger(share, 1);
    struct in_kernel place = place_in_kernel(kernel, division->access->node, NULL);
    struct word note = word_printf("%.80s reaches %s of %s elements", check->site->kernel,
                                   decimal(reached).s, decimal(size).s);
    struct text text = {0};
    formula_print(needed, &text);
    place.fix = fix;
    place.note = fault->answer == ALWAYS ? NULL : note.s;
    if (fault->answer == ALWAYS)
        report_finding(check, &fault->question,
                       (struct site_finding){RULE_COVERAGE, SEVERITY_WARNING, note.s, fix, reached,
                                             size, .in_kernel = place});
    else
        report_kernel_condition(kernel, fault,
                                (struct condition){RULE_COVERAGE, text.s, .in_kernel = place}, NULL,
                                text.s);
}

static void check_rest(struct kernel_check *kernel, const struct division *division,
                       const struct formula *tests, const char *fix)
{
    struct fault fault;
    const struct formula *is_even = comes_out_even(kernel, division);
    if (!is_new_pair(kernel, is_even, tests))
        return;
    if (leaves_rest(kernel, division, tests, &fault))
        report_rest(kernel, division, &fault, is_even, fix);
    fault_close(&fault);
}

/* Its size is null unless the count is a quotient of sizes, rounded down. */
static struct division division_of(const struct formula *count, const struct access *access)
{
    struct rounded_grid quotient = rounded_down_of(count);
    bool is_of_sizes = !(count->input_bits & LOST_BIT) && !has_input_where(count, is_of_thread) &&
                       !has_input_where(count, is_loaded);
    return (struct division){access, is_of_sizes ? quotient.size : NULL, quotient.share};
}

/* Whether each step of the input moves the access on by a tile of that length. */
static bool steps_by_tile(struct kernel_check *kernel, const struct access *access,
                          const struct formula *input, const struct formula *length)
{
    struct algebra *algebra = &kernel->algebra;
    const struct trace *trace = kernel->trace;
    const struct polynomial *own = meant_value(algebra, length);
    const struct polynomial *step = stride_by(algebra, access->offset, input);
    bool has_one_step = is_constant_polynomial(meant_value(algebra, input));
    bool does = false;
    for (size_t i = 0; i < trace->lane_count; i++) {
        const struct lane *lane = &trace->lanes[i];
        const struct polynomial *tile =
            polynomial_product(algebra, stride_by(algebra, access->offset, lane->index), own);
        does |= tile && polynomials_equal(own, meant_value(algebra, lane->count)) &&
                (has_one_step || polynomials_equal(step, tile));
    }
    return does;
}

/* Whether the access goes by the axis, with no say of a guard. */
static bool is_unguarded(const struct kernel_check *kernel, const struct access *access, int axis)
{
    const struct formula *block = kernel->trace->block_index[axis];
    for (const struct guard *guard = access->guard; guard; guard = guard->before)
        if (has_input(guard->condition, block))
            return false;
    return has_input(access->offset, block);
}

/* Whether there are accesses by the axis, and all are so. */
static bool has_no_guard(const struct kernel_check *kernel, int axis)
{
    const struct trace *trace = kernel->trace;
    bool has_access = false;
    for (size_t i = 0; i < trace->access_count; i++) {
        if (!has_input(trace->accesses[i].offset, trace->block_index[axis]))
            continue;
        if (!is_unguarded(kernel, &trace->accesses[i], axis))
            return false;
        has_access = true;
    }
    return has_access;
}

/* As one that takes the rest, after a loop or in the last program, has. */
static bool has_access_without(const struct trace *trace, const struct access *access,
                               const struct formula *input)
{
    for (const struct access *other = trace->accesses;
         other < trace->accesses + trace->access_count; other++)
        if (other->indexed.identity == access->indexed.identity && !has_input(other->offset, input))
            return true;
    return false;
}

/* The access is null unless a block takes just that share: its threads on the axis, or a tile. */
static struct division division_of_grid(struct kernel_check *kernel, int axis)
{
    struct algebra *algebra = &kernel->algebra;
    const struct trace *trace = kernel->trace;
    const struct visit *visit = kernel->check->visit;
    struct division division = division_of(visit->grid[axis], NULL);
    if (!division.size || !has_no_guard(kernel, axis))
        return division;
    for (const struct access *access = trace->accesses;
         access < trace->accesses + trace->access_count && !division.access; access++)
        if (is_unguarded(kernel, access, axis) &&
            (trace->dialect == DIALECT_TRITON
                 ? steps_by_tile(kernel, access, trace->block_index[axis], division.share)
                 : !has_input_where(access->offset, is_pass) &&
                       polynomials_equal(meant_value(algebra, division.share),
                                         meant_value(algebra, visit->block[axis]))))
            division.access = access;
    if (division.access && has_access_without(trace, division.access, trace->block_index[axis])) {
        report_unchecked(kernel->check, RULE_COVERAGE);
        return (struct division){0};
    }
    /* A block may take another number of elements, as packed ones are. */
    if (!division.access && division.share->is_constant && !formula_equals(division.share, 1))
        report_unchecked(kernel->check, RULE_COVERAGE);
    return division;
}

/* The axes share a condition, as they mostly share their access. */
static void check_grid(struct kernel_check *kernel)
{
    struct division divisions[AXES];
    struct fault faults[AXES] = {0};
    const struct formula *needed = NULL;
    int first = NO_AXIS;
    for (int axis = X; axis < AXES; axis++) {
        divisions[axis] = division_of_grid(kernel, axis);
        if (!divisions[axis].access || !leaves_rest(kernel, &divisions[axis], NULL, &faults[axis]))
            continue;
        first = needed ? first : axis;
        needed = conjoined(needed, comes_out_even(kernel, &divisions[axis]));
    }
    if (needed)
        report_rest(kernel, &divisions[first], &faults[first], needed,
                    "round the grid up, and keep the indices below the size");
    for (int axis = X; axis < AXES; axis++)
        fault_close(&faults[axis]);
}

/* for i in range(n // TILE) */
static void check_loop(struct kernel_check *kernel, const struct access *access,
                       const struct formula *pass)
{
    const struct loop_range *range = input_of(pass)->range;
    if (!range || !formula_equals(range->start, 0) || !formula_equals(range->step, 1))
        return;
    struct division division = division_of(range->end, access);
    const struct formula *tests = NULL;
    if (!division.size || !steps_by_tile(kernel, access, pass, division.share) ||
        has_access_without(kernel->trace, access, pass))
        return;
    for (const struct clause *way = way_to(kernel, access->guard); way != kernel->launch;
         way = way->before) {
        /* A mask that moves with the loop says itself where the data ends. */
        if (way->kind == IN_DOUBT_CLAUSE ||
            (has_input(way->written, pass) && has_lane(kernel->trace, way->written)))
            return;
        tests = way->kind == OF_SIZES ? conjoined(tests, way->meant) : tests;
    }
    check_rest(kernel, &division, tests, "loop to tl.cdiv, and mask the last tile");
}

/* Each of a fixed number of programs takes n // that many elements. */
static void check_split(struct kernel_check *kernel, const struct access *access, int axis)
{
    struct algebra *algebra = &kernel->algebra;
    const struct formula *block = kernel->trace->block_index[axis];
    const struct formula *count = kernel->check->visit->grid[axis];
    const struct polynomial *step = formula_is_whole(count) && is_unguarded(kernel, access, axis)
                                        ? stride_by(algebra, access->offset, block)
                                        : NULL;
    const struct formula *size = access->indexed.size;
    if (step && size &&
        polynomials_equal(meant_value(algebra, size),
                          polynomial_product(algebra, step, meant_value(algebra, count))))
        return;
    for (size_t i = 0; step && step->count == 1 && i < step->terms->degree; i++) {
        struct division division =
            division_of(algebra->atoms.all[step->terms->atoms[i]].formula, access);
        if (division.size && formula_equals(division.share, count->outcome.host.whole) &&
            has_no_guard(kernel, axis) && !has_access_without(kernel->trace, access, block))
            check_rest(kernel, &division, NULL,
                       "round each program's part up, and keep the indices below the size");
    }
}

void check_rounded_down(struct kernel_check *kernel)
{
    const struct trace *trace = kernel->trace;
    check_grid(kernel);
    for (size_t i = 0; i < trace->access_count && trace->dialect == DIALECT_TRITON; i++) {
        const struct input_list *inputs = formula_inputs(trace->accesses[i].offset);
        for (size_t j = 0; j < inputs->count; j++)
            if (is_pass(input_of(inputs->all[j])))
                check_loop(kernel, &trace->accesses[i], inputs->all[j]);
        for (int axis = X; axis < AXES; axis++)
            check_split(kernel, &trace->accesses[i], axis);
    }
}
