/* Wraps that are meant, or that the data is taken not to reach. */
#ifndef CHECK_HARMLESS_WRAPS_H
#define CHECK_HARMLESS_WRAPS_H

#include "check/kernel_check.h"

/* An index that is stored in 32 bits, and only moved on a little, is taken to fit an int. */
bool is_stored_index(struct kernel_check *kernel, const struct formula *part);
/* Whether the step is meant to lose the operand's high bits: a mask, a remainder, or a hash. */
bool drops_bits(struct kernel_check *kernel, const struct access *access,
                const struct formula *step, int operand);

#endif
