#include "input/table_split.h"

#include "util/xalloc.h"

#include <inttypes.h>
#include <string.h>

enum { TEXT_ROOM = LONGEST_LINE + TEXT_PIECE };

struct table_reader {
    struct text_file *file;
    void (*before_waiting)(void);
    char *comment; /* the latest before the header, without its # */
    const char *header_end;
    uint64_t header_lines;
    char *start, *end; /* of the text not read yet */
    uint64_t line;
    size_t columns; /* 0 before the header */
    char delimiter;
    bool at_end, after_return;
    char text[TEXT_ROOM], storage[TEXT_ROOM + 1];
};

struct table_reader *table_open(struct text_file *file, void (*before_waiting)(void))
{
    struct table_reader *reader = xcalloc(1, sizeof *reader);
    reader->file = file;
    reader->before_waiting = before_waiting;
    reader->start = reader->end = reader->text;
    reader->line = 1;
    return reader;
}

void table_close(struct table_reader *reader)
{
    free(reader->comment);
    free(reader);
}

static bool too_long(const struct table_reader *reader, struct error *error)
{
    return bad_input(error, "line %" PRIu64 " is longer than 1 MiB", reader->line);
}

static bool read_more(struct table_reader *reader, struct error *error)
{
    size_t kept = (size_t)(reader->end - reader->start);
    if (kept > LONGEST_LINE)
        return too_long(reader, error);
    reader->start = memmove(reader->text, reader->start, kept);
    reader->end = reader->start + kept;

    if (reader->before_waiting)
        reader->before_waiting();
    ptrdiff_t got = text_file_read(reader->file, reader->end, TEXT_PIECE, error);
    if (got < 0)
        return reader->line > 1 ? failed_at(error, "line %" PRIu64 ": ", reader->line) : false;
    reader->end += got;
    reader->at_end = got == 0;
    return true;
}

/* A line feed may follow a return, but waiting to see would hold up the answer. */
static void pass_line_break(struct table_reader *reader, const char *at)
{
    reader->start += at - reader->start;
    if (reader->start < reader->end)
        reader->after_return = *reader->start++ == '\r';
    reader->line++;
}

/* `text` follows the #. */
static bool looks_like_row(const struct table_reader *reader, const char *text, const char *end)
{
    size_t delimiters = 0;
    bool has_number = false;
    for (bool starts_cell = true; text < end; text++) {
        has_number |= starts_cell && *text >= '0' && *text <= '9';
        starts_cell = *text == reader->delimiter || (starts_cell && *text == ' ');
        delimiters += *text == reader->delimiter;
    }
    return has_number && (delimiters || reader->columns == 1);
}

/* A spreadsheet writes this for a missing value. */
static bool is_missing_value(const char *at, const char *end)
{
    return end - at >= 4 && memcmp(at, "#N/A", 4) == 0;
}

/* True if it looks like a row. */
static bool pass_comment(struct table_reader *reader, const char *hash, const char *end)
{
    if (!reader->columns) {
        free(reader->comment);
        reader->comment = xstrndup(hash + 1, (size_t)(end - hash - 1));
    }
    pass_line_break(reader, end);
    return reader->columns && looks_like_row(reader, hash + 1, end);
}

/* Moves to the next line that is no comment. */
static enum table_status find_line(struct table_reader *reader, struct error *error)
{
    for (;;) {
        if (reader->start < reader->end && reader->after_return) {
            reader->start += *reader->start == '\n';
            reader->after_return = false;
        }
        const char *at = reader->start;
        while (at < reader->end && *at == ' ')
            at++;
        if (at < reader->end && *at != '#')
            return TABLE_ROW;
        const char *end = at;
        while (end < reader->end && *end != '\n' && *end != '\r')
            end++;
        if (end == reader->end && !reader->at_end) {
            if (!read_more(reader, error))
                return TABLE_FAILED;
        } else if (at == end || is_missing_value(at, end)) {
            return at == end ? TABLE_END : TABLE_ROW;
        } else if (pass_comment(reader, at, end)) {
            return TABLE_COMMENT;
        }
    }
}

