#include "formula/proof.h"

#include <stdlib.h>

#include "formula/meant.h"

enum { PROOF_BUDGET = 40, LARGEST_SCALE = 1 << 24 };

struct proof {
    struct algebra *algebra;
    const struct fact *const *facts;
    int budget;
};

static const struct polynomial *scaled(struct algebra *algebra, const struct polynomial *a,
                                       int64_t factor)
{
    return polynomial_sum(algebra, constant_polynomial(algebra, 0), factor, a);
}

/* The size of the factor of its highest term of this sign, or 0. */
static int64_t leading_factor(const struct polynomial *a, bool is_positive)
{
    for (size_t i = 0; i < a->count; i++)
        if (a->terms[i].degree && (a->terms[i].factor > 0) == is_positive)
            return llabs(a->terms[i].factor);
    return 0;
}

static bool follows_from(struct algebra *algebra, const struct polynomial *value,
                         const struct polynomial *margin)
{
    int64_t own = leading_factor(value, true);
    int64_t other = leading_factor(margin, false);
    if (is_never_above(algebra, polynomial_sum(algebra, value, 1, margin), 0))
        return true;
    /* Both are whole, so below 1 is at most 0. */
    return own && other && own != other &&
           is_never_above(algebra,
                          polynomial_sum(algebra, scaled(algebra, value, other), own, margin),
                          other - 1);
}

static bool share_an_atom(const struct polynomial *a, const struct polynomial *b)
{
    for (size_t i = 0; i < a->count; i++)
        for (int j = 0; j < a->terms[i].degree; j++)
            if (has_atom(b, a->terms[i].atoms[j]))
                return true;
    return false;
}

/* What the division leaves, if a fact says that the divisor divides all but that. Else null. */
static const struct polynomial *known_remainder(const struct proof *proof, const struct atom *atom)
{
    struct algebra *algebra = proof->algebra;
    const struct polynomial *divisor = atom->operands[1];
    for (int list = 0; list < 2; list++) {
        for (const struct fact *fact = proof->facts[list]; fact; fact = fact->before) {
            const struct polynomial *margin = fact->margin;
            if (margin->count != 1 || margin->terms->degree != 1 || margin->terms->factor > 0)
                continue;
            struct atom zero = algebra->atoms.all[*margin->terms->atoms];
            if (zero.operation != OP_REMAINDER ||
                !polynomial_ratio(algebra, zero.operands[1], divisor))
                continue;
            const struct polynomial *dividend = atom->operands[0];
            const struct polynomial *last = polynomial_plus(algebra, divisor, -1);
            if (polynomial_ratio(algebra, dividend, zero.operands[0]))
                return constant_polynomial(algebra, 0);
            if (polynomial_ratio(algebra, polynomial_plus(algebra, dividend, 1),
                                 zero.operands[0]) ||
                polynomial_ratio(algebra, polynomial_sum(algebra, dividend, -1, last),
                                 zero.operands[0]))
                return last;
        }
    }
    return NULL;
}

static bool prove(struct proof *proof, const struct polynomial *value);

/* d * (a / d) is a, less what the division leaves. */
static bool prove_without_quotient(struct proof *proof, const struct polynomial *value,
                                   size_t number, const struct polynomial *weight, bool rises)
{
    struct algebra *algebra = proof->algebra;
    struct atom atom = algebra->atoms.all[number];
    const struct polynomial *divisor = atom.operands[1];
    if (polynomial_range(algebra, divisor).low < 0 ||
        polynomial_range(algebra, atom.operands[0]).low < -1)
        return false;
    const struct polynomial *left = known_remainder(proof, &atom);
    left = left    ? left
           : rises ? constant_polynomial(algebra, 0)
                   : polynomial_plus(algebra, divisor, -1);
    const struct polynomial *whole = polynomial_sum(algebra, atom.operands[0], -1, left);
    const struct polynomial *rest =
        with_atom_replaced(algebra, value, number, constant_polynomial(algebra, 0));
    const struct polynomial *ratio = polynomial_ratio(algebra, weight, divisor);
    if (ratio)
        return prove(proof,
                     polynomial_sum(algebra, rest, 1, polynomial_product(algebra, ratio, whole)));
    if (is_constant_polynomial(divisor) && constant_term(divisor) < LARGEST_SCALE) {
        const struct polynomial *multiple = polynomial_sum(
            algebra, polynomial_product(algebra, weight, whole), constant_term(divisor), rest);
        return prove(proof, polynomial_plus(algebra, multiple, 1 - constant_term(divisor)));
    }
    return rises && prove(proof, with_atom_replaced(algebra, value, number, atom.operands[0]));
}

static bool prove_without(struct proof *proof, const struct polynomial *value, size_t number)
{
    struct algebra *algebra = proof->algebra;
    struct atom atom = algebra->atoms.all[number];
    const struct polynomial *weight = coefficient_of(algebra, value, number);
    bool rises = is_never_above(algebra, scaled(algebra, weight, -1), 0);
    if (atom.operation == OP_SELECT || atom.operation == OP_MIN || atom.operation == OP_MAX) {
        bool one_will_do = atom.operation == OP_MIN
                               ? rises
                               : atom.operation == OP_MAX && is_never_above(algebra, weight, 0);
        bool holds = prove(proof, with_atom_replaced(algebra, value, number, atom.operands[0]));
        return holds == one_will_do
                   ? holds
                   : prove(proof, with_atom_replaced(algebra, value, number, atom.operands[1]));
    }
    if (!rises && !is_never_above(algebra, weight, 0))
        return false;
    if (atom.operation == OP_DIVIDE && prove_without_quotient(proof, value, number, weight, rises))
        return true;
    if (atom.operation == OP_NEXT_POWER &&
        (!rises || polynomial_range(algebra, atom.operands[0]).low > 0))
        return prove(proof,
                     with_atom_replaced(
                         algebra, value, number,
                         rises ? polynomial_plus(algebra, scaled(algebra, atom.operands[0], 2), -1)
                               : atom.operands[0]));
    if (atom.operation == OP_REMAINDER && rises &&
        polynomial_range(algebra, atom.operands[1]).low >= 0)
        return prove(proof, with_atom_replaced(algebra, value, number,
                                               polynomial_plus(algebra, atom.operands[1], -1)));
    return !rises && prove(proof, with_atom_replaced(algebra, value, number,
                                                     constant_polynomial(algebra, atom.range.low)));
}

static bool prove(struct proof *proof, const struct polynomial *value)
{
    struct algebra *algebra = proof->algebra;
    if (!value || proof->budget-- <= 0)
        return false;
    if (is_never_above(algebra, value, 0))
        return true;
    for (int list = 0; list < 2; list++)
        for (const struct fact *fact = proof->facts[list]; fact; fact = fact->before)
            if (share_an_atom(value, fact->margin) && !polynomial_varies(algebra, fact->margin) &&
                follows_from(algebra, value, fact->margin))
                return true;
    size_t end = 0;
    for (size_t i = 0; i < value->count; i++)
        for (int j = 0; j < value->terms[i].degree; j++)
            if (value->terms[i].atoms[j] >= end &&
                algebra->atoms.all[value->terms[i].atoms[j]].operation != OP_INPUT)
                end = value->terms[i].atoms[j] + 1U;
    return end && prove_without(proof, value, end - 1);
}

bool is_never_positive(struct algebra *algebra, const struct fact *const facts[2],
                       const struct polynomial *value)
{
    return prove(&(struct proof){algebra, facts, PROOF_BUDGET}, value);
}
