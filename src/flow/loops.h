/* Loops. One that soon ends is unrolled; of any other, one pass stands for all. */
#ifndef FLOW_LOOPS_H
#define FLOW_LOOPS_H

#include "flow/flow.h"

void run_loop(struct flow *f, const struct node *node);
void run_range_for(struct flow *f, const struct node *node);

extern const char changed_in_loop[];

const struct formula *loop_goes_on(struct flow *f, const struct node *node);
/* Its body, and then its step. */
void run_loop_pass(struct flow *f, const struct node *node);

#endif
