/* Which sites are in the answer, and in what order. */
#ifndef CHECK_SITE_ORDER_H
#define CHECK_SITE_ORDER_H

#include "check/site.h"

typedef bool path_test(const void *context, const char *path);
/* After the last file: gives up on what none has visited, and sorts all by file and line. */
void sites_finish(struct sites *sites, path_test *is_excluded, const void *context);

#endif
