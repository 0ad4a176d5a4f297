/* What the columns of a table mean. */
#ifndef INPUT_TABLE_HEADER_H
#define INPUT_TABLE_HEADER_H

#include "input/table.h"
#include "options/options.h"

enum column_role {
    COLUMN_OTHER, /* it passes through */
    COLUMN_OPTION,
    COLUMN_AXIS,
    COLUMN_LAUNCH,
    COLUMN_DEFINITION,
    /* Triton's. */
    COLUMN_NUM_WARPS,
    COLUMN_SHARED,
    COLUMN_NUM_CTAS,
    /* A profiler's: rounded bytes in some unit, axes between spaces, a cluster with no shape. */
    COLUMN_BYTES,
    COLUMN_SPACED_SHAPE,
    COLUMN_CLUSTER_BLOCKS,
    /* What ran, and where. */
    COLUMN_KERNEL_NAME,
    COLUMN_GPU_NAME,
    COLUMN_GPU_CC,
    COLUMN_GPU_SMS,
    COLUMN_ID,
};

struct column {
    char *name; /* as written */
    enum column_role role;
    enum option_id option; /* that it sets, or OPTIONS */
    int axis;
    double unit; /* in bytes */
};

/* PLAIN has the names of options. */
enum table_dialect { DIALECT_PLAIN = 1, DIALECT_OWN = 2, DIALECT_PROFILER = 4 };

struct table_header {
    struct column *columns;
    size_t count;
    enum table_dialect dialect;
    size_t metric_column; /* where Nsight Compute has a row for each metric: of its name; else 0 */
    bool sets[OPTIONS + 1];
};

/* Passes over a title. With `has_block` the table needs none. Free the header even on failure. */
bool table_header_read(struct table_reader *reader, bool has_block, struct table_row *scratch,
                       struct table_header *header, struct error *error);
void table_header_add(struct table_header *header, const char *name);
void table_header_free(struct table_header *header);

/* "Kbyte/block", "MB"; 0 if it is no unit of bytes. */
double unit_in_bytes(const char *text);

#endif
