#include "output/svg.h"
#include "report/picture.h"
#include "report/result_text.h"

#include <string.h>

enum {
    MOST_CELLS = 256,
    LINE_COLUMNS = 64,
    WIDTH = 900,
    TALLEST = 900,
    LARGEST_CELL = 20,
    TOP = 52
};

/* Solid, hatched, pale and crossed, so that the figure reads in grey too. */
static const char styles[] =
    "<defs>\n"
    "<pattern id=\"partly\" width=\"4\" height=\"4\" patternUnits=\"userSpaceOnUse\">"
    "<rect width=\"4\" height=\"4\" fill=\"#ffe2a8\"/>"
    "<path d=\"M0 4L4 0\" stroke=\"#b26a00\"/></pattern>\n"
    "<pattern id=\"uncovered\" width=\"6\" height=\"6\" patternUnits=\"userSpaceOnUse\">"
    "<rect width=\"6\" height=\"6\" fill=\"#ffd9d9\"/>"
    "<path d=\"M0 0L6 6M0 6L6 0\" stroke=\"" SVG_RED "\"/></pattern>\n"
    "</defs>";
static const char *const fills[CELL_KINDS] = {"#7fb2e5", "url(#partly)", "#dde1e6",
                                              "url(#uncovered)"};

struct figure {
    struct picture picture;
    unsigned cell, left;
    bool used[CELL_KINDS];
};

static void print_box(unsigned x, unsigned y, unsigned width, unsigned height, enum cell cell)
{
    printf("<rect x=\"%u\" y=\"%u\" width=\"%u\" height=\"%u\" fill=\"%s\"/>\n", x, y, width,
           height, fills[cell]);
}

/* Equal neighbours share a rectangle; the lines drawn afterwards part them. */
static void print_row(struct figure *figure, unsigned row, wide slice)
{
    const struct picture *picture = &figure->picture;
    for (unsigned column = 0, end; column < picture->columns; column = end) {
        enum cell cell = picture_cell(picture, column, row, slice);
        for (end = column + 1;
             end < picture->columns && picture_cell(picture, end, row, slice) == cell;)
            end++;
        if (cell == CELL_NONE)
            continue;
        print_box(column * figure->cell, row * figure->cell, (end - column) * figure->cell,
                  figure->cell, cell);
        figure->used[cell] = true;
    }
}

static void print_lines(const struct figure *figure, unsigned columns_apart, unsigned rows_apart,
                        const char *colour, double width)
{
    const struct picture *picture = &figure->picture;
    printf("<path fill=\"none\" stroke=\"%s\" stroke-width=\"%g\" d=\"", colour, width);
    for (unsigned column = 0; column <= picture->columns; column += columns_apart)
        printf("M%u 0V%u", column * figure->cell, picture->rows * figure->cell);
    for (unsigned row = 0; row <= picture->rows; row += rows_apart)
        printf("M0 %uH%u", row * figure->cell, picture->columns * figure->cell);
    puts("\"/>");
}

/* Cells between two numbers: whole blocks, and at least `pixels`. */
static unsigned spacing(const struct figure *figure, unsigned block_cells, unsigned pixels)
{
    unsigned cells = block_cells ? block_cells : 1;
    while (cells * figure->cell < pixels)
        cells *= 2;
    return cells;
}

static void print_numbers(const struct figure *figure)
{
    const struct picture *picture = &figure->picture;
    unsigned digits =
        (unsigned)strlen(decimal(picture_column_block(picture, picture->columns - 1)).s);
    for (unsigned column = 0;
         column < picture->columns && (!picture->is_line || picture->rows == 1);
         column += spacing(figure, picture->block_columns, 8 * digits + 12))
        svg_text(column * figure->cell + 2, -5, "start",
                 decimal(picture_column_block(picture, column)).s);
    for (unsigned row = 0; row < picture->rows;
         row += spacing(figure, picture->block_rows, SVG_LINE))
        svg_text(-5, row * figure->cell + 12, "end", decimal(picture_row_block(picture, row)).s);
}

static unsigned slice_height(const struct figure *figure)
{
    return figure->picture.rows * figure->cell + (figure->picture.slices > 1 ? 3U : 2U) * SVG_LINE;
}

static void print_slice(struct figure *figure, wide slice, unsigned top)
{
    const struct picture *picture = &figure->picture;
    printf("<g transform=\"translate(%u %u)\">\n", figure->left,
           top + slice_height(figure) - picture->rows * figure->cell - SVG_LINE / 2);
    if (picture->slices > 1)
        svg_text(0, -5 - SVG_LINE, "start", picture_slice_label(picture, slice).s);
    for (unsigned row = 0; row < picture->rows; row++)
        print_row(figure, row, slice);
    print_lines(figure, 1, 1, "white", figure->cell > 4 ? 1 : 0.5);
    if (picture->block_columns)
        print_lines(figure, picture->block_columns, picture->block_rows, SVG_INK, 1.5);
    else
        print_lines(figure, picture->columns, picture->rows, SVG_INK, 1);
    print_numbers(figure);
    puts("</g>");
}

static void print_legend(const struct figure *figure, unsigned top, const char *remark)
{
    unsigned x = SVG_MARGIN;
    for (int cell = 0; cell < CELL_KINDS; cell++) {
        if (!figure->used[cell])
            continue;
        const char *meaning = cell_meaning((enum cell)cell);
        puts("<g stroke=\"" SVG_INK "\" stroke-width=\"0.5\">");
        print_box(x, top + 4, 12, 12, (enum cell)cell);
        puts("</g>");
        svg_text(x + 18, top + 14, "start", meaning);
        x += 40 + 7 * (unsigned)strlen(meaning);
    }
    svg_text(SVG_MARGIN, top + 2 * SVG_LINE, "start", picture_scale(&figure->picture).s);
    svg_text(SVG_MARGIN, top + 3 * SVG_LINE, "start", remark);
}

void print_picture_svg(const struct result *result, const char *remark)
{
    struct figure figure = {.picture = picture_of(result, MOST_CELLS, MOST_CELLS, 0)};
    struct picture *picture = &figure.picture;
    if (picture->is_line)
        *picture = picture_of(result, LINE_COLUMNS, MOST_CELLS, 0);
    figure.cell = (unsigned)smaller(
        LARGEST_CELL, larger(3, smaller(WIDTH / picture->columns, TALLEST / picture->rows)));
    figure.left = SVG_MARGIN + 8 +
                  8 * (unsigned)strlen(decimal(picture_row_block(picture, picture->rows - 1)).s);

    unsigned bottom = TOP;
    for (wide slice = 0; slice < picture->slices; slice = picture_next_slice(picture, slice))
        bottom += slice_height(&figure);
    struct text title = {0};
    struct text target = {0};
    describe_launch(result, &title);
    describe_target(result->subject.device, &target);
    wide width = larger(figure.left + picture->columns * figure.cell, (wide)7 * strlen(remark));
    svg_open((unsigned)larger(width, WIDTH / 2) + 2 * SVG_MARGIN, bottom + 4 * SVG_LINE, title.s,
             target.s);
    puts(styles);
    unsigned top = TOP;
    for (wide slice = 0; slice < picture->slices; slice = picture_next_slice(picture, slice)) {
        print_slice(&figure, slice, top);
        top += slice_height(&figure);
    }
    print_legend(&figure, bottom, remark);
    svg_close();
}
