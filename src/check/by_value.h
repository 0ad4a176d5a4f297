/*
 * Triton types an int argument by its value: int32 below 2^31, and then int64. A trace has it as a
 * conversion from an exact number to an int32, and arithmetic with it wraps only where it fits.
 */
#ifndef CHECK_BY_VALUE_H
#define CHECK_BY_VALUE_H

#include "check/kernel_check.h"
#include "check/question.h"

/* `way`, where each such argument in the narrow part fits. */
const struct clause *where_arguments_fit(struct kernel_check *kernel, const struct clause *way,
                                         const struct formula *part);
/* Where the other operand of a difference has 64 bits, so that the step's wrap is not undone. Null
 * if it never has. */
const struct clause *where_widened_by_value(struct kernel_check *kernel, const struct clause *way,
                                            const struct formula *user, const struct formula *step);
/* At the witness. Beside an int32, such a one does not compile. */
bool has_wide_constexpr(const struct kernel_check *kernel, const struct question *witness);

#endif
