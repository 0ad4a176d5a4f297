#include "input/table_split.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 1 << 16 };
#define TEXT_ROOM (LONGEST_LINE + DECODED_SIZE(CHUNK))

struct table_reader {
    table_source *source;
    void *context;
    struct decoder decoder;
    size_t raw_length; /* bytes not decoded yet */
    char *start, *end; /* of the text not read yet */
    uint64_t line;
    size_t columns;
    char delimiter;
    bool at_end, after_return;
    char raw[CHUNK], text[TEXT_ROOM], storage[TEXT_ROOM + 1];
};

struct table_reader *table_open(table_source *source, void *context)
{
    struct table_reader *reader = calloc(1, sizeof *reader);
    if (reader) {
        reader->source = source;
        reader->context = context;
        reader->start = reader->end = reader->text;
        reader->line = 1;
    }
    return reader;
}

void table_close(struct table_reader *reader)
{
    if (reader)
        decoder_close(&reader->decoder);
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

    ptrdiff_t got = reader->source(reader->context, reader->raw + reader->raw_length,
                                   CHUNK - reader->raw_length);
    if (got < 0)
        return bad_input(error, "%s", strerror(errno));
    reader->raw_length += (size_t)got;
    if (got && !reader->decoder.started && reader->raw_length < ENCODING_EVIDENCE)
        return true;
    char *rest = reader->raw;
    ptrdiff_t decoded = decode(&reader->decoder, &rest, &reader->raw_length, reader->end, error);
    if (decoded < 0 || (got == 0 && reader->raw_length && !bad_input(error, "damaged UTF-16 text")))
        return failed_at(error, "line %" PRIu64 ": ", reader->line);
    memmove(reader->raw, rest, reader->raw_length);
    reader->end += decoded;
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
        while (at < reader->end && *at != '\n' && *at != '\r')
            at++;
        if (at < reader->end)
            pass_line_break(reader, at);
        else if (reader->at_end)
            return TABLE_END;
        else if (!read_more(reader, error))
            return TABLE_FAILED;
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
                                reader->columns,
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
        if (!is_blank(row))
            break;
    }
    return status;
}

/* With one column there is no delimiter to see. Tab comes first, so that 16,16 stays one cell. */
static bool choose_delimiter(struct table_reader *reader, struct table_row *row,
                             size_t (*score)(const struct table_row *), struct error *error)
{
    size_t best = 0;
    char chosen = '\t';
    for (const char *delimiter = "\t,;"; *delimiter; delimiter++) {
        struct split split;
        reader->delimiter = *delimiter;
        if (!peek(reader, &split, row, error))
            return false;
        size_t rating = score(row) * (MOST_CELLS + 1) + row->count;
        if (rating > best) {
            best = rating;
            chosen = *delimiter;
        }
    }
    reader->delimiter = chosen;
    return true;
}

enum table_status table_read_header(struct table_reader *reader, struct table_row *row,
                                    size_t (*score)(const struct table_row *), struct error *error)
{
    enum table_status status;
    reader->columns = MOST_CELLS;
    while ((status = find_line(reader, error)) == TABLE_ROW) {
        if (!choose_delimiter(reader, row, score, error) || !take(reader, row, error))
            return TABLE_FAILED;
        if (!is_blank(row)) {
            reader->columns = row->count;
            break;
        }
    }
    return status;
}
