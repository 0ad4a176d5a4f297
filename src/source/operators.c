/* C++'s operators, by precedence climbing. */
#include "source/interpreter.h"

enum { SWAPS = 1, NEGATES = 2 };

struct binary_operator {
    char sign[4];
    int binding;
    enum operation operation;
    unsigned twist;
};

static const struct binary_operator binary_operators[] = {
    {"+", 9, OP_ADD, 0},          {"-", 9, OP_SUBTRACT, 0},
    {"*", 10, OP_MULTIPLY, 0},    {"/", 10, OP_DIVIDE, 0},
    {"%", 10, OP_REMAINDER, 0},   {"<", 7, OP_LESS, 0},
    {">", 7, OP_LESS, SWAPS},     {"<=", 7, OP_LESS, SWAPS | NEGATES},
    {">=", 7, OP_LESS, NEGATES},  {"==", 6, OP_EQUAL, 0},
    {"!=", 6, OP_EQUAL, NEGATES}, {"<<", 8, OP_SHIFT_LEFT, 0},
    {">>", 8, OP_SHIFT_RIGHT, 0}, {"&", 5, OP_BIT_AND, 0},
    {"^", 4, OP_BIT_XOR, 0},      {"|", 3, OP_BIT_OR, 0},
    {"&&", 2, OP_AND, 0},         {"||", 1, OP_OR, 0},
    {"and", 2, OP_AND, 0},        {"or", 1, OP_OR, 0},
    {"**", 11, OP_POWER, 0}, /* no C++, so as in the calculator */
};

static const struct binary_operator *find_operator(const char *sign, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(binary_operators) && length < sizeof binary_operators->sign;
         i++)
        if (*binary_operators[i].sign == *sign &&
            strncmp(binary_operators[i].sign, sign, length) == 0 &&
            !binary_operators[i].sign[length])
            return &binary_operators[i];
    return NULL;
}

static bool touches(const struct interpreter *in, const char *sign)
{
    return in->at + 1 < in->end && is(in->at + 1, sign) && !(in->at[1].flags & AFTER_SPACE);
}

/* Sets `tokens` to how many spell it. */
static const struct binary_operator *peek_operator(const struct interpreter *in, int *tokens)
{
    const char *sign = peek(in)->symbol->text;
    *tokens = 1;
    if (is(peek(in), ">") && touches(in, ">="))
        return NULL;
    if ((is(peek(in), ">") && touches(in, ">")) ||
        (is(peek(in), "*") && touches(in, "*") && in->is_pasted)) {
        *tokens = 2;
        sign = *sign == '>' ? ">>" : "**";
    }
    return *sign ? find_operator(sign, strlen(sign)) : NULL;
}

static const struct formula *apply(struct interpreter *in, const struct binary_operator *op,
                                   const struct operand *left, const struct operand *right)
{
    const struct formula *a = left->is_address ? value_of(in, left) : left->value;
    const struct formula *b = right->value;
    note_place(in, (struct place){PLACE_OPERATION, left->first, in->at, NULL, NULL});
    if (op->operation == OP_POWER && a->type < VALUE_EXACT)
        a = formula_assumed(a, VALUE_I64);
    const struct formula *value = op->twist & SWAPS ? formula_binary(op->operation, b, a)
                                                    : formula_binary(op->operation, a, b);
    return op->twist & NEGATES ? negation(value) : value;
}

static struct operand evaluate_prefixed(struct interpreter *in, const struct token *sign)
{
    struct operand operand = evaluate_unary(in);
    const struct formula *value = operand.value;
    note_place(in, (struct place){PLACE_OPERATION, sign + 1, in->at, NULL, NULL});
    if (is(sign, "&")) {
        operand.is_address = !referent_of(in, value) && operand.variable;
    } else if (is(sign, "*")) {
        if (!operand.is_address && !referent_of(in, value))
            step_into(in, &operand, element_key(in, 0), element_type(operand.type));
        operand.is_address = false;
    } else if (is(sign, "++") || is(sign, "--")) {
        operand.value = convert_value(
            in, formula_binary(is(sign, "++") ? OP_ADD : OP_SUBTRACT, value, int_value(in, 1)),
            operand.type);
        store(in, &operand, operand.value);
    } else if (is(sign, "!") || is(sign, "not")) {
        operand = plain_operand(negation(value), sign);
    } else if (is(sign, "~")) {
        enum value_type type =
            value->type == VALUE_U32 || value->type == VALUE_U64 ? value->type : VALUE_I32;
        operand = plain_operand(
            formula_binary(OP_SUBTRACT,
                           formula_whole(in->pool, type, type == VALUE_I32 ? -1 : type_high(type)),
                           value),
            sign);
    } else {
        operand = plain_operand(
            formula_binary(is(sign, "-") ? OP_SUBTRACT : OP_ADD, int_value(in, 0), value), sign);
    }
    operand.first = sign;
    return operand;
}

/* `new`, `delete` and `throw`: what follows is read only for its effects. */
static struct operand evaluate_keyword(struct interpreter *in)
{
    const struct token *first = in->at;
    while (in->at < in->end && !is_any(in->at, ", ; :"))
        in->at = after(in->at);
    give_up_on(in, first + 1, in->at);
    if (is(first, "throw"))
        end_path(in);
    return plain_operand(
        open_value(in, (struct code_type){.value = VALUE_OBJECT},
                   (struct input){.name = first->symbol->text, .is_volatile = true}),
        first);
}

