/* Calls: from the callee's expression to the function that is meant. */
#ifndef FLOW_CALLS_H
#define FLOW_CALLS_H

#include "flow/flow.h"

struct operand evaluate_call(struct flow *f, const struct node *node, bool is_discarded);
struct operand call_value(struct flow *f, struct operand callee, const struct call *call);
/* False, with nothing done, if no operator that is declared fits these operands. */
bool call_operator(struct flow *f, const struct node *node, enum word_id word,
                   struct operand *operands, size_t count, struct operand *result);
struct operand call_one_of(struct flow *f, const struct function *functions, size_t count,
                           const struct call *call);
/* A null `call` takes the address. Returns how many functions may be meant. */
size_t choose_for_call(struct flow *f, const struct overloads *overloads,
                       const struct arguments *explicit_arguments, const struct call *call,
                       struct function best[MOST_RIVALS]);

#endif
