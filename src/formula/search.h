/* The lowest point of a box at which something holds, found by ruling out whole parts of the box.
 */
#ifndef FORMULA_SEARCH_H
#define FORMULA_SEARCH_H

#include "formula/focus.h"

enum { MOST_INPUTS = 32, MOST_CHOICES = 96 };

struct box {
    struct interval of[MOST_INPUTS];
};

/* A part of the search: the points of a box at which some choices go one way. */
struct region {
    struct interval *box;
    const struct choice *choices;
    size_t choice_count;
    uint32_t split_first; /* a bit for each input that `may_hold` needs settled */
};

struct search {
    size_t inputs;
    /* False only if it holds nowhere in the region. It may cut from the box where it does not. */
    bool (*may_hold)(void *context, struct region *region);
    /* Of the region that may_hold has just let pass. */
    struct focus (*focus)(void *context);
    bool (*holds)(void *context, const signed_wide *point);
    /* Null, or a quick way to a point in that region at which it may hold. */
    bool (*guess)(void *context, signed_wide *point);
    void *context;
    long budget; /* of regions. Finding a point takes at most twice this, and lowering it twice. */
    bool takes_any; /* point, and does not lower it */
    bool is_brief;  /* past a guess, it splits the box in one order only */

    bool gave_up; /* a part of the box was left unsearched */

    signed_wide point[MOST_INPUTS];
};

/* Finds a point at which no single input can be lowered, unless it gave up on the way. */
bool search_lowest(struct search *search, const struct box *box);

#endif
