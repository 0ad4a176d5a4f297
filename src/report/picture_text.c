#include "report/picture.h"
#include "report/result_text.h"

#include <string.h>

enum { MOST_ROWS = 48 };

static const struct {
    char mark[2];
    enum colour colour;
} looks[CELL_KINDS + 1] = {{"#", GREEN}, {"+", YELLOW}, {".", PLAIN}, {"!", RED}, {" ", PLAIN}};

struct canvas {
    struct picture picture;
    int margin;
    bool used[CELL_KINDS + 1];
};

static bool starts_block(unsigned place, unsigned block_cells)
{
    return place == 0 || (block_cells && place % block_cells == 0);
}

static void print_column_numbers(const struct canvas *canvas)
{
    const struct picture *picture = &canvas->picture;
    unsigned every = picture->block_columns ? picture->block_columns : 10;
    unsigned lines = picture->block_columns ? picture->columns / every : 1;
    int written = -1 - canvas->margin;
    for (unsigned column = 0; column < picture->columns; column += every) {
        struct word number = decimal(picture_column_block(picture, column));
        int start = (int)(column + (picture->block_columns ? column / every : 0));
        int end = start + (int)strlen(number.s);
        if (start > written && end <= (int)(picture->columns + lines)) {
            printf("%*s", end - written, number.s);
            written = end;
        }
    }
    putchar('\n');
}

static void print_rule(const struct canvas *canvas)
{
    printf("%*s", canvas->margin, "");
    for (unsigned column = 0; column < canvas->picture.columns; column++)
        fputs(starts_block(column, canvas->picture.block_columns) ? "+-" : "-", stdout);
    puts("+");
}

static void print_row(struct canvas *canvas, unsigned row, wide slice)
{
    const struct picture *picture = &canvas->picture;
    bool numbered = starts_block(row, picture->block_rows ? picture->block_rows : 1);
    printf("%*s ", canvas->margin - 1, numbered ? decimal(picture_row_block(picture, row)).s : "");
    for (unsigned column = 0; column < picture->columns; column++) {
        enum cell cell = picture_cell(picture, column, row, slice);
        if (starts_block(column, picture->block_columns))
            putchar('|');
        put_coloured(stdout, looks[cell].colour, looks[cell].mark);
        canvas->used[cell] = true;
    }
    puts("|");
}

static void print_slice(struct canvas *canvas, wide slice)
{
    const struct picture *picture = &canvas->picture;
    putchar('\n');
    put_wrapped(picture_slice_label(picture, slice).s);
    if (!picture->is_line || picture->rows == 1)
        print_column_numbers(canvas);
    for (unsigned row = 0; row < picture->rows; row++) {
        if (starts_block(row, picture->block_rows))
            print_rule(canvas);
        print_row(canvas, row, slice);
    }
    print_rule(canvas);
}

/* The row numbers take room from the cells, and fewer cells may mean longer numbers. */
static struct canvas canvas_for(const struct result *result)
{
    enum { FEWEST_COLUMNS = 8 };
    struct canvas canvas = {.margin = 1};
    for (int needed = 2; needed > canvas.margin;) {
        canvas.margin = needed;
        int room = (int)terminal_width() - canvas.margin;
        canvas.picture = picture_of(
            result, (unsigned)(room < FEWEST_COLUMNS ? FEWEST_COLUMNS : room), MOST_ROWS, 1);
        needed =
            1 + (int)strlen(decimal(picture_row_block(&canvas.picture, canvas.picture.rows - 1)).s);
    }
    return canvas;
}

void print_picture(const struct result *result, const char *remark)
{
    struct canvas canvas = canvas_for(result);
    struct text text = {0};
    describe_launch(result, &text);
    put_wrapped(text.s);
    text_clear(&text);
    text_add(&text, "on ");
    describe_target(result->subject.device, &text);
    put_wrapped(text.s);
    for (wide slice = 0; slice < canvas.picture.slices;
         slice = picture_next_slice(&canvas.picture, slice))
        print_slice(&canvas, slice);

    text_clear(&text);
    for (int cell = 0; cell < CELL_KINDS; cell++)
        if (canvas.used[cell])
            text_add(&text, "%s%s %s", text.length ? "   " : "", looks[cell].mark,
                     cell_meaning((enum cell)cell));
    putchar('\n');
    put_wrapped(text.s);
    put_wrapped(picture_scale(&canvas.picture).s);
    put_wrapped(remark);
}
