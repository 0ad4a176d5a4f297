/*
 * A dispatch on types launches many instances that index alike. Those that differ only in
 * floating-point types of the same sizes share a trace.
 */
#ifndef FLOW_ALIKE_LAUNCHES_H
#define FLOW_ALIKE_LAUNCHES_H

#include "flow/flow.h"

/* One for all copies of the launch that a macro has made, as a site is. It lasts as the unit does.
 */
const void *launch_identity(struct flow *f, const struct visit *visit);

/* Where the trace is kept for all visits of this reading that are like this one. */
struct trace **trace_of_alike(struct flow *f, const struct visit *visit, const struct call *call);

#endif
