/* A switch whose cases all launch, and that a call passes without one. */
#ifndef FLOW_MISSED_CASES_H
#define FLOW_MISSED_CASES_H

#include "flow/flow.h"

/* Makes a visit of the switch's first launch, if no case has this constant. */
void note_missed_case(struct flow *f, const struct node *node, const struct formula *selector);
/* At the end of a function. If it has thrown or exited since, the miss is no silent one. */
void confirm_missed_case(struct flow *f);

#endif
