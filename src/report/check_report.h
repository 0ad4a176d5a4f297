/* What check found, for people and for machines. */
#ifndef REPORT_CHECK_REPORT_H
#define REPORT_CHECK_REPORT_H

#include "check/site.h"
#include "output/records.h"
#include "project/source_list.h"

struct check_report {
    const struct sites *sites;
    const struct source_list *sources;
    size_t accepted, gone; /* entries of the baseline */
    bool has_baseline;
    bool shows_all, is_strict, lets_sizes_be_empty;
};

static inline bool check_shows(const struct check_report *report, struct standing standing)
{
    return !standing.is_accepted && (report->shows_all || !standing.is_quiet);
}

/* Whether the launch is valid where they hold. */
static inline bool conditions_suffice(const struct site *site, enum rule rule)
{
    return site_status(site) <= SITE_CONDITIONAL && !(site->unchecked & RULE_BIT(rule));
}

/* An error that the baseline lacks stands for its launch's conditions. */
bool shows_condition(const struct check_report *report, const struct site *site,
                     const struct condition *condition);
bool check_passes(const struct check_report *report);
void print_check(const struct check_report *report);
/* The last lines of the text: what was left out or taken for granted, and what would help. */
void print_check_limits(const struct check_report *report);
bool print_check_records(const struct check_report *report, struct records *output,
                         struct error *error);
void print_check_sarif(const struct check_report *report);

#endif
