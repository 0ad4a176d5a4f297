#include "formula/inequality.h"
#include "formula/program.h"

#include <string.h>

enum { LOOSEST, COMPARED = 9, TIGHTEST = 12 };
enum { SHORT = 56, LONGEST = 300, DEEPEST_ALIAS = 5 };

struct printer {
    struct text text;
    int depth, first_aliased; /* the depth from which parts go by their aliases */
    bool has_choice;
};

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

static void print(const struct formula *formula, int around, struct printer *printer);

static const char *prefix_of(const struct formula *formula)
{
    if (formula->operation == OP_NOT)
        return "!";
    if (formula->pool->is_python || !is_real_type(formula->type) ||
        is_real_type(formula->operand[0]->type))
        return "";
    return formula->type == VALUE_FLOAT ? "(float)" : "(double)";
}

static void print_constant(const struct formula *formula, struct text *text)
{
    enum { LARGEST_MASK = 4096 };
    signed_wide complement = (signed_wide)UINT64_MAX - formula->outcome.host.whole;
    if (formula->type == VALUE_U64 && complement > 0 && complement < LARGEST_MASK) {
        text_add(text, "~%s", signed_decimal(complement).s);
        return;
    }
    if (!is_real_type(formula->type)) {
        text_add(text, "%s", signed_decimal(formula->outcome.host.whole).s);
        return;
    }
    struct word real = word_printf("%.15g", formula->outcome.host.real);
    text_add(text, "%s%s", real.s, strpbrk(real.s, ".en") ? "" : ".0");
}

static void print_operator(const struct formula *formula, const char *spelling, int around,
                           struct printer *printer)
{
    struct text *text = &printer->text;
    int binding = operators[formula->operation].binding;
    text_add(text, "%s", binding < around ? "(" : "");
    print(formula->operand[0], binding + (formula->operation == OP_SELECT), printer);
    text_add(text, " %s ", spelling);
    print(formula->operand[1], binding + 1, printer);
    if (formula->operation == OP_SELECT) {
        printer->has_choice = true;
        text_add(text, " : ");
        print(formula->operand[2], binding, printer);
    }
    text_add(text, "%s", binding < around ? ")" : "");
}

/* After n = n * 2, the name would stand for two values. */
static bool has_own_alias(const struct formula *formula)
{
    const struct input_list *inputs =
        formula->alias && !input_of(formula) ? formula_inputs(formula) : NULL;
    for (size_t i = 0; inputs && i < inputs->count; i++)
        if (strcmp(input_of(inputs->all[i])->name, formula->alias) == 0)
            return false;
    return inputs;
}

const char *printed_name(const struct formula *input)
{
    enum { LONGEST_NAME = 28 };
    const char *name = input_of(input)->name;
    return input->alias && strlen(name) > larger(LONGEST_NAME, strlen(input->alias)) ? input->alias
                                                                                     : name;
}

/* With a constant on the right, as people write it. */
static void print_less(const struct formula *less, bool is_negated, int around,
                       struct printer *printer)
{
    struct formula turned = *less;
    turned.operand[0] = less->operand[1];
    turned.operand[1] = less->operand[0];
    if (less->operand[0]->is_constant)
        print_operator(&turned, is_negated ? "<=" : ">", around, printer);
    else
        print_operator(less, is_negated ? ">=" : "<", around, printer);
}

