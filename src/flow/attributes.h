/* What the program has told CUDA about its kernels, and has asked about them. */
#ifndef FLOW_ATTRIBUTES_H
#define FLOW_ATTRIBUTES_H

#include "flow/flow.h"

struct operand set_attribute(struct flow *f, const struct call *call);
struct operand ask_occupancy(struct flow *f, const struct call *call);
/* Code out of sight has been given these functions. */
void hand_over_functions(struct flow *f, const struct datum *functions, struct doubt doubt);
/* Each device has its own attributes of a kernel. */
void leave_device(struct flow *f);
/* Gives the visit the opt-ins of its instance, and the occupancy that was asked for its shape. */
void recall_attributes(struct flow *f, struct visit *visit);

#endif
