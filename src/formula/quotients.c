/* Bounds of divisions, and of the products that undo them: what coverage turns on. */
#include "formula/bounds.h"

static const struct step *step_at(const struct bounds *bounds, size_t step)
{
    return &bounds->program->steps.all[bare_step(bounds, step)];
}

static bool is_constant(const struct bounds *bounds, size_t step, signed_wide value)
{
    return formula_equals(step_at(bounds, step)->formula, value);
}

static bool are_equal(const struct bounds *bounds, size_t a, size_t b)
{
    struct interval difference = bound_difference(bounds, a, b);
    return difference.low == 0 && difference.high == 0;
}

static bool divides(const struct bounds *bounds, size_t b, size_t a)
{
    struct interval divisor = bounds->of[b].range;
    size_t told = bounds->assumed[bare_step(bounds, a)].divisible_by;
    return (interval_is_point(divisor) && divisor.low <= INT64_MAX &&
            bounds->of[a].multiple % (uint64_t)divisor.low == 0) ||
           (told != NO_STEP && bare_step(bounds, told) == bare_step(bounds, b));
}

static signed_wide quotient(signed_wide a, signed_wide b, bool rounds_up)
{
    if (a >= HUGE_WHOLE)
        return a;
    return rounds_up ? ceiling_quotient(a, b) : floor_quotient(a, b);
}

void bound_quotient(const struct bounds *bounds, size_t a, size_t b, bool rounds_up,
                    struct bound *result)
{
    const struct bound *top = &bounds->of[a];
    struct interval below = bounds->of[b].range;
    if (below.low <= 0 && below.high >= 0)
        result->risks |= MAY_FAIL;
    below.low += below.low == 0;
    bool is_exact = !(result->risks & MAY_FAIL) && divides(bounds, b, a);
    result->range = (struct interval){quotient(top->range.low, below.high, rounds_up || is_exact),
                                      quotient(top->range.high, below.low, rounds_up)};
    result->numerator = a;
    result->denominator = b;
    result->rounds_up = rounds_up || is_exact;
    if (interval_is_point(below) && below.low <= INT64_MAX) {
        signed_wide slack = below.low - common_divisor(top->multiple, (uint64_t)below.low);
        struct linear lost = linear_between(0, is_exact ? 0 : slack);
        result->form = linear_over(linear_sum(&top->form, rounds_up ? 1 : -1, &lost), below.low);
        if (top->multiple % (uint64_t)below.low == 0)
            result->multiple = top->multiple / (uint64_t)below.low;
        return;
    }
    /* (n + b - 1) / b is (n - 1) / b + 1, in which b stands once. */
    struct interval excess = bound_difference(bounds, a, b);
    if (excess.low >= 0)
        result->range = interval_meet(
            result->range, (struct interval){quotient(excess.low, below.high, rounds_up) + 1,
                                             quotient(excess.high, below.low, rounds_up) + 1});
    else if (excess.high < 0)
        result->range = interval_meet(result->range, (struct interval){0, rounds_up});
}

/* The c of a value that is at least some n / c, as a tile that is meant to give c parts is. */
static int64_t parts_meant_by(const struct bounds *bounds, size_t step)
{
    const struct step *own = step_at(bounds, step);
    enum operation operation = own->operand[0] == NO_STEP ? OP_LITERAL : own->formula->operation;
    if (operation == OP_MAX && interval_is_point(bounds->of[own->operand[0]].range))
        return bounds->of[own->operand[1]].form.divisor;
    return bounds->of[operation == OP_NEXT_POWER || operation == OP_MAX ? own->operand[0] : step]
        .form.divisor;
}

/* cdiv(n, cdiv(n, c)) is at most c. */
static void cap_by_parts(const struct bounds *bounds, const struct step *step, struct bound *result)
{
    size_t a = step->operand[0];
    size_t b = step->operand[1];
    int64_t parts = parts_meant_by(bounds, b);
    if (parts < 2 || result->range.high <= parts || interval_is_point(bounds->of[b].range))
        return;
    struct linear over = linear_sum(&bounds->of[a].form, -parts - 1, &bounds->of[b].form);
    if (form_range(bounds, &over).high < 0)
        result->range.high = parts;
}

/* By a positive number. */
static signed_wide signed_quotient(signed_wide a, signed_wide b, bool floors)
{
    return a < 0 ? -quotient(-a, b, floors) : quotient(a, b, false);
}

