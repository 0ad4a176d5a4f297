/* Where narrow arithmetic stands in a kernel's source, and how to give it 64 bits. */
#ifndef CHECK_WIDENING_H
#define CHECK_WIDENING_H

#include "check/kernel_check.h"

/* A sum, a product or a conversion of at most 32 bits. */
bool is_wrapping_step(const struct formula *step);
/* Whether `user` goes on with its operand in no more bits, so that only its own result counts. */
bool carries_on(const struct formula *user, const struct formula *operand);

/* The expression that computes the part; failing that, the one that names it, or the access. */
const struct node *expression_of(const struct trace *trace, const struct access *access,
                                 const struct formula *part);
/* "use int64_t i and (int64_t)blockIdx.x * blockDim.x" */
void describe_widening(struct kernel_check *kernel, const struct access *access,
                       const struct clause *way, const struct formula *part, struct text *text);

#endif
