/* What a condition tells of the values in it. Any of it may be left out, so it can stop early. */
#include "formula/bounds.h"

enum { MOST_ROUNDS = 4, NARROWINGS_OF_A_STEP = 8 };

static void narrow_step(struct bounds *bounds, size_t index, struct interval range);

/* True if that is news. */
static bool restrict_step(struct bounds *bounds, size_t index, struct interval range)
{
    struct bound *bound = &bounds->of[index];
    if (range.low <= bound->natural.low && range.high >= bound->natural.high)
        return false;
    bounds->assumed[index].range = interval_meet(bounds->assumed[index].range, range);
    bound->natural = interval_meet(bound->natural, range);
    bound->range = interval_meet(bound->range, range);
    mark_stale(bounds, index);
    return true;
}

/* a - b is at least `least`. */
static void narrow_difference(struct bounds *bounds, size_t a, size_t b, signed_wide least)
{
    struct interval above = bounds->of[a].range;
    struct interval below = bounds->of[b].range;
    struct interval margin = {least, least};
    narrow_step(bounds, a, interval_sum(at_least(below.low), margin));
    narrow_step(bounds, b, interval_sum(at_most(above.high), interval_negated(margin)));
    add_fact(bounds, a, b, least);
}

static void narrow_product(struct bounds *bounds, size_t index, struct interval range)
{
    const struct program *program = bounds->program;
    const size_t *operand = program->steps.all[index].operand;
    for (int i = 0; i < 2; i++) {
        struct interval by = bounds->of[operand[!i]].range;
        if (by.low >= 1 && by.low <= by.high)
            narrow_step(bounds, operand[i], interval_factor(range, by));
        else if (by.low == 0 && range.low >= 1)
            narrow_step(bounds, operand[!i], at_least(1));
    }
    for (size_t i = 0; i < program->steps.count && bounds->factors[index].count > 1; i++)
        if (i != index && program->steps.all[i].formula->operation == OP_MULTIPLY)
            restrict_step(bounds, i, range_of_part(bounds, index, range, i));
}

/* The largest number whose quotient, rounded towards zero, is at most `quotient`. */
static signed_wide largest_dividend(signed_wide quotient, struct interval by)
{
    signed_wide beyond = saturating_product(quotient + 1, by.high, HUGE_WHOLE);
    return quotient < 0 ? saturating_product(quotient, by.low, HUGE_WHOLE)
                        : beyond - (beyond < HUGE_WHOLE);
}

static void narrow_quotient(struct bounds *bounds, const size_t *operand, struct interval range)
{
    struct interval by = bounds->of[operand[1]].range;
    if (by.low < 1)
        return;
    narrow_step(
        bounds, operand[0],
        (struct interval){-largest_dividend(-range.low, by), largest_dividend(range.high, by)});
    if (range.low >= 1)
        narrow_difference(bounds, operand[0], operand[1], 0);
    else if (range.high <= 0)
        narrow_difference(bounds, operand[1], operand[0], 1);
}

static void narrow_remainder(struct bounds *bounds, size_t index)
{
    const size_t *operand = bounds->program->steps.all[index].operand;
    struct interval rest = bounds->of[index].range;
    struct interval by = bounds->of[operand[1]].range;
    if (rest.low || rest.high || by.low < 1)
        return;
    size_t whole = bare_step(bounds, operand[0]);
    struct assumption *assumed = &bounds->assumed[whole];
    uint64_t before = assumed->multiple;
    if (interval_is_point(by) && by.low <= INT32_MAX && before <= INT32_MAX)
        assumed->multiple *= (uint64_t)by.low / common_divisor(before, (uint64_t)by.low);
    if (assumed->multiple != before || assumed->divisible_by == NO_STEP)
        mark_stale(bounds, whole);
    if (assumed->divisible_by == NO_STEP || !interval_is_point(by))
        assumed->divisible_by = operand[1];
    if (bounds->of[operand[0]].range.low >= 1)
        narrow_difference(bounds, operand[0], operand[1], 0);
}

