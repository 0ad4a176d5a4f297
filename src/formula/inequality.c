#include "formula/inequality.h"

/* Of a formula that is not negative. Returns what is left on its side, or null if nothing moves. */
static const struct formula *move_constant(const struct formula *formula, signed_wide *most)
{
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
    case OP_SHIFT_RIGHT:
        *most = (*most + 1) * value - 1;
        break;
    default:
        return NULL;
    }
    return formula->operand[side];
}

bool print_inequality(const struct formula *formula, bool is_upper, signed_wide limit,
                      struct text *text)
{
    /* x >= limit is the negation of x <= limit - 1. */
    signed_wide most = limit - !is_upper;
    formula = formula_bare(formula);
    for (const struct formula *rest; most >= 0 && (rest = move_constant(formula, &most));)
        formula = formula_bare(rest);
    bool is_loose = formula->operation >= OP_BIT_AND && formula->operation != OP_MIN &&
                    formula->operation != OP_MAX;
    text_add(text, "%s", is_loose ? "(" : "");
    formula_print(formula, text);
    text_add(text, "%s %s %s", is_loose ? ")" : "",
             is_upper ? "<=" : ">=", signed_decimal(most + !is_upper).s);
    return input_of(formula) != NULL;
}
