#include "parse/number.h"

static const char too_large[] = "the result is above 2^63-1";
static const char by_zero[] = "division by zero";

/* Far enough inside 128 bits that negating and dividing are safe. */
#define LARGEST ((signed_wide)1 << 126)
#define LARGEST_EXACT_REAL 0x1p53

static double as_real(struct number number)
{
    return number.kind == TYPE_INTEGER ? (double)number.whole : number.real;
}

static const char *checked(bool overflowed, const signed_wide *result)
{
    return overflowed || *result > LARGEST || *result < -LARGEST ? too_large : NULL;
}

static const char *power(signed_wide *base, signed_wide exponent)
{
    if (exponent < 0)
        return "a negative power is fractional";
    /* Only -1, 0 and 1 survive so many steps, and for them only the parity matters. */
    if (exponent > 128)
        exponent = 128 + exponent % 2;
    signed_wide result = 1;
    while (exponent--)
        if (checked(__builtin_mul_overflow(result, *base, &result), &result))
            return too_large;
    *base = result;
    return NULL;
}

static const char *shift(signed_wide *value, char direction, signed_wide bits)
{
    if (*value < 0 || bits < 0)
        return "a shift needs numbers that are not negative";
    signed_wide factor = 2;
    if (power(&factor, bits))
        return "the shift is too large";
    if (direction == '<')
        return checked(__builtin_mul_overflow(*value, factor, value), value);
    *value /= factor;
    return NULL;
}

static const char *apply_whole(signed_wide *left, char operation, signed_wide right)
{
    switch (operation) {
    case '+':
        return checked(__builtin_add_overflow(*left, right, left), left);
    case '-':
        return checked(__builtin_sub_overflow(*left, right, left), left);
    case '*':
        return checked(__builtin_mul_overflow(*left, right, left), left);
    case '/':
    case '%':
        if (right == 0)
            return by_zero;
        *left = operation == '/' ? *left / right : *left % right;
        return NULL;
    case '^':
        return power(left, right);
    default:
        return shift(left, operation, right);
    }
}

static const char *apply_real(double *left, char operation, double right)
{
    switch (operation) {
    case '+':
        *left += right;
        return NULL;
    case '-':
        *left -= right;
        return NULL;
    case '*':
        *left *= right;
        return NULL;
    case '/':
        if (right == 0)
            return by_zero;
        *left /= right;
        return NULL;
    default:
        return "%, shifts and powers need whole numbers";
    }
}

const char *number_apply(struct number *left, char operation, struct number right)
{
    left->in_bytes |= right.in_bytes;
    enum type_kind kind = left->kind > right.kind ? left->kind : right.kind;
    if (kind == TYPE_INTEGER)
        return apply_whole(&left->whole, operation, right.whole);

    /* A float is rounded at every step, as in the user's program. */
    const char *problem = number_cast(left, kind);
    if (!problem)
        problem = number_cast(&right, kind);
    if (!problem)
        problem = apply_real(&left->real, operation, right.real);
    return problem ? problem : number_cast(left, kind);
}

const char *number_round(struct number *number, enum rounding rounding)
{
    if (number->kind == TYPE_INTEGER)
        return NULL;
    double real = number->real;
    if (real >= LARGEST_EXACT_REAL || real <= -LARGEST_EXACT_REAL)
        return "floating point is not exact from 2^53 on; use whole numbers";
    int64_t whole = (int64_t)real;
    whole += rounding == ROUND_UP && (double)whole < real;
    whole -= rounding == ROUND_DOWN && (double)whole > real;
    number->whole = whole;
    number->kind = TYPE_INTEGER;
    return NULL;
}

const char *number_cast(struct number *number, enum type_kind kind)
{
    if (kind == TYPE_INTEGER)
        return number_round(number, ROUND_TO_ZERO);
    double real = as_real(*number);
    if (real > (double)LARGEST || real < -(double)LARGEST)
        return too_large;
    number->real = kind == TYPE_FLOAT ? (double)(float)real : real;
    number->kind = kind;
    return NULL;
}

const char *number_to_count(struct number number, uint64_t *count)
{
    double real = as_real(number);
    bool was_real = number.kind != TYPE_INTEGER;
    if (real < 0)
        return "the result is negative";
    const char *problem = number_round(&number, ROUND_TO_ZERO);
    if (problem)
        return problem;
    if (was_real && (double)number.whole != real)
        return "the result is fractional";
    if (number.whole > INT64_MAX)
        return too_large;
    *count = (uint64_t)number.whole;
    return NULL;
}

bool number_less(struct number a, struct number b)
{
    if (a.kind == TYPE_INTEGER && b.kind == TYPE_INTEGER)
        return a.whole < b.whole;
    return as_real(a) < as_real(b);
}
