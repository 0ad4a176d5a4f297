/* What the probe measured, beside what the host expects. */
#ifndef REPORT_PROBE_REPORT_H
#define REPORT_PROBE_REPORT_H

#include "device/probe.h"
#include "report/rows.h"

struct probe_report {
    struct probe_tally tally;
    struct probe_record first_wrong; /* if tally.first_wrong_rank is known */
    uint64_t compared, differing;    /* rows, with map's */
};

/* The row as measured. It is counted as differing unless it is map's row for `rank`. */
struct row probe_report_row(struct probe_report *report, const struct geometry *geometry,
                            const struct probe_record *record, uint64_t rank);

bool probe_report_verified(const struct probe_report *report);
/* `report` is null if the launch did not run. */
void record_probe(struct record *record, const struct probe_report *report,
                  const struct geometry *geometry);
void describe_start_order(const struct probe_report *report, const struct geometry *geometry,
                          struct text *text);
void describe_probe(const struct probe_report *report, const struct geometry *geometry,
                    struct text *text);

#endif
