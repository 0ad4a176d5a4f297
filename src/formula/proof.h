/* Shows by algebra that a polynomial of sizes is never positive. A search is slow on products. */
#ifndef FORMULA_PROOF_H
#define FORMULA_PROOF_H

#include "formula/margins.h"

/* False says nothing. */
bool is_never_positive(struct algebra *algebra, const struct fact *const facts[2],
                       const struct polynomial *value);

#endif
