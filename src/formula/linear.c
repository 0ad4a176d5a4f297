#include "formula/linear.h"

/* Within these, no product below leaves 128 bits. */
#define LARGEST_FACTOR ((signed_wide)1 << 40)
#define LARGEST_REST ((signed_wide)1 << 84)

static const struct linear no_form;

/* An end that is HUGE_WHOLE stays one. */
struct interval interval_sum(struct interval a, struct interval b)
{
    return (struct interval){a.low == -HUGE_WHOLE || b.low == -HUGE_WHOLE
                                 ? -HUGE_WHOLE
                                 : clamped(a.low + b.low, -HUGE_WHOLE, HUGE_WHOLE),
                             a.high == HUGE_WHOLE || b.high == HUGE_WHOLE
                                 ? HUGE_WHOLE
                                 : clamped(a.high + b.high, -HUGE_WHOLE, HUGE_WHOLE)};
}

static signed_wide largest_factor(signed_wide product, struct interval by)
{
    return product >= HUGE_WHOLE ? HUGE_WHOLE
                                 : floor_quotient(product, product < 0 ? by.high : by.low);
}

struct interval interval_factor(struct interval product, struct interval by)
{
    return (struct interval){-largest_factor(-product.low, by), largest_factor(product.high, by)};
}

struct interval interval_product(struct interval a, struct interval b)
{
    if (a.low >= 0 && b.low >= 0)
        return (struct interval){saturating_product(a.low, b.low, HUGE_WHOLE),
                                 saturating_product(a.high, b.high, HUGE_WHOLE)};
    struct interval result = {HUGE_WHOLE, -HUGE_WHOLE};
    for (int corner = 0; corner < 4; corner++) {
        signed_wide product = saturating_product(corner & 1 ? a.high : a.low,
                                                 corner & 2 ? b.high : b.low, HUGE_WHOLE);
        result.low = product < result.low ? product : result.low;
        result.high = product > result.high ? product : result.high;
    }
    return result;
}

static bool is_within(signed_wide value, signed_wide limit)
{
    return value < limit && value > -limit;
}

struct linear linear_between(signed_wide low, signed_wide high)
{
    bool fits = is_within(low, LARGEST_REST) && is_within(high, LARGEST_REST);
    return fits ? (struct linear){.rest = {low, high}, .divisor = 1} : no_form;
}

struct linear linear_of_step(size_t step)
{
    return (struct linear){.divisor = 1, .factor = {1}, .step = {(uint32_t)step}, .count = 1};
}

static bool add_term(struct linear *sum, uint32_t step, signed_wide factor)
{
    int i = 0;
    while (i < sum->count && sum->step[i] != step)
        i++;
    if (i == MOST_TERMS ||
        !is_within(factor += i < sum->count ? sum->factor[i] : 0, LARGEST_FACTOR))
        return false;
    sum->count += i == sum->count;
    sum->step[i] = step;
    sum->factor[i] = (int64_t)factor;
    if (factor == 0) {
        sum->count--;
        sum->step[i] = sum->step[sum->count];
        sum->factor[i] = sum->factor[sum->count];
    }
    return true;
}

static bool add_scaled(struct linear *sum, const struct linear *part, signed_wide scale)
{
    if (!is_within(scale, LARGEST_FACTOR))
        return false;
    sum->rest.low += scale * (scale < 0 ? part->rest.high : part->rest.low);
    sum->rest.high += scale * (scale < 0 ? part->rest.low : part->rest.high);
    for (int i = 0; i < part->count; i++)
        if (!add_term(sum, part->step[i], scale * part->factor[i]))
            return false;
    return is_within(sum->rest.low, LARGEST_REST) && is_within(sum->rest.high, LARGEST_REST);
}

struct linear linear_sum(const struct linear *a, signed_wide factor, const struct linear *b)
{
    if (!a->divisor || !b->divisor || !is_within(factor, LARGEST_FACTOR))
        return no_form;
    if (a->divisor == 1 && b->divisor == 1) {
        struct linear sum = *a;
        return add_scaled(&sum, b, factor) ? sum : no_form;
    }
    /* Cancelling here keeps x / 256 * 256 at divisor 1. */
    int64_t cancelled = b->divisor == 1
                            ? 1
                            : (int64_t)common_divisor((uint64_t)(factor < 0 ? -factor : factor),
                                                      (uint64_t)b->divisor);
    int64_t left = b->divisor / cancelled;
    int64_t common = (int64_t)common_divisor((uint64_t)a->divisor, (uint64_t)left);
    signed_wide divisor = (signed_wide)(a->divisor / common) * left;
    struct linear sum = {.divisor = (int64_t)divisor};
    return divisor < LARGEST_FACTOR && add_scaled(&sum, a, left / common) &&
                   add_scaled(&sum, b,
                              (signed_wide)((int64_t)factor / cancelled) * (a->divisor / common))
               ? sum
               : no_form;
}

struct linear linear_over(struct linear a, signed_wide divisor)
{
    if (divisor >= LARGEST_FACTOR || a.divisor * divisor >= LARGEST_FACTOR)
        return no_form;
    a.divisor *= (int64_t)divisor;
    return a;
}
