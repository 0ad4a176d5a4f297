/* "Did you mean": the candidates nearest to a mistyped word. */
#ifndef UTIL_SUGGEST_H
#define UTIL_SUGGEST_H

#include "util/text.h"

struct suggestions {
    const char *typed;
    const char *nearest[4];
    size_t count, distance;
};

/* `candidate` must outlive `suggestions`. */
void suggestions_offer(struct suggestions *suggestions, const char *candidate);

/* Adds "; did you mean A or B?", with `prefix` before each. False if none is near. */
bool suggestions_add(const struct suggestions *suggestions, const char *prefix, struct text *text);

#endif
