/* A line of batch's answer. */
#ifndef REPORT_BATCH_REPORT_H
#define REPORT_BATCH_REPORT_H

#include "input/table_columns.h"

/* A row may name several targets or kernels; this sums up their verdicts. */
struct batch_answer {
    const struct error *error; /* null if the row could be read */
    json_t *results;           /* for JSON only: a record for each verdict */
    uint64_t blocks_per_sm;    /* the least, or UNKNOWN */
    uint32_t faults, unchecked;
    bool valid;
};

/* Also names the columns that pass through, on standard error. */
void batch_put_header(enum format format, const struct batch_header *header);
void batch_put_answer(enum format format, const struct batch_header *header,
                      const struct table_row *row, const struct batch_answer *answer);

#endif
