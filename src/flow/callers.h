/*
 * Keeps account of the calls that lead to launches. A function's callers are all in sight only if
 * each use of its name is a call that has been followed, or is dead.
 */
#ifndef FLOW_CALLERS_H
#define FLOW_CALLERS_H

#include "flow/flow.h"

/* In the unit's own file. */
bool may_name_launcher(struct flow *f, const struct token *token);
/* The name in this call means this function. */
void note_resolved(struct flow *f, const struct function *function, const struct call *call);
/* Before <<< a name is no use of the host function that shares it. */
void note_kernel_name(struct flow *f, const struct node *kernel);
/* The name was passed to a function, which has returned. */
void note_loan_closed(struct flow *f, const struct token *name, bool was_only_called);
/* The reading calls a function that is also read by itself. */
void note_call(struct flow *f, const struct entity *callee, bool is_partial);
/* The reading may miss a launch here. */
void note_partial(struct flow *f);
/* It cannot tell which function this call means, though the callee's own reading may have. */
void note_unresolved(struct flow *f, const struct call *call);
/* It does not follow this call into another file. */
void note_unfollowed(struct flow *f, const struct entity *declaration);
void note_dead_code(struct flow *f, const struct node *node);
void note_unread_code(struct flow *f, const struct node *node);
/* After the last reading. */
void note_loose_functions(struct flow *f);

#endif
