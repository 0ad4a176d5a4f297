/* From the sites of each file to those of the run. */
#ifndef CHECK_SITE_MERGE_H
#define CHECK_SITE_MERGE_H

#include "check/site.h"

/* Copies all that `own` has. */
void sites_merge(struct sites *sites, struct sites *own);

#endif
