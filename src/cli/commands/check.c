#include "cli/check_reading.h"

static bool print_report(const struct check_report *report, struct records *output,
                         struct error *error)
{
    if (output->format == FORMAT_TEXT) {
        print_check(report);
        return true;
    }
    if (!report->sites->all.count)
        put_notice("no launch was found in %s", counted(report->files, "file").s);
    if (output->format != FORMAT_SARIF)
        return print_check_records(report, output, error);
    print_check_sarif(report);
    return true;
}

enum status run_check(struct invocation *call, struct error *error)
{
    struct sites sites = {0};
    struct check_report report = {0};
    bool is_done =
        read_check(call, &sites, &report, error) && print_report(&report, &call->output, error);
    enum status status = !is_done                ? error->status
                         : report.faults.count   ? STATUS_BAD_INPUT
                         : check_passes(&report) ? STATUS_OK
                                                 : STATUS_INVALID;
    if (is_done)
        error->status = STATUS_OK;
    free(report.faults.all);
    sites_free(&sites);
    return status;
}
