#include "check/harmless_wraps.h"

#include <stdlib.h>

#include "check/widening.h"

enum { LEAST_HASH_FACTOR = 1 << 24 };

bool is_stored_index(struct kernel_check *kernel, const struct formula *part)
{
    struct algebra *algebra = &kernel->algebra;
    const struct polynomial *value = meant_value(algebra, part);
    bool is = false;
    for (size_t i = 0; i < value->count; i++) {
        const struct monomial *term = &value->terms[i];
        const struct formula *own =
            polynomial_formula(algebra, monomial_polynomial(algebra, *term));
        if (!has_input_where(own, is_loaded))
            continue;
        if (term->degree > 1 || llabs(term->factor) > 1 ||
            algebra->atoms.all[*term->atoms].range.high >
                (part->type >= VALUE_I32 ? UINT32_MAX : type_high(part->type)))
            return false;
        is = true;
    }
    return is;
}

/* The larger constant of a product, or 0. */
static signed_wide constant_factor(const struct formula *step)
{
    signed_wide factor = 0;
    for (int i = 0; i < 2 && step->operation == OP_MULTIPLY; i++)
        if (formula_is_whole(step->operand[i]) && step->operand[i]->outcome.host.whole > factor)
            factor = step->operand[i]->outcome.host.whole;
    return factor;
}

/* As by a generator of random numbers: an unsigned a * x + c, where a is large and odd. */
static bool is_scrambled(const struct formula *step)
{
    if (step->operation == OP_ADD && step->operand[1]->is_constant)
        step = formula_bare(step->operand[0]);
    return step->type == VALUE_U32 && constant_factor(step) % 2 &&
           constant_factor(step) > UINT16_MAX;
}

bool drops_bits(struct kernel_check *kernel, const struct access *access,
                const struct formula *step, int operand)
{
    struct algebra *algebra = &kernel->algebra;
    const struct formula *other = step->operand[!operand];
    switch (step->operation) {
    case OP_REMAINDER:
        return !operand;
    case OP_CAST:
        return (step->type == VALUE_U8 && step->input_bits & LOST_BIT) ||
               (step->type == VALUE_U8 && has_input_where(step, is_loaded)) ||
               ((step->type == VALUE_U8 || step->type == VALUE_U16) &&
                expression_of(kernel->trace, access, step)->kind == NODE_CAST);
    case OP_LESS:
        return is_scrambled(formula_bare(step->operand[operand]));
    case OP_SHIFT_RIGHT:
        return constant_factor(step->operand[operand]) > LEAST_HASH_FACTOR;
    case OP_BIT_AND:
        return !other->is_constant ||
               (other->outcome.host.whole >= 0 && other->outcome.host.whole <= INT32_MAX);
    case OP_BIT_XOR:
        return polynomial_range(algebra, meant_value(algebra, other)).high > UINT16_MAX;
    default:
        return false;
    }
}
