/*
 * The most that a value is in any thread, as polynomials of the sizes. Each atom that varies is
 * traded for a bound that some fact gives: row * cols + col becomes rows * cols - 1.
 */
#ifndef FORMULA_CEILING_H
#define FORMULA_CEILING_H

#include "formula/margins.h"

enum { MOST_CEILINGS = 3 };

/* The value is above none of them. The lowest at a sample comes first. */
struct ceilings {
    const struct polynomial *all[MOST_CEILINGS];
    size_t count;
};

/* It stops at one that is never above `enough`. */
struct ceilings ceilings_of(struct algebra *algebra, const struct fact *facts,
                            const struct polynomial *value, signed_wide enough);

#endif
