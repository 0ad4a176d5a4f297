/* Expressions, down to the unary ones. */
#include "syntax/grammar.h"

/* 0 for what is no binary operator. */
static int binding_of(enum word_id word)
{
    static const uint8_t bindings[W_SHIFT_RIGHT + 1] = {
        [W_STAR] = 10,   [W_SLASH] = 10,     [W_PERCENT] = 10,    [W_PLUS] = 9,
        [W_MINUS] = 9,   [W_SHIFT_LEFT] = 8, [W_SHIFT_RIGHT] = 8, [W_LESS] = 7,
        [W_GREATER] = 7, [W_AT_MOST] = 7,    [W_AT_LEAST] = 7,    [W_EQUAL] = 6,
        [W_UNEQUAL] = 6, [W_AMPERSAND] = 5,  [W_CARET] = 4,       [W_BAR] = 3,
        [W_AND] = 2,     [W_OR] = 1,         [W_POWER] = 11,
    };
    return word <= W_SHIFT_RIGHT ? bindings[word] : 0;
}

/* The lexer leaves each > alone, as it may close a template. Sets how many tokens it takes. */
static enum word_id next_operator(const struct parser *p, int *length)
{
    bool is_power = p->reads_powers && comes(p, W_STAR) && is_word(peek(p, 1), W_STAR) &&
                    !(peek(p, 1)->flags & AFTER_SPACE);
    *length = 1 + is_power;
    if (is_power)
        return W_POWER;
    if (!comes(p, W_GREATER))
        return word_of(peek(p, 0));
    if (p->in_angles)
        return W_NONE;
    if (!is_word(peek(p, 1), W_GREATER) && !is_word(peek(p, 1), W_AT_LEAST))
        return W_GREATER;
    *length = 2;
    return is_word(peek(p, 1), W_GREATER) ? W_SHIFT_RIGHT : W_SHIFT_RIGHT_ASSIGN;
}

static struct node *take_operator(struct parser *p, enum node_kind kind, struct node *left)
{
    int length;
    struct node *node = node_at(p, kind, left->first);
    node->symbol = p->symbols->words[next_operator(p, &length)];
    node->token = p->at;
    node->a = left;
    p->at += length;
    return node;
}

/* new = "new" [list] specifiers {"*"} ["[" expression "]"] [list] */
static struct node *parse_new(struct parser *p)
{
    struct node *node = node_at(p, NODE_NEW, p->at++);
    struct specifiers specifiers;
    if (comes(p, W_LEFT_PAREN) || !parse_specifiers(p, false, &specifiers))
        return NULL;
    for (node->a = specifiers.type; comes(p, W_STAR) || comes(p, W_LEFT_BRACKET);) {
        struct node *outer = node_at(p, comes(p, W_STAR) ? NODE_POINTER : NODE_ARRAY, p->at);
        outer->a = node->a;
        if (takes(p, W_STAR)) {
            node->a = finish(p, outer);
            continue;
        }
        struct bracket bracket = open_bracket(p);
        outer->b = parse_whole_bracket(p);
        close_bracket(p, bracket);
        node->a = finish(p, outer);
        break;
    }
    if ((comes(p, W_LEFT_PAREN) || comes(p, W_LEFT_BRACE)) && !(node->b = parse_list(p)))
        return NULL;
    return finish(p, node);
}

/* sizeof = ("sizeof" | "alignof") ["..."] ("(" type ")" | unary) */
static struct node *parse_sizeof(struct parser *p)
{
    struct node *node = node_at(p, NODE_SIZEOF, p->at++);
    node->flags = takes(p, W_ELLIPSIS) ? NODE_PACK : 0;
    if (!comes(p, W_LEFT_PAREN))
        return (node->a = parse_unary(p)) ? finish(p, node) : NULL;
    struct bracket bracket = open_bracket(p);
    node->a = parse_type_or_expression(p);
    return close_bracket(p, bracket) && node->a ? finish(p, node) : NULL;
}

/* (n) - 1 is no cast unless n is known to be a type; (T) x can only be one. */
static bool reads_as_cast(struct parser *p, const struct node *type)
{
    const struct token *next = peek(p, 0);
    bool starts_operand = next->symbol->kind != TOKEN_SIGN && next->symbol->kind != TOKEN_END;
    const struct node *base = type;
    while (base->kind == NODE_ARRAY)
        base = base->a;
    if (type->kind == NODE_SIGNATURE || (base->kind == NODE_NAME && base != type))
        return false;
    if (starts_operand || is_between(next, W_NOT, W_TILDE) || is_word(next, W_LEFT_BRACE))
        return type->kind != NODE_NAME || !surely_names_value(p, type);
    return surely_names_type(p, type) &&
           (is_word(next, W_LEFT_PAREN) || is_word(next, W_SCOPE) ||
            is_between(next, W_PLUS, W_STAR) || is_word(next, W_AMPERSAND) ||
            is_between(next, W_INCREMENT, W_DECREMENT));
}

