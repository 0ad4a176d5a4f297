/* The lowest point of a box at which something holds, found by ruling out whole parts of the box.
 */
#ifndef FORMULA_SEARCH_H
#define FORMULA_SEARCH_H

#include "formula/linear.h"

enum { MOST_INPUTS = 32 };

struct box {
    struct interval of[MOST_INPUTS];
};

struct search {
    size_t inputs;
    /* False only if it holds nowhere in the box. It may set a bit for each input to split first. */
    bool (*may_hold)(void *context, const struct box *box, uint32_t *split_first);
    bool (*holds)(void *context, const signed_wide *point);
    void *context;
    long budget;  /* of boxes; it is spent */
    bool gave_up; /* a part of the box was left unsearched */
    bool tries_top;

    signed_wide point[MOST_INPUTS];
};

/* Finds a point at which no single input can be lowered, unless it gave up on the way. */
bool search_lowest(struct search *search, const struct box *box);

#endif
