/* What a formula would be if no integer wrapped. */
#ifndef FORMULA_MEANT_H
#define FORMULA_MEANT_H

#include "formula/polynomial.h"

/* Never null: what is too large is one atom. */
const struct polynomial *meant_value(struct algebra *algebra, const struct formula *formula);
const struct formula *meant_truth(struct algebra *algebra, const struct formula *condition);
/* For a quotient, a remainder, a minimum and so on. Passes a null on. */
const struct polynomial *meant_operation(struct algebra *algebra, enum operation operation,
                                         const struct polynomial *a, const struct polynomial *b);

static inline const struct formula *meant_formula(struct algebra *algebra,
                                                  const struct formula *formula)
{
    return polynomial_formula(algebra, meant_value(algebra, formula));
}

static inline const struct polynomial *
meant_difference(struct algebra *algebra, const struct formula *a, const struct formula *b)
{
    const struct polynomial *first = meant_value(algebra, a);
    return meant_operation(algebra, OP_SUBTRACT, first, meant_value(algebra, b));
}

/* `low < high`, or with `admits_equal` the negation of `high < low`. */
struct comparison {
    const struct formula *low, *high;
    bool admits_equal;
};

/* Both sides are null for any other test than of two integers' order. */
struct comparison comparison_of(const struct formula *test);

#endif
