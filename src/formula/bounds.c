#include "formula/bounds.h"

#include "formula/step.h"
#include "util/real.h"

#include <math.h>

void bounds_open(struct bounds *bounds, const struct program *program)
{
    size_t count = program->steps.count + 1;
    *bounds = (struct bounds){.program = program,
                              .of = xcalloc(count, sizeof *bounds->of),
                              .assumed = xcalloc(count, sizeof *bounds->assumed),
                              .may_come_back = xcalloc(count, sizeof *bounds->may_come_back)};
    find_factors(bounds);
    for (size_t i = 0; i < program->steps.count; i++) {
        const struct step *step = &program->steps.all[i];
        for (int j = 0; j < 2 && step->operand[j] != NO_STEP && is_unsigned_sum(step->formula); j++)
            bounds->may_come_back[step->operand[j]] = is_unsigned_sum(step->formula->operand[j]);
    }
}

void bounds_close(struct bounds *bounds)
{
    free(bounds->of);
    free(bounds->assumed);
    free(bounds->may_come_back);
    free(bounds->factors);
    free(bounds->facts);
}

void bounds_start(struct bounds *bounds, const struct interval *box)
{
    for (size_t i = 0; i < bounds->program->steps.count; i++) {
        size_t input = bounds->program->steps.all[i].input;
        struct assumption *assumed = &bounds->assumed[i];
        struct interval range = input == NO_STEP ? EVERYTHING : box[input];
        /* A bound that rests on nothing that has changed is kept. */
        bool is_stale = assumed->is_stale || bounds->fact_count || assumed->multiple != 1 ||
                        assumed->range.low != range.low || assumed->range.high != range.high ||
                        assumed->divisible_by != NO_STEP || assumed->equals != NO_STEP;
        *assumed = (struct assumption){range, 1, NO_STEP, NO_STEP, 0, is_stale};
    }
    bounds->fact_count = bounds->first_stale = bounds->round = 0;
    bounds->is_impossible = false;
}

size_t bare_step(const struct bounds *bounds, size_t step)
{
    const struct step *steps = bounds->program->steps.all;
    const struct formula *bare = formula_bare(steps[step].formula);
    while (steps[step].formula != bare && steps[step].operand[0] != NO_STEP)
        step = steps[step].operand[0];
    return step;
}

bool may_turn_unsigned(const struct bounds *bounds, size_t step)
{
    return bounds->of[step].natural.low < 0 &&
           is_compared_as_unsigned(bounds->program->steps.all[step].formula);
}

struct interval compared_range(const struct bounds *bounds, size_t step)
{
    if (!may_turn_unsigned(bounds, step))
        return bounds->of[step].range;
    struct interval natural = bounds->of[step].natural;
    signed_wide turn = type_high(bounds->program->steps.all[step].formula->type) + 1;
    return natural.high < 0 && natural.low >= -turn
               ? (struct interval){natural.low + turn, natural.high + turn}
               : (struct interval){0, turn - 1};
}

