/* One name for a file, however its path is spelled. Free each result. */
#ifndef UTIL_REAL_PATH_H
#define UTIL_REAL_PATH_H

#include "util/xalloc.h"

/* From the root, with no `.`, `..` or link among its folders. It need not exist. */
char *real_path(const char *path) NEVER_NULL;
/* The same, but where the file itself is a link, what that leads to. */
char *real_target(const char *path) NEVER_NULL;
/* The way to a real path from a real folder, which ends in a slash. */
char *path_from_folder(const char *folder, const char *path) NEVER_NULL;

#endif
