/* The signs that a kernel is meant for sizes past 2^31. */
#ifndef CHECK_LARGE_SIZES_H
#define CHECK_LARGE_SIZES_H

#include "check/kernel_check.h"

/* `user` is the step that takes its result, or null. */
bool is_widened_too_late(const struct kernel_check *kernel, const struct access *access,
                         const struct formula *step, const struct formula *user);
/* Those that bring nothing but these sizes, so that a caller's 64 bits in one are theirs. */
carrier_set carriers_of(const struct kernel_check *kernel, const struct formula *sizes);

#endif
