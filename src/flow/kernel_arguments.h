/* What a launch passes to its kernel, as values that the host has read. */
#ifndef FLOW_KERNEL_ARGUMENTS_H
#define FLOW_KERNEL_ARGUMENTS_H

#include "flow/flow.h"

struct call listed_arguments(struct flow *f, const struct call *call);
/* Of cudaLaunchKernel's array of addresses. One that is not in sight is in doubt. */
struct call addressed_arguments(struct flow *f, const struct instance *kernel,
                                struct operand array);

#endif
