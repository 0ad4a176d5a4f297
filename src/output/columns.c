#include "output/columns.h"

#include "output/quote.h"
#include "util/text.h"

enum { MEASURING = 1, PRINTING };

void columns_open(struct columns *columns, FILE *out, const char *headings)
{
    *columns = (struct columns){.out = out, .headings = headings, .count = 1};
    for (const char *at = headings; *at; at++)
        columns->count += *at == '|';
}

bool columns_next_pass(struct columns *columns)
{
    if (++columns->pass > PRINTING)
        return false;
    const char *heading = columns->headings;
    for (size_t i = 0; i < columns->count; i++) {
        columns->to_the_right[i] = *heading == '>';
        heading += columns->to_the_right[i];
        size_t length = strcspn(heading, "|");
        columns_add_coloured(columns, BOLD, word_printf("%.*s", (int)length, heading).s);
        heading += length + 1;
    }
    return true;
}

void columns_add_coloured(struct columns *columns, enum colour colour, const char *text)
{
    size_t i = columns->next;
    bool is_last = i + 1 == columns->count;
    columns->next = is_last ? 0 : i + 1;
    size_t width = is_last && !columns->to_the_right[i] ? 0 : printed_width(text);
    if (columns->pass == MEASURING) {
        columns->width[i] = (size_t)larger(columns->width[i], width);
        return;
    }
    size_t slack = columns->width[i] - (size_t)smaller(width, columns->width[i]);
    columns->owed += columns->to_the_right[i] ? slack : 0;
    for (; columns->owed && *text; columns->owed--)
        putc_unlocked(' ', columns->out);
    if (*text)
        put_coloured(columns->out, colour, text);
    columns->owed += 2 + (columns->to_the_right[i] ? 0 : slack);
    if (is_last) {
        putc_unlocked('\n', columns->out);
        columns->owed = 0;
    }
}

void columns_add(struct columns *columns, const char *text)
{
    columns_add_coloured(columns, PLAIN, text);
}

void columns_add_count(struct columns *columns, uint64_t count)
{
    columns_add(columns, known(count) ? decimal(count).s : "?");
}
