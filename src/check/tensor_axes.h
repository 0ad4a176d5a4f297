/* A place that a kernel multiplies by a tensor's stride must lie on that axis of the tensor. */
#ifndef CHECK_TENSOR_AXES_H
#define CHECK_TENSOR_AXES_H

#include "check/kernel_check.h"

/* True if it has found a fault. */
bool check_tensor_axes(struct kernel_check *kernel, const struct access *access,
                       const struct clause *way);

#endif
