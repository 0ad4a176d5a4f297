/* One record of a table into its cells. */
#ifndef INPUT_TABLE_SPLIT_H
#define INPUT_TABLE_SPLIT_H

#include "input/table.h"

struct split {
    const char *at, *end; /* the text; `at` is left on the record's line break, or at `end` */
    bool is_final;        /* no more text will follow `end` */
    char delimiter;
    size_t most_cells; /* the last of them takes the rest of the line */
    char *storage;     /* for the cells: as large as the text, and 1 more */
    uint64_t inner_lines;
};

/* False if the record may go on beyond `end`. */
bool split_record(struct split *split, struct table_row *row);

#endif
