/* Runs a function: its frame, its parameters, its result. */
#ifndef FLOW_FUNCTIONS_H
#define FLOW_FUNCTIONS_H

#include "flow/flow.h"

struct operand call_function(struct flow *f, const struct function *function,
                             const struct call *call);
/* Runs its body, whatever that costs. */
struct operand enter_function(struct flow *f, const struct function *function,
                              const struct call *call);
void frame_open(struct flow *f, struct frame *frame, const struct scope *scope,
                const struct node *call);
/* With a null `call`, the parameters are inputs. `function` is null for a lambda. */
void bind_arguments(struct flow *f, const struct node *signature, const struct function *function,
                    const struct call *call);
/* Runs the current frame's body, and closes the frame. */
struct operand run_frame(struct flow *f, const struct node *function, size_t cleanups);
void return_value(struct flow *f, struct operand value);
const struct node *body_of(struct flow *f, const struct entity *function);
/* Reads it by itself, with inputs for its parameters. */
void run_function(struct flow *f, const struct function *function);
/* Null while calls can be followed; else why not. */
const char *why_not_followed(const struct flow *f);

#endif
