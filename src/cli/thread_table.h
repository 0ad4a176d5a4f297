/* What map and probe share: one launch, which of its threads to list, and the report around them.
 */
#ifndef CLI_THREAD_TABLE_H
#define CLI_THREAD_TABLE_H

#include "cli/invocation.h"
#include "judge/judge.h"
#include "report/probe_report.h"

struct thread_table {
    struct invocation *call;
    struct device device;
    struct launch_record record;
    struct result result;
    struct rows rows;
    wide first_rank, count;
    wide element; /* that was asked about, or NO_ELEMENT */
    bool measured;
    bool lists_rows; /* else the answer is a picture, fields of the launch, or nothing */
};

bool thread_table_find_target(struct invocation *call, struct device *device, struct error *error);
/* `threads` has its call, its device and `measured`. It lists no rows of a launch that cannot
 * run. */
bool thread_table_prepare(struct thread_table *threads, struct error *error);

bool thread_table_check_fields(const struct thread_table *threads, struct error *error);
void thread_table_begin(struct thread_table *threads);
void thread_table_put(const struct thread_table *threads, struct row *row);
/* `probe` is null if none ran. `remark` says what stands behind the answer. */
void thread_table_end(const struct thread_table *threads, const struct probe_report *probe,
                      const char *remark);

#endif
