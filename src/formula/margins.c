#include "formula/margins.h"

#include "formula/meant.h"

enum { DEEPEST_FACT = 4, LARGEST_LIFT = 1 << 20 };

static const struct fact *with_fact(struct algebra *algebra, const struct fact *facts,
                                    const struct polynomial *margin)
{
    return margin ? arena_copy(&algebra->arena, &(struct fact){margin, facts}, sizeof *facts)
                  : facts;
}

/* 4 * i < n says no more than i <= (n - 1) / 4, which is the bound that a thread can meet. */
static const struct polynomial *tightened(struct algebra *algebra, const struct polynomial *margin)
{
    const struct polynomial *varying = polynomial_part(algebra, margin, true);
    const struct polynomial *fixed = polynomial_part(algebra, margin, false);
    uint64_t unit = common_factor(varying);
    if (unit < 2)
        return margin;
    /* Division rounds towards zero, so what may be a little negative is lifted first. */
    signed_wide least = polynomial_range(algebra, fixed).low;
    signed_wide lift = least < 0 && least > -LARGEST_LIFT ? ceiling_quotient(-least, unit) : 0;
    const struct polynomial *divisor = constant_polynomial(algebra, unit);
    const struct polynomial *share =
        meant_operation(algebra, OP_DIVIDE, polynomial_plus(algebra, fixed, lift * unit), divisor);
    const struct polynomial *result =
        polynomial_sum(algebra, polynomial_ratio(algebra, varying, divisor), 1,
                       polynomial_plus(algebra, share, -lift));
    return result ? result : margin;
}

/* With what follows for the operands: i < min(a, b) is two facts, and i / w < h is i < w * h. */
static const struct fact *with_consequences(struct algebra *algebra, const struct fact *facts,
                                            const struct polynomial *margin, int depth)
{
    if (!margin || polynomial_range(algebra, margin).low >= 0)
        return facts;
    for (size_t i = 0; depth && i < margin->count; i++) {
        const struct monomial *term = &margin->terms[i];
        if (term->degree != 1)
            continue;
        struct atom atom = algebra->atoms.all[*term->atoms];
        if (!atom.varies && polynomial_varies(algebra, margin))
            continue;
        if (atom.operation == (term->factor > 0 ? OP_MIN : OP_MAX)) {
            for (int side = 0; side < 2; side++)
                facts = with_consequences(
                    algebra, facts,
                    with_atom_replaced(algebra, margin, *term->atoms, atom.operands[side]),
                    depth - 1);
            break;
        }
        if (atom.operation == OP_DIVIDE && term->factor == -1 &&
            polynomial_range(algebra, atom.operands[1]).low >= 0) {
            const struct polynomial *next = polynomial_plus(
                algebra, polynomial_sum(algebra, margin, -1, monomial_polynomial(algebra, *term)),
                1);
            const struct polynomial *end = polynomial_product(algebra, next, atom.operands[1]);
            facts = with_consequences(
                algebra, facts,
                polynomial_plus(algebra, polynomial_sum(algebra, end, -1, atom.operands[0]), -1),
                depth - 1);
            break;
        }
    }
    return with_fact(algebra, facts, tightened(algebra, margin));
}

static const struct fact *with_condition(struct algebra *algebra, const struct fact *facts,
                                         const struct formula *condition, bool holds, int depth)
{
    enum operation operation = condition->operation;
    if (operation == OP_NOT)
        return with_condition(algebra, facts, condition->operand[0], !holds, depth);
    if (operation == (holds ? OP_AND : OP_OR) && depth)
        return with_condition(
            algebra, with_condition(algebra, facts, condition->operand[0], holds, depth - 1),
            condition->operand[1], holds, depth - 1);
    if ((operation != OP_LESS && operation != OP_EQUAL) || condition->is_constant ||
        condition->operand[0]->type > VALUE_EXACT)
        return facts;
    const struct polynomial *sides[] = {meant_value(algebra, condition->operand[0]),
                                        meant_value(algebra, condition->operand[1])};
    for (int low = 0; low < 2; low++) {
        const struct polynomial *margin = polynomial_sum(algebra, sides[!low], -1, sides[low]);
        bool follows = operation == OP_LESS ? low != holds
                                            : holds || polynomial_range(algebra, margin).low == 0;
        bool is_strict = holds == (operation == OP_LESS);
        if (follows)
            facts = with_consequences(algebra, facts, polynomial_plus(algebra, margin, -is_strict),
                                      DEEPEST_FACT);
    }
    return facts;
}

const struct fact *with_facts_of(struct algebra *algebra, const struct fact *facts,
                                 const struct formula *condition)
{
    return with_condition(algebra, facts, condition, true, DEEPEST_FACT);
}

const struct fact *with_margin(struct algebra *algebra, const struct fact *facts,
                               const struct polynomial *margin)
{
    return with_consequences(algebra, facts, margin, 1);
}
