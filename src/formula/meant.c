#include "formula/meant.h"

#include "formula/program.h"
#include "formula/step.h"

enum { SAMPLE_SIZE = 4099, MOST_ATOMS = UINT16_MAX, WIDEST_SHIFT = 62 };

static const struct polynomial *add_atom(struct algebra *algebra, struct atom atom)
{
    if (interval_is_point(atom.range) && constant_polynomial(algebra, atom.range.low))
        return constant_polynomial(algebra, atom.range.low);
    size_t *number =
        map_add(&algebra->numbers, &atom.formula, sizeof(const struct formula *), sizeof *number);
    if (!*number && algebra->atoms.count == MOST_ATOMS)
        return atom_polynomial(algebra, MOST_ATOMS - 1);
    if (!*number) {
        if (algebra->atoms.count == MOST_ATOMS - 1) /* it stands for all the rest */
            atom = (struct atom){formula_lost(algebra->pool, VALUE_EXACT, "it is too long", NULL),
                                 OP_INPUT, .range = EVERYTHING, .varies = true};
        atom.sample = clamped(atom.sample, atom.range.low, atom.range.high);
        PUSH(algebra->atoms, atom);
        *number = algebra->atoms.count;
    }
    return atom_polynomial(algebra, *number - 1);
}

static bool formula_varies(const struct formula *formula)
{
    const struct input_list *inputs = formula_inputs(formula);
    bool varies = formula->input_bits & LOST_BIT || inputs->count == LONGEST_INPUT_LIST;
    for (size_t i = 0; i < inputs->count; i++)
        varies |= input_of(inputs->all[i])->is_of_thread;
    return varies;
}

/* It is taken as it is. */
static const struct polynomial *leaf(struct algebra *algebra, const struct formula *formula)
{
    const struct input *input = input_of(formula);
    struct interval range = {type_low(formula->type), type_high(formula->type)};
    if (input)
        range = (struct interval){input->low, input->high};
    else if (formula->operation == OP_CAST && is_real_type(formula->operand[0]->type) &&
             !formula_varies(formula))
        range.low = 0; /* a size that the host has rounded */
    return add_atom(algebra,
                    (struct atom){formula_cast(formula, VALUE_EXACT), OP_INPUT, .range = range,
                                  .sample = SAMPLE_SIZE, .varies = formula_varies(formula)});
}

static signed_wide lower(signed_wide a, signed_wide b)
{
    return a < b ? a : b;
}

static signed_wide higher(signed_wide a, signed_wide b)
{
    return a > b ? a : b;
}

static struct interval range_of_bits(enum operation operation, struct interval a, struct interval b)
{
    if (operation == OP_BIT_AND && (a.low >= 0 || b.low >= 0))
        return (struct interval){
            0, lower(a.low >= 0 ? a.high : HUGE_WHOLE, b.low >= 0 ? b.high : HUGE_WHOLE)};
    signed_wide ones = 0;
    while (ones < higher(a.high, b.high))
        ones = 2 * ones + 1;
    return a.low < 0 || b.low < 0 ? EVERYTHING : (struct interval){0, lower(ones, HUGE_WHOLE)};
}

static struct interval range_of(enum operation operation, struct interval a, struct interval b)
{
    signed_wide least = higher(b.low, 1);
    switch (operation) {
    case OP_MIN:
        return (struct interval){lower(a.low, b.low), lower(a.high, b.high)};
    case OP_MAX:
        return (struct interval){higher(a.low, b.low), higher(a.high, b.high)};
    case OP_DIVIDE:
        if (b.low < 0)
            return EVERYTHING;
        return (struct interval){a.low / (a.low < 0 ? least : higher(b.high, 1)),
                                 a.high >= HUGE_WHOLE ? a.high : higher(a.high / least, 0)};
    case OP_REMAINDER:
        return (struct interval){lower(higher(a.low, 1 - higher(b.high, -b.low)), 0),
                                 lower(higher(a.high, 0), higher(b.high, -b.low) - 1)};
    case OP_SHIFT_RIGHT:
        return (struct interval){lower(a.low, 0), higher(a.high, 0)};
    case OP_SHIFT_LEFT:
        if (a.low < 0)
            return EVERYTHING;
        return (struct interval){
            a.low,
            b.high > WIDEST_SHIFT
                ? HUGE_WHOLE
                : saturating_product(a.high, (signed_wide)1 << higher(b.high, 0), HUGE_WHOLE)};
    default:
        return operation >= OP_BIT_AND && operation <= OP_BIT_XOR ? range_of_bits(operation, a, b)
                                                                  : EVERYTHING;
    }
}

