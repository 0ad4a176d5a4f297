/* Writing a file so that a crash or a full disk leaves the old one. */
#ifndef UTIL_REPLACE_FILE_H
#define UTIL_REPLACE_FILE_H

#include "util/text.h"

/* It keeps its mode. `path` is no link, or the link would be replaced. False with errno set. */
bool replace_file(const char *path, const char *bytes, size_t length);

#endif
