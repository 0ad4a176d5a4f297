/* The size from which a grid was rounded up. */
#ifndef CHECK_ROUNDING_H
#define CHECK_ROUNDING_H

#include "formula/formula.h"

/* The count is `size` over `share`, rounded up. Both are null if it is no such quotient. */
struct rounded_grid {
    const struct formula *size, *share;
    bool is_exact; /* it has no block too many where the share divides the size */
};

struct rounded_grid rounding_of(const struct formula *count);
/* The same for a count that is rounded down. */
struct rounded_grid rounded_down_of(const struct formula *count);

#endif
