/* What a launch's callers make of its conditions. */
#ifndef CHECK_RESTATING_H
#define CHECK_RESTATING_H

#include "check/site.h"

/*
 * Marks a condition that all callers meet, and drops it if there can be no other caller. Of one
 * that they do not meet, keeps its form in their terms, if that is as short.
 */
void settle_with_callers(const struct sites *sites, struct site *site);

#endif
