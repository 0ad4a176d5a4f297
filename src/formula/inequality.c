#include "formula/inequality.h"

enum { DEEPEST_LOOK = 6 };

/* Of a formula that is not negative. Returns what is left on its side, or null if nothing moves. */
static const struct formula *move_constant(const struct formula *formula, signed_wide *most)
{
    if (formula->operation == OP_NEXT_POWER && !formula->is_constant) {
        *most = power_below(*most);
        return formula->operand[0];
    }
    if (formula->operation < OP_ADD || formula->operation > OP_SHIFT_RIGHT ||
        formula->type > VALUE_EXACT)
        return NULL;
    bool commutes = formula->operation == OP_ADD || formula->operation == OP_MULTIPLY;
    int side = commutes && formula_is_whole(formula->operand[0]);
    const struct formula *constant = formula->operand[!side];
    if (!formula_is_whole(constant))
        return NULL;
    signed_wide value = constant->outcome.host.whole;
    bool shifts = formula->operation >= OP_SHIFT_LEFT;
    if (value < 0 || value > (shifts ? 40 : INT32_MAX) || (!value && !shifts) || *most > INT64_MAX)
        return NULL;
    value = shifts ? (signed_wide)1 << value : value;
    switch (formula->operation) {
    case OP_ADD:
        *most -= value;
        break;
    case OP_SUBTRACT:
        *most += value;
        break;
    case OP_MULTIPLY:
    case OP_SHIFT_LEFT:
        *most = floor_quotient(*most, value);
        break;
    case OP_DIVIDE:
    case OP_FLOOR_DIVIDE:
    case OP_SHIFT_RIGHT:
        *most = (*most + 1) * value - 1;
        break;
    default:
        return NULL;
    }
    return formula->operand[side];
}

static bool is_step(const struct formula *formula, enum operation operation)
{
    return formula->operation == operation && !formula->is_constant;
}

static const struct formula *operand_of(const struct formula *formula, int which)
{
    return formula_bare(formula->operand[which]);
}

const struct formula *rounded_up(const struct formula *formula)
{
    if (!is_step(formula, OP_DIVIDE))
        return NULL;
    const struct formula *sum = operand_of(formula, 0);
    const struct formula *divisor = operand_of(formula, 1);
    if (!is_step(sum, OP_SUBTRACT) || !formula_equals(sum->operand[1], 1))
        return NULL;
    sum = operand_of(sum, 0);
    return !is_step(sum, OP_ADD)           ? NULL
           : operand_of(sum, 1) == divisor ? operand_of(sum, 0)
           : operand_of(sum, 0) == divisor ? operand_of(sum, 1)
                                           : NULL;
}

/* By its form alone, in exact arithmetic. */
static bool is_positive(const struct formula *formula, int depth)
{
    formula = formula_bare(formula);
    if (formula_is_whole(formula) || input_of(formula))
        return (input_of(formula) ? input_of(formula)->low : formula->outcome.host.whole) > 0;
    if (!depth || formula->is_constant)
        return false;
    const struct formula *const *operands = formula->operand + (formula->operation == OP_SELECT);
    switch (formula->operation) {
    case OP_DIVIDE:
        return rounded_up(formula) && is_positive(rounded_up(formula), depth - 1) &&
               is_positive(operands[1], depth - 1);
    case OP_MAX:
        return is_positive(operands[0], depth - 1) || is_positive(operands[1], depth - 1);
    case OP_ADD:
    case OP_MULTIPLY:
    case OP_MIN:
    case OP_SELECT:
        return is_positive(operands[0], depth - 1) && is_positive(operands[1], depth - 1);
    default:
        return false;
    }
}

/* The part that must be at least 1 for the whole to be, or null. */
static const struct formula *needed_for_one(const struct formula *formula)
{
    if (rounded_up(formula) && is_positive(formula->operand[1], DEEPEST_LOOK))
        return rounded_up(formula);
    if (!is_step(formula, OP_MULTIPLY) && !is_step(formula, OP_MIN))
        return NULL;
    bool first = is_positive(formula->operand[0], DEEPEST_LOOK);
    return first == is_positive(formula->operand[1], DEEPEST_LOOK) ? NULL : formula->operand[first];
}

/* Of a choice or an extreme whose other side is a constant that keeps the limit; or null. */
static const struct formula *open_side(const struct formula *formula, bool is_upper,
                                       signed_wide most)
{
    if (!is_step(formula, OP_SELECT) && !is_step(formula, is_upper ? OP_MAX : OP_MIN))
        return NULL;
    const struct formula *const *sides = formula->operand + (formula->operation == OP_SELECT);
    for (int side = 0; side < 2; side++)
        if (formula_is_whole(sides[side]) &&
            (sides[side]->outcome.host.whole <= most) == is_upper && !sides[!side]->is_constant)
            return sides[!side];
    return NULL;
}

struct inequality solve_inequality(const struct formula *formula, bool is_upper, signed_wide limit)
{
    /* x >= limit is the negation of x <= limit - 1. */
    signed_wide most = limit - !is_upper;
    const struct formula *rest = formula;
    do {
        formula = formula_bare(rest);
        rest = most >= -!is_upper ? move_constant(formula, &most) : NULL;
        rest = rest || most < 0 ? rest : open_side(formula, is_upper, most);
        if (!rest && !is_upper && most == -1 && rounded_up(formula) &&
            is_positive(formula->operand[1], DEEPEST_LOOK))
            rest = rounded_up(formula);
        rest = rest || is_upper || most ? rest : needed_for_one(formula);
    } while (rest);
    if (!is_upper && !most && is_step(formula, OP_DIVIDE) && formula->type <= VALUE_EXACT &&
        is_positive(formula->operand[1], DEEPEST_LOOK) && !rounded_up(formula)) {
        const struct formula *dividend = operand_of(formula, 0);
        if (formula_is_whole(dividend))
            return solve_inequality(formula->operand[1], true, dividend->outcome.host.whole);
        return (struct inequality){dividend, operand_of(formula, 1), .is_upper = false};
    }
    return (struct inequality){formula, NULL, most + !is_upper, is_upper};
}

size_t print_inequality(struct inequality inequality, struct text *text)
{
    size_t before = text->length;
    formula_print_side(inequality.left, text);
    size_t length = text->length - before;
    text_add(text, " %s ", inequality.is_upper ? "<=" : ">=");
    if (inequality.right)
        formula_print_side(inequality.right, text);
    else
        text_add(text, "%s", signed_decimal(inequality.bound).s);
    return length;
}
