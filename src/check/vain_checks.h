/* A host's test against overflow that is itself computed in 32 bits, as `r * c > INT_MAX` is. */
#ifndef CHECK_VAIN_CHECKS_H
#define CHECK_VAIN_CHECKS_H

#include "check/path.h"
#include "formula/polynomial.h"

/* Returns all that it has dropped as one condition, or null. */
const struct formula *drop_vain_checks(struct algebra *algebra, struct conjuncts *guards);

#endif
