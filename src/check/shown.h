/* Which conditions are worth a reader's time. */
#ifndef CHECK_SHOWN_H
#define CHECK_SHOWN_H

#include "check/site.h"

/* Marks as quiet those that are far, met, restated or unlikely, and those that another implies. */
void quieten_conditions(struct site *site);

#endif
