/* Triton's tiles that no mask holds to the size from which they, or their loop, were rounded up. */
#ifndef CHECK_UNMASKED_LANES_H
#define CHECK_UNMASKED_LANES_H

#include "check/kernel_check.h"

/* True if it has found a fault. */
bool check_unmasked_lanes(struct kernel_check *kernel, const struct access *access,
                          const struct clause *way);
bool has_lane(const struct trace *trace, const struct formula *formula);
/* As a flat grid over two axes does, by // and %. No coordinate is found in that. */
bool splits_program_id(const struct kernel_check *kernel, const struct access *access);

#endif
