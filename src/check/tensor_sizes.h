/* The host tests a tensor's numel(), and launches with its sizes. */
#ifndef CHECK_TENSOR_SIZES_H
#define CHECK_TENSOR_SIZES_H

#include "check/kernel_check.h"

/* Takes for granted that the sizes multiply to no more than each numel() that is tested. */
void relate_tensor_sizes(struct kernel_check *kernel);

#endif