/* False if Python writes it as C++ does. */
static bool print_as_python(const struct formula *formula, int around, struct printer *printer)
{
    enum { CHOICE = 1, INVERSION = 4 };
    struct text *text = &printer->text;
    const struct formula *const *operands = formula->operand;
    enum operation operation = formula->operation;
    if (operation == OP_DIVIDE && !is_real_type(formula->type) && rounded_up(formula)) {
        text_add(text, "cdiv(");
        print(rounded_up(formula), LOOSEST, printer);
        text_add(text, ", ");
        print(operands[1], LOOSEST, printer);
        text_add(text, ")");
    } else if (operation == OP_AND || operation == OP_OR ||
               (operation == OP_DIVIDE && !is_real_type(formula->type))) {
        print_operator(formula,
                       operation == OP_AND  ? "and"
                       : operation == OP_OR ? "or"
                                            : "//",
                       around, printer);
    } else if (operation == OP_SELECT) {
        printer->has_choice = true;
        text_add(text, "%s", around > CHOICE ? "(" : "");
        print(operands[1], CHOICE + 1, printer);
        text_add(text, " if ");
        print(operands[0], CHOICE + 1, printer);
        text_add(text, " else ");
        print(operands[2], CHOICE, printer);
        text_add(text, "%s", around > CHOICE ? ")" : "");
    } else if (operation == OP_NOT && operands[0]->operation != OP_LESS &&
               operands[0]->operation != OP_EQUAL) {
        text_add(text, "%snot ", around > INVERSION ? "(" : "");
        print(operands[0], INVERSION, printer);
        text_add(text, "%s", around > INVERSION ? ")" : "");
    } else {
        return false;
    }
    return true;
}

static void print_step(const struct formula *formula, int around, struct printer *printer)
{
    struct text *text = &printer->text;
    const struct formula *first = formula->operand[0];
    enum operation operation = formula->operation;
    if (operation == OP_INPUT) {
        text_add(text, "%s", printed_name(formula));
    } else if (operation == OP_LITERAL) {
        print_constant(formula, text);
    } else if (operation == OP_LESS || (operation == OP_NOT && first->operation == OP_LESS)) {
        print_less(operation == OP_NOT ? first : formula, operation == OP_NOT, around, printer);
    } else if (operation == OP_NOT && first->operation == OP_EQUAL) {
        print_operator(first, "!=", around, printer);
    } else if (operation == OP_CAST || operation == OP_COUNT || operation == OP_NOT) {
        text_add(text, "%s", prefix_of(formula));
        print(first, TIGHTEST, printer);
    } else if (operators[operation].binding) {
        print_operator(formula, operators[operation].spelling, around, printer);
    } else {
        text_add(text, "%s", operators[operation].spelling);
        for (int i = 0; i < 3 && formula->operand[i]; i++) {
            text_add(text, "%s", i ? ", " : "(");
            print(formula->operand[i], LOOSEST, printer);
        }
        text_add(text, ")");
    }
}

static void print(const struct formula *formula, int around, struct printer *printer)
{
    struct text *text = &printer->text;
    if (text->length > LONGEST)
        return;
    if (formula->is_constant && formula->type != VALUE_OBJECT && !formula->outcome.culprit &&
        !formula->outcome.suspect) {
        print_constant(formula, text);
        return;
    }
    formula = formula_bare(formula);
    if (printer->depth++ >= printer->first_aliased && has_own_alias(formula)) {
        text_add(text, "%s", formula->alias);
    } else if (!formula->pool->is_python || !print_as_python(formula, around, printer)) {
        print_step(formula, around, printer);
    }
    printer->depth--;
}

/* With as few aliases as make it short, and free of choices. */
static void print_briefly(const struct formula *formula, int around, struct text *text)
{
    struct printer printer;
    for (int depth = DEEPEST_ALIAS + 1; depth >= 0; depth--) {
        text_clear(&printer.text);
        printer.depth = 0;
        printer.first_aliased = depth > DEEPEST_ALIAS ? INT32_MAX : depth;
        printer.has_choice = false;
        print(formula, around, &printer);
        if (printer.text.length <= SHORT && !printer.has_choice)
            break;
    }
    text_add(text, "%.*s%s", LONGEST, printer.text.s, printer.text.length > LONGEST ? "..." : "");
}

void formula_print(const struct formula *formula, struct text *text)
{
    print_briefly(formula, LOOSEST, text);
}

void formula_print_side(const struct formula *formula, struct text *text)
{
    print_briefly(formula, COMPARED, text);
}
