#include "flow/arithmetic_calls.h"

#include "parse/scanner.h"

bool names_rounded_up_division(const char *name)
{
    struct word key;
    size_t length = 0;
    for (; *name && length + 1 < sizeof key.s; name++)
        if (*name != '_')
            key.s[length++] = (char)tolower((unsigned char)*name);
    key.s[length] = '\0';
    return is_word_in(
        key.s, "ceildiv cdiv divup idivup divceil divroundup divideup ceildivide divideroundup "
               "divrup atenceildiv cudaceildiv thcceildiv intceildiv ceilofratio");
}

void note_assumption(struct text *assumptions, const char *name, const char *meaning)
{
    struct word sentence =
        name ? word_printf("%.60s is taken as %s", name, meaning) : word_printf("%s", meaning);
    if (!strstr(assumptions->s, sentence.s))
        text_add(assumptions, "%s%s", assumptions->length ? "; " : "", sentence.s);
}

const struct formula *rounded_up_division(const struct formula *a, const struct formula *b)
{
    const struct formula *one = formula_whole(a->pool, VALUE_EXACT, 1);
    a = formula_cast(a, VALUE_EXACT);
    b = formula_cast(b, VALUE_EXACT);
    return formula_binary(OP_DIVIDE, formula_binary(OP_SUBTRACT, formula_binary(OP_ADD, a, b), one),
                          b);
}

/* (a + b - 1) / b has a remainder too, and is meant to. */
static bool rounds_up_already(const struct formula *division)
{
    const struct formula *top = formula_bare(division->operand[0]);
    const struct formula *below = formula_bare(division->operand[1]);
    if (top->operation != OP_ADD && top->operation != OP_SUBTRACT)
        return false;
    const struct formula *added = formula_bare(top->operand[1]);
    return (top->operation == OP_SUBTRACT && formula_equals(added, 1) &&
            formula_bare(top->operand[0])->operation == OP_ADD) ||
           (added->operation == OP_SUBTRACT && formula_equals(added->operand[1], 1)) ||
           (formula_is_whole(below) && formula_equals(added, below->outcome.host.whole - 1));
}

const struct formula *ceiling(const struct formula *value, struct place place)
{
    struct arena *arena = &value->pool->arena;
    const struct formula *division = value;
    while (division->operation == OP_CAST)
        division = division->operand[0];
    const struct formula *result = formula_unary(OP_CEIL, value);
    if ((division->operation != OP_DIVIDE && division->operation != OP_FLOOR_DIVIDE) ||
        is_real_type(division->type) || rounds_up_already(division))
        return result;
    struct pitfall pitfall = {
        RULE_INTEGER_CEIL,
        formula_cast(formula_binary(OP_REMAINDER, division->operand[0], division->operand[1]),
                     VALUE_BOOL),
        arena_copy(arena, &place, sizeof place)};
    return formula_equals(pitfall.when, false)
               ? result
               : formula_wrap(OP_PITFALL, arena_copy(arena, &pitfall, sizeof pitfall), result, NULL,
                              NULL);
}

const struct formula *call_given_helper(const struct names *names, const struct name *helper,
                                        const struct formula *const *values, size_t count,
                                        const void *place)
{
    struct formulas *pool = (*values)->pool;
    struct number arguments[MOST_HELPER_PARAMETERS + 1];
    struct number result;
    struct error error;
    count = (size_t)smaller(count, COUNT_OF(arguments));
    for (size_t i = 0; i < count; i++)
        arguments[i] = number_of_formula(values[i]);
    if (call_helper(helper, arguments, count, &(struct scanner){.names = names, .error = &error},
                    &result))
        return number_formula(result, pool);
    error_prefix(&error, "in -D %s: ", quoted(helper->text).s);
    return formula_lost(pool, VALUE_OBJECT, arena_text(&pool->arena, error.message.s), place);
}

const struct formula *typed_rounded_up_division(const struct formula *a, const struct formula *b)
{
    const struct formula *typed = formula_binary(OP_MIN, a, b);
    enum value_type type = typed->type < VALUE_EXACT ? typed->type : VALUE_I32;
    return typed->is_assumed ? formula_assumed(rounded_up_division(a, b), type)
                             : formula_cast(rounded_up_division(a, b), type);
}
