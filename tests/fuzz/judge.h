/* Whatever was read must also survive the rules, their messages and the search for a fix. */
#ifndef TESTS_FUZZ_JUDGE_H
#define TESTS_FUZZ_JUDGE_H

#include "fuzz/fuzz.h"
#include "report/occupancy_report.h"

static inline void judge(const struct launch *launch, const struct subject *subject)
{
    struct result result;
    struct error error;
    struct launch_record given = {.launch = *launch};
    if (!judge_launch(&given, subject, &result, &error)) {
        REQUIRE(error.message.length);
        return;
    }
    struct record record = {0};
    for (int is_flat = 0; is_flat < 2; is_flat++) {
        record_start(&record, is_flat, false);
        record_occupancy(&record, &result);
    }
    record_free(&record);
}

#endif
