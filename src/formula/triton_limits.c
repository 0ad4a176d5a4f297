#include "formula/triton_limits.h"

enum { DEEPEST_POWER = 10 };

/* By its form alone, it is a power of two or else 0. */
static bool is_power(const struct formula *count, int depth)
{
    count = formula_bare(count);
    const struct formula *const *operands = count->operand + (count->operation == OP_SELECT);
    if (formula_is_whole(count))
        return count->outcome.host.whole >= 0 &&
               !(count->outcome.host.whole & (count->outcome.host.whole - 1));
    if (input_of(count))
        return input_of(count)->is_size_of_type;
    switch (depth ? count->operation : OP_INPUT) {
    case OP_NEXT_POWER:
        return true;
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
    case OP_POWER:
        return is_power(operands[0], depth - 1);
    case OP_MULTIPLY:
    case OP_DIVIDE:
    case OP_FLOOR_DIVIDE:
    case OP_MIN:
    case OP_MAX:
    case OP_SELECT:
        return is_power(operands[0], depth - 1) && is_power(operands[1], depth - 1);
    default:
        return false;
    }
}

const struct formula *is_no_power_of_two(const struct formula *count)
{
    count = formula_cast(count, VALUE_EXACT);
    const struct formula *is_empty =
        formula_binary(OP_LESS, count, formula_whole(count->pool, VALUE_EXACT, 1));
    return is_power(count, DEEPEST_POWER)
               ? is_empty
               : formula_binary(
                     OP_OR, is_empty,
                     formula_binary(OP_LESS, count, formula_unary(OP_NEXT_POWER, count)));
}

const struct formula *count_of_programs(const struct formula *const programs[AXES])
{
    const struct formula *count = programs[X];
    for (int axis = Y; axis < AXES; axis++)
        if (!formula_equals(programs[axis], 1))
            count = formula_equals(count, 1) ? programs[axis]
                                             : formula_binary(OP_MULTIPLY, count, programs[axis]);
    return count;
}

const struct formula *is_skipped_by_overflow(const struct formula *const programs[AXES])
{
    const struct formula *count = count_of_programs(programs);
    /* One axis by itself is the driver's to refuse. */
    if (count == programs[X] || count == programs[Y] || count == programs[Z] ||
        (count->is_constant && (int32_t)count->outcome.host.whole > 0))
        return formula_whole(count->pool, VALUE_BOOL, false);
    return formula_binary(OP_LESS, formula_whole(count->pool, VALUE_EXACT, INT32_MAX), count);
}

void describe_warps(signed_wide warps, struct text *text)
{
    text_add(text, "num_warps is %s; Triton takes only a power of two", signed_decimal(warps).s);
}

void describe_skipped_grid(signed_wide programs, struct text *text)
{
    text_add(text,
             "the grid has %s programs, which Triton's launcher counts in an int as %d, so it runs "
             "nothing",
             signed_decimal(programs).s, (int32_t)programs);
}
