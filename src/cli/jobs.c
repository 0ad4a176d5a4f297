#include "cli/jobs.h"

#include "util/parallel.h"

enum { MOST_THREADS = 256 };

bool read_threads(const char *text, size_t *threads, struct error *error)
{
    wide count = smaller(text ? 0 : usable_cores(), MOST_THREADS);
    const char *end = text ? read_decimal(text, &count) : "";
    *threads = (size_t)count;
    return (end && !*end && count && count <= MOST_THREADS) ||
           bad_input(error, "-j %s: expected a count of threads, from 1 to %d", quoted(text).s,
                     MOST_THREADS);
}
