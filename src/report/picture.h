/* The blocks laid over the data, as cells that a terminal or a figure can draw. */
#ifndef REPORT_PICTURE_H
#define REPORT_PICTURE_H

#include "judge/judge.h"

enum { MOST_DRAWN_BLOCKS = 65536 };

enum cell { CELL_BUSY, CELL_PARTLY, CELL_IDLE, CELL_UNCOVERED, CELL_KINDS, CELL_NONE = CELL_KINDS };

struct picture {
    wide threads[AXES], work[AXES]; /* launched, and wanted by the data */
    wide step[AXES];                /* threads in a cell */
    wide slices;
    wide block_threads[AXES];
    unsigned columns, rows;
    unsigned block_columns, block_rows; /* cells in a block; 0 when a cell is a block or more */
    bool is_line;                       /* one dimension, broken into rows */
};

/* `gap` is how many columns the line between two blocks takes. */
struct picture picture_of(const struct result *result, unsigned most_columns, unsigned most_rows,
                          unsigned gap);
enum cell picture_cell(const struct picture *picture, unsigned column, unsigned row, wide slice);
/* The slice after those that are drawn as this one. */
wide picture_next_slice(const struct picture *picture, wide slice);

/* The number of the block in which a column or row starts. */
wide picture_column_block(const struct picture *picture, unsigned column);
wide picture_row_block(const struct picture *picture, unsigned row);
/* Empty for a picture with one slice. */
struct word picture_slice_label(const struct picture *picture, wide slice);
struct word picture_scale(const struct picture *picture);
const char *cell_meaning(enum cell cell);

/* `remark` says what stands behind the picture. */
void print_picture(const struct result *result, const char *remark);
void print_picture_svg(const struct result *result, const char *remark);

#endif
