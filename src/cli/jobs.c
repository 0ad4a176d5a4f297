#include "cli/jobs.h"

#include "util/parallel.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_THREADS = 256 };

bool read_threads(const char *text, size_t *threads, struct error *error)
{
    bool is_number = text && *text && !text[strspn(text, "0123456789")];
    *threads = !text       ? (size_t)smaller(usable_cores(), MOST_THREADS)
               : is_number ? strtoul(text, NULL, 10)
                           : 0;
    return (*threads && *threads <= MOST_THREADS) ||
           bad_input(error, "-j %s: expected a count of threads, from 1 to %d", quoted(text).s,
                     MOST_THREADS);
}
