#include "report/check_report.h"

#include "output/quote.h"
#include "report/result_record.h"
#include "report/result_text.h"

/* WIDE_MAX if no condition is shown. */
static wide soonest_break(const struct check_report *report, const struct site *site)
{
    wide soonest = WIDE_MAX;
    for (size_t i = 0; i < site->conditions.count && site_status(site) != SITE_INVALID; i++)
        if (check_shows(report, site->conditions.all[i].standing))
            soonest = smaller(soonest, smaller(site->conditions.all[i].product, WIDE_MAX - 1));
    return soonest;
}

static bool site_passes(const struct check_report *report, const struct site *site)
{
    for (size_t i = 0; i < site->findings.count; i++)
        if (check_shows(report, site->findings.all[i].standing) &&
            (report->is_strict || site->findings.all[i].severity == SEVERITY_ERROR))
            return false;
    return !report->is_strict ||
           (soonest_break(report, site) == WIDE_MAX &&
            !(site_status(site) == SITE_UNKNOWN && check_shows(report, site->standing)));
}

bool check_passes(const struct check_report *report)
{
    const struct sites *sites = report->sites;
    for (size_t i = 0; i < sites->all.count; i++)
        if (!site_passes(report, sites->all.all[i]))
            return false;
    for (size_t i = 0; i < sites->skipped.count && report->is_strict; i++)
        if (check_shows(report, sites->skipped.all[i].standing))
            return false;
    return !report->faults.count;
}

static void print_line(const struct site *site, enum colour colour, const char *label,
                       const char *text)
{
    put_coloured(stdout, BOLD, site->file);
    put_coloured(stdout, BOLD, word_printf(":%u:%u: ", site->line, site->column).s);
    put_coloured(stdout, colour, label);
    put_text(stdout, text);
}

static void print_site_findings(const struct site *site)
{
    const char *advice = NULL;
    for (size_t i = 0; i < site->findings.count; i++) {
        const struct site_finding *finding = &site->findings.all[i];
        print_line(
            site, severity_colour(finding->severity),
            word_printf("%s[%s]: ", severity_name(finding->severity), rule_name(finding->rule)).s,
            finding->message);
        putchar('\n');
        advice = advice ? advice : finding->advice;
    }
    if (!advice)
        return;
    put_coloured(stdout, GREEN, "    fix: ");
    put_text(stdout, advice);
    putchar('\n');
}

struct ranked {
    wide soonest;
    size_t place;
};

static int by_soonest(const void *left, const void *right)
{
    const struct ranked *a = left;
    const struct ranked *b = right;
    if (a->soonest != b->soonest)
        return a->soonest < b->soonest ? -1 : 1;
    return a->place < b->place ? -1 : a->place > b->place;
}

static void print_site_conditions(const struct check_report *report, const struct site *site)
{
    struct ranked order[4000];
    size_t count = 0;
    for (size_t i = 0; i < site->conditions.count; i++)
        if (check_shows(report, site->conditions.all[i].standing))
            order[count++] = (struct ranked){site->conditions.all[i].product, i};
    qsort(order, count, sizeof *order, by_soonest);
    print_line(site, CYAN, site->reason ? "needs " : "valid while ", "");
    for (size_t i = 0; i < count; i++) {
        const struct condition *condition = &site->conditions.all[order[i].place];
        fputs(i ? " and " : "", stdout);
        put_text(stdout, condition->text);
        printf(" (%s)", condition->limited);
    }
    putchar('\n');
}

static void print_counts(const struct check_report *report, size_t hidden)
{
    size_t counts[SITE_STATUSES] = {0};
    size_t total = report->sites->all.count;
    for (size_t i = 0; i < total; i++)
        counts[site_status(report->sites->all.all[i])]++;
    if (!total) {
        printf("no launch was found in %s\n", counted(report->files, "file").s);
        return;
    }
    printf("%zu launch%s: %zu valid, %zu conditional", total, total == 1 ? "" : "es",
           counts[SITE_VALID], counts[SITE_CONDITIONAL]);
    printf(", %zu invalid, %zu unknown\n", counts[SITE_INVALID], counts[SITE_UNKNOWN]);
    if (hidden)
        printf(
            "%zu of the conditional break%s only at sizes that are seldom met; --all shows them\n",
            hidden, hidden == 1 ? "s" : "");
}

void print_check(const struct check_report *report)
{
    size_t total = report->sites->all.count;
    struct ranked *order = xcalloc(total, sizeof *order);
    size_t shown = 0;
    size_t hidden = 0;
    for (size_t i = 0; i < total; i++) {
        const struct site *site = report->sites->all.all[i];
        print_site_findings(site);
        order[shown] = (struct ranked){soonest_break(report, site), i};
        hidden += order[shown].soonest == WIDE_MAX && site_status(site) == SITE_CONDITIONAL;
        shown += order[shown].soonest != WIDE_MAX;
    }
    qsort(order, shown, sizeof *order, by_soonest);
    for (size_t i = 0; i < shown; i++)
        print_site_conditions(report, report->sites->all.all[order[i].place]);
    free(order);
    for (size_t i = 0; i < total; i++) {
        const struct site *site = report->sites->all.all[i];
        if (site_status(site) != SITE_UNKNOWN)
            continue;
        print_line(site, DIM, "unknown: ", site->reason);
        putchar('\n');
    }
    print_counts(report, hidden);
    print_check_limits(report);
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
        if (!record->is_flat)
            record_point(record, condition->breaks_at, condition->input_count, true);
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
    for (size_t i = 0; i < report->faults.count; i++) {
        record_object(tail, NULL, "file", true);
        record_text(tail, "file", report->faults.all[i].path);
        record_text(tail, "reason", report->faults.all[i].why);
        record_end(tail);
    }
    record_end(tail);
    record_omissions(tail, report->sites);
    records_close_list_with(output);
    return true;
}
