/* What the bounds share with the evaluation of one step. */
#ifndef FORMULA_STEP_H
#define FORMULA_STEP_H

#include "formula/formula.h"

/* The operation in exact arithmetic. Returns why there is no value, or null. */
const char *step_exactly(const struct formula *formula, union value a, union value b,
                         union value *result);
/*
 * Whether a comparison reads a negative result of this step as the large unsigned number that it
 * becomes. C++ defines that, and range tests are written so.
 */
bool is_compared_as_unsigned(const struct formula *formula);
/* Whether it adds or subtracts unsigned numbers, which undoes a wrap below zero in its operands. */
bool is_unsigned_sum(const struct formula *formula);

#endif
