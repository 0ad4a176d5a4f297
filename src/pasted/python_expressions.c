#include "flow/arithmetic_calls.h"
#include "parse/parse.h"
#include "parse/scanner.h"
#include "pasted/python.h"

enum { DEEPEST_PYTHON = 200, MOST_ITEMS = 8, POWER_BINDING = 10 };

static const struct formula *conditional(struct python *python);
static const struct formula *operation(struct python *python, int least);

static const struct token *next(const struct python *python)
{
    return python->at < python->end ? python->at : &end_token;
}

static bool accepts(struct python *python, const char *text)
{
    bool found = is(next(python), text);
    python->at += found;
    return found;
}

static const struct formula *whole(const struct python *python, signed_wide value)
{
    return formula_whole(python->pasted->pool, VALUE_EXACT, value);
}

const struct formula *python_lost(const struct python *python, const char *why,
                                  const struct token *place)
{
    struct formulas *pool = python->pasted->pool;
    return formula_lost(pool, VALUE_EXACT, arena_text(&pool->arena, why), place);
}

static const struct formula *unexpected(struct python *python)
{
    const struct token *place = python->at < python->end ? python->at : python->end;
    python->at = python->end;
    return python_lost(python,
                       place->symbol->kind == TOKEN_END
                           ? "it ends too early"
                           : word_printf("unexpected %s", quoted(place->symbol->text).s).s,
                       place);
}

static const struct formula *tuple(const struct python *python, const struct formula *const *items,
                                   size_t count, const struct token *place)
{
    if (count == 0 || count > AXES)
        return python_lost(python, "a shape has one to three axes", place);
    return formula_wrap(OP_DIM3, NULL, items[X], count > Y ? items[Y] : whole(python, 1),
                        count > Z ? items[Z] : whole(python, 1));
}

/* Returns how many there are, of which it keeps MOST_ITEMS. */
static size_t items_of(struct python *python, const struct token *first, const struct token *end,
                       const struct formula **items)
{
    const struct token *outer_at = python->at;
    const struct token *outer_end = python->end;
    size_t count = 0;
    python->at = first;
    python->end = end;
    for (; python->at < end; count++) {
        const struct formula *item = conditional(python);
        if (python->at < end && !accepts(python, ","))
            item = unexpected(python);
        items[count < MOST_ITEMS ? count : MOST_ITEMS - 1] = item;
    }
    python->at = outer_at;
    python->end = outer_end;
    return count;
}

const struct formula *python_evaluate(struct python *python, const struct token *first,
                                      const struct token *end)
{
    const struct formula *items[MOST_ITEMS];
    size_t count = items_of(python, first, end, items);
    return count == 1 && !is(end - 1, ",") ? *items : tuple(python, items, count, first);
}

const struct formula *python_keyword(struct python *python, const struct token *opener,
                                     const char *name)
{
    const struct token *end = opener ? opener + opener->span : NULL;
    for (const struct token *at = opener; at && at < end; at = find_sign(at + 1, end, ","))
        if (is(at + 1, name) && is(at + 2, "="))
            return python_evaluate(python, at + 3, find_sign(at + 3, end, ","));
    return NULL;
}

static const struct formula *given(struct python *python, const char *name)
{
    struct formulas *pool = python->pasted->pool;
    const struct name *found = names_find(python->pasted->names, name, strlen(name));
    const struct formula *axes[AXES] = {0};
    if (!found || found->body)
        return NULL;
    for (int axis = X; axis == X || axis < found->axes; axis++) {
        axes[axis] = number_formula(found->axis[axis], pool);
        if (found->axis[axis].is_rounded)
            axes[axis] = formula_cast(axes[axis], VALUE_EXACT);
    }
    return found->axes > 1 ? tuple(python, axes, (size_t)found->axes, NULL) : *axes;
}

static const struct formula *given_or_missing(struct python *python, const char *name)
{
    struct formulas *pool = python->pasted->pool;
    const struct formula *value = given(python, name);
    return value ? value
                 : formula_input(pool, VALUE_EXACT,
                                 (struct input){.name = arena_text(&pool->arena, name)});
}

