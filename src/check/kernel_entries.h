/* From a fault in a kernel to an entry of its launch's site. */
#ifndef CHECK_KERNEL_ENTRIES_H
#define CHECK_KERNEL_ENTRIES_H

#include "check/faults.h"

/* Without a question it has no witness. */
struct in_kernel place_in_kernel(const struct kernel_check *kernel, const struct node *node,
                                 const struct question *witness);
/* "thread 128", or "thread (3, 1) of block 7" */
struct word witness_name(const struct kernel_check *kernel, const struct in_kernel *place);
/* Its source, cut short if it is long. */
struct word code_of(const struct node *node);

/* Unless it has a text, that says `excess <= 0`; or `in_words`, where that would not help. */
void report_kernel_condition(struct kernel_check *kernel, const struct fault *fault,
                             struct condition condition, const struct polynomial *excess,
                             const char *in_words);

#endif
