/* The paths through a function: where they part, and where they meet again. */
#ifndef FLOW_PATHS_H
#define FLOW_PATHS_H

#include "flow/data.h"

struct change {
    struct cell *cell;
    const struct datum *value;
};

/* A path that waits at a junction. */
struct way {
    const struct junction *junction;
    const struct guard *guard;
    struct change *changes; /* since the junction was opened */
    size_t count;
};

struct junction {
    const struct guard *guard;
    size_t trail, ways, cleanups, ends;
    bool was_dead;
    bool is_taken; /* by the only path, which has left the store as it is */
};

/* A constant if the way here has said so already, or the opposite. Only the nearest guards are
 * asked. */
const struct formula *as_settled(struct flow *f, const struct formula *condition);
/* Takes the path on which the condition holds. */
void follow(struct flow *f, const struct formula *condition);
/* Only adds it as a guard, which the caller takes off again. */
void assume(struct flow *f, const struct formula *condition);
/* As follow, for one that is not constant here, though it is to the compiler. */
void follow_unsure(struct flow *f, const struct formula *condition);
/* Ends the paths on which it does not. */
void require(struct flow *f, const struct formula *condition);
/* `base`, and the guards that the path has met after `since`. */
const struct guard *with_guards_since(struct flow *f, const struct guard *base,
                                      const struct guard *since);
void end_path(struct flow *f);

struct junction junction_open(struct flow *f);
/* The current path waits there. */
void junction_reach(struct flow *f, struct junction *junction);
/* The same for a return, break, continue or goto. */
void junction_jump(struct flow *f, struct junction *junction);
/* Back to where it was opened. The paths that have reached a junction since then still wait. */
void junction_restart(struct flow *f, const struct junction *junction);
/* The same, as though nothing had been run since. */
void junction_undo(struct flow *f, const struct junction *junction);
/* Goes on with the current path and all that wait there. */
void junction_join(struct flow *f, struct junction *junction);

/* The paths on which the condition holds wait there, and the others go on. */
void leave_where(struct flow *f, const struct formula *condition, struct junction *junction);

typedef struct operand arm_runner(struct flow *f, int which, const void *context);
/* Runs `arm` where the condition holds, with 0, and where it does not, with 1. */
struct operand branch(struct flow *f, const struct formula *condition, arm_runner *arm,
                      const void *context);
struct operand branch_unsure(struct flow *f, const struct formula *condition, arm_runner *arm,
                             const void *context);
/* One result of two. */
struct operand merged_operands(struct flow *f, const struct formula *condition, struct operand a,
                               struct operand b);
/* The value without the choices that the way here has made. */
const struct datum *on_this_path(struct flow *f, const struct datum *value);

#endif
