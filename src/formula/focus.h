/* What some steps still turn on within their bounds, and so where a search should split. */
#ifndef FORMULA_FOCUS_H
#define FORMULA_FOCUS_H

#include "formula/bounds.h"

struct focus {
    uint32_t inputs; /* a bit for each */
    size_t choice;   /* the innermost open one that every point meets, or NO_STEP */
};

/* `roots` may hold NO_STEP. No choice is offered that has one of `risks`. */
struct focus focus_on(struct bounds *bounds, const size_t *roots, size_t count, unsigned risks);

#endif