/* (a * d - 1) / d is a - 1, and the like. Null if the quotient must stay one. */
static const struct polynomial *plain_quotient(struct algebra *algebra, const struct polynomial *a,
                                               const struct polynomial *divisor)
{
    const struct polynomial *whole = polynomial_ratio(algebra, a, divisor);
    if (whole || polynomial_range(algebra, a).low < -1 ||
        polynomial_range(algebra, divisor).low < 0 || !divisor->count)
        return whole;
    int64_t rest = constant_term(a);
    whole = polynomial_ratio(algebra, polynomial_plus(algebra, a, -rest), divisor);
    if (is_constant_polynomial(divisor))
        return polynomial_range(algebra, a).low < 0
                   ? NULL
                   : polynomial_plus(algebra, whole, floor_quotient(rest, divisor->terms->factor));
    return polynomial_plus(algebra,
                           polynomial_ratio(algebra, polynomial_plus(algebra, a, 1), divisor), -1);
}

static bool is_power_of_two(signed_wide value)
{
    return value > 0 && !(value & (value - 1));
}

/* A shift or a mask by a constant, as the arithmetic that it stands for. Else null. */
static const struct polynomial *as_arithmetic(struct algebra *algebra, enum operation operation,
                                              const struct polynomial *a, signed_wide constant)
{
    bool is_natural = polynomial_range(algebra, a).low >= 0;
    const struct polynomial *power = constant >= 0 && constant < WIDEST_SHIFT
                                         ? constant_polynomial(algebra, (signed_wide)1 << constant)
                                         : NULL;
    if (operation == OP_SHIFT_LEFT)
        return polynomial_product(algebra, a, power);
    if (operation == OP_SHIFT_RIGHT && is_natural)
        return meant_operation(algebra, OP_DIVIDE, a, power);
    if (operation != OP_BIT_AND || !is_natural)
        return NULL;
    if (is_power_of_two(constant + 1))
        return meant_operation(algebra, OP_REMAINDER, a,
                               constant_polynomial(algebra, constant + 1));
    signed_wide unit = constant & -constant;
    if (constant + unit != 0 && constant + unit != (signed_wide)UINT32_MAX + 1)
        return NULL;
    power = constant_polynomial(algebra, unit);
    return polynomial_product(algebra, meant_operation(algebra, OP_DIVIDE, a, power), power);
}

static const struct polynomial *simplified(struct algebra *algebra, enum operation operation,
                                           const struct polynomial *a, const struct polynomial *b)
{
    if (operation == OP_ADD || operation == OP_SUBTRACT)
        return polynomial_sum(algebra, a, operation == OP_ADD ? 1 : -1, b);
    if (operation == OP_MULTIPLY)
        return polynomial_product(algebra, a, b);
    if (operation == OP_DIVIDE)
        return plain_quotient(algebra, a, b);
    struct interval difference = polynomial_range(algebra, polynomial_sum(algebra, a, -1, b));
    if ((operation == OP_MIN || operation == OP_MAX) &&
        (difference.low >= 0 || difference.high <= 0))
        return (difference.high <= 0) == (operation == OP_MIN) ? a : b;
    if (operation == OP_REMAINDER && difference.high < 0 && polynomial_range(algebra, a).low >= 0)
        return a;
    if (operation == OP_REMAINDER && polynomial_ratio(algebra, a, b))
        return constant_polynomial(algebra, 0);
    return is_constant_polynomial(b) ? as_arithmetic(algebra, operation, a, constant_term(b))
                                     : NULL;
}

