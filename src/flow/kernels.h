/* What a kernel's source tells of its launches: its limits, shared memory and grid.sync(). */
#ifndef FLOW_KERNELS_H
#define FLOW_KERNELS_H

#include "flow/flow.h"

/* What the kernel's code may lead to, in its head and in all. */
unsigned reach_of_kernel(struct flow *f, const struct instance *kernel,
                         bool *is_head_by_architecture);
/* `wanted` tells what its body is searched for. */
void read_kernel(struct flow *f, const struct instance *instance, unsigned wanted,
                 struct kernel_facts *facts);
void note_shared_variable(struct flow *f, const struct node *declaration, struct operand variable,
                          const struct scope *scope);
/* `name` may be null. */
void note_use(struct flow *f, const struct datum *address, const struct node *name);
/* For code that is not run. */
void note_shared_uses(struct flow *f, const struct node *node);
struct operand note_grid_sync(struct flow *f, const struct call *call);
/* For a lambda that is called with no value, or a grid that passes for a group of any kind. */
void note_untyped_use(struct flow *f, const struct code_type *type);
/* Whether a kernel's search has no need of this statement, and has dealt with it. */
bool search_skips(struct flow *f, const struct node *node);

#endif
