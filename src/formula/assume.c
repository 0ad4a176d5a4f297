/* What a condition tells of the values in it. */
#include "formula/bounds.h"

static void narrow_step(struct bounds *bounds, size_t index, struct interval range);

static void narrow_factor(struct bounds *bounds, size_t factor, size_t other,
                          struct interval product)
{
    struct interval by = bounds->of[other].range;
    if (by.low < 1 || by.high < by.low || bounds->of[factor].range.low < 0)
        return;
    narrow_step(bounds, factor,
                (struct interval){-floor_quotient(-product.low, by.high),
                                  product.high >= HUGE_WHOLE
                                      ? HUGE_WHOLE
                                      : floor_quotient(product.high, by.low)});
}

static void narrow_operands(struct bounds *bounds, const struct step *step, struct interval range)
{
    const size_t *operand = step->operand;
    struct interval by = bounds->of[operand[operand[1] != NO_STEP]].range;
    switch (step->formula->operation) {
    case OP_CAST:
    case OP_SLIP:
        narrow_step(bounds, operand[0], range);
        return;
    case OP_MULTIPLY:
        narrow_factor(bounds, operand[0], operand[1], range);
        narrow_factor(bounds, operand[1], operand[0], range);
        return;
    case OP_ADD:
    case OP_SUBTRACT:
        if (step->formula->operation == OP_SUBTRACT)
            by = (struct interval){-by.high, -by.low};
        if (range.high < HUGE_WHOLE && range.low > -HUGE_WHOLE)
            narrow_step(bounds, operand[0],
                        (struct interval){range.low - by.high, range.high - by.low});
        return;
    case OP_DIVIDE:
        if (by.low >= 1 && range.low >= 0 && bounds->of[operand[0]].range.low >= 0)
            narrow_step(bounds, operand[0],
                        interval_product((struct interval){range.low, range.high + 1}, by));
        return;
    case OP_REMAINDER:
        if (range.low == 0 && range.high == 0 && by.low >= 1) {
            struct assumption *assumed = &bounds->assumed[bare_step(bounds, operand[0])];
            assumed->divisible_by = operand[1];
            if (interval_is_point(by) && by.low <= INT32_MAX && assumed->multiple <= INT32_MAX)
                assumed->multiple *=
                    (uint64_t)by.low / common_divisor(assumed->multiple, (uint64_t)by.low);
        }
        return;
    default:
        return;
    }
}

static void narrow_comparison(struct bounds *bounds, const struct step *step, bool holds)
{
    const size_t *operand = step->operand;
    for (int i = 0; i < 2; i++) {
        struct interval own = bounds->of[operand[i]].range;
        struct interval other = bounds->of[operand[!i]].range;
        if (step->formula->operation == OP_LESS) {
            bool is_below = holds == (i == 0);
            narrow_step(bounds, operand[i],
                        is_below ? (struct interval){own.low, other.high - holds}
                                 : (struct interval){other.low + holds, own.high});
        } else if (holds) {
            narrow_step(bounds, operand[i], other);
        } else if (interval_is_point(other)) {
            narrow_step(bounds, operand[i],
                        (struct interval){own.low + (own.low == other.low),
                                          own.high - (own.high == other.low)});
        }
    }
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

static void narrow_step(struct bounds *bounds, size_t index, struct interval range)
{
    const struct step *step = &bounds->program->steps.all[index];
    struct bound *bound = &bounds->of[index];
    range = interval_meet(range, bound->range);
    if (is_real_type(step->formula->type) ||
        (range.low == bound->range.low && range.high == bound->range.high))
        return;
    bound->range = bounds->assumed[index].range = range;
    bounds->is_stale = true;
    enum operation operation = step->formula->operation;
    if (step->operand[0] == NO_STEP || range.low > range.high ||
        is_real_type(step->formula->operand[0]->type))
        return;
    if (operation == OP_NOT)
        narrow_step(bounds, step->operand[0], (struct interval){!range.low, !range.low});
    else if (operation == OP_LESS || operation == OP_EQUAL)
        narrow_comparison(bounds, step, range.low != 0);
    else if (operation == OP_AND || operation == OP_OR)
        narrow_logical(bounds, step, range.low != 0);
    else
        narrow_operands(bounds, step, range);
}

bool bounds_assume(struct bounds *bounds, size_t step)
{
    bounds_of(bounds, step);
    narrow_step(bounds, step, (struct interval){1, 1});
    return !bound_is_empty(bounds_of(bounds, step));
}
