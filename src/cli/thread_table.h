/* What map and probe share: one launch, which of its threads to list, and the report around them.
 */
#ifndef CLI_THREAD_TABLE_H
#define CLI_THREAD_TABLE_H

#include "cli/invocation.h"
#include "judge/judge.h"
#include "report/rows.h"

struct listing {
    struct request *request;
    struct device device;
    struct result result;
    struct rows rows;
    wide first_rank, count;
    wide element; /* that was asked about, or NO_ELEMENT */
    bool measured;
    bool lists_rows; /* else the answer is a picture, fields of the launch, or nothing */
};

bool listing_find_target(const struct request *request, struct device *device, struct error *error);
/* `listing` has its request, its device and `measured`. It lists no rows of a launch that cannot
 * run. */
bool listing_prepare(struct listing *listing, struct error *error);

/* `extra` has the probe's own keys, or is null; both take it over. */
bool listing_check_fields(const struct listing *listing, json_t *extra, struct error *error);
void listing_begin(struct listing *listing);
void listing_put(const struct listing *listing, struct row *row);
/* `remark` says what stands behind the answer. */
void listing_end(const struct listing *listing, json_t *extra, const char *remark);

#endif
