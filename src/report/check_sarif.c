/* SARIF 2.1.0, as code-scanning services read it. */
#include "check/fingerprints.h"
#include "config.h"
#include "report/check_report.h"
#include "report/rule_pages.h"
#include "report/sarif_location.h"

struct sarif {
    const struct check_report *report;
    struct record record;
    struct sarif_places launches, calls; /* apart, as each keeps one file's lines */
    struct map written;                  /* the results so far */
};

struct sarif_result {
    size_t page;       /* of its rule */
    const char *level; /* null where --strict decides */
    const char *text;
    struct source_place place, call;
    struct standing standing;
    struct source_place at; /* in the kernel */
};

static void record_message(struct record *record, const char *key, const char *text)
{
    record_object(record, key, NULL, true);
    record_text(record, "text", text);
    record_end(record);
}

static void record_location(struct record *record, struct sarif_places *places,
                            struct source_place place, const char *message)
{
    record_object(record, NULL, NULL, true);
    record_place(record, places, place);
    if (message)
        record_message(record, "message", message);
    record_end(record);
}

static void record_locations(struct sarif *sarif, const struct sarif_result *result)
{
    struct record *record = &sarif->record;
    record_list(record, "locations", LIST_COMMAS);
    record_location(record, &sarif->launches, result->place, NULL);
    record_end(record);
    if (!result->call.line && !result->at.line)
        return;
    record_list(record, "relatedLocations", LIST_COMMAS);
    if (result->at.line)
        record_location(record, &sarif->calls, result->at, "the expression in the kernel");
    if (result->call.line)
        record_location(record, &sarif->calls, result->call, "the call that leads to the launch");
    record_end(record);
}

/* The launches of one use of a macro have one place, and often the same to say. */
static bool is_new(struct sarif *sarif, const struct sarif_result *result)
{
    char *key = xasprintf("%zu %u %u %u %s\n%s\n%s", result->page, result->place.line,
                          result->place.column, result->call.line, result->place.file,
                          result->call.line ? result->call.file : "", result->text);
    bool is_first = map_add_key(&sarif->written, key, strlen(key));
    free(key);
    return is_first;
}

static void add_result(struct sarif *sarif, struct sarif_result result)
{
    struct record *record = &sarif->record;
    if (!check_shows(sarif->report, result.standing) || !is_new(sarif, &result))
        return;
    const char *mild = sarif->report->is_strict ? "warning" : "note";
    record_object(record, NULL, NULL, true);
    record_text(record, "ruleId", rule_page_at(result.page).name);
    record_count(record, "ruleIndex", result.page);
    record_text(record, "level", result.level ? result.level : mild);
    record_message(record, "message", result.text);
    record_locations(sarif, &result);
    record_object(record, "partialFingerprints", NULL, true);
    record_text(record, "cudacfg/v1", fingerprint_text(result.standing.fingerprint).s);
    record_end(record);
    record_end(record);
}

static void add_site(struct sarif *sarif, const struct site *site)
{
    struct source_place place = {site->file, site->line, site->column};
    for (size_t i = 0; i < site->findings.count; i++) {
        const struct site_finding *finding = &site->findings.all[i];
        char *text = xasprintf("%s%s%s", finding->message, finding->advice ? ". Fix: " : "",
                               finding->advice ? finding->advice : "");
        add_result(sarif, (struct sarif_result){finding->rule, severity_name(finding->severity),
                                                text, place, finding->call, finding->standing,
                                                finding->in_kernel.at});
        free(text);
    }
    for (size_t i = 0; i < site->conditions.count; i++) {
        const struct condition *condition = &site->conditions.all[i];
        if (!shows_condition(sarif->report, site, condition))
            continue;
        struct text fault = {0};
        if (condition->in_kernel.at.line)
            text_add(&fault, ": %s. Fix: %s", condition->in_kernel.note, condition->in_kernel.fix);
        char *text = xasprintf("%s %s (%s)%s",
                               conditions_suffice(site, condition->rule) ? "valid while" : "needs",
                               condition->text, condition->limited, fault.s);
        add_result(sarif, (struct sarif_result){condition->rule, NULL, text, place, condition->call,
                                                condition->standing, condition->in_kernel.at});
        free(text);
    }
    if (site_status(site) == SITE_UNKNOWN)
        add_result(sarif, (struct sarif_result){PAGE_UNKNOWN_LAUNCH, NULL, site->reason, place,
                                                .standing = site->standing});
}

