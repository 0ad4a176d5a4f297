/* The constants that a call passes, for a message about the launch that it leads to. */
#ifndef FLOW_PASSED_CONSTANTS_H
#define FLOW_PASSED_CONSTANTS_H

#include "flow/flow.h"

/* From this parameter on, which is at this place. */
const struct passed_constant *constants_passed(struct flow *f, const struct node *parameter,
                                               const struct call *call, size_t place);

#endif
