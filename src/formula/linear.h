/*
 * A value as (a sum of steps, each times a factor, plus a rest within an interval) / divisor.
 * Intervals alone cannot see that (n + 255) / 256 * 256 is never below n.
 */
#ifndef FORMULA_LINEAR_H
#define FORMULA_LINEAR_H

#include "formula/formula.h"

/* It is empty if `low` is above `high`. HUGE_WHOLE stands for no end. */
struct interval {
    signed_wide low, high;
};

enum { MOST_TERMS = 4 };

struct linear {
    struct interval rest;
    int64_t divisor; /* 0: there is no such form */
    int64_t factor[MOST_TERMS];
    uint32_t step[MOST_TERMS];
    int count;
};

static inline bool interval_is_point(struct interval interval)
{
    return interval.low == interval.high;
}

static inline struct interval interval_meet(struct interval a, struct interval b)
{
    return (struct interval){a.low > b.low ? a.low : b.low, a.high < b.high ? a.high : b.high};
}

struct interval interval_product(struct interval a, struct interval b);

struct linear linear_between(signed_wide low, signed_wide high);
struct linear linear_of_step(size_t step);
/* a + factor * b */
struct linear linear_sum(const struct linear *a, signed_wide factor, const struct linear *b);
struct linear linear_over(struct linear a, signed_wide divisor);

#endif
