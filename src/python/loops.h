/* Loops. One that soon ends is unrolled; of any other, one pass stands for all. */
#ifndef PYTHON_LOOPS_H
#define PYTHON_LOOPS_H

#include "python/python.h"

struct python_loop {
    const struct node *node; /* a LOOP or a RANGE_FOR */
    void (*body)(struct python *p, const struct python_loop *loop);
};

void run_python_loop(struct python *p, const struct node *node);
/* For a RANGE_FOR. True if it has run the body for each item, of which it takes at most `most`. */
bool run_over_items(struct python *p, const struct python_loop *loop, size_t most);

/* passes.c */
struct any_pass {
    const struct python_loop *loop;
    /* Binds the loop's variable, or takes its test. */
    void (*enter)(struct python *p, const struct any_pass *pass);
    const struct object *items;   /* of a RANGE_FOR */
    const struct formula *number; /* in a kernel: of the passes before this one */
};

/* False, with nothing done, if it `needs_counter` and no variable moves evenly. */
bool run_any_pass(struct python *p, struct any_pass *pass, bool needs_counter);

#endif
