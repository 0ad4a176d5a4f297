/* The answer to a table: a line for each row, and on standard error what fails and why. */
#ifndef REPORT_BATCH_REPORT_H
#define REPORT_BATCH_REPORT_H

#include "input/table_header.h"
#include "output/format.h"
#include "output/record.h"
#include "report/fault_groups.h"

/* A row may name several targets or kernels; this sums up their verdicts. */
struct batch_answer {
    uint64_t blocks_per_sm; /* the least, or UNKNOWN */
    rule_set faults, unchecked;
    bool valid, is_single;
};

/* Set the first two. The rest starts as zero. */
struct batch_report {
    enum format format;
    const struct table_header *header;

    struct batch_answer answer;
    struct record record;
    struct fault_groups faults;
    char **keys; /* of the cells, in JSON */
    uint64_t failing_rows;
};

/* Also names the columns that pass through, on standard error. */
void batch_report_open(struct batch_report *report);
void batch_report_start_row(struct batch_report *report, size_t results);
void batch_report_add(struct batch_report *report, const struct result *result);
/* `error` is null if the row could be judged. */
void batch_report_end_row(struct batch_report *report, const struct table_row *row,
                          const struct error *error);
void batch_report_close(struct batch_report *report);

#endif
