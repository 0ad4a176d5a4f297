/* What check found, as JSON, CSV and TSV. */
#include "check/fingerprints.h"
#include "report/check_report.h"
#include "report/result_record.h"

/* `shown` tells of the text without --all. */
static const struct check_report by_default;

static void record_standing(struct record *record, struct standing standing, bool is_shown)
{
    record_text(record, "fingerprint", fingerprint_text(standing.fingerprint).s);
    record_flag(record, "shown", is_shown);
    record_flag(record, "accepted", standing.is_accepted);
}

static void record_source_place(struct record *record, const char *key, struct source_place place)
{
    if (!place.line) {
        record_text(record, key, NULL);
        return;
    }
    record_object(record, key, "file", true);
    record_text(record, "file", place.file);
    record_count(record, "line", place.line);
    record_count(record, "column", place.column);
    record_end(record);
}

static void record_in_kernel(struct record *record, const struct in_kernel *place)
{
    record_source_place(record, "at", place->at);
    if (!place->has_witness) {
        record_text(record, "witness", NULL);
        return;
    }
    record_object(record, "witness", "thread", true);
    record_shape(record, "block", place->block);
    record_shape(record, "thread", place->thread);
    record_end(record);
}

static void record_site_findings(struct record *record, const struct site *site)
{
    record_list(record, "findings", LIST_COMMAS);
    for (size_t i = 0; i < site->findings.count; i++) {
        const struct site_finding *finding = &site->findings.all[i];
        record_finding(record,
                       &(struct finding){finding->value, finding->limit, finding->message,
                                         finding->rule, finding->severity, NO_AXIS},
                       finding->message);
        record_text(record, "fix", finding->advice);
        if (!record->is_flat) {
            record_source_place(record, "call", finding->call);
            record_in_kernel(record, &finding->in_kernel);
            record_standing(record, finding->standing, check_shows(&by_default, finding->standing));
        }
        record_end(record);
    }
    record_end(record);
}

static void record_site(struct record *record, const struct site *site)
{
    record_text(record, "file", site->file);
    record_count(record, "line", site->line);
    record_count(record, "column", site->column);
    record_text(record, "kernel", site->kernel);
    record_text(record, "status", site_status_names[site_status(site)]);
    record_shape(record, "grid", site->grid);
    record_shape(record, "block", site->block);
    record_known(record, "smem", site->smem);
    record_list(record, "inputs", LIST_COMMAS);
    for (size_t i = 0; i < site->inputs.count; i++)
        record_text(record, NULL, site->inputs.all[i]);
    record_end(record);
    record_site_findings(record, site);
    record_list(record, "conditions", LIST_COMMAS);
    for (size_t i = 0; i < site->conditions.count; i++) {
        const struct condition *condition = &site->conditions.all[i];
        record_object(record, NULL, "text", true);
        record_text(record, "rule", rule_name(condition->rule));
        record_text(record, "text", condition->text);
        if (!record->is_flat) {
            record_point(record, condition->breaks_at, condition->input_count, true);
            record_flag(record, "met_by_callers", condition->is_met_by_callers);
            record_source_place(record, "call", condition->call);
            record_in_kernel(record, &condition->in_kernel);
            record_text(record, "note", condition->in_kernel.note);
            record_text(record, "fix", condition->in_kernel.fix);
            record_standing(record, condition->standing,
                            shows_condition(&by_default, site, condition));
        }
        record_end(record);
    }
    record_end(record);
    record_rules(record, "unchecked", site->unchecked);
    record_text(record, "reason", site_status(site) == SITE_UNKNOWN ? site->reason : NULL);
}

static void record_omissions(struct record *record, const struct sites *sites)
{
    record_list(record, "skipped", LIST_COMMAS);
    for (size_t i = 0; i < sites->skipped.count; i++) {
        record_object(record, NULL, "file", true);
        record_text(record, "file", sites->skipped.all[i].file);
        record_count(record, "line", sites->skipped.all[i].line);
        record_text(record, "macro", sites->skipped.all[i].macro);
        record_end(record);
    }
    record_end(record);
    record_list(record, "missing_headers", LIST_COMMAS);
    for (size_t i = 0; i < sites->missing_headers.count; i++)
        record_text(record, NULL, sites->missing_headers.all[i]);
    record_end(record);
}

bool print_check_records(const struct check_report *report, struct records *output,
                         struct error *error)
{
    record_site(records_next(output), &(struct site){.grid = NO_SHAPE, .block = NO_SHAPE});
    if (!records_check(output, error))
        return false;
    records_add_header(output);
    record_flag(records_next_with_schema(output), "valid", check_passes(report));
    records_open_list(output, "launches");
    for (size_t i = 0; i < report->sites->all.count; i++) {
        record_site(records_next(output), report->sites->all.all[i]);
        records_add(output);
    }
    struct record *tail = records_next(output);
    record_list(tail, "unread", LIST_COMMAS);
    for (size_t i = 0; i < report->sites->faults.count; i++) {
        record_object(tail, NULL, "file", true);
        record_text(tail, "file", report->sites->faults.all[i].path);
        record_text(tail, "reason", report->sites->faults.all[i].why);
        record_end(tail);
    }
    record_end(tail);
    record_omissions(tail, report->sites);
    if (report->has_baseline) {
        record_object(tail, "baseline", "accepted", true);
        record_count(tail, "accepted", report->accepted);
        record_count(tail, "gone", report->gone);
        record_end(tail);
    }
    records_close_list_with(output);
    return true;
}
