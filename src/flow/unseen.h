/* Calls whose bodies are not run. A declaration, or the library's table, says what they may do. */
#ifndef FLOW_UNSEEN_H
#define FLOW_UNSEEN_H

#include "flow/effects.h"

/* A function that is only declared, or that is not followed for this reason, which may be null. */
struct operand call_declared(struct flow *f, const struct function *function,
                             const struct call *call, const char *why);
/* `callee` is a name or a value that tells it from others; it may be null. */
struct operand call_unseen(struct flow *f, const void *callee, const struct call *call);
struct operand call_unseen_method(struct flow *f, const struct symbol *name,
                                  const struct call *call);
/* What a constructor that is out of sight makes of these arguments. */
const struct datum *unseen_object(struct flow *f, const struct code_type *type,
                                  const struct call *call);
/* object[argument], as an lvalue. */
struct operand unseen_element(struct flow *f, const struct call *call);
/* Each call may give another value; the first of them stands for what they have in common. */
const struct datum *free_result(struct flow *f, const void *callee, const struct call *call,
                                struct opening result);
/* One value for as long as the object and the arguments stay the same. */
const struct datum *method_result(struct flow *f, const void *callee, const struct symbol *name,
                                  const struct call *call, struct opening result);
/* `type` is the parameter's, or null if no declaration is in sight. */
void pass_argument(struct flow *f, struct operand argument, const struct code_type *type,
                   enum effect effect, struct doubt doubt);

#endif
