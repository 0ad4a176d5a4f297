#include "formula/formula.h"

#include <string.h>

enum { LOOSEST, TIGHTEST = 12, LONGEST = 300 };

static const struct {
    char spelling[16];
    int binding; /* 0 for a function */
} operators[] = {
    [OP_CEIL] = {"ceil", 0},
    [OP_FLOOR] = {"floor", 0},
    [OP_ROUND] = {"round", 0},
    [OP_SQRT] = {"sqrt", 0},
    [OP_LOG2] = {"log2", 0},
    [OP_LOG] = {"log", 0},
    [OP_NEXT_POWER] = {"next_power_of_2", 0},
    [OP_POWER] = {"pow", 0},
    [OP_MIN] = {"min", 0},
    [OP_MAX] = {"max", 0},
    [OP_DIM3] = {"dim3", 0},
    [OP_MULTIPLY] = {"*", 11},
    [OP_DIVIDE] = {"/", 11},
    [OP_REMAINDER] = {"%", 11},
    [OP_FLOOR_DIVIDE] = {"//", 11},
    [OP_ADD] = {"+", 10},
    [OP_SUBTRACT] = {"-", 10},
    [OP_SHIFT_LEFT] = {"<<", 9},
    [OP_SHIFT_RIGHT] = {">>", 9},
    [OP_LESS] = {"<", 8},
    [OP_EQUAL] = {"==", 7},
    [OP_BIT_AND] = {"&", 6},
    [OP_BIT_XOR] = {"^", 5},
    [OP_BIT_OR] = {"|", 4},
    [OP_AND] = {"&&", 3},
    [OP_OR] = {"||", 2},
    [OP_SELECT] = {"?", 1},
};

static void print(const struct formula *formula, int around, struct text *text);

static const char *prefix_of(const struct formula *formula)
{
    if (formula->operation == OP_NOT)
        return "!";
    if (!is_real_type(formula->type) || is_real_type(formula->operand[0]->type))
        return "";
    return formula->type == VALUE_FLOAT ? "(float)" : "(double)";
}

static void print_constant(const struct formula *formula, struct text *text)
{
    if (!is_real_type(formula->type)) {
        text_add(text, "%s", signed_decimal(formula->outcome.host.whole).s);
        return;
    }
    struct word real = word_printf("%.15g", formula->outcome.host.real);
    text_add(text, "%s%s", real.s, strpbrk(real.s, ".en") ? "" : ".0");
}

static void print_operator(const struct formula *formula, const char *spelling, int around,
                           struct text *text)
{
    int binding = operators[formula->operation].binding;
    text_add(text, "%s", binding < around ? "(" : "");
    print(formula->operand[0], binding + (formula->operation == OP_SELECT), text);
    text_add(text, " %s ", spelling);
    print(formula->operand[1], binding + 1, text);
    if (formula->operation == OP_SELECT) {
        text_add(text, " : ");
        print(formula->operand[2], binding, text);
    }
    text_add(text, "%s", binding < around ? ")" : "");
}

static void print(const struct formula *formula, int around, struct text *text)
{
    if (text->length > LONGEST)
        return;
    if (formula->is_constant && formula->type != VALUE_OBJECT && !formula->outcome.culprit &&
        !formula->outcome.suspect) {
        print_constant(formula, text);
        return;
    }
    formula = formula_bare(formula);
    const struct formula *first = formula->operand[0];
    enum operation operation = formula->operation;
    if (operation == OP_INPUT) {
        text_add(text, "%s", input_of(formula)->name);
    } else if (operation == OP_LITERAL) {
        print_constant(formula, text);
    } else if (operation == OP_NOT &&
               (first->operation == OP_LESS || first->operation == OP_EQUAL)) {
        print_operator(first, first->operation == OP_LESS ? ">=" : "!=", around, text);
    } else if (operation == OP_CAST || operation == OP_COUNT || operation == OP_NOT) {
        text_add(text, "%s", prefix_of(formula));
        print(first, TIGHTEST, text);
    } else if (operators[operation].binding) {
        print_operator(formula, operators[operation].spelling, around, text);
    } else {
        text_add(text, "%s", operators[operation].spelling);
        for (int i = 0; i < 3 && formula->operand[i]; i++) {
            text_add(text, "%s", i ? ", " : "(");
            print(formula->operand[i], LOOSEST, text);
        }
        text_add(text, ")");
    }
}

void formula_print(const struct formula *formula, struct text *text)
{
    struct text own;
    text_clear(&own);
    print(formula, LOOSEST, &own);
    text_add(text, "%.*s%s", LONGEST, own.s, own.length > LONGEST ? "..." : "");
}
