/* SARIF 2.1.0, as code-scanning services read it. */
#include "config.h"
#include "report/check_report.h"

#include <ctype.h>

static const char unknown_rule[] = "unknown-launch";
static const char skipped_rule[] = "skipped-launch";

static void record_message(struct record *record, const char *key, const char *text)
{
    record_object(record, key, NULL, true);
    record_text(record, "text", text);
    record_end(record);
}

static void record_location(struct record *record, const char *path, unsigned line, unsigned column)
{
    struct buffer uri = {0};
    buffer_add(&uri, *path == '/' ? "file://" : "");
    for (path += strncmp(path, "./", 2) == 0 ? 2 : 0; *path; path++)
        buffer_add(
            &uri,
            word_printf(isalnum((unsigned char)*path) || strchr("/-._~", *path) ? "%c" : "%%%02X",
                        (unsigned char)*path)
                .s);
    record_list(record, "locations", LIST_COMMAS);
    record_object(record, NULL, NULL, true);
    record_object(record, "physicalLocation", NULL, true);
    record_object(record, "artifactLocation", NULL, true);
    record_text(record, "uri", buffer_text(&uri));
    record_end(record);
    if (line) {
        record_object(record, "region", NULL, true);
        record_count(record, "startLine", line);
        record_count(record, "startColumn", larger(column, 1));
        record_end(record);
    }
    record_end(record);
    record_end(record);
    record_end(record);
    free(uri.text);
}

static void record_item(struct record *record, const struct site *site, const char *rule,
                        const char *level, const char *text)
{
    record_object(record, NULL, NULL, true);
    record_text(record, "ruleId", rule);
    record_text(record, "level", level);
    record_message(record, "message", text);
    record_location(record, site->file, site->line, site->column);
    record_end(record);
}

static void record_results(struct record *record, const struct check_report *report,
                           const struct site *site)
{
    const char *mild = report->is_strict ? "warning" : "note";
    for (size_t i = 0; i < site->findings.count; i++) {
        const struct site_finding *finding = &site->findings.all[i];
        struct text text = {0};
        text_add(&text, "%s", finding->message);
        if (finding->advice)
            text_add(&text, ". Fix: %s", finding->advice);
        record_item(record, site, rule_name(finding->rule), severity_name(finding->severity),
                    text.s);
    }
    for (size_t i = 0; i < site->conditions.count && site_status(site) != SITE_INVALID; i++) {
        const struct condition *condition = &site->conditions.all[i];
        struct text text = {0};
        text_add(&text, "%s %s (%s)", site->reason ? "needs" : "valid while", condition->text,
                 condition->limited);
        if (check_shows(report, condition->standing))
            record_item(record, site, rule_name(condition->rule), mild, text.s);
    }
    if (site_status(site) == SITE_UNKNOWN)
        record_item(record, site, unknown_rule, mild, site->reason);
}

static void record_skipped(struct record *record, const struct check_report *report,
                           const struct skipped_site *skipped)
{
    record_item(
        record, &(struct site){.file = skipped->file, .line = skipped->line}, skipped_rule,
        report->is_strict ? "warning" : "note",
        word_printf("it is under an #if on %.60s; settle that with -D or -U", skipped->macro).s);
}

static void record_tool(struct record *record)
{
    record_object(record, "tool", NULL, true);
    record_object(record, "driver", NULL, true);
    record_text(record, "name", "cudacfg");
    record_text(record, "version", VERSION);
    record_list(record, "rules", LIST_COMMAS);
    for (int rule = 0; rule <= RULES + 1; rule++) {
        record_object(record, NULL, NULL, true);
        record_text(record, "id",
                    rule < RULES    ? rule_name((enum rule)rule)
                    : rule == RULES ? unknown_rule
                                    : skipped_rule);
        record_end(record);
    }
    record_end(record);
    record_end(record);
    record_end(record);
}

static void record_invocation(struct record *record, const struct check_report *report)
{
    record_list(record, "invocations", LIST_COMMAS);
    record_object(record, NULL, NULL, true);
    record_flag(record, "executionSuccessful", !report->faults.count);
    record_list(record, "toolExecutionNotifications", LIST_COMMAS);
    for (size_t i = 0; i < report->faults.count; i++) {
        record_object(record, NULL, NULL, true);
        record_text(record, "level", "error");
        record_message(record, "message", report->faults.all[i].why);
        record_location(record, report->faults.all[i].path, 0, 0);
        record_end(record);
    }
    record_end(record);
    record_end(record);
    record_end(record);
}

void print_check_sarif(const struct check_report *report)
{
    struct record record = {0};
    record_start(&record, false, false);
    record_text(&record, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    record_text(&record, "version", "2.1.0");
    record_list(&record, "runs", LIST_COMMAS);
    record_object(&record, NULL, NULL, true);
    record_tool(&record);
    record_invocation(&record, report);
    record_list(&record, "results", LIST_COMMAS);
    for (size_t i = 0; i < report->sites->all.count; i++)
        record_results(&record, report, report->sites->all.all[i]);
    for (size_t i = 0; i < report->sites->skipped.count; i++)
        record_skipped(&record, report, &report->sites->skipped.all[i]);
    record_end(&record);
    record_end(&record);
    record_end(&record);
    put_json_line(stdout, &record);
    record_free(&record);
}
