#include "formula/trend.h"

#include "formula/program.h"

enum { MOST_STEPS = 400 };

/* Of a truth, to fall is to turn false. */
enum trend { STAYS = 0, RISES = 1, FALLS = 2, WANDERS = RISES | FALLS };

static enum trend opposite(enum trend trend)
{
    return trend == RISES ? FALLS : trend == FALLS ? RISES : trend;
}

static enum trend trend_of_product(const struct formula *product, enum trend a, enum trend b)
{
    if (a && b)
        return WANDERS;
    const struct formula *factor = product->operand[a != STAYS];
    if (factor->is_constant)
        return factor->outcome.exact.whole < 0 ? opposite(a | b) : a | b;
    return formula_bare(factor)->operation == OP_SUBTRACT ? WANDERS : a | b;
}

static enum trend trend_of(const struct formula *formula, const struct formula *input, int *steps)
{
    if (formula == input || !has_input(formula, input))
        return formula == input ? RISES : STAYS;
    if (--*steps < 0 || formula->operation == OP_SELECT)
        return WANDERS;
    enum trend a = trend_of(formula->operand[0], input, steps);
    if (!formula->operand[1])
        return formula->operation == OP_CAST  ? a
               : formula->operation == OP_NOT ? opposite(a)
                                              : WANDERS;
    enum trend b = trend_of(formula->operand[1], input, steps);
    switch (formula->operation) {
    case OP_ADD:
    case OP_MIN:
    case OP_MAX:
    case OP_SHIFT_LEFT:
    case OP_AND:
    case OP_OR:
        return a | b;
    case OP_SUBTRACT:
    case OP_DIVIDE:
    case OP_SHIFT_RIGHT:
        return a | opposite(b);
    case OP_LESS:
        return opposite(a) | b;
    case OP_MULTIPLY:
        return trend_of_product(formula, a, b);
    case OP_EQUAL: /* what is halved stays 0 */
        return formula_equals(formula->operand[1], 0) &&
                       formula_bare(formula->operand[0])->operation == OP_SHIFT_RIGHT
                   ? opposite(a)
                   : WANDERS;
    default:
        return WANDERS;
    }
}

bool only_tightens(const struct formula *test, const struct formula *input)
{
    int steps = MOST_STEPS;
    return !(test->input_bits & LOST_BIT) && !(trend_of(test, input, &steps) & RISES);
}