static void add_skipped(struct sarif *sarif, const struct skipped_site *skipped)
{
    struct word text =
        word_printf("it is under an #if on %.60s; settle that with -D or -U", skipped->macro);
    struct source_place place = {skipped->file, skipped->line, 0};
    add_result(sarif, (struct sarif_result){PAGE_SKIPPED_LAUNCH, NULL, text.s, place,
                                            .standing = skipped->standing});
}

/* `escaped` has the signs that would be taken for markup; `fence` stands around code. */
static void record_help(struct record *record, const char *key, const struct rule_page *page,
                        const char *escaped, const char *fence)
{
    const char *const parts[][2] = {{page->meaning, page->example}, {page->fix, page->fixed}};
    struct buffer help = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        buffer_add(&help, i ? "\n" : "");
        for (const char *prose = parts[i][0]; *prose; prose++) {
            buffer_add(&help, strchr(escaped, *prose) ? "\\" : "");
            buffer_add_char(&help, *prose);
        }
        const char *const code[] = {"\n\n", fence, parts[i][1], "\n", fence};
        for (size_t j = 0; j < COUNT_OF(code) && parts[i][1]; j++)
            buffer_add(&help, code[j]);
    }
    record_text(record, key, buffer_text(&help));
    free(help.text);
}

static void record_rule(struct record *record, struct rule_page page)
{
    record_object(record, NULL, NULL, true);
    record_text(record, "id", page.name);
    record_message(record, "shortDescription", page.summary);
    record_message(record, "fullDescription", page.meaning);
    record_object(record, "help", NULL, true);
    record_help(record, "text", &page, "", "");
    record_help(record, "markdown", &page, "\\`*_<[", "```\n");
    record_end(record);
    record_object(record, "defaultConfiguration", NULL, true);
    record_text(record, "level", severity_name(page.severity));
    record_end(record);
    record_end(record);
}

static void record_tool(struct record *record)
{
    record_object(record, "tool", NULL, true);
    record_object(record, "driver", NULL, true);
    record_text(record, "name", "cudacfg");
    record_text(record, "version", VERSION);
    record_list(record, "rules", LIST_COMMAS);
    for (size_t i = 0; i < rule_page_count(); i++)
        record_rule(record, rule_page_at(i));
    record_end(record);
    record_end(record);
    record_end(record);
}

static void add_invocation(struct sarif *sarif)
{
    const struct check_report *report = sarif->report;
    struct record *record = &sarif->record;
    record_list(record, "invocations", LIST_COMMAS);
    record_object(record, NULL, NULL, true);
    record_flag(record, "executionSuccessful", !report->sites->faults.count);
    record_list(record, "toolExecutionNotifications", LIST_COMMAS);
    for (size_t i = 0; i < report->sites->faults.count; i++) {
        record_object(record, NULL, NULL, true);
        record_text(record, "level", "error");
        record_message(record, "message", report->sites->faults.all[i].why);
        record_locations(
            sarif, &(struct sarif_result){.place = {.file = report->sites->faults.all[i].path}});
        record_end(record);
    }
    record_end(record);
    record_end(record);
    record_end(record);
}

void print_check_sarif(const struct check_report *report)
{
    struct sarif sarif = {report, .launches = sarif_places_open(), .calls = sarif_places_open()};
    struct record *record = &sarif.record;
    record_start(record, false, false);
    record_text(record, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    record_text(record, "version", "2.1.0");
    record_list(record, "runs", LIST_COMMAS);
    record_object(record, NULL, NULL, true);
    record_tool(record);
    add_invocation(&sarif);
    record_place_conventions(record, &sarif.launches);
    record_list(record, "results", LIST_COMMAS);
    for (size_t i = 0; i < report->sites->all.count; i++)
        add_site(&sarif, report->sites->all.all[i]);
    for (size_t i = 0; i < report->sites->skipped.count; i++)
        add_skipped(&sarif, &report->sites->skipped.all[i]);
    record_end(record);
    record_end(record);
    record_end(record);
    put_json_line(stdout, record);
    record_free(record);
    sarif_places_free(&sarif.launches);
    sarif_places_free(&sarif.calls);
    map_free(&sarif.written);
}
