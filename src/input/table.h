/* Reads a table as people save it, in constant memory, and never waits for more than a row. */
#ifndef INPUT_TABLE_H
#define INPUT_TABLE_H

#include "util/encoding.h"

enum { LONGEST_LINE = 1 << 20, MOST_CELLS = 4096 };

struct table_row {
    const char *cells[MOST_CELLS]; /* unquoted and trimmed; valid until the next row */
    size_t count;
    uint64_t line;      /* on which it starts, from 1 */
    const char *damage; /* null for a sound row */
};

/* Returns how many bytes it read, 0 at the end, or -1 with errno set. */
typedef ptrdiff_t table_source(void *context, char *bytes, size_t room);

enum table_status { TABLE_ROW, TABLE_END, TABLE_FAILED };

struct table_reader;

/* Null without memory. */
struct table_reader *table_open(table_source *source, void *context);
void table_close(struct table_reader *reader);

/*
 * Takes the next line as the header, split at whichever of tab, comma and semicolon `score`
 * rates highest. Call it again to pass over a title.
 */
enum table_status table_read_header(struct table_reader *reader, struct table_row *row,
                                    size_t (*score)(const struct table_row *), struct error *error);

/* Skips blank and # lines. A row has at most the header's cells; a longer one is damaged. */
enum table_status table_read_row(struct table_reader *reader, struct table_row *row,
                                 struct error *error);

#endif
