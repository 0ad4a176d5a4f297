/* What the columns of a batch mean. */
#ifndef INPUT_TABLE_COLUMNS_H
#define INPUT_TABLE_COLUMNS_H

#include "cli/invocation.h"
#include "input/table.h"

/* Beside the options: Triton's names that need translating, and a column that passes through. */
enum { COLUMN_NUM_WARPS = COLUMN_OPTIONS, COLUMN_SHARED, COLUMN_OTHER };

struct batch_header {
    char **names; /* as written */
    int *meanings;
    size_t count;
    bool has[COLUMN_OTHER + 1];
};

/* What a row asks for. The texts are the row's own, else the command line's. */
struct batch_row {
    struct launch_options settings;
    const char *targets, *path, *pattern;
};

/* Passes over a title. Free the header even if this fails. */
bool batch_header_read(struct table_reader *reader, const struct invocation *call,
                       struct table_row *scratch, struct batch_header *header, struct error *error);
void batch_header_free(struct batch_header *header);

bool batch_row_read(const struct batch_header *header, const struct invocation *call,
                    const struct table_row *cells, struct batch_row *row, struct error *error);

#endif
