/* A kernel that is launched with no opt-in may get one in another file. */
#ifndef FLOW_FOREIGN_OPT_INS_H
#define FLOW_FOREIGN_OPT_INS_H

#include "flow/flow.h"

/* After the unit's own functions: adds to its attribute calls. */
void read_foreign_opt_ins(struct flow *f);

#endif
