/* Launches, in each of their forms. */
#ifndef FLOW_LAUNCHES_H
#define FLOW_LAUNCHES_H

#include "flow/flow.h"

struct operand evaluate_launch(struct flow *f, const struct node *node);
struct operand launch_by_call(struct flow *f, const struct call *call);
/* Says from which reading and by which calls the visit has been reached. */
void note_origin(const struct flow *f, struct visit *visit);

#endif
