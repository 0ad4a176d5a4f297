/* The variables that each pass of a kernel's loop moves by the same amount. */
#ifndef PYTHON_COUNTERS_H
#define PYTHON_COUNTERS_H

#include "python/python.h"

/* OP_ADD, or OP_SHIFT_LEFT or OP_SHIFT_RIGHT by one place. Zero is none. */
struct motion {
    enum operation operation;
    const struct formula *amount;
};

/* The input that counts the passes before the one in hand. */
const struct formula *pass_number(struct python *p, const struct node *loop);
/* The variable of a loop over a range, behind the loop's test. */
/* With a null `loop` it is a constexpr. */
const struct object *counter_in_kernel(struct python *p, const struct object *range,
                                       const struct formula *passes, const struct node *loop);
struct motion motion_between(const struct object *before, const struct object *after,
                             const struct formula *passes);
const struct object *moved_value(struct python *p, const struct object *start, struct motion motion,
                                 const struct formula *passes);
/* `values` are the variable's before the loop and in this pass, which began at that access. */
void note_motion(struct python *p, const struct node *loop, struct motion motion,
                 const struct object *const values[2], size_t first_access);

static inline bool is_same_motion(struct motion a, struct motion b)
{
    return a.operation == b.operation && a.amount == b.amount;
}

#endif
