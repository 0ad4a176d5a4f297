/* Reads a table as people save it, in constant memory, and never waits for more than a row. */
#ifndef INPUT_TABLE_H
#define INPUT_TABLE_H

#include "util/text_file.h"

enum { LONGEST_LINE = 1 << 20, MOST_CELLS = 4096 };

struct table_row {
    const char *cells[MOST_CELLS]; /* unquoted and trimmed; valid until the next row */
    size_t count;
    uint64_t line;      /* on which it starts, from 1 */
    const char *damage; /* null for a sound row */
};

/* TABLE_COMMENT is a # line that looks like a row; only its number is known. */
enum table_status { TABLE_ROW, TABLE_COMMENT, TABLE_END, TABLE_FAILED };

struct table_reader;
typedef size_t row_score(const struct table_row *row);

/* `before_waiting` may be null. */
struct table_reader *table_open(struct text_file *file, void (*before_waiting)(void));
void table_close(struct table_reader *reader);

/* Splits the next line at whichever of tab, comma, semicolon and | `score` rates highest. */
enum table_status table_peek_header(struct table_reader *reader, struct table_row *row,
                                    row_score *score, struct error *error);
/* Moves past that line: a header of so many columns, or with 0 a title. */
void table_take_header(struct table_reader *reader, size_t columns);
/* Takes the # line just before it as the header instead, if that `fits`. */
bool table_header_in_comment(struct table_reader *reader, struct table_row *row, row_score *score,
                             bool (*fits)(const struct table_row *));
char table_delimiter(const struct table_reader *reader);

/* Skips blank and # lines. A row has at most the header's cells; a longer one is damaged. */
enum table_status table_read_row(struct table_reader *reader, struct table_row *row,
                                 struct error *error);

#endif
