/* A text file that is read at once. */
#ifndef UTIL_WHOLE_FILE_H
#define UTIL_WHOLE_FILE_H

#include "util/text.h"

/* Its text as UTF-8, which the caller frees; or null, with the cause but not the path.
 * A null path is standard input. */
char *whole_file_read(const char *path, size_t most_mib, struct error *error);

#endif