const struct polynomial *meant_operation(struct algebra *algebra, enum operation operation,
                                         const struct polynomial *a, const struct polynomial *b)
{
    const struct polynomial *result = a && b ? simplified(algebra, operation, a, b) : NULL;
    if (result || !a || !b)
        return result;
    const struct formula *formula =
        formula_binary(operation, polynomial_formula(algebra, a), polynomial_formula(algebra, b));
    if (formula_is_whole(formula) && constant_polynomial(algebra, formula->outcome.host.whole))
        return constant_polynomial(algebra, formula->outcome.host.whole);
    union value sample = {SAMPLE_SIZE};
    if (formula->operation == operation)
        step_exactly(formula, (union value){polynomial_sample(algebra, a)},
                     (union value){polynomial_sample(algebra, b)}, &sample);
    return add_atom(algebra,
                    (struct atom){formula,
                                  operation,
                                  {a, b},
                                  range_of(operation, polynomial_range(algebra, a),
                                           polynomial_range(algebra, b)),
                                  sample.whole,
                                  polynomial_varies(algebra, a) || polynomial_varies(algebra, b)});
}

/* a < b ? a : b is a minimum. Null if the choice is no such. */
static const struct polynomial *as_extreme(struct algebra *algebra, const struct formula *test,
                                           const struct polynomial *const arms[2])
{
    if (test->operation != OP_LESS || is_real_type(test->operand[0]->type))
        return NULL;
    const struct polynomial *margin = meant_difference(algebra, test->operand[0], test->operand[1]);
    for (int first = 0; first < 2; first++)
        if (polynomials_equal(margin, polynomial_sum(algebra, arms[first], -1, arms[!first])))
            return meant_operation(algebra, first ? OP_MAX : OP_MIN, arms[0], arms[1]);
    return NULL;
}

static const struct polynomial *meant_choice(struct algebra *algebra, const struct formula *test,
                                             const struct polynomial *a, const struct polynomial *b)
{
    const struct polynomial *const arms[] = {a, b};
    const struct polynomial *extreme = as_extreme(algebra, test, arms);
    test = meant_truth(algebra, test);
    if (extreme || test->is_constant || polynomials_equal(a, b))
        return extreme ? extreme : arms[test->is_constant && !test->outcome.host.whole];
    if (test->operation == OP_NOT)
        return meant_choice(algebra, test->operand[0], b, a);
    struct interval first = polynomial_range(algebra, a);
    struct interval second = polynomial_range(algebra, b);
    const struct formula *formula =
        formula_select(test, polynomial_formula(algebra, a), polynomial_formula(algebra, b));
    if (formula->operation != OP_SELECT || formula->operand[0] != test)
        return leaf(algebra, formula);
    return add_atom(
        algebra, (struct atom){formula,
                               OP_SELECT,
                               {a, b},
                               {lower(first.low, second.low), higher(first.high, second.high)},
                               higher(polynomial_sample(algebra, a), polynomial_sample(algebra, b)),
                               formula_varies(formula)});
}

static signed_wide power_above(signed_wide value)
{
    return value > 1 ? lower(2 * power_below(value - 1), HUGE_WHOLE) : value == 1;
}

static const struct polynomial *next_power(struct algebra *algebra, const struct polynomial *a)
{
    struct interval range = polynomial_range(algebra, a);
    return add_atom(algebra,
                    (struct atom){formula_unary(OP_NEXT_POWER, polynomial_formula(algebra, a)),
                                  OP_NEXT_POWER,
                                  {a, a},
                                  {power_above(range.low), power_above(range.high)},
                                  power_above(polynomial_sample(algebra, a)),
                                  polynomial_varies(algebra, a)});
}

