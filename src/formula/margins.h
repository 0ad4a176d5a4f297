/* What conditions say, as polynomials that are not negative. */
#ifndef FORMULA_MARGINS_H
#define FORMULA_MARGINS_H

#include "formula/polynomial.h"

struct fact {
    const struct polynomial *margin;
    const struct fact *before;
};

/* `facts`, with those of a condition in exact arithmetic. */
const struct fact *with_facts_of(struct algebra *algebra, const struct fact *facts,
                                 const struct formula *condition);
/* The same for one margin, which may be null. */
const struct fact *with_margin(struct algebra *algebra, const struct fact *facts,
                               const struct polynomial *margin);

#endif
