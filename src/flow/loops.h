/* Loops. One that soon ends is unrolled; of any other, one pass stands for all. */
#ifndef FLOW_LOOPS_H
#define FLOW_LOOPS_H

#include "flow/flow.h"

void run_loop(struct flow *f, const struct node *node);
void run_range_for(struct flow *f, const struct node *node);

#endif