/* Splits the record at `start`, and leaves it there. */
static bool peek(struct table_reader *reader, struct split *split, struct table_row *row,
                 struct error *error)
{
    for (;;) {
        /* An open quote that runs past the limit is a stray one. */
        bool is_full = reader->end - reader->start > LONGEST_LINE;
        *split = (struct split){reader->start,
                                reader->end,
                                reader->at_end || is_full,
                                reader->delimiter,
                                reader->columns ? reader->columns : MOST_CELLS,
                                reader->storage,
                                0};
        if (split_record(split, row))
            return split->at - reader->start <= LONGEST_LINE || too_long(reader, error);
        if (!read_more(reader, error))
            return false;
    }
}

static bool is_blank(const struct table_row *row)
{
    for (size_t i = 0; i < row->count; i++)
        if (*row->cells[i])
            return false;
    return true;
}

/* Markdown's |---|:-:| */
static bool is_rule(const struct table_row *row)
{
    for (size_t i = 0; i < row->count; i++)
        if (row->cells[i][strspn(row->cells[i], ":-")])
            return false;
    return true;
}

static bool take(struct table_reader *reader, struct table_row *row, struct error *error)
{
    struct split split;
    if (!peek(reader, &split, row, error))
        return false;
    row->line = reader->line;
    reader->line += split.inner_lines;
    pass_line_break(reader, split.at);
    return true;
}

enum table_status table_read_row(struct table_reader *reader, struct table_row *row,
                                 struct error *error)
{
    enum table_status status;
    while ((status = find_line(reader, error)) == TABLE_ROW) {
        if (!take(reader, row, error))
            return TABLE_FAILED;
        if (!is_blank(row) && !(reader->delimiter == '|' && is_rule(row)))
            break;
    }
    if (status == TABLE_COMMENT)
        row->line = reader->line - 1;
    return status;
}

/* With one column there is no delimiter to see. Tab comes first, so that 16,16 stays one cell. */
static const char delimiters[] = "\t,;|";

static size_t rating(const struct table_row *row, row_score *score, char delimiter)
{
    return score(row) * (MOST_CELLS + 1) + (delimiter == '|' ? 0 : row->count);
}

static bool peek_best(struct table_reader *reader, struct table_row *row, row_score *score,
                      struct error *error)
{
    struct split split;
    size_t best = 0;
    char chosen = *delimiters;
    for (const char *delimiter = delimiters; *delimiter; delimiter++) {
        reader->delimiter = *delimiter;
        if (!peek(reader, &split, row, error))
            return false;
        if (rating(row, score, *delimiter) > best) {
            best = rating(row, score, *delimiter);
            chosen = *delimiter;
        }
    }
    reader->delimiter = chosen;
    row->line = reader->line;
    if (!peek(reader, &split, row, error))
        return false;
    reader->header_end = split.at;
    reader->header_lines = split.inner_lines;
    row->count -= chosen == '|' && row->count > 1 && !*row->cells[row->count - 1];
    return true;
}

void table_take_header(struct table_reader *reader, size_t columns)
{
    free(reader->comment);
    reader->comment = NULL;
    reader->columns = columns;
    reader->line += reader->header_lines;
    pass_line_break(reader, reader->header_end);
}

enum table_status table_peek_header(struct table_reader *reader, struct table_row *row,
                                    row_score *score, struct error *error)
{
    enum table_status status;
    while ((status = find_line(reader, error)) == TABLE_ROW) {
        if (!peek_best(reader, row, score, error))
            return TABLE_FAILED;
        if (!is_blank(row))
            break;
        reader->line += reader->header_lines;
        pass_line_break(reader, reader->header_end);
    }
    return status;
}

static void split_comment(struct table_reader *reader, char delimiter, struct table_row *row)
{
    const char *text = reader->comment ? reader->comment : "";
    split_record(
        &(struct split){text, text + strlen(text), true, delimiter, MOST_CELLS, reader->storage, 0},
        row);
}

bool table_header_in_comment(struct table_reader *reader, struct table_row *row, row_score *score,
                             bool (*fits)(const struct table_row *))
{
    size_t best = 0;
    for (const char *delimiter = delimiters; reader->comment && *delimiter; delimiter++) {
        split_comment(reader, *delimiter, row);
        if (fits(row) && rating(row, score, *delimiter) > best) {
            best = rating(row, score, *delimiter);
            reader->delimiter = *delimiter;
        }
    }
    if (best) {
        split_comment(reader, reader->delimiter, row);
        reader->columns = row->count;
    }
    return best;
}

char table_delimiter(const struct table_reader *reader)
{
    return reader->delimiter;
}