/* cast = "(" type ")" unary.  Null, with nothing read, if none stands here. */
static struct node *try_cast(struct parser *p)
{
    const struct token *first = p->at;
    const struct token *inside = peek(p, 1);
    if (!starts_type(inside) && !is_word(inside, W_SCOPE) &&
        !(is_identifier(inside) &&
          (uses_of(p, inside->symbol, false) != USED_AS_VALUE || is_word(inside + 1, W_SCOPE))))
        return NULL;
    struct bracket bracket = open_bracket(p);
    struct node *type = parse_type_name(p);
    if (close_bracket(p, bracket) && type && reads_as_cast(p, type)) {
        struct node *cast = node_at(p, NODE_CAST, first);
        cast->a = type;
        if ((cast->b = comes(p, W_LEFT_BRACE) ? parse_list(p) : parse_unary(p)))
            return finish(p, cast);
    }
    p->at = first;
    return NULL;
}

/* unary = sign unary | sizeof | new | "delete" ["[]"] unary | cast | postfix */
static struct node *unary(struct parser *p)
{
    const struct token *token = peek(p, 0);
    if (is_between(token, W_NOT, W_DECREMENT) || is_between(token, W_PLUS, W_STAR) ||
        is_word(token, W_AMPERSAND) || is_word(token, W_DELETE)) {
        struct node *node = node_at(p, NODE_PREFIX, p->at++);
        if (is_word(token, W_DELETE) && comes(p, W_LEFT_BRACKET))
            skip_group(p);
        return (node->a = parse_unary(p)) ? finish(p, node) : NULL;
    }
    if (is_between(token, W_SIZEOF, W_ALIGNOF))
        return parse_sizeof(p);
    if (is_word(token, W_NEW))
        return parse_new(p);
    struct node *cast = is_word(token, W_LEFT_PAREN) ? try_cast(p) : NULL;
    return cast ? cast : parse_postfix(p);
}

struct node *parse_unary(struct parser *p)
{
    return descend(p, unary);
}

/* binary = unary {operator unary}, by precedence.  It stops before the dots of a fold. */
static struct node *parse_binary(struct parser *p, int loosest)
{
    struct node *left = parse_unary(p);
    for (int length, binding; left && (binding = binding_of(next_operator(p, &length))) > loosest &&
                              !is_word(peek(p, length), W_ELLIPSIS);) {
        left = take_operator(p, NODE_BINARY, left);
        left = (left->b = parse_binary(p, binding)) ? finish(p, left) : NULL;
    }
    return left;
}

/* conditional = binary ["?" expression ":" assignment] */
struct node *parse_conditional(struct parser *p)
{
    struct node *test = parse_binary(p, 0);
    if (!test || !comes(p, W_QUESTION))
        return test;
    struct node *node = take_operator(p, NODE_CONDITIONAL, test);
    return (node->b = parse_expression(p)) && takes(p, W_COLON) && (node->c = parse_assignment(p))
               ? finish(p, node)
               : NULL;
}

/* assignment = "throw" [assignment] | list | conditional [operator assignment] */
static struct node *assignment(struct parser *p)
{
    if (comes(p, W_LEFT_BRACE))
        return parse_list(p);
    if (comes(p, W_THROW)) {
        struct node *node = node_at(p, NODE_THROW, p->at++);
        bool is_bare = p->at == p->end || comes(p, W_SEMICOLON) || comes(p, W_COLON);
        return is_bare || (node->a = parse_assignment(p)) ? finish(p, node) : NULL;
    }
    struct node *left = parse_conditional(p);
    int length;
    enum word_id word = next_operator(p, &length);
    if (!left || word < W_PLUS_ASSIGN || word > W_ASSIGN)
        return left;
    left = take_operator(p, NODE_ASSIGN, left);
    return (left->b = parse_assignment(p)) ? finish(p, left) : NULL;
}

struct node *parse_assignment(struct parser *p)
{
    return descend(p, assignment);
}

/* expression = assignment {"," assignment} */
struct node *parse_expression(struct parser *p)
{
    struct node *left = parse_assignment(p);
    while (left && comes(p, W_COMMA) && !is_word(peek(p, 1), W_ELLIPSIS)) {
        left = take_operator(p, NODE_BINARY, left);
        left = (left->b = parse_assignment(p)) ? finish(p, left) : NULL;
    }
    return left;
}

struct node *parse_whole_bracket(struct parser *p)
{
    const struct token *first = p->at;
    struct node *node = parse_expression(p);
    if (node && p->at == p->end)
        return node;
    node = node_at(p, NODE_OPAQUE, first);
    node->token = p->at < p->end ? p->at : first;
    p->at = p->end;
    return finish(p, node);
}
