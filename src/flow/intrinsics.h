/* The functions that the library cannot write in C++. It marks each with `means(NAME)`. */
#ifndef FLOW_INTRINSICS_H
#define FLOW_INTRINSICS_H

#include "flow/flow.h"

/* False if the library's function is none. */
bool call_intrinsic(struct flow *f, const struct function *function, const struct call *call,
                    struct operand *result);

#endif
