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

#define EVERYTHING ((struct interval){-HUGE_WHOLE, HUGE_WHOLE})
#define NOTHING ((struct interval){1, 0})

enum { MOST_TERMS = 4 };

struct linear {
    struct interval rest;
    int64_t divisor; /* 0: there is no such form */
    int64_t factor[MOST_TERMS];
    uint32_t step[MOST_TERMS];
    int count;
};

static inline struct interval at_least(signed_wide low)
{
    return (struct interval){low, HUGE_WHOLE};
}

static inline struct interval at_most(signed_wide high)
{
    return (struct interval){-HUGE_WHOLE, high};
}

static inline bool interval_is_point(struct interval interval)
{
    return interval.low == interval.high;
}

static inline struct interval interval_meet(struct interval a, struct interval b)
{
    return (struct interval){a.low > b.low ? a.low : b.low, a.high < b.high ? a.high : b.high};
}

static inline struct interval interval_negated(struct interval a)
{
    return (struct interval){-a.high, -a.low};
}

static inline signed_wide ceiling_quotient(signed_wide a, signed_wide b)
{
    return -floor_quotient(-a, b);
}

struct interval interval_sum(struct interval a, struct interval b);
struct interval interval_product(struct interval a, struct interval b);
/* What x can be, if x times some number of `by`, which is positive, is in `product`. */
struct interval interval_factor(struct interval product, struct interval by);

struct linear linear_between(signed_wide low, signed_wide high);
struct linear linear_of_step(size_t step);
/* a + factor * b */
struct linear linear_sum(const struct linear *a, signed_wide factor, const struct linear *b);
struct linear linear_over(struct linear a, signed_wide divisor);

#endif
