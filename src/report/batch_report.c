#include "report/batch_report.h"

#include "device/profile.h"
#include "output/line.h"
#include "output/quote.h"
#include "output/records.h"
#include "output/terminal.h"
#include "report/result_record.h"

#include <inttypes.h>

/* Beside a table of answers; -q explains every row. */
enum { MOST_EXPLAINED_ROWS = 20 };

static const char *const answer_columns[] = {"valid", "rules", "unchecked", "blocks_per_sm"};

static void name_unknown_columns(const struct table_header *header)
{
    const char *before = "cudacfg: passing through unknown columns: ";
    for (size_t i = 0; i < header->count; i++) {
        if (header->columns[i].role != COLUMN_OTHER || !*header->columns[i].name)
            continue;
        fputs(before, stderr);
        put_text(stderr, quoted(header->columns[i].name).s);
        before = ", ";
    }
    if (*before == ',')
        putc('\n', stderr);
}

/* People would not find the answer among a profiler's hundreds of columns. */
static bool is_shown(const struct batch_report *report, size_t column)
{
    return report->format != FORMAT_TEXT || report->header->dialect != DIALECT_PROFILER ||
           report->header->columns[column].role != COLUMN_OTHER;
}

/* A repeated heading gets its column's number, so that no cell is lost. */
static void make_keys(struct batch_report *report)
{
    struct map seen = {0};
    report->keys = xcalloc(report->header->count, sizeof *report->keys);
    for (size_t i = 0; i < report->header->count; i++) {
        struct buffer key = {0};
        add_json_content(&key, report->header->columns[i].name);
        while (map_find(&seen, buffer_text(&key), key.length))
            buffer_add(&key, word_printf("#%zu", i + 1).s);
        map_add_text(&seen, key.text, 0);
        report->keys[i] = key.text;
    }
    map_free(&seen);
}

void batch_report_open(struct batch_report *report)
{
    const struct table_header *header = report->header;
    if (header->dialect != DIALECT_PROFILER)
        name_unknown_columns(header);
    if (report->format == FORMAT_JSON)
        make_keys(report);
    if (report->format == FORMAT_JSON || report->format == FORMAT_SILENT)
        return;
    struct line line;
    line_start(&line, stdout, report->format);
    for (size_t i = 0; i < header->count; i++)
        if (is_shown(report, i))
            line_add(&line, header->columns[i].name);
    for (size_t i = 0; i < COUNT_OF(answer_columns); i++)
        line_add(&line, answer_columns[i]);
    line_end(&line);
}

void batch_report_start_row(struct batch_report *report, size_t results)
{
    report->answer = (struct batch_answer){
        .blocks_per_sm = UNKNOWN - 1, .valid = true, .is_single = results == 1};
    if (report->format != FORMAT_JSON)
        return;
    record_start(&report->record, false, false);
    record_count(&report->record, "schema", SCHEMA_VERSION);
    if (results > 1)
        record_list(&report->record, "results", LIST_COMMAS);
}

static void add_record(struct batch_report *report, const struct result *result)
{
    struct record *record = &report->record;
    if (!report->answer.is_single) {
        record_object(record, NULL, NULL, true);
        record_count(record, "schema", SCHEMA_VERSION);
    }
    record_result(record, result);
    record_result_details(record, result);
    if (!report->answer.is_single)
        record_end(record);
}

void batch_report_add(struct batch_report *report, const struct result *result)
{
    struct batch_answer *answer = &report->answer;
    uint64_t blocks = result_blocks_per_sm(result);
    answer->blocks_per_sm = known(blocks) && known(answer->blocks_per_sm)
                                ? (uint64_t)smaller(answer->blocks_per_sm, blocks)
                                : UNKNOWN;
    answer->valid &= result->verdict.valid;
    answer->faults |= result->verdict.faults;
    answer->unchecked |= result->verdict.unchecked;
    if (report->format == FORMAT_JSON)
        add_record(report, result);
    else if (report->format == FORMAT_SILENT ||
             (!result->verdict.valid && report->failing_rows < MOST_EXPLAINED_ROWS))
        fault_groups_add(&report->faults, result);
}

static void add_rules(struct line *line, rule_set rules)
{
    char list[RULES * 24];
    char *end = list;
    for (; rules; rules &= rules - 1) {
        end = stpcpy(end, rule_name((enum rule)__builtin_ctzll(rules)));
        *end++ = ',';
    }
    line_add_ours(line, list, (size_t)(end - list) - (end > list));
}

static void put_cells(const struct batch_report *report, const struct table_row *row, bool failed)
{
    const struct batch_answer *answer = &report->answer;
    struct line line;
    line_start(&line, stdout, report->format);
    /* A damaged row is shown as it came. */
    line.is_verbatim = row->damage;
    for (size_t i = 0; i < report->header->count; i++)
        if (is_shown(report, i))
            line_add(&line, i < row->count ? row->cells[i] : "");
    line_add(&line, failed ? "error" : answer->valid ? "true" : "false");
    add_rules(&line, answer->faults);
    add_rules(&line, answer->unchecked);
    line_add(&line, known(answer->blocks_per_sm) ? decimal(answer->blocks_per_sm).s : "");
    line_end(&line);
}

static void put_record(struct batch_report *report, const struct table_row *row,
                       const struct error *error)
{
    struct record *record = &report->record;
    if (error) {
        record_text(record, "valid", "error");
        record_text(record, "error", error->message.s);
    } else if (!report->answer.is_single) {
        record_end(record);
        record_flag(record, "valid", report->answer.valid);
    }
    record_rules(record, "rules", report->answer.faults);
    if (!report->answer.is_single)
        record_rules(record, "unchecked", report->answer.unchecked);
    record_known(record, "blocks_per_sm", report->answer.blocks_per_sm);
    record_count(record, "line", row->line);
    record_object(record, "cells", NULL, true);
    for (size_t i = 0; i < report->header->count; i++)
        record_text(record, report->keys[i], i < row->count ? row->cells[i] : "");
    record_end(record);
    put_json_line(stdout, record);
}

void batch_report_end_row(struct batch_report *report, const struct table_row *row,
                          const struct error *error)
{
    if (error) {
        put_notice("line %" PRIu64 ": %s", row->line, error->message.s);
        batch_report_start_row(report, 0);
        report->answer.blocks_per_sm = UNKNOWN;
    }
    if (report->format == FORMAT_JSON)
        put_record(report, row, error);
    else if (report->format != FORMAT_SILENT)
        put_cells(report, row, error);
    if (report->faults.faults.count) {
        fflush(stdout); /* where both go to one log, the row comes first */
        fault_groups_print(&report->faults, stderr, word_printf("line %" PRIu64 ": ", row->line).s);
    }
    report->failing_rows += !report->answer.valid;
}

void batch_report_close(struct batch_report *report)
{
    if (report->failing_rows > MOST_EXPLAINED_ROWS && report->format != FORMAT_SILENT &&
        report->format != FORMAT_JSON) {
        fflush(stdout);
        put_notice("%s fail in all; -q and --json explain each",
                   counted(report->failing_rows, "row").s);
    }
    for (size_t i = 0; report->keys && i < report->header->count; i++)
        free(report->keys[i]);
    free(report->keys);
    record_free(&report->record);
}
