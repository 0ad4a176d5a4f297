#include "python/counters.h"

#include "formula/bounds.h"
#include "formula/program.h"
#include "python/numbers.h"
#include "python/tiles.h"

enum { LAST_SHIFT = 31, MOST_ADDITIONS = 4 };

const struct formula *pass_number(struct python *p, const struct node *loop)
{
    bool shifts = false;
    for (const struct token *at = loop->first; loop->kind == NODE_LOOP && at < loop->end; at++)
        shifts |= is_any(at, "//= >>= <<= *=");
    return formula_input(
        p->flow.pool, VALUE_I64,
        (struct input){loop_pass, 0, shifts ? LAST_SHIFT : INT64_MAX, .is_of_thread = true});
}

const struct object *counter_in_kernel(struct python *p, const struct object *range,
                                       const struct formula *passes, const struct node *loop)
{
    const struct formula *start = range->items[0]->number;
    const struct formula *end = range->items[1]->number;
    const struct formula *step = range->items[2]->number;
    const struct formula *distance = product_with(formula_cast(passes, VALUE_EXACT), step);
    const struct formula *value =
        formula_equals(start, 0) ? distance : formula_binary(OP_ADD, start, distance);
    enum value_type type = p->kernel->index_type;
    for (int i = 0; i < 3; i++)
        type = has_64_bits(range->items[i]->number) ? VALUE_I64 : type;
    follow(&p->flow, python_order(formula_range(step).high < 0 ? W_GREATER : W_LESS, value, end));
    input_of(passes)->range =
        python_copy(p, &(struct loop_range){start, end, step, value, .is_static = !loop},
                    sizeof(struct loop_range));
    if (!loop)
        return number_value(p, value);

    const struct object *counter = number_tile(p, formula_cast(value, type), NULL);
    note_tile(p, counter, loop->a);
    return counter;
}

static const struct formula *moving_part(const struct object *value)
{
    if (value->kind != PY_TILE)
        return NULL;
    return value->tile->number && !is_address(value->tile) ? value->tile->number
                                                           : value->tile->offset;
}

static bool is_same_number(const struct formula *a, const struct formula *b)
{
    return formula_bare(a) == formula_bare(b) ||
           (formula_is_whole(a) && formula_equals(b, a->outcome.host.whole));
}

/* What has been added to `before`, in some steps. Null if it has come about in another way. */
static const struct formula *amount_added(const struct formula *before, const struct formula *after,
                                          int steps)
{
    after = formula_bare(after);
    if (!steps || (after->operation != OP_ADD && after->operation != OP_SUBTRACT))
        return NULL;
    const struct formula *last = after->operand[1];
    if (after->operation == OP_SUBTRACT)
        last = formula_binary(OP_SUBTRACT, formula_whole(last->pool, last->type, 0), last);
    last = formula_is_whole(last) ? formula_whole(last->pool, last->type, last->outcome.host.whole)
                                  : last;
    if (is_same_number(before, after->operand[0]))
        return last;
    const struct formula *earlier = amount_added(before, after->operand[0], steps - 1);
    return earlier ? formula_binary(OP_ADD, earlier, last) : NULL;
}

struct motion motion_between(const struct object *before, const struct object *after,
                             const struct formula *passes)
{
    const struct formula *start = moving_part(before);
    const struct formula *end = moving_part(after);
    if (!start || !end || before->tile->base != after->tile->base || start->type != end->type)
        return (struct motion){0};
    if (before->tile->base) {
        start = before->tile->offset;
        end = after->tile->offset;
    }
    const struct formula *amount = amount_added(start, end, MOST_ADDITIONS);
    if (amount && !(amount->input_bits & LOST_BIT) && !has_input(amount, passes))
        return (struct motion){OP_ADD, amount};
    enum operation operation = end->operation;
    bool is_shift = operation == OP_SHIFT_LEFT || operation == OP_SHIFT_RIGHT;
    if ((!is_shift && operation != OP_DIVIDE && operation != OP_MULTIPLY) ||
        input_of(passes)->high > LAST_SHIFT || !is_same_number(start, end->operand[0]) ||
        !formula_equals(end->operand[1], is_shift ? 1 : 2))
        return (struct motion){0};
    return (struct motion){.operation = is_shift                 ? operation
                                        : operation == OP_DIVIDE ? OP_SHIFT_RIGHT
                                                                 : OP_SHIFT_LEFT};
}

static const struct formula *moved(const struct formula *start, struct motion motion,
                                   const struct formula *passes)
{
    if (motion.operation != OP_ADD)
        return formula_cast(formula_binary(motion.operation, formula_cast(start, VALUE_EXACT),
                                           formula_cast(passes, VALUE_EXACT)),
                            start->type);
    /* Not by way of the loop's own variable, whose type may widen with its range. */
    return formula_binary(OP_ADD, start,
                          formula_binary(OP_MULTIPLY, formula_cast(passes, start->type),
                                         formula_cast(motion.amount, start->type)));
}

const struct object *moved_value(struct python *p, const struct object *start, struct motion motion,
                                 const struct formula *passes)
{
    struct tile tile = *start->tile;
    tile.number = tile.number ? moved(tile.number, motion, passes) : NULL;
    tile.offset = tile.offset ? moved(tile.offset, motion, passes) : NULL;
    return tile_value(p, tile);
}

void note_motion(struct python *p, const struct node *loop, struct motion motion,
                 const struct object *const values[2], size_t first_access)
{
    struct tracer *tracer = p->flow.tracer;
    if (motion.operation == OP_SHIFT_RIGHT && values[1] && values[1]->tile->number)
        PUSH(tracer->halvings,
             (struct halving){loop, values[0]->tile->number, values[1]->tile->number,
                              truth_constant(p, true), first_access, tracer->accesses.count});
}