void bound_division(const struct bounds *bounds, const struct step *step, struct bound *result)
{
    const struct bound *top = &bounds->of[step->operand[0]];
    struct interval a = top->range;
    struct interval b = bounds->of[step->operand[1]].range;
    if (a.low >= 0 && b.low >= 0 && b.high > 0) {
        bound_quotient(bounds, step->operand[0], step->operand[1], false, result);
        cap_by_parts(bounds, step, result);
        return;
    }
    if (b.low <= 0 && b.high >= 0)
        result->risks |= MAY_FAIL;
    b.low += b.low == 0;
    if (b.low < 0 || b.low > b.high) {
        signed_wide most = -a.low > a.high ? -a.low : a.high;
        result->range = (struct interval){-most, most};
        return;
    }
    bool floors = step->formula->operation == OP_FLOOR_DIVIDE;
    result->range = (struct interval){signed_quotient(a.low, b.low, floors),
                                      signed_quotient(a.high, a.high < 0 ? b.high : b.low, floors)};
    cap_by_parts(bounds, step, result);
    if (interval_is_point(b)) {
        struct linear lost =
            linear_between(floors ? 0 : 1 - b.low, floors || a.high > 0 ? b.low - 1 : 0);
        result->form = linear_over(linear_sum(&top->form, -1, &lost), b.low);
    }
}

void bound_remainder(const struct bounds *bounds, size_t a, size_t b, struct bound *result)
{
    struct interval top = bounds->of[a].range;
    struct interval below = bounds->of[b].range;
    signed_wide most = (-below.low > below.high ? -below.low : below.high) - 1;
    if (below.low <= 0 && below.high >= 0)
        result->risks |= MAY_FAIL;
    result->range =
        interval_meet((struct interval){-most, most},
                      (struct interval){top.low < 0 ? top.low : 0, top.high > 0 ? top.high : 0});
    if (below.low <= 0)
        return;
    result->multiple = common_divisor(bounds->of[a].multiple, bounds->of[b].multiple);
    if (divides(bounds, b, a))
        result->range = (struct interval){0, 0};
    else if (top.low >= 0 && top.high < below.low)
        result->range = top;
    else if (interval_is_point(below) && top.low >= 0 && top.high < HUGE_WHOLE &&
             top.low / below.low == top.high / below.low)
        result->range = (struct interval){top.low % below.low, top.high % below.low};
}

/* (a / b + c) * b, which is within b of a + c * b. */
static bool undoes_quotient(const struct bounds *bounds, size_t left, size_t right,
                            struct bound *result)
{
    const struct linear *form = &bounds->of[left].form;
    if (form->count != 1 || form->divisor != 1 || form->factor[0] != 1 ||
        !interval_is_point(form->rest))
        return false;
    const struct bound *whole = &bounds->of[form->step[0]];
    const struct bound *divisor = &bounds->of[right];
    if (whole->numerator == NO_STEP || !are_equal(bounds, whole->denominator, right))
        return false;
    struct linear slack = linear_between(!whole->rounds_up, divisor->range.high - whole->rounds_up);
    struct linear least = linear_sum(&bounds->of[whole->numerator].form,
                                     form->rest.low - !whole->rounds_up, &divisor->form);
    result->form = linear_sum(&least, 1, &slack);
    if (form->rest.low <= 0 && !whole->rounds_up)
        result->range = interval_meet(
            result->range, (struct interval){-HUGE_WHOLE, bounds->of[whole->numerator].range.high});
    return true;
}

/* The most that a * b can be, where `a` may be capped by some c / b, as a block's axes often are.
 */
static signed_wide most_of_product(const struct bounds *bounds, size_t a, size_t b, int *budget)
{
    a = bare_step(bounds, a);
    b = bare_step(bounds, b);
    signed_wide most = interval_product(bounds->of[a].range, bounds->of[b].range).high;
    if (bounds->of[a].range.low < 0 || bounds->of[b].range.low < 0 || --*budget < 0)
        return HUGE_WHOLE;
    for (int side = 0; side < 2; side++) {
        const struct step *own = step_at(bounds, side ? b : a);
        size_t other = side ? a : b;
        enum operation operation =
            own->operand[0] == NO_STEP ? OP_LITERAL : own->formula->operation;
        signed_wide cap = most;
        if (operation == OP_DIVIDE && bare_step(bounds, own->operand[1]) == other &&
            bounds->of[own->operand[0]].range.low >= 0) {
            cap = bounds->of[own->operand[0]].range.high;
        } else if (operation == OP_MIN || operation == OP_SELECT) {
            const size_t *arms = own->operand + (operation == OP_SELECT);
            signed_wide first = most_of_product(bounds, arms[0], other, budget);
            signed_wide second = most_of_product(bounds, arms[1], other, budget);
            cap = (first < second) == (operation == OP_MIN) ? first : second;
        }
        most = cap < most ? cap : most;
    }
    return most;
}

