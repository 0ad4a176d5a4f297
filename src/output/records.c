#include "output/records.h"

#include "output/flatten.h"
#include "output/line.h"
#include "output/quote.h"
#include "output/values.h"
#include "util/xalloc.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static int put_piece(const char *piece, size_t length, void *out)
{
    fwrite_unlocked(piece, 1, length, out);
    return 0;
}

void put_json(const json_t *value)
{
    json_dump_callback(value, put_piece, stdout,
                       JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
}

void put_variable(const char *name, const char *text)
{
    fputs("CUDACFG_", stdout);
    for (; *name; name++)
        putchar(toupper((unsigned char)*name));
    putchar('=');
    put_shell_word(stdout, text);
    putchar('\n');
}

/* A member on each line reads better than Jansson's indenting, which takes shapes apart. */
static void put_members(json_t *object, const char *before_first)
{
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        printf("%s\n  \"%s\": ", before_first, key);
        put_json(value);
        before_first = ",";
    }
}

static void put_line(enum format format, json_t *cells, bool names)
{
    struct line line;
    const char *name;
    json_t *cell;
    line_start(&line, format);
    json_object_foreach (cells, name, cell)
        line_add(&line, names ? name : json_string_value(cell));
    line_end(&line);
}

static void put_cells(const struct records *records, json_t *record)
{
    json_t *cells = record_flatten(record);
    const char *name;
    json_t *cell;
    if (records->format == FORMAT_SH) {
        json_object_foreach (cells, name, cell)
            put_variable(name, json_string_value(cell));
    } else {
        if (!records->written)
            put_line(records->format, cells, true);
        put_line(records->format, cells, false);
    }
    json_decref(cells);
}

/* With no `line`, only looks for the fields. */
static bool add_fields(const char *fields, json_t *record, struct line *line, struct error *error)
{
    for (;;) {
        size_t length = strcspn(fields, ",");
        char *text = record_field(record, word_printf("%.*s", (int)length, fields).s, error);
        if (!text)
            return false;
        if (line)
            line_add(line, text);
        free(text);
        if (!fields[length])
            return true;
        fields += length + 1;
    }
}

bool records_check(const struct records *records, json_t *sample, struct error *error)
{
    bool sound = records->format != FORMAT_GET || add_fields(records->fields, sample, NULL, error);
    json_decref(sample);
    return sound;
}

void records_open_list(struct records *records, json_t *head, const char *key)
{
    records->in_list = true;
    if (records->format == FORMAT_JSON) {
        put_members(head, "{");
        printf(",\n  \"%s\": [", key);
    }
    json_decref(head);
}

void records_open_results(struct records *records, bool valid)
{
    json_t *head = record_new();
    record_set(head, "valid", json_boolean(valid));
    records_open_list(records, head, "results");
}

void records_start_item(struct records *records)
{
    fputs(records->written++ ? ",\n    " : "\n    ", stdout);
}

void records_add(struct records *records, json_t *record)
{
    struct error checked_before;
    if (records->format == FORMAT_JSON && records->in_list) {
        records_start_item(records);
        put_json(record);
    } else if (records->format == FORMAT_JSON) {
        put_members(record, "{");
        puts("\n}");
    } else if (records->format == FORMAT_GET) {
        struct line line;
        line_start(&line, FORMAT_TSV);
        add_fields(records->fields, record, &line, &checked_before);
        line_end(&line);
    } else if (records->format != FORMAT_SILENT) {
        put_cells(records, record);
        records->written++;
    }
    json_decref(record);
}

void records_close_list(struct records *records, json_t *tail)
{
    if (records->format == FORMAT_JSON) {
        fputs(records->written ? "\n  ]" : "]", stdout);
        put_members(tail, ",");
        puts("\n}");
    }
    json_decref(tail);
}
