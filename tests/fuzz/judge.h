/* Whatever was read must also survive the rules, their messages and the search for a fix. */
#ifndef TESTS_FUZZ_JUDGE_H
#define TESTS_FUZZ_JUDGE_H

#include "fuzz/fuzz.h"
#include "report/occupancy_report.h"

static inline void judge(const struct launch *launch, const struct subject *subject)
{
    struct result result;
    struct error error;
    if (judge_launch(launch, subject, &result, &error))
        json_decref(occupancy_to_record(&result));
    else
        REQUIRE(error.message.length);
}

#endif
