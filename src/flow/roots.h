/* Where readings begin: at all code that leads to a launch and that anything may run. */
#ifndef FLOW_ROOTS_H
#define FLOW_ROOTS_H

#include "flow/unit.h"

/* One function, with inputs for its parameters. */
void read_function(struct flow *f, const struct entity *entity);
/* Visits the launches of every function, and again through the callers that are in sight. */
void unit_read_functions(struct unit *unit);

#endif
