#include "output/line.h"

#include "output/quote.h"

#include <stdbool.h>
#include <string.h>

enum { LONGEST_GATHERED = 1024 };

void line_start(struct line *line, FILE *out, enum format format)
{
    line->out = out;
    line->is_verbatim = format == FORMAT_GET;
    line->format = format;
    line->cells = line->length = 0;
}

static void flush(struct line *line)
{
    fwrite_unlocked(line->bytes, 1, line->length, line->out);
    line->length = 0;
}

/* Returns where the cell goes, with room for LONGEST_GATHERED bytes and a few more. */
static char *start_cell(struct line *line)
{
    if (line->length > sizeof line->bytes - (size_t)2 * LONGEST_GATHERED)
        flush(line);
    if (line->cells++)
        line->bytes[line->length++] = line->format == FORMAT_CSV ? ',' : '\t';
    return line->bytes + line->length;
}

/* No quote, separator or start of a formula is among these. */
static bool is_plain(char c)
{
    return (c >= '.' && c <= ':') || (c >= 'A' && c <= '~');
}

void line_add(struct line *line, const char *cell)
{
    char *place = start_cell(line);
    size_t length = 0;
    for (; is_plain(cell[length]) && length < LONGEST_GATHERED; length++)
        place[length] = cell[length];
    if (cell[0] == '-' && !cell[1])
        place[length++] = '-';
    if (!cell[length]) {
        line->length += length;
        return;
    }
    flush(line);
    bool quote = !line->is_verbatim && misreads_unquoted(cell, line->cells == 1);
    (line->format == FORMAT_CSV ? put_csv_cell : put_tsv_cell)(line->out, cell, quote);
}

void line_add_ours(struct line *line, const char *cell, size_t length)
{
    char *end = start_cell(line);
    bool quote = line->format == FORMAT_CSV && memchr(cell, ',', length);
    *end = '"';
    end = mempcpy(end + quote, cell, length);
    *end = '"';
    line->length = (size_t)(end + quote - line->bytes);
}

void line_end(struct line *line)
{
    line->bytes[line->length++] = '\n';
    flush(line);
}
