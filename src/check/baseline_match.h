/* Which of today's entries a baseline accepts, and which of its own are gone. */
#ifndef CHECK_BASELINE_MATCH_H
#define CHECK_BASELINE_MATCH_H

#include "check/baseline.h"

/*
 * Each saved entry accepts at most one that is alike and no worse. Returns how many did, and leaves
 * the baseline with the others.
 */
size_t baseline_accept(struct baseline *baseline, const entry_list *entries);
/* How many of those others are in a file that is no more, or whose real path is in `covered`. */
size_t baseline_count_gone(const struct baseline *baseline, const struct map *covered);

#endif