static void narrow_sum(struct bounds *bounds, const struct step *step, struct interval range)
{
    const size_t *operand = step->operand;
    struct interval minus_a = interval_negated(bounds->of[operand[0]].range);
    struct interval b = bounds->of[operand[1]].range;
    bool adds = step->formula->operation == OP_ADD;
    struct interval second = interval_sum(range, minus_a);
    narrow_step(bounds, operand[0], interval_sum(range, adds ? interval_negated(b) : b));
    narrow_step(bounds, operand[1], adds ? second : interval_negated(second));
}

static void narrow_extreme(struct bounds *bounds, size_t index, struct interval range)
{
    const struct step *step = &bounds->program->steps.all[index];
    bool is_min = step->formula->operation == OP_MIN;
    for (int i = 0; i < 2; i++) {
        struct interval other = interval_meet(bounds->of[step->operand[!i]].range, range);
        bool is_result =
            other.low > other.high || bounds->assumed[index].equals == step->operand[i];
        narrow_step(bounds, step->operand[i],
                    is_result ? range
                    : is_min  ? at_least(range.low)
                              : at_most(range.high));
    }
}

static void narrow_select(struct bounds *bounds, const size_t *operand, struct interval range)
{
    for (int arm = 1; arm <= 2; arm++) {
        struct interval left = interval_meet(bounds->of[operand[arm]].range, range);
        if (left.low > left.high)
            narrow_step(bounds, operand[0], (struct interval){arm == 2, arm == 2});
    }
    struct interval condition = bounds->of[operand[0]].range;
    if (interval_is_point(condition))
        narrow_step(bounds, operand[condition.low ? 1 : 2], range);
}

/* False if an operand may be negative, and yet satisfy the comparison as an unsigned number. */
static bool rule_out_negatives(struct bounds *bounds, const struct step *step, bool holds)
{
    const size_t *operand = step->operand;
    for (int i = 0; i < 2; i++) {
        if (!may_turn_unsigned(bounds, operand[i]))
            continue;
        bool is_capped = step->formula->operation == OP_LESS ? holds == (i == 0) : holds;
        signed_wide turned =
            bounds->of[operand[i]].natural.low + type_high(step->formula->operand[i]->type) + 1;
        if (!is_capped || compared_range(bounds, operand[!i]).high >= turned)
            return false;
        narrow_step(bounds, operand[i], at_least(0));
    }
    return true;
}

static void narrow_comparison(struct bounds *bounds, const struct step *step, bool holds)
{
    const size_t *operand = step->operand;
    if (!rule_out_negatives(bounds, step, holds))
        return;
    if (step->formula->operation == OP_LESS) {
        narrow_difference(bounds, operand[holds], operand[!holds], holds);
        return;
    }
    for (int i = 0; i < 2; i++)
        if (holds || bound_difference(bounds, operand[i], operand[!i]).low == 0)
            narrow_difference(bounds, operand[i], operand[!i], !holds);
}

static void narrow_logical(struct bounds *bounds, const struct step *step, bool holds)
{
    struct interval truth = {holds, holds};
    for (int i = 0; i < 2; i++) {
        struct interval other = bounds->of[step->operand[!i]].range;
        if (holds == (step->formula->operation == OP_AND) ||
            (interval_is_point(other) && other.low != holds))
            narrow_step(bounds, step->operand[i], truth);
    }
}

static void narrow_condition(struct bounds *bounds, const struct step *step, bool holds)
{
    enum operation operation = step->formula->operation;
    if (operation == OP_NOT)
        narrow_step(bounds, step->operand[0], (struct interval){!holds, !holds});
    else if (operation == OP_LESS || operation == OP_EQUAL)
        narrow_comparison(bounds, step, holds);
    else if (operation == OP_AND || operation == OP_OR)
        narrow_logical(bounds, step, holds);
}

