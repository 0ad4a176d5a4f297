/* Statements: blocks, declarations and ifs, and the dispatch to the others. */
#ifndef FLOW_STATEMENTS_H
#define FLOW_STATEMENTS_H

#include "flow/flow.h"

void run_statement(struct flow *f, const struct node *node);
/* A switch's has a `selector`. The result is that of ({ ... }). */
struct operand run_block(struct flow *f, const struct node *block, const struct formula *selector);
const struct formula *evaluate_condition(struct flow *f, const struct node *node);

#endif
