/* With no allocation in sight, the data is taken to end where the grid was rounded up from. */
#ifndef CHECK_INFERRED_BOUNDS_H
#define CHECK_INFERRED_BOUNDS_H

#include "check/bounds_entries.h"
#include "check/kernel_check.h"

/* True if it has found a fault. Sets whether the access goes by the grid on some axis. */
bool check_inferred_bounds(struct kernel_check *kernel, const struct access *access,
                           const struct clause *way, bool *is_of_data);

/* False unless the witness has passed such a size. */
bool describe_missing_guard(struct kernel_check *kernel, struct overrun *overrun);
/* As find_overrun, but not where it may stay in the padding of a row. */
bool find_inferred_overrun(struct kernel_check *kernel, const struct access *access,
                           struct overrun *overrun);

#endif