static struct interval hull(struct interval a, struct interval b)
{
    if (a.low > a.high || b.low > b.high)
        return a.low > a.high ? b : a;
    return (struct interval){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

/* The step at one corner of its operands. False if it has no value there. */
static bool at_corner(const struct bounds *bounds, const struct step *step, int corner,
                      union value *value)
{
    union value operands[2] = {0};
    for (int i = 0; i < 2 && step->operand[i] != NO_STEP; i++) {
        const struct bound *bound = &bounds->of[step->operand[i]];
        bool is_high = corner >> i & 1;
        if (is_real_type(step->formula->operand[i]->type))
            operands[i].real = is_high ? bound->real_high : bound->real_low;
        else
            operands[i].whole = is_high ? bound->range.high : bound->range.low;
    }
    return !step_exactly(step->formula, operands[0], operands[step->operand[1] != NO_STEP],
                         value) ||
           (!is_real_type(step->formula->type) &&
            (value->whole >= HUGE_WHOLE || value->whole <= -HUGE_WHOLE));
}

/* For an operation that is monotonic in each operand. */
static void bound_by_corners(const struct bounds *bounds, const struct step *step,
                             struct bound *result)
{
    struct interval range = NOTHING;
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    bool is_real = is_real_type(step->formula->type);
    int repeated = step->operand[1] == NO_STEP ? 2 : 0;
    for (int i = 0; i < 2 && step->operand[i] != NO_STEP; i++)
        if (!is_real_type(step->formula->operand[i]->type) &&
            interval_is_point(bounds->of[step->operand[i]].range))
            repeated |= 1 << i;
    for (int corner = 0; corner < 4; corner++) {
        union value value;
        if (corner & repeated)
            continue;
        if (!at_corner(bounds, step, corner, &value) || (is_real && isnan(value.real))) {
            result->risks |= MAY_FAIL;
            return;
        }
        range = hull(range, (struct interval){value.whole, value.whole});
        low = is_real && value.real < low ? value.real : low;
        high = is_real && value.real > high ? value.real : high;
    }
    result->range = is_real ? EVERYTHING : range;
    result->real_low = low;
    result->real_high = high;
}

static void take_whole(const struct bound *from, struct bound *result)
{
    result->range = from->range;
    result->form = from->form;
    result->multiple = from->multiple;
    result->is_whole = true;
}

static bool is_exact_in(const struct bound *bound, unsigned type)
{
    signed_wide limit = (signed_wide)1 << (type == VALUE_FLOAT ? 24 : 53);
    return bound->is_whole && bound->range.low >= 0 && bound->range.high < limit;
}

/* Of whole numbers that the type holds, the quotient never rounds across a whole number. */
static void bound_rounded_quotient(const struct bounds *bounds, size_t operand, bool rounds_up,
                                   struct bound *result)
{
    const struct step *division = &bounds->program->steps.all[operand];
    while (division->formula->operation == OP_CAST && division->formula->type == VALUE_DOUBLE &&
           division->operand[0] != NO_STEP)
        division = &bounds->program->steps.all[division->operand[0]];
    const size_t *parts = division->operand;
    if (division->formula->operation != OP_DIVIDE || parts[0] == NO_STEP ||
        !is_real_type(division->formula->type) ||
        !is_exact_in(&bounds->of[parts[0]], division->formula->type) ||
        !is_exact_in(&bounds->of[parts[1]], division->formula->type) ||
        bounds->of[parts[1]].range.low < 1)
        return;
    bound_quotient(bounds, parts[0], parts[1], rounds_up, result);
    result->is_whole = true;
}

/* An operation with a floating-point operand or result. */
static void bound_real(const struct bounds *bounds, const struct step *step, struct bound *result)
{
    enum operation operation = step->formula->operation;
    const struct bound *a = &bounds->of[step->operand[0]];
    const struct bound *b = step->operand[1] == NO_STEP ? a : &bounds->of[step->operand[1]];
    bool are_points = a->real_low == a->real_high && b->real_low == b->real_high;
    bool crosses_zero = (operation == OP_DIVIDE || operation == OP_FLOOR_DIVIDE) &&
                        b->real_low <= 0 && b->real_high >= 0;
    bool is_monotonic = operation != OP_EQUAL && operation != OP_COUNT &&
                        (operation != OP_POWER || a->real_low > 0);
    if (crosses_zero || (!are_points && !is_monotonic && !a->is_whole))
        result->risks |= operation == OP_EQUAL ? 0 : MAY_FAIL;
    else if (are_points || is_monotonic)
        bound_by_corners(bounds, step, result);
    bool converts = operation == OP_CAST || operation == OP_COUNT;
    if ((converts || operation == OP_CEIL || operation == OP_FLOOR) &&
        (is_real_type(step->formula->type) ? is_exact_in(a, step->formula->type) : a->is_whole))
        take_whole(a, result);
    else if (operation == OP_CEIL || operation == OP_FLOOR ||
             (operation == OP_CAST && !is_real_type(step->formula->type)))
        bound_rounded_quotient(bounds, step->operand[0], operation == OP_CEIL, result);
    else if (operation == OP_MULTIPLY && a->real_low == 1 && a->real_high == 1 && b->is_whole)
        take_whole(b, result);
}

/* In a < b ? a : b, each arm is cut off by the other. */
static struct interval arm_range(const struct bounds *bounds, const struct step *select, int arm)
{
    const struct step *test = &bounds->program->steps.all[select->operand[0]];
    struct interval range = bounds->of[select->operand[arm]].range;
    if (test->formula->operation != OP_LESS || test->operand[0] == NO_STEP ||
        is_real_type(test->formula->operand[0]->type) ||
        may_turn_unsigned(bounds, test->operand[0]) || may_turn_unsigned(bounds, test->operand[1]))
        return range;
    struct interval left = bounds->of[test->operand[0]].range;
    struct interval right = bounds->of[test->operand[1]].range;
    size_t bare = bare_step(bounds, select->operand[arm]);
    if (bare == bare_step(bounds, test->operand[0]))
        return interval_meet(range, arm == 1 ? (struct interval){-HUGE_WHOLE, right.high - 1}
                                             : (struct interval){right.low, HUGE_WHOLE});
    if (bare == bare_step(bounds, test->operand[1]))
        return interval_meet(range, arm == 1 ? (struct interval){left.low + 1, HUGE_WHOLE}
                                             : (struct interval){-HUGE_WHOLE, left.high});
    return range;
}

static void bound_select(const struct bounds *bounds, const struct step *step, struct bound *result)
{
    const struct bound *condition = &bounds->of[step->operand[0]];
    const struct bound *a = &bounds->of[step->operand[1]];
    const struct bound *b = &bounds->of[step->operand[2]];
    if (interval_is_point(condition->range)) {
        *result = *(condition->range.low ? a : b);
        result->risks |= condition->risks;
        return;
    }
    result->risks = condition->risks | a->risks | b->risks;
    result->range = hull(arm_range(bounds, step, 1), arm_range(bounds, step, 2));
    result->real_low = a->real_low < b->real_low ? a->real_low : b->real_low;
    result->real_high = a->real_high > b->real_high ? a->real_high : b->real_high;
    result->is_whole = a->is_whole && b->is_whole;
    result->multiple = common_divisor(a->multiple, b->multiple);
}

static void bound_logical(const struct bound *a, const struct bound *b, bool decides,
                          struct bound *result)
{
    bool stops = interval_is_point(a->range) && a->range.low == decides;
    result->risks = a->risks | (stops ? 0 : b->risks);
    result->range = (struct interval){0, 1};
    if (stops || (interval_is_point(b->range) && b->range.low == decides))
        result->range = (struct interval){decides, decides};
    else if (interval_is_point(a->range))
        result->range = b->range;
}

static void bound_bits(enum operation operation, const struct bound *a, const struct bound *b,
                       struct bound *result)
{
    if (operation == OP_BIT_AND && interval_is_point(b->range) && b->range.low &&
        a->range.low >= 0) {
        /* A mask that only clears the low bits rounds down. */
        signed_wide unit = b->range.low & -b->range.low;
        signed_wide beyond = b->range.low + unit;
        if (unit <= INT32_MAX &&
            (beyond == 0 || (beyond > a->range.high && (beyond & (beyond - 1)) == 0))) {
            struct linear lost = linear_between(0, unit - 1);
            result->range = (struct interval){a->range.low & -unit, a->range.high & -unit};
            result->form = linear_sum(&a->form, -1, &lost);
            result->multiple = (uint64_t)unit;
            return;
        }
    }
    if (operation == OP_BIT_AND && (a->range.low >= 0 || b->range.low >= 0))
        result->range =
            interval_meet((struct interval){0, a->range.low >= 0 ? a->range.high : HUGE_WHOLE},
                          (struct interval){0, b->range.low >= 0 ? b->range.high : HUGE_WHOLE});
    if (operation == OP_BIT_AND || a->range.low < 0 || b->range.low < 0)
        return;
    signed_wide ones = 0;
    while (ones < a->range.high || ones < b->range.high)
        ones = 2 * ones + 1;
    result->range = (struct interval){operation == OP_BIT_XOR       ? 0
                                      : a->range.low > b->range.low ? a->range.low
                                                                    : b->range.low,
                                      ones};
}

static void bound_shift(const struct bounds *bounds, const struct step *step, struct bound *result)
{
    const struct bound *a = &bounds->of[step->operand[0]];
    struct interval bits = bounds->of[step->operand[1]].range;
    bound_by_corners(bounds, step, result);
    if (!interval_is_point(bits) || bits.low < 0 || bits.low > 32)
        return;
    signed_wide factor = (signed_wide)1 << bits.low;
    struct linear zero = linear_between(0, 0);
    struct linear lost = linear_between(0, factor - 1);
    bool is_left = step->formula->operation == OP_SHIFT_LEFT;
    result->form = is_left ? linear_sum(&zero, factor, &a->form)
                           : linear_over(linear_sum(&a->form, -1, &lost), factor);
    result->multiple = is_left ? (uint64_t)factor : 1;
}

static void bound_extreme(const struct bounds *bounds, const struct step *step,
                          struct bound *result)
{
    size_t chosen = bounds->assumed[step - bounds->program->steps.all].equals;
    if (chosen != NO_STEP) {
        take_whole(&bounds->of[chosen], result);
        return;
    }
    struct interval difference = bound_difference(bounds, step->operand[0], step->operand[1]);
    if (difference.high <= 0 || difference.low >= 0) {
        take_whole(&bounds->of[step->operand[(difference.high <= 0) !=
                                             (step->formula->operation == OP_MIN)]],
                   result);
        return;
    }
    bound_by_corners(bounds, step, result);
    result->multiple = common_divisor(bounds->of[step->operand[0]].multiple,
                                      bounds->of[step->operand[1]].multiple);
}

static void bound_comparison(enum operation operation, struct interval difference,
                             struct bound *result)
{
    result->range = operation == OP_LESS
                        ? (struct interval){difference.high < 0, difference.low < 0}
                        : (struct interval){!difference.low && !difference.high,
                                            difference.low <= 0 && difference.high >= 0};
}

/* To turn unsigned is no risk here, unless a step before this one went wrong. */
static unsigned risks_as_compared(const struct bounds *bounds, size_t index)
{
    const size_t *operand = bounds->program->steps.all[index].operand;
    if (!may_turn_unsigned(bounds, index))
        return bounds->of[index].risks;
    return bounds->of[index].risks_but_sign | bounds->of[operand[0]].risks |
           (operand[1] == NO_STEP ? 0 : bounds->of[operand[1]].risks);
}

static unsigned risks_as_added(const struct bounds *bounds, size_t index)
{
    return bounds->may_come_back[index] ? bounds->of[index].risks_but_sign
                                        : bounds->of[index].risks;
}

static bool bound_unsigned_comparison(const struct bounds *bounds, const struct step *step,
                                      struct bound *result)
{
    enum operation operation = step->formula->operation;
    const size_t *operand = step->operand;
    if ((operation != OP_LESS && operation != OP_EQUAL) ||
        !(may_turn_unsigned(bounds, operand[0]) || may_turn_unsigned(bounds, operand[1])))
        return false;
    result->risks = risks_as_compared(bounds, operand[0]) | risks_as_compared(bounds, operand[1]);
    bound_comparison(operation,
                     interval_sum(compared_range(bounds, operand[0]),
                                  interval_negated(compared_range(bounds, operand[1]))),
                     result);
    return true;
}

static void bound_whole(const struct bounds *bounds, const struct step *step, struct bound *result)
{
    enum operation operation = step->formula->operation;
    const size_t *operand = step->operand;
    const struct bound *a = &bounds->of[operand[0]];
    const struct bound *b = operand[1] == NO_STEP ? a : &bounds->of[operand[1]];
    switch (operation) {
    case OP_CAST:
    case OP_COUNT:
        take_whole(a, result);
        return;
    case OP_ADD:
    case OP_SUBTRACT:
        result->range =
            interval_sum(a->range, operation == OP_ADD ? b->range : interval_negated(b->range));
        result->form = linear_sum(&a->form, operation == OP_ADD ? 1 : -1, &b->form);
        result->multiple = common_divisor(a->multiple, b->multiple);
        return;
    case OP_MULTIPLY:
        bound_product(bounds, operand[0], operand[1], result);
        return;
    case OP_DIVIDE:
    case OP_FLOOR_DIVIDE:
        bound_division(bounds, step, result);
        return;
    case OP_REMAINDER:
        bound_remainder(bounds, operand[0], operand[1], result);
        return;
    case OP_LESS:
    case OP_EQUAL:
        bound_comparison(operation, bound_difference(bounds, operand[0], operand[1]), result);
        return;
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
        bound_shift(bounds, step, result);
        return;
    case OP_MIN:
    case OP_MAX:
        bound_extreme(bounds, step, result);
        return;
    case OP_BIT_AND:
    case OP_BIT_OR:
    case OP_BIT_XOR:
        bound_bits(operation, a, b, result);
        return;
    default:
        if (operation != OP_POWER || a->range.low > 0)
            bound_by_corners(bounds, step, result);
    }
}

static void bound_constant(const struct formula *formula, struct bound *result)
{
    const struct outcome *outcome = &formula->outcome;
    signed_wide whole = outcome->host.whole;
    result->risks = risks_of(outcome);
    if (is_real_type(formula->type)) {
        double real = result->real_low = result->real_high = outcome->host.real;
        result->is_whole = fabs(real) < 0x1p53 && real_floor(real) == real;
        whole = result->is_whole ? (signed_wide)real : 0;
    }
    if (result->is_whole)
        result->range = (struct interval){whole, whole};
}

static void bound_operation(const struct bounds *bounds, size_t index, struct bound *result)
{
    const struct step *step = &bounds->program->steps.all[index];
    enum operation operation = step->formula->operation;
    const struct bound *a = &bounds->of[step->operand[0]];
    const struct bound *b = step->operand[1] == NO_STEP ? a : &bounds->of[step->operand[1]];
    if ((operation == OP_ADD || operation == OP_SELECT) && result->is_whole && !bound_is_empty(a) &&
        bound_spelled_ceiling(bounds, index, result))
        return;
    if (bound_unsigned_comparison(bounds, step, result))
        return;
    result->risks = is_unsigned_sum(step->formula) ? risks_as_added(bounds, step->operand[0]) |
                                                         risks_as_added(bounds, step->operand[1])
                                                   : a->risks | b->risks;
    if (operation == OP_PITFALL || bound_is_empty(a))
        *result = *a;
    else if (operation == OP_SELECT)
        bound_select(bounds, step, result);
    else if (operation == OP_AND || operation == OP_OR)
        bound_logical(a, b, operation == OP_OR, result);
    else if (bound_is_empty(b))
        result->range = NOTHING;
    else if (is_real_type(step->formula->type) || is_real_type(step->formula->operand[0]->type))
        bound_real(bounds, step, result);
    else if (interval_is_point(a->range) && interval_is_point(b->range) && operation != OP_CAST)
        bound_by_corners(bounds, step, result);
    else
        bound_whole(bounds, step, result);
}

/* Notes what may leave the type, and goes on with what does not. */
static void fit_type(const struct formula *formula, bool may_come_back, struct bound *result)
{
    struct interval held = {type_low(formula->type), type_high(formula->type)};
    unsigned risk = formula->type == VALUE_BOOL ? 0 : MAY_WRAP;
    if (formula->operation == OP_COUNT) {
        held = (struct interval){0, INT64_MAX};
        risk = MAY_FAIL;
    } else if (formula->is_assumed || formula->type == VALUE_EXACT) {
        if ((result->range.low < held.low || result->range.high > held.high) &&
            formula->operation >= OP_ADD && formula->operation <= OP_SHIFT_LEFT)
            result->risks |= MAY_BE_SUSPECT;
        if (result->range.high >= HUGE_WHOLE || result->range.low <= -HUGE_WHOLE)
            result->risks |= MAY_FAIL;
        held = (struct interval){
            formula->operation == OP_CAST && formula->type == VALUE_U32 ? 0 : -HUGE_WHOLE,
            HUGE_WHOLE};
    }
    result->risks |= result->range.high > held.high ? risk : 0;
    result->risks_but_sign = result->risks;
    result->risks |= result->range.low < held.low ? risk : 0;
    held.low = may_come_back ? -HUGE_WHOLE : held.low;
    result->range = interval_meet(result->range, held);
}

static void apply_assumption(const struct assumption *assumed, struct bound *result)
{
    result->range = interval_meet(result->range, assumed->range);
    if (assumed->multiple > 1 && result->multiple % assumed->multiple) {
        signed_wide unit = result->multiple = assumed->multiple;
        struct interval all = result->range;
        result->range =
            interval_meet(all, interval_product(interval_factor(all, (struct interval){unit, unit}),
                                                (struct interval){unit, unit}));
    }
}

static void bound_step(const struct bounds *bounds, size_t index)
{
    const struct step *step = &bounds->program->steps.all[index];
    struct bound *result = &bounds->of[index];
    bool is_real = is_real_type(step->formula->type);
    result->range = EVERYTHING;
    result->real_low = -HUGE_VAL;
    result->real_high = HUGE_VAL;
    result->form.divisor = result->form.count = 0;
    result->multiple = 1;
    result->numerator = result->denominator = NO_STEP;
    result->is_whole = !is_real;
    result->risks = 0;
    if (step->operand[0] != NO_STEP) {
        bound_operation(bounds, index, result);
        if (result->is_whole && result->form.divisor && step->formula->operation != OP_CAST)
            result->range = interval_meet(result->range, form_range(bounds, &result->form));
    } else if (step->input == NO_STEP) {
        bound_constant(step->formula, result);
    }
    if (result->is_whole)
        apply_assumption(&bounds->assumed[index], result);
    result->risks_but_sign = result->risks;
    result->natural = bound_is_empty(result) ? NOTHING : result->range;
    if (!result->is_whole)
        return;
    if (step->operand[0] != NO_STEP && !is_real && !bound_is_empty(result))
        fit_type(step->formula, bounds->may_come_back[index], result);
    signed_wide low = result->range.low;
    if (interval_is_point(result->range)) {
        result->form = linear_between(low, low);
        result->multiple = low > 0 && low <= INT64_MAX ? (uint64_t)low
                           : low                       ? 1
                                                       : UINT64_C(1) << 62;
    }
    if (!result->form.divisor)
        result->form = linear_of_step(index);
}

const struct bound *bounds_of(struct bounds *bounds, size_t step)
{
    struct assumption *assumed = bounds->assumed;
    size_t count = bounds->program->steps.count;
    for (size_t i = bounds->first_stale; i < count; i++) {
        const size_t *operand = bounds->program->steps.all[i].operand;
        for (int j = 0; j < 3 && operand[j] != NO_STEP; j++)
            assumed[i].is_stale |= assumed[operand[j]].is_stale;
        if (assumed[i].is_stale)
            bound_step(bounds, i);
    }
    for (size_t i = bounds->first_stale; i < count; i++)
        assumed[i].is_stale = false;
    bounds->first_stale = NO_STEP;
    return &bounds->of[step];
}

struct interval formula_range(const struct formula *formula)
{
    const struct input *own = input_of(formula_bare(formula));
    if (formula_is_whole(formula))
        return (struct interval){formula->outcome.host.whole, formula->outcome.host.whole};
    if (own && formula->type == VALUE_EXACT)
        return (struct interval){own->low, own->high};
    struct program program = {0};
    struct bounds bounds;
    size_t step = program_add(&program, formula);
    struct interval *box = xcalloc(program.inputs.count, sizeof *box);
    for (size_t i = 0; i < program.inputs.count; i++)
        box[i] = (struct interval){input_of(program.inputs.all[i])->low,
                                   input_of(program.inputs.all[i])->high};
    bounds_open(&bounds, &program);
    bounds_start(&bounds, box);
    struct interval range = bounds_of(&bounds, step)->range;
    bounds_close(&bounds);
    program_free(&program);
    free(box);
    return range.low > range.high ? EVERYTHING : range;
}
