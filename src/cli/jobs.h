/* The value of -j. */
#ifndef CLI_JOBS_H
#define CLI_JOBS_H

#include "util/text.h"

/* A null `text` gives one thread for each core. */
bool read_threads(const char *text, size_t *threads, struct error *error);

#endif
