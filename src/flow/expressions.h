/* Expressions: the dispatch on their kind, and those kinds that need no file of their own. */
#ifndef FLOW_EXPRESSIONS_H
#define FLOW_EXPRESSIONS_H

#include "flow/flow.h"

struct operand evaluate(struct flow *f, const struct node *node);
/* As a statement of its own. */
void evaluate_discarded(struct flow *f, const struct node *node);
/* Counts a step. Null if it may be taken; else why not. */
const char *why_not_evaluated(struct flow *f);
/* For its type, without its effects. */
struct operand evaluate_aside(struct flow *f, const struct node *node, const struct scope *scope);
struct operand number_operand(struct flow *f, const struct formula *number);
struct operand doubtful_operand(struct flow *f, const struct node *node, const char *why);
/* The items of a list, which may be null, with its packs expanded. */
struct call evaluate_arguments(struct flow *f, const struct node *node, const struct node *list);
const struct formula *size_formula(struct flow *f, const struct code_type *type);

#endif
