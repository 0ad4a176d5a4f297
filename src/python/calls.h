/* Calls, of whatever can be called. */
#ifndef PYTHON_CALLS_H
#define PYTHON_CALLS_H

#include "python/python.h"

const struct object *evaluate_python_call(struct python *p, const struct node *node);
const struct object *call_object(struct python *p, const struct object *callee,
                                 const struct python_call *call);
const struct object *call_with(struct python *p, const struct object *callee,
                               const struct object *argument, const struct node *node);
const struct object *partial_value(struct python *p, const struct object *callee,
                                   const struct python_call *given);
/* A method with its object. */
const struct object *bound_to(struct python *p, const struct object *callee,
                              const struct object *object);
/* The call with one more argument, before the others. */
struct python_call with_first(struct python *p, const struct object *first,
                              const struct python_call *call);
/* A decorator that does not make or change a kernel is taken to leave its function as it is. */
const struct object *decorate(struct python *p, const struct object *decorator,
                              const struct object *inner, const struct node *node);
/* For code out of sight, which may change and call what it is given. */
const struct object *unseen_call(struct python *p, const struct python_call *call);

#endif