void bound_product(const struct bounds *bounds, size_t a, size_t b, struct bound *result)
{
    const struct bound *left = &bounds->of[a];
    const struct bound *right = &bounds->of[b];
    struct linear zero = linear_between(0, 0);
    result->range = interval_product(left->range, right->range);
    if (__builtin_mul_overflow(left->multiple, right->multiple, &result->multiple))
        result->multiple = left->multiple;
    if (interval_is_point(right->range))
        result->form = linear_sum(&zero, right->range.low, &left->form);
    else if (interval_is_point(left->range))
        result->form = linear_sum(&zero, left->range.low, &right->form);
    else if (!undoes_quotient(bounds, a, b, result))
        undoes_quotient(bounds, b, a, result);
    int budget = 40;
    if (!interval_is_point(left->range) && !interval_is_point(right->range) &&
        left->range.low >= 0 && right->range.low >= 0)
        result->range = interval_meet(result->range,
                                      (struct interval){0, most_of_product(bounds, a, b, &budget)});
}

/* Whether the step is a % b != 0, or with `has_rest` false a % b == 0. It sets `remainder`. */
static bool tests_remainder(const struct bounds *bounds, size_t step, bool has_rest,
                            const struct step **remainder)
{
    const struct step *test = step_at(bounds, step);
    switch (test->operand[0] == NO_STEP ? OP_LITERAL : test->formula->operation) {
    case OP_NOT:
        return tests_remainder(bounds, test->operand[0], !has_rest, remainder);
    case OP_SELECT:
        return is_constant(bounds, test->operand[1], 1)
                   ? is_constant(bounds, test->operand[2], 0) &&
                         tests_remainder(bounds, test->operand[0], has_rest, remainder)
                   : is_constant(bounds, test->operand[1], 0) &&
                         is_constant(bounds, test->operand[2], 1) &&
                         tests_remainder(bounds, test->operand[0], !has_rest, remainder);
    case OP_EQUAL:
    case OP_LESS: {
        int zero = is_constant(bounds, test->operand[0], 0) ? 0 : 1;
        bool is_less = test->formula->operation == OP_LESS;
        *remainder = step_at(bounds, test->operand[!zero]);
        return is_constant(bounds, test->operand[zero], 0) && has_rest == is_less &&
               (!is_less || zero == 0) && (*remainder)->formula->operation == OP_REMAINDER &&
               (*remainder)->operand[0] != NO_STEP;
    }
    default:
        return false;
    }
}

static bool is_quotient_of(const struct bounds *bounds, size_t step, const struct step *remainder)
{
    const struct step *division = step_at(bounds, step);
    return division->formula->operation == OP_DIVIDE &&
           division->operand[0] == remainder->operand[0] &&
           division->operand[1] == remainder->operand[1];
}

static bool is_one_more(const struct bounds *bounds, size_t larger_step, size_t step)
{
    const struct step *sum = step_at(bounds, larger_step);
    for (int i = 0; i < 2 && sum->formula->operation == OP_ADD && sum->operand[0] != NO_STEP; i++)
        if (bare_step(bounds, sum->operand[i]) == bare_step(bounds, step) &&
            is_constant(bounds, sum->operand[!i], 1))
            return true;
    return false;
}

bool bound_spelled_ceiling(const struct bounds *bounds, size_t step, struct bound *result)
{
    const struct step *whole = &bounds->program->steps.all[step];
    const size_t *operand = whole->operand;
    const struct step *remainder = NULL;
    bool found = false;
    for (int i = 0; i < 2 && !found; i++) {
        if (whole->formula->operation == OP_ADD)
            found = tests_remainder(bounds, operand[!i], true, &remainder) &&
                    is_quotient_of(bounds, operand[i], remainder);
        else
            found = tests_remainder(bounds, operand[0], i, &remainder) &&
                    is_quotient_of(bounds, operand[1 + i], remainder) &&
                    is_one_more(bounds, operand[2 - i], operand[1 + i]);
    }
    if (!found || bounds->of[remainder->operand[0]].range.low < 0 ||
        bounds->of[remainder->operand[1]].range.low < 1)
        return false;
    result->risks =
        bounds->of[remainder->operand[0]].risks | bounds->of[remainder->operand[1]].risks;
    bound_quotient(bounds, remainder->operand[0], remainder->operand[1], true, result);
    return true;
}
