/* Launches, in each of their forms, and the calls that set a kernel's attributes or ask for them.
 */
#ifndef FLOW_LAUNCHES_H
#define FLOW_LAUNCHES_H

#include "flow/flow.h"

struct operand evaluate_launch(struct flow *f, const struct node *node);
struct operand launch_by_call(struct flow *f, const struct call *call);
struct operand set_attribute(struct flow *f, const struct call *call);
struct operand ask_occupancy(struct flow *f, const struct call *call);
/* Code out of sight has been given these functions. */
void hand_over_functions(struct flow *f, const struct datum *functions, struct doubt doubt);
/* Each device has its own attributes of a kernel. */
void leave_device(struct flow *f);

#endif
