/* What outlasts a call: enumerators, and variables of namespaces, classes and functions. */
#ifndef FLOW_GLOBALS_H
#define FLOW_GLOBALS_H

#include "flow/flow.h"

struct operand global_variable(struct flow *f, struct meaning meaning, const struct node *name);
struct operand static_variable(struct flow *f, const struct node *declaration);

#endif
