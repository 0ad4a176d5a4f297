/* Lambdas: what they capture, their calls, and the calls that code out of sight may make. */
#ifndef FLOW_LAMBDAS_H
#define FLOW_LAMBDAS_H

#include "flow/flow.h"

struct operand evaluate_lambda(struct flow *f, const struct node *node);
/* With a null `call`, its parameters are inputs. */
struct operand call_closure(struct flow *f, struct closure *closure, const struct call *call);
/* Code out of sight has it from now on, and may call it any number of times. */
void keep_closure(struct flow *f, struct closure *closure);
/* At the end of their block: reads those that may yet be called, after the first `kept`. */
void close_closures(struct flow *f, size_t kept);
/* A copy of a mutable lambda has captures of its own. */
const struct datum *copied_closure(struct flow *f, const struct datum *datum);

#endif
