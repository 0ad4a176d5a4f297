#include "report/check_report.h"

static bool has_new_error(const struct site *site)
{
    for (size_t i = 0; i < site->findings.count; i++)
        if (site->findings.all[i].severity == SEVERITY_ERROR &&
            !site->findings.all[i].standing.is_accepted)
            return true;
    return false;
}

bool shows_condition(const struct check_report *report, const struct site *site,
                     const struct condition *condition)
{
    return check_shows(report, condition->standing) && !has_new_error(site);
}

static bool site_passes(const struct check_report *report, const struct site *site)
{
    for (size_t i = 0; i < site->findings.count; i++)
        if (check_shows(report, site->findings.all[i].standing) &&
            (report->is_strict || site->findings.all[i].severity == SEVERITY_ERROR))
            return false;
    for (size_t i = 0; i < site->conditions.count && report->is_strict; i++)
        if (shows_condition(report, site, &site->conditions.all[i]))
            return false;
    return !(report->is_strict && site_status(site) == SITE_UNKNOWN &&
             check_shows(report, site->standing));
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
    return !report->sites->faults.count;
}
