/* A call of a function that this file only declares. */
#ifndef FLOW_LINKED_CALLS_H
#define FLOW_LINKED_CALLS_H

#include "flow/flow.h"

/* False, with nothing done, unless another file's definition can be followed and tells more. */
bool call_in_other_file(struct flow *f, const struct function *function, const struct call *call,
                        struct operand *result);

#endif
