#include "parse/number.h"

#include <string.h>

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

static bool is_open(struct number number)
{
    return number.formula && !number.formula->is_constant;
}

static enum value_type type_of(enum type_kind kind)
{
    return kind == TYPE_INTEGER ? VALUE_EXACT : kind == TYPE_FLOAT ? VALUE_FLOAT : VALUE_DOUBLE;
}

const struct formula *number_formula(struct number number, struct formulas *pool)
{
    if (number.formula)
        return number.formula;
    return number.kind == TYPE_INTEGER ? formula_whole(pool, VALUE_EXACT, number.whole)
                                       : formula_real(pool, type_of(number.kind), number.real);
}

struct number number_of_formula(const struct formula *formula)
{
    struct number number = {.whole = 1, .real = 1, .kind = TYPE_INTEGER};
    if (is_real_type(formula->type))
        number.kind = formula->type == VALUE_FLOAT ? TYPE_FLOAT : TYPE_DOUBLE;
    if (formula->is_constant && number.kind == TYPE_INTEGER)
        number.whole = formula->outcome.host.whole;
    else if (formula->is_constant)
        number.real = formula->outcome.host.real;
    number.formula = formula_cast(formula, type_of(number.kind));
    return number;
}

/* True if the result has inputs, and so is all that there is to compute. */
static bool trace(struct number *left, enum operation operation, struct number right)
{
    const struct formula *either = left->formula ? left->formula : right.formula;
    if (!either)
        return false;
    left->formula = formula_binary(operation, number_formula(*left, either->pool),
                                   number_formula(right, either->pool));
    if (is_open(*left)) {
        left->kind = left->kind > right.kind ? left->kind : right.kind;
        left->whole = 1;
        left->real = 1;
    }
    return is_open(*left);
}

static void join_flags(struct number *left, struct number right)
{
    left->in_bytes |= right.in_bytes;
    left->is_rounded = (left->is_rounded || right.is_rounded) &&
                       (left->is_rounded || left->kind == TYPE_INTEGER) &&
                       (right.is_rounded || right.kind == TYPE_INTEGER);
}

static const char *apply(struct number *left, char operation, struct number right)
{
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

const char *number_apply(struct number *left, char operation, struct number right)
{
    static const char signs[] = "+-*/%^<>";
    static const enum operation operations[] = {OP_ADD,        OP_SUBTRACT,   OP_MULTIPLY,
                                                OP_DIVIDE,     OP_REMAINDER,  OP_POWER,
                                                OP_SHIFT_LEFT, OP_SHIFT_RIGHT};
    enum operation traced = operations[strchr(signs, operation) - signs];
    if (traced >= OP_REMAINDER && left->is_rounded)
        number_cast(left, TYPE_INTEGER);
    if (traced >= OP_REMAINDER && right.is_rounded)
        number_cast(&right, TYPE_INTEGER);
    join_flags(left, right);
    if (trace(left, traced, right))
        return NULL;
    const struct formula *formula = left->formula;
    left->formula = right.formula = NULL;
    const char *problem = apply(left, operation, right);
    left->formula = formula;
    return problem;
}

const char *number_round(struct number *number, enum rounding rounding)
{
    if (number->kind == TYPE_INTEGER)
        return NULL;
    if (number->formula)
        number->formula =
            rounding == ROUND_TO_ZERO
                ? formula_cast(number->formula, VALUE_EXACT)
                : formula_unary(rounding == ROUND_UP ? OP_CEIL : OP_FLOOR, number->formula);
    double real = number->real;
    if (real >= LARGEST_EXACT_REAL || real <= -LARGEST_EXACT_REAL)
        return "floating point is not exact from 2^53 on; use whole numbers";
    int64_t whole = (int64_t)real;
    whole += rounding == ROUND_UP && (double)whole < real;
    whole -= rounding == ROUND_DOWN && (double)whole > real;
    number->whole = whole;
    number->real = (double)whole;
    number->is_rounded = rounding != ROUND_TO_ZERO;
    number->kind = number->is_rounded ? number->kind : TYPE_INTEGER;
    return NULL;
}

const char *number_cast(struct number *number, enum type_kind kind)
{
    if (kind == TYPE_INTEGER)
        return number_round(number, ROUND_TO_ZERO);
    double real = as_real(*number);
    if (real > (double)LARGEST || real < -(double)LARGEST)
        return too_large;
    if (number->formula)
        number->formula = formula_cast(number->formula, type_of(kind));
    number->real = kind == TYPE_FLOAT ? (double)(float)real : real;
    number->kind = kind;
    return NULL;
}

const char *number_to_count(struct number number, uint64_t *count)
{
    double real = as_real(number);
    bool was_real = number.kind != TYPE_INTEGER && !number.is_rounded;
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

const char *number_extreme(struct number *number, bool largest, struct number other)
{
    enum type_kind kind = number->kind > other.kind ? number->kind : other.kind;
    join_flags(number, other);
    const char *problem = number_cast(number, kind);
    problem = problem ? problem : number_cast(&other, kind);
    bool is_less = kind == TYPE_INTEGER ? number->whole < other.whole : number->real < other.real;
    if (!problem && !trace(number, largest ? OP_MAX : OP_MIN, other) && is_less == largest) {
        number->whole = other.whole;
        number->real = other.real;
    }
    return problem;
}
