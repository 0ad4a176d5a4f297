/* dim3, whose constructors are built in: a number of a type that is not known stays one in it. */
#ifndef FLOW_DIM3_H
#define FLOW_DIM3_H

#include "flow/flow.h"

const struct code_type *dim3_type(struct flow *f);
const struct datum *make_dim3(struct flow *f, const struct call *call);
void read_dim3(struct flow *f, struct operand operand, const struct formula *axes[AXES]);

#endif
