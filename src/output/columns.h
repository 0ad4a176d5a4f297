/* A table for people: cells are gathered row by row, then printed in line. */
#ifndef OUTPUT_COLUMNS_H
#define OUTPUT_COLUMNS_H

#include "output/terminal.h"
#include "util/arithmetic.h"
#include "util/xalloc.h"

enum { MOST_COLUMNS = 16 };

struct columns {
    struct buffer cells;
    size_t count;
    bool to_the_right[MOST_COLUMNS];
};

/* `headings` are separated by |. One that begins with > has its column flush right. */
void columns_open(struct columns *columns, const char *headings);
void columns_add(struct columns *columns, const char *text);
void columns_add_coloured(struct columns *columns, enum colour colour, const char *text);
/* UNKNOWN is shown as a question mark. */
void columns_add_count(struct columns *columns, uint64_t count);
/* Prints and frees the table. */
void columns_close(struct columns *columns);

#endif
