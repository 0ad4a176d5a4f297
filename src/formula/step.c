/* One operation on values: as a 64-bit Linux host does it, and exactly. */
#include "formula/step.h"

#include "util/real.h"

#include <math.h>

static const char by_zero[] = "division by zero";

static const unsigned char type_bits[] = {1, 8, 8, 16, 16, 32, 32, 64, 64};

static bool is_signed(enum value_type type)
{
    return type % 2;
}

signed_wide type_low(enum value_type type)
{
    if (type >= VALUE_EXACT)
        return -HUGE_WHOLE;
    return is_signed(type) ? -((signed_wide)1 << (type_bits[type] - 1)) : 0;
}

signed_wide type_high(enum value_type type)
{
    return type >= VALUE_EXACT ? HUGE_WHOLE
                               : ((signed_wide)1 << (type_bits[type] - is_signed(type))) - 1;
}

static signed_wide wrapped(signed_wide value, enum value_type type)
{
    if (type >= VALUE_EXACT)
        return value;
    wide low = (wide)type_low(type);
    return (signed_wide)((((wide)value - low) & (((wide)1 << type_bits[type]) - 1)) + low);
}

static signed_wide power(signed_wide base, signed_wide exponent)
{
    if (base == 2 && exponent >= 0)
        return exponent < 125 ? (signed_wide)1 << exponent : HUGE_WHOLE;
    signed_wide result = 1;
    for (exponent = exponent > 128 ? 128 + exponent % 2 : exponent; exponent > 0; exponent--)
        result = saturating_product(result, base, HUGE_WHOLE);
    return result;
}

static const char *divide(enum operation operation, signed_wide a, signed_wide b,
                          signed_wide *result)
{
    if (b == 0)
        return by_zero;
    *result = operation == OP_REMAINDER ? a % b
              : operation == OP_DIVIDE  ? a / b
                                        : floor_quotient(a, b);
    return NULL;
}

static signed_wide apply_plain(enum operation operation, signed_wide a, signed_wide b)
{
    switch (operation) {
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_BIT_AND:
        return a & b;
    case OP_BIT_OR:
        return a | b;
    case OP_BIT_XOR:
        return a ^ b;
    case OP_MIN:
        return a < b ? a : b;
    case OP_MAX:
        return a < b ? b : a;
    case OP_LESS:
        return a < b;
    case OP_EQUAL:
        return a == b;
    default:
        return !a;
    }
}

/* With `wraps`, only the low 64 bits of the result count. */
static const char *apply_whole(enum operation operation, signed_wide a, signed_wide b, bool wraps,
                               signed_wide *result)
{
    switch (operation) {
    case OP_DIVIDE:
    case OP_REMAINDER:
    case OP_FLOOR_DIVIDE:
        return divide(operation, a, b, result);
    case OP_SHIFT_LEFT:
        return b < 0 ? "a shift by a negative number"
                     : apply_whole(OP_MULTIPLY, a, power(2, b), wraps, result);
    case OP_SHIFT_RIGHT:
        return b < 0 ? "a shift by a negative number"
                     : divide(OP_FLOOR_DIVIDE, a, power(2, b), result);
    case OP_POWER:
        *result = power(a, b);
        return b < 0 ? "a negative power is fractional" : NULL;
    case OP_MULTIPLY:
        *result =
            wraps ? (signed_wide)((uint64_t)a * (uint64_t)b) : saturating_product(a, b, HUGE_WHOLE);
        return NULL;
    case OP_NEXT_POWER:
        for (*result = a > 0; *result < a;)
            *result *= 2;
        return NULL;
    default:
        *result = clamped(apply_plain(operation, a, b), -HUGE_WHOLE, HUGE_WHOLE);
        return NULL;
    }
}

static const char *apply_real(enum operation operation, double a, double b, double *result)
{
    switch (operation) {
    case OP_ADD:
    case OP_SUBTRACT:
        *result = operation == OP_ADD ? a + b : a - b;
        return NULL;
    case OP_MULTIPLY:
        *result = a * b;
        return NULL;
    case OP_DIVIDE:
    case OP_FLOOR_DIVIDE:
        *result = operation == OP_DIVIDE ? a / b : real_floor(a / b);
        return b == 0 ? by_zero : NULL;
    case OP_MIN:
    case OP_MAX:
        *result = (a < b) == (operation == OP_MIN) ? a : b;
        return NULL;
    case OP_CEIL:
    case OP_FLOOR:
        *result = operation == OP_FLOOR ? real_floor(a) : -real_floor(-a);
        return NULL;
    case OP_ROUND:
        *result = real_floor(fabs(a)) + (fabs(a) - real_floor(fabs(a)) >= 0.5);
        *result = a < 0 ? -*result : *result;
        return NULL;
    case OP_SQRT:
    case OP_LOG2:
    case OP_LOG:
    case OP_POWER:
        return real_function(operation == OP_SQRT   ? "sqrt"
                             : operation == OP_LOG2 ? "log2"
                             : operation == OP_LOG  ? "log"
                                                    : "pow",
                             a, b, result);
    default:
        return "%, shifts and bit operators need whole numbers";
    }
}

static signed_wide truncated(double real)
{
    return fabs(real) < (double)HUGE_WHOLE ? (signed_wide)real
           : real < 0                      ? -HUGE_WHOLE
                                           : HUGE_WHOLE;
}

