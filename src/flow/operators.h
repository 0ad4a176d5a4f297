/* C++'s operators: on numbers, on pointers, and as the functions that classes declare. */
#ifndef FLOW_OPERATORS_H
#define FLOW_OPERATORS_H

#include "flow/flow.h"

struct operand evaluate_unary(struct flow *f, const struct node *node);
struct operand evaluate_binary(struct flow *f, const struct node *node);
struct operand evaluate_assignment(struct flow *f, const struct node *node);
struct operand evaluate_conditional(struct flow *f, const struct node *node);
struct operand evaluate_fold(struct flow *f, const struct node *node);

#endif
