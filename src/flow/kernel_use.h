/* From a value that stands for a kernel to each instance that it may mean. */
#ifndef FLOW_KERNEL_USE_H
#define FLOW_KERNEL_USE_H

#include "flow/flow.h"

struct kernel_use {
    void (*use)(struct flow *f, const struct instance *instance, const struct kernel_use *use);
    const struct datum *kernel;
    const struct call *arguments; /* that choose among overloads, or null */
    const struct instance *const *choices;
    size_t choice_count;

    const struct visit *visit;
    const struct operand *addresses; /* of the arguments, or null */
    enum attribute_kind attribute;
    const struct formula *number;
};

/* Calls `use` for each, on the path on which it is the one. */
struct operand use_kernel(struct flow *f, struct kernel_use use);

#endif
