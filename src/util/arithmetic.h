/* Whole numbers that never wrap, and a value for "not known". */
#ifndef UTIL_ARITHMETIC_H
#define UTIL_ARITHMETIC_H

#include <stdbool.h>
#include <stdint.h>

/* A valid launch holds up to 2^73 threads. */
__extension__ typedef unsigned __int128 wide;

__extension__ typedef __int128 signed_wide;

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

static inline signed_wide clamped(signed_wide value, signed_wide low, signed_wide high)
{
    return value < low ? low : value > high ? high : value;
}

/* Stops at `limit` and its negative. */
static inline signed_wide saturating_product(signed_wide a, signed_wide b, signed_wide limit)
{
    signed_wide product;
    if (__builtin_mul_overflow(a, b, &product))
        return (a < 0) == (b < 0) ? limit : -limit;
    return clamped(product, -limit, limit);
}

static inline signed_wide floor_quotient(signed_wide a, signed_wide b)
{
    signed_wide quotient =
        a == (int64_t)a && b > 0 && b <= INT64_MAX ? (int64_t)a / (int64_t)b : a / b;
    return quotient - (quotient * b != a && (a < 0) != (b < 0));
}

static inline uint64_t common_divisor(uint64_t a, uint64_t b)
{
    if (a == 1 || b == 1)
        return 1;
    return b ? common_divisor(b, a % b) : a;
}

#endif
