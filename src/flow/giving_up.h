/* Code that is not run: what becomes of the variables and the launches in it. */
#ifndef FLOW_GIVING_UP_H
#define FLOW_GIVING_UP_H

#include "flow/flow.h"

/* All that it names may change, and its launches are not known. */
void give_up_on(struct flow *f, const struct node *node, struct doubt doubt);
void give_up_launches(struct flow *f, const struct node *node, struct doubt doubt);
/* For code that no path reaches. */
void pass_over(struct flow *f, const struct node *node);

#endif
