/* Bounds of sums, from what is known of how their terms relate: end - begin, after begin < end. */
#include "formula/bounds.h"

/* With two, a < b and b < c give a < c. */
enum { FACTS_IN_A_PROOF = 2 };

static signed_wide least_of(const struct bounds *bounds, const struct linear *sum, int facts_left);

/* From each term's own range. With a `sign` of -1, of the sum's opposite. */
static signed_wide plain_least(const struct bounds *bounds, const struct linear *sum, int sign)
{
    signed_wide least = sign > 0 ? sum->rest.low : -sum->rest.high;
    for (int i = 0; i < sum->count; i++) {
        int64_t factor = sign * sum->factor[i];
        const struct interval *range = &bounds->of[sum->step[i]].range;
        signed_wide term =
            saturating_product(factor, factor > 0 ? range->low : range->high, HUGE_WHOLE);
        if (term == -HUGE_WHOLE || least == -HUGE_WHOLE)
            return -HUGE_WHOLE;
        least = clamped(least + term, -HUGE_WHOLE, HUGE_WHOLE);
    }
    return least;
}

static uint64_t step_bit(uint32_t step)
{
    return UINT64_C(1) << step % 64;
}

static struct linear scaled(const struct linear *sum, signed_wide factor)
{
    struct linear zero = linear_between(0, 0);
    return linear_sum(&zero, factor, sum);
}

/* Takes so much of the fact from the sum that the term is gone. What is left is no larger. */
static signed_wide least_by_fact(const struct bounds *bounds, const struct linear *sum, int term,
                                 const struct linear *fact, int facts_left)
{
    int i = 0;
    while (i < fact->count && fact->step[i] != sum->step[term])
        i++;
    if (i == fact->count || (fact->factor[i] < 0) != (sum->factor[term] < 0))
        return -HUGE_WHOLE;
    int64_t scale = llabs(fact->factor[i]);
    struct linear rest = scale == 1 ? *sum : scaled(sum, scale);
    rest = linear_sum(&rest, -llabs(sum->factor[term]), fact);
    signed_wide least = rest.divisor ? least_of(bounds, &rest, facts_left - 1) : -HUGE_WHOLE;
    return least == -HUGE_WHOLE || scale == 1 ? least : ceiling_quotient(least, scale);
}

/* That a - b is at least `least`, with no divisor and the kindest rest; or no form. */
static struct linear fact_of(const struct linear *a, const struct linear *b, signed_wide least)
{
    struct linear margin = linear_between(least, least);
    struct linear fact = linear_sum(a, -1, b);
    fact = linear_sum(&fact, -1, &margin);
    fact.divisor = fact.divisor != 0;
    fact.rest.low = fact.rest.high;
    return fact;
}

/* What the term's own operation tells of it and one operand, such as a % b < b. */
static bool own_fact(const struct bounds *bounds, const struct linear *sum, int term, int side,
                     struct linear *fact)
{
    const struct step *step = &bounds->program->steps.all[sum->step[term]];
    if (step->formula->operation == OP_NEXT_POWER && !side && sum->factor[term] > 0 &&
        !is_real_type(step->formula->operand[0]->type)) {
        struct linear power = linear_of_step(sum->step[term]);
        *fact = fact_of(&power, &bounds->of[step->operand[0]].form, 0);
        return fact->divisor;
    }
    if (step->operand[1] == NO_STEP || is_real_type(step->formula->type))
        return false;
    enum operation operation = step->formula->operation;
    const struct bound *operand = &bounds->of[step->operand[side]];
    bool are_sizes = operand->range.low >= 0 && bounds->of[step->operand[!side]].range.low >= 1;
    bool is_above = operation == OP_MAX || (operation == OP_MULTIPLY && are_sizes);
    bool is_below = operation == OP_MIN || (operation == OP_DIVIDE && !side && are_sizes) ||
                    (operation == OP_REMAINDER && operand->range.low >= side);
    if (sum->factor[term] > 0 ? !is_above : !is_below)
        return false;
    struct linear own = linear_of_step(sum->step[term]);
    *fact = is_above ? fact_of(&own, &operand->form, 0)
                     : fact_of(&operand->form, &own, operation == OP_REMAINDER && side);
    return fact->divisor;
}

