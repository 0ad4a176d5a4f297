/*
 * A function that is passed by name, as in timed(start, n), keeps its callers in sight if the one
 * that takes it does nothing but call it.
 */
#ifndef FLOW_LOANS_H
#define FLOW_LOANS_H

#include "flow/flow.h"

/* Zero is none. */
struct loan {
    const struct token *name;       /* in the call */
    const struct symbol *parameter; /* that takes it */
    struct map calls;               /* the parameter's uses that have been followed calls */
    size_t unread_before;
};

/* Of the first argument that names a function which leads to a launch. */
struct loan open_loan(struct flow *f, const struct entity *taker, const struct call *call);
/* The frame at hand follows this call, which may be one through its parameter. */
void note_loan_call(struct flow *f, const struct function *function, const struct node *callee);
/* Whether each use of the parameter has been such a call. */
bool close_loan(struct flow *f, const struct entity *taker, struct loan *loan);

#endif
