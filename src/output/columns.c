#include "output/columns.h"

#include "output/quote.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>

void columns_open(struct columns *columns, const char *headings)
{
    *columns = (struct columns){.count = 1};
    buffer_open(&columns->cells);
    for (const char *at = headings; *at; at++)
        columns->count += *at == '|';
    for (size_t i = 0; i < columns->count; i++) {
        columns->to_the_right[i] = *headings == '>';
        headings += columns->to_the_right[i];
        size_t length = strcspn(headings, "|");
        columns_add_coloured(columns, BOLD, word_printf("%.*s", (int)length, headings).s);
        headings += length + 1;
    }
}

/* A cell is kept as its colour, its escaped text and a null byte. */
void columns_add_coloured(struct columns *columns, enum colour colour, const char *text)
{
    FILE *out = columns->cells.out;
    putc_unlocked((int)colour, out);
    put_text(out, text);
    putc_unlocked('\0', out);
}

void columns_add(struct columns *columns, const char *text)
{
    columns_add_coloured(columns, PLAIN, text);
}

void columns_add_count(struct columns *columns, uint64_t count)
{
    columns_add(columns, known(count) ? decimal(count).s : "?");
}

static size_t characters(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

static const char *next_cell(const char *cell)
{
    return cell + 1 + strlen(cell + 1) + 1;
}

void columns_close(struct columns *columns)
{
    char *cells = buffer_close(&columns->cells);
    const char *end = cells + columns->cells.size;
    size_t width[MOST_COLUMNS] = {0};
    size_t i = 0;
    for (const char *cell = cells; cell < end; cell = next_cell(cell), i = (i + 1) % columns->count)
        width[i] = (size_t)larger(width[i], characters(cell + 1));

    size_t owed = 0; /* spaces wait for text, so that no line ends in them */
    for (const char *cell = cells; cell < end;
         cell = next_cell(cell), i = (i + 1) % columns->count) {
        size_t slack = width[i] - characters(cell + 1);
        owed += columns->to_the_right[i] ? slack : 0;
        for (; owed && cell[1]; owed--)
            putchar_unlocked(' ');
        if (cell[1])
            put_coloured(stdout, (enum colour)cell[0], cell + 1);
        owed += 2 + (columns->to_the_right[i] ? 0 : slack);
        if (i + 1 == columns->count) {
            putchar_unlocked('\n');
            owed = 0;
        }
    }
    free(cells);
}
