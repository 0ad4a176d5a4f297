/* Limits on formulas, as people would write them. */
#ifndef FORMULA_INEQUALITY_H
#define FORMULA_INEQUALITY_H

#include "formula/formula.h"

/* Adds "formula <= limit", or >=, with its constants moved to the right. True if a name is left. */
bool print_inequality(const struct formula *formula, bool is_upper, signed_wide limit,
                      struct text *text);

#endif
