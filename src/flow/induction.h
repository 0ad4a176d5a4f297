/* A kernel's loop, run once: each counter is its start, moved on by a number of passes. */
#ifndef FLOW_INDUCTION_H
#define FLOW_INDUCTION_H

#include "flow/flow.h"

/* False, and nothing is run, if the loop has no counter or is better unrolled. */
bool run_by_induction(struct flow *f, const struct node *node);

#endif
