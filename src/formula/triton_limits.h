/* What Triton asks of a launch besides the driver, as formulas that are true where it is not met.
 */
#ifndef FORMULA_TRITON_LIMITS_H
#define FORMULA_TRITON_LIMITS_H

#include "core/shape.h"
#include "formula/formula.h"

/* All null for another launch. */
struct triton_parts {
    const struct formula *warps, *programs;
    const struct formula *share; /* of each program, or null */
    const struct formula *has_bad_warps, *is_skipped;
};

const struct formula *is_no_power_of_two(const struct formula *count);
const struct formula *count_of_programs(const struct formula *const programs[AXES]);
/* Triton's launcher multiplies the axes in an int, and skips a product that is not positive. */
const struct formula *is_skipped_by_overflow(const struct formula *const programs[AXES]);

void describe_warps(signed_wide warps, struct text *text);
void describe_skipped_grid(signed_wide programs, struct text *text);

#endif
