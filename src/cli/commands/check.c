#include "check/baseline_match.h"
#include "cli/check_reading.h"
#include "cli/check_sources.h"

static bool open_baseline(const struct invocation *call, struct baseline *baseline,
                          struct error *error)
{
    const char *to_write = option_text(call, OPTION_WRITE_BASELINE);
    const char *to_read = option_text(call, OPTION_BASELINE);
    return to_write ? baseline_prepare_to_write(baseline, to_write, error)
                    : !to_read || baseline_read(baseline, to_read, error);
}

static bool save_entries(struct baseline *baseline, const entry_list *entries,
                         struct check_report *report, struct error *error)
{
    if (report->sites->faults.count) {
        put_notice("%s was not written, as not all could be read", baseline->name);
        return true;
    }
    if (!baseline_write(baseline, entries, error))
        return false;
    put_notice("wrote %zu %s to %s", entries->count, entries->count == 1 ? "entry" : "entries",
               baseline->name);
    for (size_t i = 0; i < entries->count; i++)
        entries->all[i].standing->is_accepted = true;
    report->has_baseline = true;
    report->accepted = entries->count;
    return true;
}

static void cover(struct baseline *baseline, const char *path, const struct map *unread,
                  struct map *covered)
{
    const char *real = baseline_file(baseline, path);
    if (!map_find(unread, real, strlen(real)))
        map_add_text(covered, real, 0);
}

/* A run covers the files that it was given, and the headers in which it met a launch. */
static size_t count_gone(struct baseline *baseline, const struct check_report *report)
{
    const struct source_list *list = report->sources;
    struct map unread = {0};
    struct map covered = {0};
    for (size_t i = 0; i < report->sites->faults.count; i++)
        map_add_text(&unread, baseline_file(baseline, report->sites->faults.all[i].path), 0);
    for (size_t i = 0; i < list->checked.count; i++)
        cover(baseline, list->checked.all[i].path, &unread, &covered);
    for (size_t i = 0; i < report->sites->all.count; i++)
        cover(baseline, report->sites->all.all[i]->file, &unread, &covered);
    size_t gone = baseline_count_gone(baseline, &covered);
    map_free(&covered);
    map_free(&unread);
    return gone;
}

static bool settle_standings(const struct invocation *call, struct baseline *baseline,
                             struct sites *sites, struct check_report *report, struct error *error)
{
    entry_list entries = list_entries(sites);
    bool is_settled = true;
    if (option_text(call, OPTION_WRITE_BASELINE)) {
        is_settled = save_entries(baseline, &entries, report, error);
    } else if (option_text(call, OPTION_BASELINE)) {
        report->has_baseline = true;
        report->accepted = baseline_accept(baseline, &entries);
        report->gone = baseline->saved.count ? count_gone(baseline, report) : 0;
    }
    free(entries.all);
    return is_settled;
}

static bool print_report(const struct check_report *report, struct records *output,
                         struct error *error)
{
    if (output->format == FORMAT_TEXT) {
        print_check(report);
        return true;
    }
    if (!report->sites->all.count)
        put_notice("no launch was found in %s", counted(report->sites->files, "file").s);
    if (output->format != FORMAT_SARIF)
        return print_check_records(report, output, error);
    print_check_sarif(report);
    return true;
}

enum status run_check(struct invocation *call, struct error *error)
{
    struct sites sites = {0};
    struct source_list sources = {0};
    struct check_report report = {&sites, .sources = &sources};
    struct baseline baseline = {0};
    bool is_done = open_baseline(call, &baseline, error) &&
                   list_check_sources(&call->arguments, &sources, error) &&
                   read_check(call, &sites, &report, error) &&
                   settle_standings(call, &baseline, &sites, &report, error) &&
                   print_report(&report, &call->output, error);
    enum status status = !is_done                ? error->status
                         : sites.faults.count    ? STATUS_BAD_INPUT
                         : check_passes(&report) ? STATUS_OK
                                                 : STATUS_INVALID;
    if (is_done)
        error->status = STATUS_OK;
    source_list_free(&sources);
    baseline_free(&baseline);
    sites_free(&sites);
    return status;
}
