/* How a formula moves as one of its inputs rises, by its form alone. Sizes are not negative. */
#ifndef FORMULA_TREND_H
#define FORMULA_TREND_H

#include "formula/formula.h"

/* Whether the test holds for each lower value of the input, wherever it holds. */
bool only_tightens(const struct formula *test, const struct formula *input);

#endif
