/* From the sites of each file to those of the run. */
#ifndef CHECK_SITE_MERGE_H
#define CHECK_SITE_MERGE_H

#include "check/site.h"

/* Copies all that `own` has. */
void sites_merge(struct sites *sites, struct sites *own);

typedef bool path_test(const void *context, const char *path);
/* After the last file: gives up on what none has visited, and sorts all by file and line. */
void sites_finish(struct sites *sites, path_test *is_excluded, const void *context);

#endif
