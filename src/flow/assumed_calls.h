/* Calls whose meaning is given by -D or, in pasted code alone, is assumed and reported. */
#ifndef FLOW_ASSUMED_CALLS_H
#define FLOW_ASSUMED_CALLS_H

#include "flow/flow.h"

/* False if the name means nothing there. */
bool call_assumed(struct flow *f, const struct node *name, bool is_unseen_name,
                  const struct call *call, struct operand *result);

#endif
