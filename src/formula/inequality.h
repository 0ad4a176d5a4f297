/* Limits on formulas, as people would write them. */
#ifndef FORMULA_INEQUALITY_H
#define FORMULA_INEQUALITY_H

#include "formula/formula.h"

/* left <= bound, or >=. With a `right`, that stands for the bound. */
struct inequality {
    const struct formula *left, *right;
    signed_wide bound;
    bool is_upper;
};

/* Solves "formula <= limit", or >=, as far as it can. What is left is enough for it. */
struct inequality solve_inequality(const struct formula *formula, bool is_upper, signed_wide limit);
/* Returns the length of the left side. */
size_t print_inequality(struct inequality inequality, struct text *text);

/* The a of (a + b - 1) / b, or null. */
const struct formula *rounded_up(const struct formula *formula);

#endif
