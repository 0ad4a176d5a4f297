/* Whole numbers that never wrap, and a value for "not known". */
#ifndef UTIL_ARITHMETIC_H
#define UTIL_ARITHMETIC_H

#include <stdbool.h>
#include <stdint.h>

/* A valid launch holds up to 2^73 threads. */
__extension__ typedef unsigned __int128 wide;

/* Products stop here, so this value means "too large to count". */
#define WIDE_MAX (~(wide)0)

/* Input ends at 2^63-1, which leaves this value free. */
#define UNKNOWN UINT64_MAX

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline bool known(uint64_t value)
{
    return value != UNKNOWN;
}

static inline uint64_t known_or(uint64_t value, uint64_t fallback)
{
    return known(value) ? value : fallback;
}

static inline wide times(wide a, wide b)
{
    wide product;
    return __builtin_mul_overflow(a, b, &product) ? WIDE_MAX : product;
}

static inline wide plus(wide a, wide b)
{
    return a + b < a ? WIDE_MAX : a + b;
}

static inline wide smaller(wide a, wide b)
{
    return a < b ? a : b;
}

static inline wide larger(wide a, wide b)
{
    return a > b ? a : b;
}

static inline wide divide_up(wide a, wide b)
{
    if (b <= 1 || a == 0)
        return a;
    /* 128-bit division is a library call, several times slower. */
    return (a | b) >> 64 ? (a - 1) / b + 1 : ((uint64_t)a - 1) / (uint64_t)b + 1;
}

static inline wide round_up(wide value, wide unit)
{
    return times(divide_up(value, unit), unit);
}

/* Stops at the largest input, which is far above every limit. */
static inline uint64_t narrow(wide value)
{
    return (uint64_t)smaller(value, INT64_MAX);
}

#endif
