#include "report/picture.h"

enum { MOST_DRAWN_THREADS = 4096, MOST_SLICES = 8 };

static wide extent(const struct picture *picture, int axis)
{
    return larger(picture->threads[axis], picture->work[axis]);
}

static wide blocks_along(const struct picture *picture, int axis)
{
    return divide_up(extent(picture, axis), picture->block_threads[axis]);
}

static bool lay_out_threads(struct picture *picture, unsigned most_columns, unsigned most_rows,
                            unsigned gap)
{
    wide width = picture->block_threads[X];
    wide across = smaller((most_columns - gap) / (width + gap), blocks_along(picture, X));
    wide rows = times(blocks_along(picture, Y), picture->block_threads[Y]);
    if (picture->is_line)
        rows = divide_up(blocks_along(picture, X), across);
    if (across == 0 || (!picture->is_line && across < blocks_along(picture, X)) ||
        rows > most_rows || times(across * width * rows, extent(picture, Z)) > MOST_DRAWN_THREADS)
        return false;
    picture->step[X] = picture->step[Y] = picture->step[Z] = 1;
    picture->block_columns = (unsigned)width;
    picture->block_rows = (unsigned)picture->block_threads[Y];
    picture->columns = (unsigned)(across * width);
    picture->rows = (unsigned)rows;
    return true;
}

static void lay_out_blocks(struct picture *picture, unsigned most_columns, unsigned most_rows)
{
    wide across = blocks_along(picture, X);
    wide down = blocks_along(picture, Y);
    wide merged[AXES] = {divide_up(across, most_columns), divide_up(down, most_rows), 1};
    wide coarsest = larger(merged[X], merged[Y]);
    if (picture->is_line) {
        most_columns -= most_columns > 16 ? most_columns % 16 : 0;
        merged[X] = divide_up(across, (wide)most_columns * most_rows);
    } else if (smaller(across, down) >= times(coarsest, 8)) {
        merged[X] = merged[Y] = coarsest; /* keeps the proportions */
    }
    for (int axis = X; axis < AXES; axis++)
        picture->step[axis] = times(merged[axis], picture->block_threads[axis]);
    wide cells = divide_up(across, merged[X]);
    picture->columns = (unsigned)smaller(cells, most_columns);
    picture->rows =
        (unsigned)(picture->is_line ? divide_up(cells, most_columns) : divide_up(down, merged[Y]));
}

struct picture picture_of(const struct result *result, unsigned most_columns, unsigned most_rows,
                          unsigned gap)
{
    const struct geometry *geometry = &result->verdict.geometry;
    struct picture picture = {0};
    for (int axis = X; axis < AXES; axis++) {
        const struct span *span = &geometry->span[axis];
        picture.threads[axis] = span->threads;
        picture.block_threads[axis] = span->block_threads;
        picture.work[axis] = geometry->has_size ? span->needed : span->threads;
        if (result->launch.grid_stride)
            picture.work[axis] = smaller(picture.work[axis], span->threads);
    }
    picture.is_line = extent(&picture, Y) == 1 && extent(&picture, Z) == 1;
    if (!lay_out_threads(&picture, most_columns, most_rows, gap))
        lay_out_blocks(&picture, most_columns - 2 * gap, most_rows);
    picture.slices = divide_up(extent(&picture, Z), picture.step[Z]);
    return picture;
}

enum cell picture_cell(const struct picture *picture, unsigned column, unsigned row, wide slice)
{
    wide place[AXES] = {column, row, slice};
    if (picture->is_line) {
        place[X] += (wide)row * picture->columns;
        place[Y] = 0;
    }
    bool has_threads = true;
    bool has_work = true;
    bool lacks_threads = false;
    bool lacks_work = false;
    for (int axis = X; axis < AXES; axis++) {
        wide start = place[axis] * picture->step[axis];
        wide end = start + picture->step[axis];
        wide threads = picture->threads[axis];
        wide work = picture->work[axis];
        has_threads &= start < threads;
        has_work &= start < work;
        lacks_threads |= smaller(end, work) > threads;
        lacks_work |= smaller(end, threads) > work;
    }
    if (!has_work)
        return has_threads ? CELL_IDLE : CELL_NONE;
    if (lacks_threads)
        return CELL_UNCOVERED;
    return lacks_work ? CELL_PARTLY : CELL_BUSY;
}

wide picture_next_slice(const struct picture *picture, wide slice)
{
    if (picture->slices <= MOST_SLICES)
        return slice + 1;
    /* Slices differ only where the data or the launch ends. */
    wide step = picture->step[Z];
    wide edges[] = {picture->work[Z] / step, divide_up(picture->work[Z], step),
                    picture->threads[Z] / step};
    wide next = picture->slices;
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        if (edges[i] > slice)
            next = smaller(next, edges[i]);
    return next;
}

wide picture_column_block(const struct picture *picture, unsigned column)
{
    return column * picture->step[X] / picture->block_threads[X];
}

wide picture_row_block(const struct picture *picture, unsigned row)
{
    if (picture->is_line)
        return picture_column_block(picture, row * picture->columns);
    return row * picture->step[Y] / picture->block_threads[Y];
}

struct word picture_slice_label(const struct picture *picture, wide slice)
{
    if (picture->slices == 1)
        return (struct word){""};
    const char *name = picture->block_columns ? "z" : "blockIdx.z";
    wide last = picture_next_slice(picture, slice) - 1;
    if (last == slice)
        return word_printf("%s = %s", name, decimal(slice).s);
    return word_printf("%s = %s to %s", name, decimal(slice).s, decimal(last).s);
}

struct word picture_scale(const struct picture *picture)
{
    struct shape blocks = SHAPE(narrow(picture->step[X] / picture->block_threads[X]),
                                narrow(picture->step[Y] / picture->block_threads[Y]), 1);
    struct word cell = word_printf("%s blocks", shape_text(blocks).s);
    if (picture->block_columns || shape_volume(blocks) == 1)
        cell = word_printf(picture->block_columns ? "a thread" : "a block");
    return word_printf("Each cell is %s; the numbers are blocks%s.", cell.s,
                       picture->is_line ? "" : ", x across and y down");
}

const char *cell_meaning(enum cell cell)
{
    static const char *const meanings[CELL_KINDS] = {"working", "partly idle", "idle",
                                                     "data with no thread"};
    return meanings[cell];
}
