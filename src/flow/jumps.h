/* What leaves the order of statements: return, break, goto, switch, and exceptions. */
#ifndef FLOW_JUMPS_H
#define FLOW_JUMPS_H

#include "flow/flow.h"

void run_jump(struct flow *f, const struct node *node);
void run_switch(struct flow *f, const struct node *node);
void run_try(struct flow *f, const struct node *node);
void run_opaque(struct flow *f, const struct node *node, const char *why);
/* Lists the labels of this block in the frame. With a `selector`, the paths go to its cases. */
void open_labels(struct flow *f, const struct node *block, const struct formula *selector);
void reach_label(struct flow *f, const struct node *node);

#endif
