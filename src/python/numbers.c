#include "python/numbers.h"

#include "flow/arithmetic_calls.h"
#include "formula/bounds.h"
#include "parse/parse.h"
#include "python/natives.h"
#include "python/opens.h"
#include "python/tiles.h"

#include <errno.h>

const struct object *number_literal(struct python *p, const struct node *node)
{
    const char *text = node->symbol->text;
    struct word digits;
    size_t length = 0;
    for (const char *at = text; *at && length + 1 < sizeof digits.s; at++)
        if (*at != '_')
            digits.s[length++] = *at;
    digits.s[length] = '\0';
    int prefix = *text == '0' ? digits.s[1] | 0x20 : 0;
    int base = prefix == 'x' ? 16 : prefix == 'o' ? 8 : prefix == 'b' ? 2 : 10;
    char *rest;
    errno = 0;
    uint64_t whole = strtoull(digits.s + (base == 10 ? 0 : 2), &rest, base);
    if (!*rest)
        return errno ? lost_value(p, node, "this number is above 2^64") : whole_value(p, whole);
    double real = strtod(digits.s, &rest);
    if (!*rest)
        return number_value(p, formula_real(p->flow.pool, VALUE_DOUBLE, real));
    /* Pasted code may have the calculator's suffixes. */
    struct error error;
    return parse_count(text, NULL, &whole, &error)
               ? whole_value(p, whole)
               : lost_value(p, node, keep_text(&p->flow, "%s", error.message.s));
}

bool is_numeric(const struct object *value)
{
    if (value->kind == PY_CHOICE)
        return (is_numeric(value->arms[0]) || value->arms[0]->kind <= PY_ABSENT) &&
               (is_numeric(value->arms[1]) || value->arms[1]->kind <= PY_ABSENT);
    return value->kind == PY_NUMBER || value->kind == PY_LIBRARY ||
           (value->kind == PY_OPEN && !value->open->tensor);
}

const struct formula *python_number(struct python *p, const struct object *value,
                                    const struct node *node)
{
    switch (value->kind) {
    case PY_NUMBER:
        return value->number->type == VALUE_BOOL ? formula_cast(value->number, VALUE_EXACT)
                                                 : value->number;
    case PY_LIBRARY:
        return python_number(p, library_as_open(p, value), node);
    case PY_OPEN:
        value->open->is_number = true;
        return open_as_number(p, value->open);
    case PY_TILE:
        return formula_cast(tile_number(p, value), VALUE_EXACT);
    case PY_CHOICE: {
        for (int arm = 0; arm < 2; arm++)
            if (value->arms[arm]->kind <= PY_ABSENT)
                return python_number(p, value->arms[!arm], node);
        const struct formula *first = python_number(p, value->arms[0], node);
        return formula_select(value->condition, first, python_number(p, value->arms[1], node));
    }
    default:
        return python_number(p,
                             lost_value(p, node,
                                        value->kind == PY_TUPLE
                                            ? "this is a tuple, where a number is needed"
                                            : "this is no number, where one is needed"),
                             node);
    }
}

const struct formula *python_whole(struct python *p, const struct object *value,
                                   const struct node *node)
{
    const struct formula *number = python_number(p, value, node);
    if (!is_real_type(number->type))
        return number;
    return python_number(
        p, lost_value(p, node, "this is a float, where an int is needed; use math.ceil or //"),
        node);
}

static bool is_natural(const struct formula *number)
{
    return formula_range(number).low >= 0;
}

/* The a of -a, or null. */
static const struct formula *negated(const struct formula *number)
{
    return number->operation == OP_SUBTRACT && formula_equals(number->operand[0], 0)
               ? number->operand[1]
               : NULL;
}

/* The algebra knows more of C's quotient, which is the same for sizes. */
static const struct formula *floor_division(const struct formula *a, const struct formula *b)
{
    bool is_plain =
        a->type == VALUE_EXACT && b->type == VALUE_EXACT && is_natural(a) && is_natural(b);
    return formula_binary(is_plain ? OP_DIVIDE : OP_FLOOR_DIVIDE, a, b);
}

static const struct formula *remainder_of(const struct formula *a, const struct formula *b)
{
    const struct formula *quotient = floor_division(a, b);
    return quotient->operation == OP_FLOOR_DIVIDE || !is_natural(a) || is_real_type(quotient->type)
               ? formula_binary(OP_SUBTRACT, a, formula_binary(OP_MULTIPLY, quotient, b))
               : formula_binary(OP_REMAINDER, a, b);
}

/* -(-a // b) rounds up. */
static const struct formula *difference(const struct formula *a, const struct formula *b)
{
    const struct formula *dividend =
        formula_equals(a, 0) && b->operation == OP_FLOOR_DIVIDE && b->type == VALUE_EXACT
            ? negated(b->operand[0])
            : NULL;
    return dividend && is_natural(dividend) && is_natural(b->operand[1])
               ? rounded_up_division(dividend, b->operand[1])
               : formula_binary(OP_SUBTRACT, a, b);
}

const struct formula *bit_length(const struct formula *number)
{
    const struct formula *next =
        number->operation == OP_SUBTRACT && formula_equals(number->operand[1], 1)
            ? number->operand[0]
            : formula_binary(OP_ADD, number, formula_whole(number->pool, VALUE_EXACT, 1));
    return formula_cast(formula_unary(OP_LOG2, formula_unary(OP_NEXT_POWER, next)), VALUE_EXACT);
}

