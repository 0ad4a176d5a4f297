#include "python/survival.h"

#include "formula/bounds.h"
#include "formula/program.h"
#include "formula/triton_limits.h"
#include "python/exceptions.h"
#include "python/numbers.h"
#include "python/opens.h"

static void add_limit(struct python *p, struct survival *survival, const struct formula *where,
                      const struct formula *amount, signed_wide most)
{
    const struct formula *keeps = python_order(W_AT_MOST, amount, exact_whole(p, most));
    keeps = where ? formula_binary(OP_OR, negation(where), keeps) : keeps;
    bool is_due = !(keeps->input_bits & (LOST_BIT | GIVEN_BIT)) && !keeps->is_constant &&
                  !turns_on_config(keeps) && survival->count < MOST_SURVIVED_LIMITS;
    for (size_t i = 0; i < survival->count; i++)
        is_due &= survival->limits[i] != keeps;
    struct interval range = is_due ? formula_range(amount) : NOTHING;
    /* What is an error leaves the later launches to be judged as though it were mended. */
    if (range.high > most && range.low <= most)
        survival->limits[survival->count++] = keeps;
}

static bool is_known_when_run(const struct input *input)
{
    return input->is_of_thread || input->is_loaded || input->is_status ||
           input->lost == device_data;
}

/* A static loop's own test holds if it has a pass. Which passes meet another is not followed. */
static const struct formula *where_unrolled(const struct formula *test, bool holds)
{
    const struct input_list *inputs = formula_inputs(test);
    for (size_t i = 0; i < inputs->count; i++) {
        const struct input *input = input_of(inputs->all[i]);
        const struct loop_range *range = is_pass(input) ? input->range : NULL;
        if (!range || !range->is_static)
            continue;
        enum word_id order = formula_range(range->step).high < 0 ? W_GREATER : W_LESS;
        return holds && test == python_order(order, range->counter, range->end)
                   ? python_order(order, range->start, range->end)
                   : formula_whole(test->pool, VALUE_BOOL, false);
    }
    return NULL;
}

/* Triton compiles both ways of a test that programs may answer differently. Null for always. */
static const struct formula *where_way_is_compiled(const struct formula *test, bool holds,
                                                   int depth)
{
    if (!has_input_where(test, is_known_when_run))
        return holds ? test : negation(test);
    if (!depth)
        return formula_whole(test->pool, VALUE_BOOL, false);
    if (test->operation == OP_NOT)
        return where_way_is_compiled(test->operand[0], !holds, depth - 1);
    if (test->operation != OP_AND && test->operation != OP_OR)
        return where_unrolled(test, holds);
    const struct formula *first = where_way_is_compiled(test->operand[0], holds, depth - 1);
    const struct formula *second = where_way_is_compiled(test->operand[1], holds, depth - 1);
    if (holds == (test->operation == OP_AND))
        return second ? conjoined(first, second) : first;
    return first && second ? formula_binary(OP_OR, first, second) : NULL;
}

static const struct formula *where_compiled(const struct tile_use *use)
{
    enum { DEEPEST_TEST = 6 };
    const struct formula *all = NULL;
    for (const struct guard *guard = use->guard; guard; guard = guard->before) {
        const struct formula *way = where_way_is_compiled(guard->condition, true, DEEPEST_TEST);
        all = way ? conjoined(all, way) : all;
    }
    return all;
}

static bool has_lengths_of(const struct tile_use *whole, const struct tile_use *part)
{
    int found = 0;
    for (int axis = 0; axis < whole->rank && found < part->rank; axis++)
        found += whole->lengths[axis] == part->lengths[found];
    return found == part->rank;
}

/* As an arange is of the tile that is made from it. */
static bool is_part_of_another(const struct trace *trace, const struct tile_use *use)
{
    for (const struct tile_use *other = trace->tiles; other < trace->tiles + trace->tile_count;
         other++)
        if (other->rank > use->rank && has_lengths_of(other, use) &&
            !turns_on_config(size_of_tile(other)) && where_compiled(other) == where_compiled(use))
            return true;
    return false;
}

void note_limits(struct python *p, struct survival *survival, const struct visit *visit)
{
    enum { LONGEST_AXIS = 65535 };
    const struct trace *trace = visit->trace;
    for (int axis = Y; axis < AXES; axis++)
        add_limit(p, survival, NULL, visit->triton->programs[axis], LONGEST_AXIS);
    for (size_t i = 0; trace && i < trace->tile_count && survival->count < MOST_SURVIVED_LIMITS;
         i++) {
        const struct tile_use *use = &trace->tiles[i];
        const struct formula *size = size_of_tile(use);
        if (!size->is_constant && !has_input_where(size, is_of_thread) &&
            !is_part_of_another(trace, use))
            add_limit(p, survival, where_compiled(use), size, LARGEST_TILE);
    }
}

void survive(struct python *p, const struct survival *survival)
{
    for (size_t i = 0; i < survival->count; i++)
        raise_unless(p, survival->limits[i]);
}
