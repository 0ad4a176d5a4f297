/* Code that runs any number of times is run once, with all that it writes in doubt. */
#ifndef FLOW_REPETITION_H
#define FLOW_REPETITION_H

#include "flow/flow.h"

enum { MOST_COUNTERS = 6 };

/* Code that runs any number of times. */
struct repetition {
    const struct node *node;
    void (*pass)(struct flow *f, struct repetition *repetition);
    struct cell *counters[MOST_COUNTERS]; /* which are known to be written; the rest are null */
    struct doubt doubt;
    bool exposes; /* it may also run whenever code out of sight does */
    bool surely_runs;
    bool is_counted;          /* the pass has a guard that says whether it runs */
    bool loses_integers;      /* as a result: other than the counters */
    bool needs_another_round; /* as the pass has found that it assumed too much */
};
/* Runs one pass that stands for all, and leaves in doubt all that a pass writes. False if not. */
bool run_repeatedly(struct flow *f, struct repetition *repetition);
size_t gather_writes(struct flow *f);
/* Ends that. What was written is in doubt, unless it is younger than `serial`. */
void doubt_gathered(struct flow *f, size_t first, uint32_t serial, struct doubt doubt);
/* Code that is run, and may then be taken back. */
struct trial {
    struct junction junction;
    size_t visits, attribute_calls, closures, accesses, halvings;
};
struct trial open_trial(struct flow *f);
void undo_trial(struct flow *f, const struct trial *trial);

#endif