static const struct polynomial *make_value(struct algebra *algebra, const struct formula *formula)
{
    const struct formula *const *operands = formula->operand;
    enum operation operation = formula->operation;
    if (formula->is_constant && formula->type <= VALUE_EXACT && !formula->outcome.problem) {
        /* (unsigned)-1 is meant as it is. */
        const struct outcome *outcome = &formula->outcome;
        const struct polynomial *value = constant_polynomial(
            algebra, outcome->exact.whole < 0 ? outcome->host.whole : outcome->exact.whole);
        return value ? value : leaf(algebra, formula);
    }
    if (!operands[0] || formula->type > VALUE_EXACT || operands[0]->type > VALUE_EXACT)
        return leaf(algebra, formula);
    if (formula->type == VALUE_BOOL)
        return meant_choice(algebra, formula, constant_polynomial(algebra, 1),
                            constant_polynomial(algebra, 0));
    if (operation == OP_NEXT_POWER)
        return next_power(algebra, meant_value(algebra, operands[0]));
    if (operation < OP_ADD)
        return formula_bare(formula) != formula ? meant_value(algebra, operands[0])
                                                : leaf(algebra, formula);
    /* Atoms are numbered as they are met, so the order must not be the compiler's. */
    bool chooses = operation == OP_SELECT;
    const struct polynomial *a = meant_value(algebra, operands[chooses]);
    const struct polynomial *b = meant_value(algebra, operands[chooses + 1]);
    return chooses ? meant_choice(algebra, operands[0], a, b)
                   : meant_operation(algebra, operation, a, b);
}

const struct polynomial *meant_value(struct algebra *algebra, const struct formula *formula)
{
    const struct polynomial **value =
        map_add(&algebra->polynomials, &formula, sizeof(const struct formula *),
                sizeof(const struct polynomial *));
    if (*value)
        return *value;
    *value = make_value(algebra, formula);
    if (formula->alias && (*value)->count == 1 && (*value)->terms->degree == 1 &&
        (*value)->terms->factor == 1) {
        struct formula *own = (struct formula *)polynomial_formula(algebra, *value);
        own->alias = own->alias || input_of(formula_bare(own)) ? own->alias : formula->alias;
    }
    return *value;
}

static const struct formula *meant_comparison(struct algebra *algebra,
                                              const struct formula *condition)
{
    const struct polynomial *a = meant_value(algebra, condition->operand[0]);
    const struct polynomial *b = meant_value(algebra, condition->operand[1]);
    struct interval margin = polynomial_range(algebra, polynomial_sum(algebra, a, -1, b));
    const struct formula *left = polynomial_formula(algebra, a);
    const struct formula *truth =
        formula_binary(condition->operation, left, polynomial_formula(algebra, b));
    if (condition->operation == OP_EQUAL)
        return truth;
    if (margin.high < 0 || margin.low >= 0)
        truth = formula_whole(algebra->pool, VALUE_BOOL, margin.high < 0);
    /* A range test is written so, and C++ defines it. */
    const struct formula *zero = formula_whole(algebra->pool, VALUE_EXACT, 0);
    if (is_constant_polynomial(a) && is_compared_as_unsigned(condition->operand[1]) &&
        polynomial_range(algebra, b).low < 0)
        return formula_binary(OP_OR, formula_binary(OP_LESS, polynomial_formula(algebra, b), zero),
                              truth);
    if (!is_compared_as_unsigned(condition->operand[0]) || polynomial_range(algebra, a).low >= 0)
        return truth;
    return formula_binary(OP_AND, negation(formula_binary(OP_LESS, left, zero)), truth);
}

const struct formula *meant_truth(struct algebra *algebra, const struct formula *condition)
{
    const struct formula *const *operands = condition->operand;
    enum operation operation = condition->operation;
    if (!operands[0] || operands[0]->type > VALUE_EXACT || formula_is_whole(condition))
        return condition;
    const struct formula **truth =
        map_add(&algebra->truths, &condition, sizeof(const struct formula *),
                sizeof(const struct formula *));
    if (*truth)
        return *truth;
    if (operation == OP_NOT)
        return *truth = negation(meant_truth(algebra, operands[0]));
    if (operation == OP_AND || operation == OP_OR)
        return *truth = formula_binary(operation, meant_truth(algebra, operands[0]),
                                       meant_truth(algebra, operands[1]));
    return *truth = operation == OP_LESS || operation == OP_EQUAL
                        ? meant_comparison(algebra, condition)
                        : condition;
}

struct comparison comparison_of(const struct formula *test)
{
    bool is_negated = test->operation == OP_NOT;
    test = is_negated ? test->operand[0] : test;
    if (test->operation != OP_LESS || test->operand[0]->type > VALUE_EXACT)
        return (struct comparison){0};
    return (struct comparison){test->operand[is_negated], test->operand[!is_negated], is_negated};
}
