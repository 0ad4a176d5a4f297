#include "check/unmasked_lanes.h"

#include "check/bounds_entries.h"
#include "check/coordinates.h"
#include "check/entries.h"
#include "check/inferred_bounds.h"

/* A place along one axis of the data, and the length of that. */
struct row {
    const struct formula *place, *length, *tile;
    bool is_looped;
};

bool has_lane(const struct trace *trace, const struct formula *formula)
{
    bool has = false;
    for (size_t i = 0; i < trace->lane_count; i++)
        has |= has_input(formula, trace->lanes[i].index);
    return has;
}

bool splits_program_id(const struct kernel_check *kernel, const struct access *access)
{
    const struct trace *trace = kernel->trace;
    struct program program = {0};
    bool splits = false;
    if (trace->dialect == DIALECT_TRITON)
        program_add(&program, access->offset);
    for (size_t i = 0; i < program.steps.count && !splits; i++) {
        const struct formula *step = program.steps.all[i].formula;
        splits = step->operation == OP_REMAINDER && block_axis_of(kernel, step) != NO_AXIS &&
                 !has_lane(trace, step);
    }
    program_free(&program);
    return splits;
}

/* A mask may hold the lane to its own tile, or fail to move on with its loop. `row` may be null. */
static bool is_vain_mask(struct algebra *algebra, const struct formula *test,
                         const struct lane *lane, const struct row *row)
{
    struct comparison order = comparison_of(test);
    const struct polynomial *end = order.low && formula_bare(order.low) == lane->index
                                       ? meant_value(algebra, order.high)
                                       : NULL;
    return end &&
           (polynomials_equal(end, meant_value(algebra, lane->count)) ||
            (row && row->is_looped && polynomials_equal(end, meant_value(algebra, row->length))));
}

static bool is_masked(struct kernel_check *kernel, const struct clause *way,
                      const struct lane *lane, const struct row *row)
{
    while (way != kernel->launch && (!has_input(way->written, lane->index) ||
                                     is_vain_mask(&kernel->algebra, way->written, lane, row)))
        way = way->before;
    return way != kernel->launch;
}

/* The n of next_power_of_2(n), or null. */
static const struct formula *size_behind(const struct formula *count)
{
    count = formula_bare(count);
    if (count->operation == OP_MAX)
        count = formula_bare(count->operand[count->operand[0]->is_constant]);
    return count->operation == OP_NEXT_POWER ? count->operand[0] : NULL;
}

static const struct formula *pass_in(const struct formula *counter)
{
    const struct input_list *inputs = formula_inputs(counter);
    for (size_t i = 0; i < inputs->count; i++)
        if (is_pass(input_of(inputs->all[i])))
            return inputs->all[i];
    return NULL;
}

/* For range(0, n, TILE) and range(cdiv(n, TILE)), where each pass moves the access on by a tile. */
static bool find_looped_row(struct kernel_check *kernel, const struct access *access,
                            const struct clause *test, const struct lane *lane, struct row *row)
{
    struct algebra *algebra = &kernel->algebra;
    struct comparison order = comparison_of(test->meant);
    const struct formula *pass = order.low && !order.admits_equal ? pass_in(order.low) : NULL;
    if (!pass || has_input_where(order.high, is_of_thread) ||
        has_input_where(order.high, is_loaded))
        return false;
    const struct polynomial *count = meant_value(algebra, lane->count);
    const struct polynomial *step = stride_by(algebra, order.low, pass);
    const struct polynomial *moved = stride_by(algebra, access->offset, pass);
    const struct polynomial *tile =
        polynomial_product(algebra, stride_by(algebra, access->offset, lane->index), count);
    if (!step || !moved || !tile || !polynomials_equal(moved, tile))
        return false;
    struct rounded_grid rounding = rounding_of(order.high);
    bool counts_tiles = rounding.size &&
                        polynomials_equal(meant_value(algebra, rounding.share), count) &&
                        polynomials_equal(step, constant_polynomial(algebra, 1));
    *row = (struct row){formula_binary(OP_ADD,
                                       counts_tiles ? formula_binary(OP_MULTIPLY, exact(order.low),
                                                                     exact(lane->count))
                                                    : exact(order.low),
                                       exact(lane->index)),
                        counts_tiles ? rounding.size : order.high, lane->count, true};
    return counts_tiles || polynomials_equal(step, count);
}

static bool find_row(struct kernel_check *kernel, const struct access *access,
                     const struct clause *way, const struct lane *lane, struct row *row)
{
    for (; way != kernel->launch; way = way->before)
        if (find_looped_row(kernel, access, way, lane, row))
            return true;
    *row = (struct row){exact(lane->index), size_behind(lane->count), lane->count, false};
    return row->length;
}

static bool check_row(struct kernel_check *kernel, const struct access *access,
                      const struct clause *way, const struct row *row)
{
    struct overrun overrun;
    struct text text = {0};
    overrun.suspicion =
        (struct suspicion){way, formula_binary(OP_ADD, row->place, exact_number(kernel, 1)),
                           row->length, .node = access->node, .is_unsure = access->is_unsure};
    if (!find_inferred_overrun(kernel, access, &overrun))
        return false;
    text_add(&overrun.note, ", where its %s was rounded up from a size of %s",
             row->is_looped ? "loop" : "tile",
             signed_decimal(value_at_witness(&overrun.fault, row->length)).s);
    describe_mask(row->length, &overrun.fix);
    formula_print(row->is_looped ? formula_binary(OP_EQUAL,
                                                  formula_binary(OP_REMAINDER, exact(row->length),
                                                                 exact(row->tile)),
                                                  exact_number(kernel, 0))
                                 : formula_binary(OP_EQUAL, exact(row->tile), exact(row->length)),
                  &text);
    report_overrun(kernel, &overrun, text.s, false);
    return true;
}

bool check_unmasked_lanes(struct kernel_check *kernel, const struct access *access,
                          const struct clause *way)
{
    const struct trace *trace = kernel->trace;
    for (const struct lane *lane = trace->lanes; lane && lane < trace->lanes + trace->lane_count;
         lane++) {
        struct row row;
        if (!has_input(access->offset, lane->index) ||
            !stride_by(&kernel->algebra, access->offset, lane->index))
            continue;
        bool has_row = find_row(kernel, access, way, lane, &row);
        if (is_masked(kernel, way, lane, has_row ? &row : NULL))
            continue;
        if (!has_row) {
            if (splits_program_id(kernel, access))
                report_unchecked(kernel->check, RULE_OUT_OF_BOUNDS);
        } else if (is_new_pair(kernel, row.place, way) && check_row(kernel, access, way, &row)) {
            return true;
        }
    }
    return false;
}