static signed_wide higher(signed_wide a, signed_wide b)
{
    return a > b ? a : b;
}

/* Makes one term of a * b and b * a. False if there are no such two. */
static bool join_products(const struct bounds *bounds, const struct linear *sum,
                          struct linear *joined)
{
    for (int i = 1; i < sum->count; i++)
        for (int j = 0; j < i; j++) {
            if (!have_same_factors(bounds, sum->step[i], sum->step[j]))
                continue;
            struct linear zero = {
                .divisor = 1, .factor = {-1, 1}, .step = {sum->step[i], sum->step[j]}, .count = 2};
            *joined = linear_sum(sum, sum->factor[i], &zero);
            return joined->divisor;
        }
    return false;
}

static signed_wide least_of(const struct bounds *bounds, const struct linear *sum, int facts_left)
{
    struct linear joined;
    if (join_products(bounds, sum, &joined))
        return least_of(bounds, &joined, facts_left);
    signed_wide least = plain_least(bounds, sum, 1);
    for (int term = 0; term < sum->count && sum->count > 1 && facts_left; term++) {
        struct linear fact;
        for (size_t i = 0; i < bounds->fact_count; i++)
            if (bounds->fact_steps[i] & step_bit(sum->step[term]))
                least =
                    higher(least, least_by_fact(bounds, sum, term, &bounds->facts[i], facts_left));
        for (int side = 0; side < 2; side++)
            if (own_fact(bounds, sum, term, side, &fact))
                least = higher(least, least_by_fact(bounds, sum, term, &fact, facts_left));
    }
    return least;
}

/* Facts can add only where one term pulls against another, or conditions tie them. */
static bool may_gain(const struct bounds *bounds, const struct linear *sum)
{
    bool differ = false;
    for (int i = 1; i < sum->count; i++)
        differ |= (sum->factor[i] < 0) != (sum->factor[0] < 0);
    return differ || (sum->count > 1 && bounds->fact_count);
}

struct interval form_range(const struct bounds *bounds, const struct linear *form)
{
    if (!form->divisor)
        return EVERYTHING;
    struct interval range;
    if (may_gain(bounds, form)) {
        struct linear sum = *form;
        sum.divisor = 1;
        struct linear opposite = scaled(&sum, -1);
        range = (struct interval){least_of(bounds, &sum, FACTS_IN_A_PROOF),
                                  -least_of(bounds, &opposite, FACTS_IN_A_PROOF)};
    } else {
        range = (struct interval){plain_least(bounds, form, 1), -plain_least(bounds, form, -1)};
    }
    return form->divisor == 1
               ? range
               : interval_factor(range, (struct interval){form->divisor, form->divisor});
}

struct interval bound_difference(const struct bounds *bounds, size_t a, size_t b)
{
    struct interval range =
        interval_sum(bounds->of[a].range, interval_negated(bounds->of[b].range));
    if (interval_is_point(bounds->of[a].range) || interval_is_point(bounds->of[b].range))
        return range;
    struct linear form = linear_sum(&bounds->of[a].form, -1, &bounds->of[b].form);
    return interval_meet(range, form_range(bounds, &form));
}

void add_fact(struct bounds *bounds, size_t a, size_t b, signed_wide least)
{
    if (bounds->of[a].form.count + bounds->of[b].form.count < 2)
        return;
    struct linear fact = fact_of(&bounds->of[a].form, &bounds->of[b].form, least);
    if (!fact.divisor || fact.count < 2 || bounds->fact_count == MOST_FACTS ||
        least_of(bounds, &fact, 1) >= 0)
        return;
    if (!bounds->facts)
        bounds->facts = xmalloc(MOST_FACTS * sizeof *bounds->facts);
    uint64_t steps = 0;
    for (int i = 0; i < fact.count; i++) {
        steps |= step_bit(fact.step[i]);
        mark_stale(bounds, fact.step[i]);
    }
    bounds->fact_steps[bounds->fact_count] = steps;
    bounds->facts[bounds->fact_count++] = fact;
}
