/* Which visits get a trace of their kernel. Its steps are not taken from the host's budgets. */
#ifndef FLOW_TRACE_BUDGET_H
#define FLOW_TRACE_BUDGET_H

#include "flow/flow.h"

/* Takes the call's arguments, or else their addresses. */
void trace_kernel(struct flow *f, struct visit *visit, const struct call *call,
                  const struct operand *addresses);

#endif
