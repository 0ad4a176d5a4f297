/*
 * A dispatch on types launches many instances that index alike. Of those that differ only in
 * floating-point types, one is traced for each size of each such argument.
 */
#ifndef FLOW_ALIKE_LAUNCHES_H
#define FLOW_ALIKE_LAUNCHES_H

#include "flow/flow.h"

/* One for all copies of the launch that a macro has made, as a site is. It lasts as the unit does.
 */
const void *launch_identity(struct flow *f, const struct visit *visit);

/* Whether visits that are still listed stand for this one. Else it must be the next to be listed.
 */
bool is_like_earlier_visits(struct flow *f, struct visit *visit, const struct call *call);

#endif
