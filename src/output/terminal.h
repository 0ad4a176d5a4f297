/* Colour, width and progress. */
#ifndef OUTPUT_TERMINAL_H
#define OUTPUT_TERMINAL_H

#include "util/text.h"

#include <stdio.h>

enum colour { PLAIN, BOLD, DIM, RED, GREEN, YELLOW, CYAN };

/* Like put_text; in colour if `out` is a terminal and NO_COLOR is unset. */
void put_coloured(FILE *out, enum colour colour, const char *text);

/* A line on standard error, after "cudacfg: ". */
void put_notice(const char *format, ...) PRINTF_LIKE(1);

/* $COLUMNS, else that of standard output, else 80. */
unsigned terminal_width(void);
/* A paragraph on standard output, broken at spaces to fit. */
void put_wrapped(const char *text);

/* A percentage on standard error, if that is a terminal, once the work has taken a second. */
struct progress {
    const char *activity; /* the rest starts as zero */
    double next_time;
    const char *subject; /* what is being worked on, or null */
    bool shown;
};

void progress_update(void *progress, uint64_t done, uint64_t total);
void progress_end(struct progress *progress);

#endif