static const struct formula *call_of_one(const struct token *name, const struct formula *value)
{
    /* NumPy rounds to a float; math does to an int. */
    enum value_type rounded =
        is(name - 1, ".") && !is(name - 2, "math") ? VALUE_DOUBLE : VALUE_EXACT;
    const struct formula *real = formula_cast(value, VALUE_DOUBLE);
    if (is(name, "ceil"))
        return formula_cast(
            ceiling(real, (struct place){PLACE_PITFALL, name, after(name + 1), NULL, NULL}),
            rounded);
    if (is(name, "floor"))
        return formula_cast(formula_unary(OP_FLOOR, real), rounded);
    if (is_any(name, "sqrt log2"))
        return formula_unary(is(name, "sqrt") ? OP_SQRT : OP_LOG2, real);
    if (is(name, "next_power_of_2"))
        return formula_unary(OP_NEXT_POWER, value);
    return is(name, "int") ? formula_cast(value, VALUE_EXACT) : is(name, "float") ? real : NULL;
}

/* Null for a function that is not known. Its bracket follows the name. */
static const struct formula *call(struct python *python, const struct token *name)
{
    const char *text = name->symbol->text;
    const struct name *helper = names_find(python->pasted->names, text, strlen(text));
    const struct formula *items[MOST_ITEMS];
    size_t count = items_of(python, name + 2, name + 1 + name[1].span, items);
    if (count == 0 || count > MOST_ITEMS)
        return NULL;
    if (helper && helper->body)
        return call_given_helper(python->pasted->names, helper, items, count, name);
    if (count == 1)
        return call_of_one(name, *items);
    if (count == 2 && names_rounded_up_division(text)) {
        if (!is(name - 2, "triton"))
            note_assumption(&python->pasted->assumptions, text, "a rounded-up division");
        return rounded_up_division(items[0], items[1]);
    }
    if (!is_any(name, "min max"))
        return NULL;
    for (size_t i = 1; i < count; i++)
        *items = formula_binary(is(name, "min") ? OP_MIN : OP_MAX, *items, items[i]);
    return *items;
}

/* meta["BLOCK"] is the launch's argument of that name. */
static const struct formula *meta_value(struct python *python, const struct token *key)
{
    struct word name =
        word_printf("%.*s", (int)strlen(key->symbol->text) - 2, key->symbol->text + 1);
    const struct formula *value = python_keyword(python, python->call, name.s);
    return value ? value : given_or_missing(python, name.s);
}

static const struct formula *bound_value(struct python *python, const struct token *first)
{
    const char *name = first->symbol->text;
    const struct python_binding *binding = map_find(&python->bindings, name, strlen(name));
    const struct formula *value = given(python, name);
    value = value || !binding ? value : binding->value;
    if (!value || python->at == first + 1)
        return value;
    bool is_item = python->at == first + 4 && is(first + 1, "[") && is_any(first + 2, "0 1 2");
    return is_item && value->operation == OP_DIM3 ? value->operand[*first[2].symbol->text - '0']
                                                  : NULL;
}

static const struct formula *named(struct python *python)
{
    const struct token *first = python->at++;
    while (is(next(python), ".") && is_name(python->at + 1))
        python->at += 2;
    const struct token *name = python->at - 1;
    const struct formula *value = is(next(python), "(") ? call(python, name) : NULL;
    if (value) {
        python->at = after(python->at);
        return value;
    }
    while (is_any(next(python), "( [") || (is(next(python), ".") && is_name(python->at + 1)))
        python->at = is(python->at, ".") ? python->at + 2 : after(python->at);
    if (first->symbol == python->meta && python->at == first + 4 &&
        first[2].symbol->kind >= TOKEN_STRING && first[2].symbol->kind != TOKEN_SIGN)
        return meta_value(python, first + 2);
    struct text spelled = {0};
    spell_tokens(first, python->at, &spelled);
    value = bound_value(python, first);
    if (value || !strchr(spelled.s, ','))
        return value ? value : given_or_missing(python, spelled.s);
    return python_lost(python,
                       word_printf("%.30s is not known; give -D '%.30s(a, b)=EXPRESSION'",
                                   name->symbol->text, name->symbol->text)
                           .s,
                       name);
}