struct operand evaluate_unary(struct interpreter *in)
{
    const struct token *token = peek(in);
    if (in->depth >= DEEPEST_CODE)
        return unreadable(in, in->at);
    in->depth++;
    in->effort--;
    struct operand operand;
    if (token->symbol->kind == TOKEN_SIGN ? is_any(token, "- + ! ~ & * ++ --") : is(token, "not"))
        operand = evaluate_prefixed(in, in->at++);
    else
        operand = is_name(token) && is_any(token, "new delete throw") ? evaluate_keyword(in)
                                                                      : evaluate_postfix(in);
    in->depth--;
    return operand;
}

static struct operand evaluate_binary(struct interpreter *in, int loosest);

/* The right side runs only if the left does not decide. */
static const struct formula *evaluate_logical(struct interpreter *in,
                                              const struct binary_operator *op,
                                              const struct formula *left)
{
    const struct formula *goes_on =
        op->operation == OP_AND ? formula_cast(left, VALUE_BOOL) : negation(left);
    struct junction junction = junction_open(in);
    follow(in, goes_on);
    const struct formula *right = evaluate_binary(in, op->binding + 1).value;
    junction_reach(in, &junction);
    junction_restart(in, &junction);
    follow(in, negation(goes_on));
    junction_reach(in, &junction);
    junction_join(in, &junction, goes_on);
    return formula_binary(op->operation, left, right);
}

static struct operand evaluate_binary(struct interpreter *in, int loosest)
{
    struct operand left = evaluate_unary(in);
    int tokens;
    for (const struct binary_operator *op;
         (op = peek_operator(in, &tokens)) && op->binding >= loosest;) {
        in->at += tokens;
        if (op->operation == OP_AND || op->operation == OP_OR) {
            left = plain_operand(evaluate_logical(in, op, left.value), left.first);
            continue;
        }
        in->depth++;
        struct operand right = evaluate_binary(in, op->binding + (op->operation != OP_POWER));
        in->depth--;
        if (op->operation == OP_SHIFT_RIGHT && !is_scalar(left.type) &&
            (is_any(left.first, "std cin") || left.value->type == VALUE_OBJECT))
            forget_operand(in, &right, "is read from a stream", true);
        left = plain_operand(apply(in, op, &left, &right), left.first);
    }
    return left;
}

static struct operand evaluate_choice(struct interpreter *in, const struct operand *condition)
{
    const struct formula *holds = formula_cast(condition->value, VALUE_BOOL);
    struct junction junction = junction_open(in);
    follow(in, holds);
    struct operand first = evaluate_expression(in);
    const struct formula *if_true = value_of(in, &first);
    junction_reach(in, &junction);
    junction_restart(in, &junction);
    follow(in, negation(holds));
    struct operand second = takes(in, ":") ? evaluate_assignment(in) : unreadable(in, in->at);
    const struct formula *if_false = value_of(in, &second);
    junction_reach(in, &junction);
    junction_join(in, &junction, holds);
    note_place(in, (struct place){PLACE_CONVERSION, condition->first, in->at, NULL, NULL});
    /* (c ? a : b) = 0 would change either. */
    if (is(in->at, ")") && is_any(in->at + 1, "= += -= *= /=")) {
        escape(in, first.variable);
        escape(in, second.variable);
    }
    return plain_operand(formula_select(holds, if_true, if_false), condition->first);
}

static struct operand evaluate_store(struct interpreter *in, struct operand target,
                                     const struct binary_operator *op)
{
    struct operand source = evaluate_assignment(in);
    bool points = source.variable && (source.is_address || source.type.flags & TYPE_ARRAY);
    const struct formula *value;
    if (points && target.depth && strcmp(target.members[target.depth - 1], ".attrs") == 0) {
        value = refer_to(in, "attrs", (struct referent){.variable = source.variable});
    } else {
        source.is_address |= points;
        source.value = value_of(in, &source);
        value = op ? apply(in, op, &target, &source) : source.value;
        const struct code_type *declared =
            target.variable && !target.depth ? &target.variable->type : &unknown_type;
        note_place(in, (struct place){declared->first ? PLACE_DECLARATION : PLACE_CONVERSION,
                                      target.first, in->at, declared->first, declared->end});
        value = convert_value(in, value, target.type);
    }
    store(in, &target, value);
    target.value = value;
    return target;
}

struct operand evaluate_assignment(struct interpreter *in)
{
    struct operand operand = evaluate_binary(in, 0);
    const char *sign = peek(in)->symbol->text;
    size_t length = strlen(sign);
    bool shifts_right = is(peek(in), ">") && touches(in, ">=");
    if (in->depth >= DEEPEST_CODE ||
        (*sign != '?' && !shifts_right && (!length || sign[length - 1] != '=')))
        return operand;
    in->at += 1 + shifts_right;
    in->depth++;
    if (*sign == '?')
        operand = evaluate_choice(in, &operand);
    else
        operand = evaluate_store(in, operand,
                                 shifts_right ? find_operator(">>", 2)
                                 : length > 1 ? find_operator(sign, length - 1)
                                              : NULL);
    in->depth--;
    return operand;
}

struct operand evaluate_expression(struct interpreter *in)
{
    struct operand operand = evaluate_assignment(in);
    while (takes(in, ","))
        operand = evaluate_assignment(in);
    return operand;
}
