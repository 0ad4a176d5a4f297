/*
 * Functions that lead to no launch. One that measures data which is itself an input, as a
 * tensor's numel() does, gives an input where its loops or its length cannot be followed.
 */
#ifndef FLOW_HELPERS_H
#define FLOW_HELPERS_H

#include "flow/flow.h"

struct operand run_helper(struct flow *f, const struct function *function, const struct call *call);

/* What leads to no launch has steps of its own, so that it cannot use up those of the launches. */
struct allowance {
    long steps, soft_limit, most_steps;
    bool in_helper;
};
struct allowance open_allowance(struct flow *f);
/* False if they were not enough. */
bool close_allowance(struct flow *f, struct allowance before);

#endif
