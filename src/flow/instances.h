/* Kernels and other functions as values that outlast the reading of one function. */
#ifndef FLOW_INSTANCES_H
#define FLOW_INSTANCES_H

#include "flow/flow.h"

/* These outlast the reading. */
const struct instance *instance_of(struct flow *f, const struct function *function);
const struct datum *lasting_functions(struct flow *f, const struct datum *functions);
/* For a value that is no choice; `call` gives the arguments, or is null. */
size_t instances_named(struct flow *f, const struct datum *kernel, const struct call *call,
                       const struct instance *instances[MOST_RIVALS]);
struct function function_of_instance(struct flow *f, const struct instance *instance);
/* Templates that lead to launches are read later, as anything may call them. */
void note_addressed(struct flow *f, const struct datum *functions);
/* By itself, with inputs for its parameters. False if it cannot be. */
bool read_later(struct flow *f, const struct function *function);
void note_instance_addressed(struct flow *f, const struct instance *instance);

#endif
