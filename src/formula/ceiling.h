/*
 * The most that a value is in any thread, as polynomials of the sizes. Each atom that varies is
 * traded for a bound that some fact gives: row * cols + col becomes rows * cols - 1.
 */
#ifndef FORMULA_CEILING_H
#define FORMULA_CEILING_H

#include "formula/polynomial.h"

enum { MOST_CEILINGS = 3 };

struct fact {
    const struct polynomial *margin; /* it is not negative */
    const struct fact *before;
};

/* The value is above none of them. The lowest at a sample comes first. */
struct ceilings {
    const struct polynomial *all[MOST_CEILINGS];
    size_t count;
};

/* `facts`, with what a condition in exact arithmetic says of the values that vary. */
const struct fact *with_facts_of(struct algebra *algebra, const struct fact *facts,
                                 const struct formula *condition);
/* It stops at one that is never above `enough`. */
struct ceilings ceilings_of(struct algebra *algebra, const struct fact *facts,
                            const struct polynomial *value, signed_wide enough);

#endif
