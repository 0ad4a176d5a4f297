/* The values of open names at which a launch is shown. */
#ifndef JUDGE_RANGE_ANSWER_H
#define JUDGE_RANGE_ANSWER_H

#include "core/verdict.h"

struct named_value {
    struct word name;
    uint64_t value, low, high;
};

struct range_answer {
    const struct named_value *values;
    size_t count;
    bool breaks; /* there; else they are the tops of their ranges */
    bool is_proved;
};

/* "w = 3, h = 524281" */
void describe_point(const struct named_value *values, size_t count, struct text *text);
/* "valid up to h = 524280; from 524281, grid.y passes 65535" */
void describe_range(const struct range_answer *answer, const struct verdict *verdict,
                    struct text *text);

#endif
