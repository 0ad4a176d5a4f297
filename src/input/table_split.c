#include "input/table_split.h"

#include <string.h>

enum outcome { TAKEN, NOT_QUOTED, NEEDS_MORE };

static bool is_break(char c)
{
    return c == '\n' || c == '\r';
}

static bool is_padding(const struct split *split, char c)
{
    return c == ' ' || (c == '\t' && split->delimiter != '\t');
}

static const char *after_padding(const struct split *split, const char *at)
{
    while (at < split->end && is_padding(split, *at))
        at++;
    return at;
}

static char checked(char c, struct table_row *row)
{
    if (c != '\0')
        return c;
    row->damage = "it has a NUL byte";
    return '\x1a'; /* ASCII's "substitute" */
}

static const char *closing_quote(const char *at, const char *end)
{
    while ((at = memchr(at, '"', (size_t)(end - at))) && at + 1 < end && at[1] == '"')
        at += 2;
    return at;
}

/* A cell is quoted only if the quote closes at its end, so a stray one cannot swallow other rows.
 */
static enum outcome take_quoted(struct split *split, struct table_row *row)
{
    const char *start = split->at + 1;
    const char *close = closing_quote(start, split->end);
    const char *after = close ? after_padding(split, close + 1) : split->end;
    if (after == split->end && !split->is_final)
        return NEEDS_MORE;
    if (!close || (after < split->end && *after != split->delimiter && !is_break(*after))) {
        while (start != close && start < split->end && !is_break(*start))
            start++;
        if (start != close)
            row->damage = "a quote is not closed";
        return NOT_QUOTED;
    }
    for (const char *at = start; at < close; at += 1 + (*at == '"')) {
        split->inner_lines += *at == '\n' || (*at == '\r' && at[1] != '\n');
        *split->storage++ = checked(*at, row);
    }
    split->at = after;
    return TAKEN;
}

static void take_plain(struct split *split, struct table_row *row, char delimiter)
{
    /* In locals, or the compiler must reload them after every byte that is stored. */
    const char *at = split->at;
    const char *end = split->end;
    char *stored = split->storage;
    for (; at < end && *at != delimiter && !is_break(*at); at++)
        *stored++ = checked(*at, row);
    while (stored > split->storage && is_padding(split, stored[-1]))
        stored--;
    split->at = at;
    split->storage = stored;
}

/* Spreadsheets pad short rows with delimiters; anything else is kept, in the last cell. */
static void take_surplus(struct split *split, struct table_row *row)
{
    char *start = split->storage;
    take_plain(split, row, '\n');
    for (const char *at = start; at < split->storage; at++) {
        if (*at != split->delimiter && *at != ' ' && *at != '"') {
            row->damage = "it has more cells than the header";
            return;
        }
    }
    split->storage = start;
}

/* Markdown's `code` and **bold**. */
static char *without_emphasis(char *cell)
{
    size_t length = strlen(cell);
    for (; length > 1 && (*cell == '`' || *cell == '*') && cell[length - 1] == *cell; length -= 2) {
        cell[length - 1] = '\0';
        cell++;
    }
    return cell;
}

bool split_record(struct split *split, struct table_row *row)
{
    row->count = 0;
    row->damage = NULL;
    const char *first = after_padding(split, split->at);
    if (split->delimiter == '|' && first < split->end && *first == '|')
        split->at = first + 1;
    for (;; split->at++) {
        char *start = split->storage;
        row->cells[row->count++] = start;
        split->at = after_padding(split, split->at);
        enum outcome outcome = NOT_QUOTED;
        if (split->at < split->end && *split->at == '"')
            outcome = take_quoted(split, row);
        if (outcome == NEEDS_MORE)
            return false;
        if (outcome == NOT_QUOTED)
            take_plain(split, row, split->delimiter);
        if (row->count == split->most_cells)
            take_surplus(split, row);
        *split->storage++ = '\0';
        if (split->delimiter == '|')
            row->cells[row->count - 1] = without_emphasis(start);
        if (split->at == split->end)
            return split->is_final;
        if (is_break(*split->at))
            return true;
    }
}
