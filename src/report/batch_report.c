#include "report/batch_report.h"

#include "judge/judge.h"
#include "output/line.h"
#include "output/quote.h"
#include "output/values.h"
#include "util/escape.h"
#include "util/xalloc.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const answer_columns[] = {"valid", "rules", "unchecked", "blocks_per_sm"};

static void name_unknown_columns(const struct batch_header *header)
{
    const char *before = "cudacfg: passing through unknown columns: ";
    for (size_t i = 0; i < header->count; i++) {
        if (header->meanings[i] != COLUMN_OTHER || !*header->names[i])
            continue;
        fputs(before, stderr);
        put_text(stderr, quoted(header->names[i]).s);
        before = ", ";
    }
    if (*before == ',')
        putc('\n', stderr);
}

void batch_put_header(enum format format, const struct batch_header *header)
{
    name_unknown_columns(header);
    if (format == FORMAT_JSON || format == FORMAT_SILENT)
        return;
    struct line line;
    line_start(&line, format);
    for (size_t i = 0; i < header->count; i++)
        line_add(&line, header->names[i]);
    for (size_t i = 0; i < COUNT_OF(answer_columns); i++)
        line_add(&line, answer_columns[i]);
    line_end(&line);
}

/* Returns the length of `list`. */
static size_t list_rules(uint32_t rules, char list[static RULES * 24])
{
    char *end = list;
    for (; rules; rules &= rules - 1) {
        end = stpcpy(end, rule_name((enum rule)__builtin_ctz(rules)));
        *end++ = ',';
    }
    end -= end > list;
    *end = '\0';
    return (size_t)(end - list);
}

static void put_cells(enum format format, const struct batch_header *header,
                      const struct table_row *row, const struct batch_answer *answer)
{
    struct line line;
    char list[RULES * 24];
    line_start(&line, format);
    for (size_t i = 0; i < header->count; i++)
        line_add(&line, i < row->count ? row->cells[i] : "");
    line_add(&line, answer->error ? "error" : answer->valid ? "true" : "false");
    line_add_ours(&line, list, list_rules(answer->faults, list));
    line_add_ours(&line, list, list_rules(answer->unchecked, list));
    line_add(&line, known(answer->blocks_per_sm) ? decimal(answer->blocks_per_sm).s : "");
    line_end(&line);
}

/* A repeated heading gets its column's number, so that no cell is lost. */
static json_t *cells_value(const struct batch_header *header, const struct table_row *row)
{
    json_t *cells = json_object();
    for (size_t i = 0; i < header->count; i++) {
        char *key = xalloc_check(utf8_copy(header->names[i]));
        record_set(cells,
                   json_object_get(cells, key) ? word_printf("%.100s#%zu", key, i + 1).s : key,
                   text_value(i < row->count ? row->cells[i] : ""));
        free(key);
    }
    return cells;
}

static void put_record(const struct batch_header *header, const struct table_row *row,
                       const struct batch_answer *answer)
{
    bool is_single = !answer->error && json_array_size(answer->results) == 1;
    json_t *record = is_single ? json_incref(json_array_get(answer->results, 0)) : record_new();
    record_set(record, "valid", answer->error ? json_string("error") : json_boolean(answer->valid));
    if (answer->error)
        record_set(record, "error", text_value(answer->error->message.s));
    else if (!is_single)
        record_set(record, "results", json_incref(answer->results));
    record_set(record, "rules", rules_value(answer->faults));
    record_set(record, "unchecked", rules_value(answer->unchecked));
    record_set(record, "blocks_per_sm", known_value(answer->blocks_per_sm));
    record_set(record, "line", count_value(row->line));
    record_set(record, "cells", cells_value(header, row));
    put_json(record);
    putchar('\n');
    json_decref(record);
}

void batch_put_answer(enum format format, const struct batch_header *header,
                      const struct table_row *row, const struct batch_answer *answer)
{
    if (answer->error) {
        fprintf(stderr, "cudacfg: line %" PRIu64 ": ", row->line);
        put_text(stderr, answer->error->message.s);
        putc('\n', stderr);
    }
    char list[RULES * 24];
    if (format == FORMAT_JSON)
        put_record(header, row, answer);
    else if (format != FORMAT_SILENT)
        put_cells(format, header, row, answer);
    else if (list_rules(answer->faults, list))
        fprintf(stderr, "line %" PRIu64 ": %s: %s\n", row->line,
                answer->valid ? "warning" : "invalid", list);
}