/* Of the exponent that bit_length, or ceil of log2, has made: the power itself. Else null. */
static const struct formula *power_behind(const struct formula *exponent)
{
    const struct formula *log = exponent->operation == OP_CAST ? exponent->operand[0] : NULL;
    if (!log || log->operation != OP_LOG2 || log->operand[0]->operation != OP_CAST)
        return NULL;
    const struct formula *power = log->operand[0]->operand[0];
    return power->operation == OP_NEXT_POWER ? power : NULL;
}

static const struct formula *raised(enum operation operation, const struct formula *a,
                                    const struct formula *b)
{
    if (formula_equals(a, operation == OP_POWER ? 2 : 1) && power_behind(b))
        return power_behind(b);
    if (operation == OP_POWER && formula_equals(b, 2) && !a->is_constant)
        return formula_binary(OP_MULTIPLY, a, a);
    return formula_binary(operation, a, b);
}

const struct formula *python_arithmetic(enum word_id word, const struct formula *a,
                                        const struct formula *b)
{
    static const uint8_t plain[WORD_IDS] = {[W_PLUS] = OP_ADD,
                                            [W_SHIFT_RIGHT] = OP_SHIFT_RIGHT,
                                            [W_AMPERSAND] = OP_BIT_AND,
                                            [W_BAR] = OP_BIT_OR,
                                            [W_CARET] = OP_BIT_XOR};
    switch (word) {
    case W_MINUS:
        return difference(a, b);
    case W_STAR:
        return a->type == VALUE_EXACT && b->type == VALUE_EXACT &&
                       !(a->is_constant && b->is_constant)
                   ? product_with(a, b)
                   : formula_binary(OP_MULTIPLY, a, b);
    case W_SLASH:
        return formula_binary(OP_DIVIDE, formula_cast(a, VALUE_DOUBLE),
                              formula_cast(b, VALUE_DOUBLE));
    case W_FLOOR_SLASH:
        return floor_division(a, b);
    case W_PERCENT:
        return remainder_of(a, b);
    case W_POWER:
    case W_SHIFT_LEFT:
        return raised(word == W_POWER ? OP_POWER : OP_SHIFT_LEFT, a, b);
    default:
        return plain[word] ? formula_binary(plain[word], a, b) : NULL;
    }
}

const struct formula *python_order(enum word_id word, const struct formula *a,
                                   const struct formula *b)
{
    if (word == W_EQUAL || word == W_UNEQUAL) {
        const struct formula *same =
            a->is_constant ? formula_binary(OP_EQUAL, b, a) : formula_binary(OP_EQUAL, a, b);
        return word == W_EQUAL ? same : negation(same);
    }
    const struct formula *less = word == W_LESS || word == W_AT_LEAST
                                     ? formula_binary(OP_LESS, a, b)
                                     : formula_binary(OP_LESS, b, a);
    return word == W_LESS || word == W_GREATER ? less : negation(less);
}

/* The whole number that a float was made of, or null. */
static const struct formula *whole_behind(const struct formula *real)
{
    if (real->operation == OP_CAST && real->operand[0]->type == VALUE_EXACT)
        return real->operand[0];
    double value = real->outcome.host.real;
    return real->is_constant && value >= 0 && value < 0x1p53 && value == (double)(int64_t)value
               ? formula_whole(real->pool, VALUE_EXACT, (int64_t)value)
               : NULL;
}

/* Below 2^53 a quotient of floats rounds as the exact one does. Null for any other value. */
static const struct formula *rounded_exactly(enum operation rounding, const struct formula *real)
{
    const struct formula *a = real->operand[0] ? whole_behind(real->operand[0]) : NULL;
    if (a && real->operation == OP_LOG2 && rounding == OP_CEIL && !a->is_constant)
        return formula_cast(formula_unary(OP_LOG2, formula_unary(OP_NEXT_POWER, a)), VALUE_EXACT);
    const struct formula *b = real->operation == OP_DIVIDE ? whole_behind(real->operand[1]) : NULL;
    if (!a || !b || !is_natural(a) || !is_natural(b) ||
        (a->is_constant && a->outcome.host.whole >> 53))
        return NULL;
    return rounding == OP_CEIL ? rounded_up_division(a, b) : formula_binary(OP_DIVIDE, a, b);
}

const struct formula *rounded_whole(enum operation rounding, const struct formula *real,
                                    const struct node *call)
{
    const struct formula *whole = is_real_type(real->type) ? rounded_exactly(rounding, real) : NULL;
    if (whole)
        return whole;
    struct place place = {PLACE_PITFALL,
                          call->a->kind == NODE_MEMBER ? call->a->b->first : call->first,
                          .end = call->end};
    whole = rounding == OP_CEIL ? ceiling(formula_cast(real, VALUE_DOUBLE), place)
                                : formula_unary(OP_FLOOR, real);
    return is_real_type(real->type) || whole->operation == OP_PITFALL
               ? formula_cast(whole, VALUE_EXACT)
               : real;
}

const struct formula *truncated_whole(const struct formula *number)
{
    if (!is_real_type(number->type))
        return number;
    if (number->operation == OP_CAST && number->operand[0]->type == VALUE_EXACT)
        return number->operand[0];
    const struct formula *whole = rounded_exactly(OP_FLOOR, number);
    return whole ? whole : formula_cast(number, VALUE_EXACT);
}

const struct formula *product_with(const struct formula *a, const struct formula *b)
{
    if (!a || formula_equals(a, 1))
        return b;
    return formula_equals(b, 1) ? a : formula_binary(OP_MULTIPLY, a, b);
}

const void *identity_of(struct python *p, const struct object *value)
{
    if (value->kind != PY_NUMBER)
        return value;
    return is_whole_value(value) ? exact_whole(p, value->number->outcome.host.whole)
                                 : value->number;
}
