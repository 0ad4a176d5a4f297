#include "report/records.h"

#include "report/flatten.h"
#include "report/must.h"
#include "report/put.h"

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

void put_cell(enum format format, size_t column, const char *text)
{
    if (column)
        putchar_unlocked(format == FORMAT_CSV ? ',' : '\t');
    (format == FORMAT_CSV ? put_csv_cell : put_tsv_cell)(stdout, text);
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

static void put_cells(const struct records *records, json_t *record)
{
    json_t *cells = record_flatten(record);
    for (int line = records->written || records->format == FORMAT_SH; line < 2; line++) {
        size_t column = 0;
        const char *name;
        json_t *cell;
        json_object_foreach (cells, name, cell) {
            if (records->format == FORMAT_SH)
                put_variable(name, json_string_value(cell));
            else
                put_cell(records->format, column++, line ? json_string_value(cell) : name);
        }
        if (column)
            putchar('\n');
    }
    json_decref(cells);
}

/* With no `out`, only looks for the fields. */
static bool put_fields(const char *fields, json_t *record, FILE *out, struct error *error)
{
    for (size_t column = 0;; column++) {
        size_t length = strcspn(fields, ",");
        char *text = record_field(record, word_printf("%.*s", (int)length, fields).s, error);
        if (!text)
            return false;
        if (out)
            put_cell(FORMAT_TSV, column, text);
        free(text);
        if (!fields[length])
            return true;
        fields += length + 1;
    }
}

bool records_check(const struct records *records, json_t *sample, struct error *error)
{
    return records->format != FORMAT_GET || put_fields(records->fields, sample, NULL, error);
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
        put_fields(records->fields, record, stdout, &checked_before);
        putchar('\n');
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