static const struct formula *number(struct python *python)
{
    const struct token *token = python->at++;
    const char *text = token->symbol->text;
    char *rest;
    double real = strtod(text, &rest);
    if (!*rest && strpbrk(text, ".eE") && !strpbrk(text, "xX"))
        return formula_real(python->pasted->pool, VALUE_DOUBLE, real);
    uint64_t count;
    struct error error;
    return parse_count(text, NULL, &count, &error) ? whole(python, count)
                                                   : python_lost(python, error.message.s, token);
}

static const struct formula *primary(struct python *python)
{
    const struct token *token = next(python);
    if (accepts(python, "-"))
        return formula_binary(OP_SUBTRACT, whole(python, 0), operation(python, POWER_BINDING));
    if (accepts(python, "+"))
        return operation(python, POWER_BINDING);
    if (is_any(token, "( [")) {
        python->at = after(token);
        return python_evaluate(python, token + 1, token + token->span);
    }
    if (token->symbol->kind == TOKEN_NUMBER)
        return number(python);
    return is_name(token) && !is_any(token, "lambda not if else") ? named(python)
                                                                  : unexpected(python);
}

static const struct formula *applied(const struct token *sign, enum operation op,
                                     const struct formula *a, const struct formula *b)
{
    if (op == OP_DIVIDE)
        return formula_binary(op, formula_cast(a, VALUE_DOUBLE), formula_cast(b, VALUE_DOUBLE));
    if (op == OP_REMAINDER)
        return formula_binary(
            OP_SUBTRACT, a, formula_binary(OP_MULTIPLY, formula_binary(OP_FLOOR_DIVIDE, a, b), b));
    if (op != OP_LESS && op != OP_EQUAL)
        return formula_binary(op, a, b);
    const struct formula *truth =
        is_any(sign, "> <=") ? formula_binary(op, b, a) : formula_binary(op, a, b);
    return formula_cast(is_any(sign, "<= >= !=") ? formula_unary(OP_NOT, truth) : truth,
                        VALUE_EXACT);
}

static const struct formula *operation(struct python *python, int least)
{
    static const struct {
        char signs[12];
        enum operation operation;
        int binding;
    } operators[] = {
        {">>", OP_SHIFT_RIGHT, 6}, {"<<", OP_SHIFT_LEFT, 6},
        {"< > <= >=", OP_LESS, 2}, {"== !=", OP_EQUAL, 2},
        {"|", OP_BIT_OR, 3},       {"^", OP_BIT_XOR, 4},
        {"&", OP_BIT_AND, 5},      {"+", OP_ADD, 7},
        {"-", OP_SUBTRACT, 7},     {"*", OP_MULTIPLY, 8},
        {"/", OP_DIVIDE, 8},       {"//", OP_FLOOR_DIVIDE, 8},
        {"%", OP_REMAINDER, 8},    {"**", OP_POWER, POWER_BINDING},
    };
    if (++python->depth > DEEPEST_PYTHON) {
        python->at = python->end;
        return python_lost(python, "it is nested over 200 deep", NULL);
    }
    const struct formula *value = primary(python);
    for (int last = 0;;) {
        const struct token *sign = next(python);
        bool is_split = is(sign, ">") && is(sign + 1, ">");
        size_t i = 0;
        while (!is_split && i < COUNT_OF(operators) && !is_any(sign, operators[i].signs))
            i++;
        /* a < b < c is no (a < b) < c. */
        if (i == COUNT_OF(operators) || operators[i].binding < least ||
            (last == 2 && operators[i].binding == 2))
            break;
        last = operators[i].binding;
        python->at += 1 + is_split;
        const struct formula *right = operation(python, last + (last != POWER_BINDING));
        value = value->operation == OP_DIM3 || right->operation == OP_DIM3
                    ? python_lost(python, "this is arithmetic on a tuple", sign)
                    : applied(sign, operators[i].operation, value, right);
    }
    python->depth--;
    return value;
}

static const struct formula *conditional(struct python *python)
{
    const struct formula *value = operation(python, 0);
    if (!accepts(python, "if"))
        return value;
    const struct formula *condition = formula_cast(operation(python, 0), VALUE_BOOL);
    python->depth++;
    const struct formula *other =
        accepts(python, "else") ? conditional(python) : unexpected(python);
    python->depth--;
    return formula_select(condition, value, other);
}
