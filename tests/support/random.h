/* Seeded numbers (SplitMix64), so that a failure can be had again on any machine. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include "util/arithmetic.h"

struct random {
    uint64_t state;
};

/* From 0 to count - 1. */
static inline uint64_t below(struct random *random, uint64_t count)
{
    uint64_t mixed = random->state += UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
    return (mixed ^ mixed >> 31) % count;
}

static inline bool one_in(struct random *random, uint64_t count)
{
    return below(random, count) == 0;
}

/* From 1 to 2^bits, small numbers as often as large ones. */
static inline uint64_t of_any_size(struct random *random, unsigned bits)
{
    return 1 + below(random, UINT64_C(1) << below(random, bits + 1));
}

/* The limit, or a neighbour of it. */
static inline uint64_t near(struct random *random, uint64_t limit)
{
    return limit + below(random, 3) - (limit > 0);
}

#endif
