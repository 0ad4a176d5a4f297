#include "check/rounding.h"

#include <stddef.h>

static const struct rounded_grid none;

static const struct formula *operand(const struct formula *formula, int which)
{
    return formula_bare(formula->operand[which]);
}

static bool is_same_number(const struct formula *a, const struct formula *b)
{
    return formula_bare(a) == formula_bare(b) ||
           (formula_is_whole(a) && formula_equals(b, a->outcome.host.whole));
}

/* The a of a - 1, or null. */
static const struct formula *before_decrement(const struct formula *formula)
{
    return formula->operation == OP_SUBTRACT && formula_equals(formula->operand[1], 1)
               ? operand(formula, 0)
               : NULL;
}

static bool is_one_less(const struct formula *formula, const struct formula *share)
{
    if (formula_is_whole(share))
        return formula_equals(formula, share->outcome.host.whole - 1);
    return before_decrement(formula) == formula_bare(share);
}

/* Of a quotient whose dividend is a + b - 1, in any order; or a + b, which rounds up further. */
static struct rounded_grid without_padding(struct rounded_grid quotient)
{
    const struct formula *inner = before_decrement(quotient.size);
    const struct formula *sum = inner ? inner : quotient.size;
    for (int side = 0; side < 2 && sum->operation == OP_ADD; side++) {
        const struct formula *size = operand(sum, side);
        const struct formula *less = inner ? NULL : before_decrement(size);
        if (!inner && is_one_less(operand(sum, !side), quotient.share))
            return (struct rounded_grid){size, quotient.share, true};
        if (is_same_number(operand(sum, !side), quotient.share))
            return (struct rounded_grid){less ? less : size, quotient.share, inner || less};
    }
    return none;
}

/* Its size is the dividend. */
static struct rounded_grid quotient_of(const struct formula *formula)
{
    if (formula->operation == OP_DIVIDE)
        return (struct rounded_grid){operand(formula, 0), .share = operand(formula, 1)};
    const struct formula *bits = formula->operand[1];
    if (formula->operation != OP_SHIFT_RIGHT || !formula_is_whole(bits) || bits->outcome.problem ||
        bits->outcome.host.whole < 0 || bits->outcome.host.whole > 31)
        return none;
    return (struct rounded_grid){
        operand(formula, 0), .share = formula_whole(formula->pool, VALUE_EXACT,
                                                    (signed_wide)1 << bits->outcome.host.whole)};
}

/* The integer that it was converted from, or null. */
static const struct formula *as_whole(const struct formula *real)
{
    while (real->operation == OP_CAST && is_real_type(real->type))
        real = real->operand[0];
    signed_wide whole = real->is_constant && is_real_type(real->type) &&
                                real->outcome.host.real < 0x1p53 && real->outcome.host.real > 0
                            ? (signed_wide)real->outcome.host.real
                            : 0;
    if (whole && (double)whole == real->outcome.host.real)
        return formula_whole(real->pool, VALUE_EXACT, whole);
    return is_real_type(real->type) ? NULL : formula_bare(real);
}

static struct rounded_grid of_ceil(const struct formula *real)
{
    while (real->operation == OP_CAST || real->operation == OP_PITFALL)
        real = real->operand[0];
    if (real->operation != OP_CEIL)
        return none;
    for (real = real->operand[0]; real->operation == OP_CAST;)
        real = real->operand[0];
    if (real->operation != OP_DIVIDE || !is_real_type(real->type))
        return none;
    struct rounded_grid rounding = {as_whole(real->operand[0]), as_whole(real->operand[1]), true};
    return rounding.size && rounding.share ? rounding : none;
}

/* a / b + 1, (a - 1) / b + 1, and a / b + (a % b != 0). */
static struct rounded_grid of_sum(const struct formula *sum)
{
    for (int side = 0; side < 2; side++) {
        struct rounded_grid rounding = quotient_of(operand(sum, side));
        const struct formula *more = operand(sum, !side);
        if (!rounding.size ||
            !(formula_equals(more, 1) || more->type == VALUE_BOOL || more->cases == 2))
            continue;
        rounding.is_exact = before_decrement(rounding.size) || !formula_equals(more, 1);
        if (before_decrement(rounding.size))
            rounding.size = before_decrement(rounding.size);
        return rounding;
    }
    return none;
}

static struct rounded_grid rounding_within(const struct formula *count, int depth)
{
    count = formula_bare(count);
    if (count->operation == OP_CAST)
        return of_ceil(count);
    if (count->operation == OP_ADD)
        return of_sum(count);
    if (depth && (count->operation == OP_MIN || count->operation == OP_MAX ||
                  count->operation == OP_SELECT)) {
        const struct formula *const *arms = count->operand + (count->operation == OP_SELECT);
        struct rounded_grid first = rounding_within(arms[0], depth - 1);
        struct rounded_grid second = rounding_within(arms[1], depth - 1);
        return first.size && second.size ? none : first.size ? first : second;
    }
    struct rounded_grid rounding = quotient_of(count);
    return rounding.size ? without_padding(rounding) : none;
}

struct rounded_grid rounding_of(const struct formula *count)
{
    enum { DEEPEST_CHOICE = 4 };
    return rounding_within(count, DEEPEST_CHOICE);
}

struct rounded_grid rounded_down_of(const struct formula *count)
{
    return rounding_of(count).size ? none : quotient_of(formula_bare(count));
}
