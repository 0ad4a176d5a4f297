/* A kernel's loop, run once: each counter is its start, moved on by a number of passes. */
#ifndef FLOW_INDUCTION_H
#define FLOW_INDUCTION_H

#include "flow/flow.h"

/* False, and nothing is run, if the loop has no counter or is better unrolled. */
bool run_by_induction(struct flow *f, const struct node *node);

/*
 * An earlier pass may have left the loop, by a test that an access from `first` on does not stand
 * behind. The guards are those before and after the loop's test. True if the loop has other exits.
 */
bool doubt_later_passes(struct flow *f, size_t first, const struct formula *passes,
                        const struct guard *entry, const struct guard *tested);

#endif
