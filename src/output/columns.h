/*
 * A table for people. It may have millions of rows, so none is kept: the caller adds them twice,
 * first to be measured and then to be printed.
 *
 *     for (columns_open(&table, stdout, "name|>count"); columns_next_pass(&table);)
 *         add_rows(&table);
 */
#ifndef OUTPUT_COLUMNS_H
#define OUTPUT_COLUMNS_H

#include "output/terminal.h"
#include "util/arithmetic.h"

enum { MOST_COLUMNS = 16 };

struct columns {
    FILE *out;
    const char *headings;
    size_t count, next;
    size_t width[MOST_COLUMNS];
    size_t owed; /* spaces wait for text, so that no line ends in them */
    bool to_the_right[MOST_COLUMNS];
    int pass;
};

/* `headings` are separated by |. One that begins with > has its column flush right. */
void columns_open(struct columns *columns, FILE *out, const char *headings);
bool columns_next_pass(struct columns *columns);
void columns_add(struct columns *columns, const char *text);
void columns_add_coloured(struct columns *columns, enum colour colour, const char *text);
/* UNKNOWN is shown as a question mark. */
void columns_add_count(struct columns *columns, uint64_t count);

#endif