static const char *convert(const struct formula *formula, union value a, bool wraps,
                           union value *result)
{
    enum value_type type = formula->type;
    bool from_real = is_real_type(formula->operand[0]->type);
    if (is_real_type(type)) {
        result->real = from_real             ? a.real
                       : type == VALUE_FLOAT ? (double)(float)a.whole
                                             : (double)a.whole;
        return NULL;
    }
    result->whole = from_real ? truncated(a.real) : a.whole;
    /* C++ leaves this undefined; x86 gives the lowest number. */
    if (from_real && wraps && is_signed(type) && type >= VALUE_I32 &&
        result->whole != wrapped(result->whole, type))
        result->whole = type_low(type);
    if (formula->operation != OP_COUNT)
        return NULL;
    if (from_real && (double)result->whole != a.real)
        return "the result is fractional";
    return result->whole < 0           ? "the result is negative"
           : result->whole > INT64_MAX ? "the result is above 2^63-1"
                                       : NULL;
}

static const char *apply(const struct formula *formula, union value a, union value b, bool is_host,
                         union value *result)
{
    enum operation operation = formula->operation;
    enum value_type type = formula->type;
    /* No type holds a negative number in an unsigned one, whatever was assumed. */
    bool is_negative_cast = operation == OP_CAST && type == VALUE_U32 &&
                            formula->operand[0]->type <= VALUE_EXACT && a.whole < 0;
    bool wraps = is_host && type < VALUE_EXACT && (!formula->is_assumed || is_negative_cast);
    const char *problem = NULL;
    *result = (union value){0};
    if (operation == OP_CAST || operation == OP_COUNT)
        problem = convert(formula, a, wraps, result);
    else if (!is_real_type(formula->operand[0]->type))
        problem = apply_whole(operation, a.whole, b.whole, wraps, &result->whole);
    else if (type == VALUE_BOOL)
        result->whole = operation == OP_LESS ? a.real < b.real : a.real == b.real;
    else
        problem = apply_real(operation, a.real, b.real, &result->real);
    if (type == VALUE_FLOAT)
        result->real = (double)(float)result->real;
    if (wraps)
        result->whole = wrapped(result->whole, type);
    return problem;
}

const char *step_exactly(const struct formula *formula, union value a, union value b,
                         union value *result)
{
    return apply(formula, a, b, false, result);
}

bool is_compared_as_unsigned(const struct formula *formula)
{
    if (formula->type != VALUE_U32 && formula->type != VALUE_U64)
        return false;
    if (formula->operation == OP_CAST)
        return !is_real_type(formula->operand[0]->type) &&
               (!formula->is_assumed || formula->type == VALUE_U32);
    return formula->operation == OP_SUBTRACT && !formula->is_assumed;
}

bool is_unsigned_sum(const struct formula *formula)
{
    return (formula->operation == OP_ADD || formula->operation == OP_SUBTRACT) &&
           (formula->type == VALUE_U32 || formula->type == VALUE_U64) && !formula->is_assumed;
}

static union value exact_operand(const struct formula *formula, int i,
                                 const struct outcome *outcome)
{
    const struct formula *operand = formula->operand[i];
    bool compares = formula->operation == OP_LESS || formula->operation == OP_EQUAL;
    return compares && outcome->culprit == operand && outcome->exact.whole < 0 &&
                   is_compared_as_unsigned(operand)
               ? outcome->host
               : outcome->exact;
}

static struct outcome choose(const struct formula *formula, const struct outcome *const operands[3])
{
    const struct outcome *condition = operands[0];
    const struct outcome *if_true = formula->operation == OP_OR ? condition : operands[1];
    const struct outcome *if_false = formula->operation == OP_SELECT ? operands[2]
                                     : formula->operation == OP_OR   ? operands[1]
                                                                     : condition;
    struct outcome outcome = *(condition->host.whole ? if_true : if_false);
    outcome.exact = (condition->exact.whole ? if_true : if_false)->exact;
    if (outcome.host.whole == outcome.exact.whole)
        outcome.culprit = NULL;
    else if (condition->culprit)
        outcome.culprit = condition->culprit;
    outcome.suspect = condition->suspect ? condition->suspect : outcome.suspect;
    outcome.problem = condition->problem ? condition->problem : outcome.problem;
    return outcome;
}

struct outcome formula_step(const struct formula *formula, const struct outcome *const operands[3])
{
    enum operation operation = formula->operation;
    if (operation == OP_NAMED || operation == OP_PITFALL || formula->type == VALUE_OBJECT)
        return *operands[0];
    if (operation == OP_SELECT || operation == OP_AND || operation == OP_OR)
        return choose(formula, operands);
    const struct outcome *a = operands[0];
    const struct outcome *b = operands[1] ? operands[1] : a;
    struct outcome outcome = {.suspect = a->suspect ? a->suspect : b->suspect,
                              .problem = a->problem ? a->problem : b->problem};
    const char *problem = step_exactly(formula, exact_operand(formula, 0, a),
                                       exact_operand(formula, 1, b), &outcome.exact);
    outcome.host = outcome.exact;
    if (a->host.whole != a->exact.whole || b->host.whole != b->exact.whole ||
        outcome.exact.whole != wrapped(outcome.exact.whole, formula->type))
        problem = apply(formula, a->host, b->host, true, &outcome.host);
    outcome.problem = outcome.problem ? outcome.problem : problem;
    if (outcome.host.whole != outcome.exact.whole && !outcome.problem)
        outcome.culprit = a->culprit ? a->culprit : b->culprit ? b->culprit : formula;
    bool is_arithmetic = operation >= OP_ADD && operation <= OP_SHIFT_LEFT;
    if (formula->is_assumed && is_arithmetic && !outcome.suspect &&
        outcome.exact.whole != wrapped(outcome.exact.whole, formula->type))
        outcome.suspect = formula;
    if (formula->type <= VALUE_EXACT && !outcome.problem &&
        (outcome.host.whole >= HUGE_WHOLE || outcome.host.whole <= -HUGE_WHOLE))
        outcome.problem = "the result is above 2^63-1";
    return outcome;
}
