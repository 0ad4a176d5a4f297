/* A call of a function that this file only declares. */
#ifndef FLOW_LINKED_CALLS_H
#define FLOW_LINKED_CALLS_H

#include "flow/flow.h"

/* It is out of sight unless another file's definition can be followed, and tells more. */
struct operand call_in_other_file(struct flow *f, const struct function *function,
                                  const struct call *call);

#endif