static void narrow_operands(struct bounds *bounds, size_t index, struct interval range)
{
    const struct step *step = &bounds->program->steps.all[index];
    switch (step->formula->operation) {
    case OP_CAST:
    case OP_PITFALL:
        narrow_step(bounds, step->operand[0], range);
        return;
    case OP_MULTIPLY:
        narrow_product(bounds, index, range);
        return;
    case OP_ADD:
    case OP_SUBTRACT:
        narrow_sum(bounds, step, range);
        return;
    case OP_DIVIDE:
        narrow_quotient(bounds, step->operand, range);
        return;
    case OP_NEXT_POWER:
        narrow_step(
            bounds, step->operand[0],
            (struct interval){range.low > 1    ? power_below(range.low - 1) + 1
                              : range.low == 1 ? 1
                                               : -HUGE_WHOLE,
                              range.high < HUGE_WHOLE ? power_below(range.high) : HUGE_WHOLE});
        return;
    case OP_REMAINDER:
        narrow_remainder(bounds, index);
        return;
    case OP_MIN:
    case OP_MAX:
        narrow_extreme(bounds, index, range);
        return;
    case OP_SELECT:
        narrow_select(bounds, step->operand, range);
        return;
    default:
        if (step->formula->type == VALUE_BOOL && interval_is_point(bounds->of[index].range))
            narrow_condition(bounds, step, bounds->of[index].range.low != 0);
    }
}

/* Only what was asked goes on to the operands: the ends of the step's type are no knowledge. */
static void narrow_step(struct bounds *bounds, size_t index, struct interval range)
{
    const struct step *step = &bounds->program->steps.all[index];
    struct assumption *assumed = &bounds->assumed[index];
    if (is_real_type(step->formula->type) || bounds->is_impossible ||
        bounds->narrowings_left-- <= 0)
        return;
    bool is_news = restrict_step(bounds, index, range);
    bool was_told = assumed->range.low > -HUGE_WHOLE || assumed->range.high < HUGE_WHOLE;
    bounds->is_impossible |= bound_is_empty(&bounds->of[index]);
    if (step->operand[0] == NO_STEP || is_real_type(step->formula->operand[0]->type) ||
        !(is_news || (was_told && assumed->round != bounds->round)))
        return;
    assumed->round = bounds->round;
    narrow_operands(bounds, index, assumed->range);
}

static void take_choice(struct bounds *bounds, struct choice choice)
{
    const struct step *step = &bounds->program->steps.all[choice.step];
    enum operation operation = step->formula->operation;
    if ((operation != OP_MIN && operation != OP_MAX) || step->operand[0] == NO_STEP) {
        narrow_step(bounds, choice.step, (struct interval){choice.is_first, choice.is_first});
        return;
    }
    bool is_second_larger = choice.is_first == (operation == OP_MIN);
    if (bounds->assumed[choice.step].equals == NO_STEP)
        mark_stale(bounds, choice.step);
    bounds->assumed[choice.step].equals = step->operand[!choice.is_first];
    narrow_difference(bounds, step->operand[is_second_larger], step->operand[!is_second_larger],
                      !choice.is_first);
}

bool bounds_choose(struct bounds *bounds, const struct choice *choices, size_t count)
{
    bounds_of(bounds, 0);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        bounds->round++;
        bounds->narrowings_left = (long)(NARROWINGS_OF_A_STEP * bounds->program->steps.count);
        for (size_t i = 0; i < count; i++)
            take_choice(bounds, choices[i]);
        if (bounds->is_impossible || bounds->first_stale == NO_STEP)
            break;
        for (size_t i = 0; i < count; i++)
            bounds->is_impossible |= bound_is_empty(bounds_of(bounds, choices[i].step));
    }
    return !bounds->is_impossible;
}

bool bounds_assume(struct bounds *bounds, size_t step)
{
    return bounds_choose(bounds, &(struct choice){step, true}, 1);
}
