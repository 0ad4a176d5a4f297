/* Names, with their qualifiers and template arguments. */
#include "syntax/grammar.h"

struct node *word_name(struct parser *p, const struct token *token, enum word_id word)
{
    struct node *name = node_at(p, NODE_NAME, token);
    name->symbol = p->symbols->words[word];
    return finish(p, name);
}

static bool ends_argument(const struct parser *p)
{
    return p->at == p->end || comes(p, W_COMMA) || comes(p, W_GREATER) || comes(p, W_ELLIPSIS);
}

/* T(x) and a[3] could be types, but seldom are; a plain name is settled by its meaning. */
static bool reads_better_as_value(struct parser *p, const struct node *type)
{
    const struct node *base = type;
    while (base->kind == NODE_ARRAY)
        base = base->a;
    const struct node *first = type->kind == NODE_SIGNATURE ? type->b : NULL;
    bool takes_type = first && (first->a->kind != NODE_NAME || surely_names_type(p, first->a));
    if (type->kind == NODE_SIGNATURE)
        return type->a->kind == NODE_NAME ? !takes_type || first->c : first && !takes_type;
    return base != type && base->kind == NODE_NAME && !surely_names_type(p, base);
}

struct node *parse_type_or_expression(struct parser *p)
{
    const struct token *first = p->at;
    bool may_be_type = starts_type(peek(p, 0)) || is_identifier(peek(p, 0)) || comes(p, W_SCOPE);
    if (may_be_type &&
        (!is_identifier(first) || uses_of(p, first->symbol, false) != USED_AS_VALUE ||
         is_word(peek(p, 1), W_SCOPE))) {
        struct node *type = parse_type_name(p);
        if (type && ends_argument(p) && !reads_better_as_value(p, type))
            return type;
    }
    p->at = first;
    return parse_conditional(p);
}

/* arguments = "<" [argument ["..."] {"," argument ["..."]}] ">" */
static struct node *parse_template_arguments(struct parser *p)
{
    struct node *list = node_at(p, NODE_LIST, p->at++);
    struct chain items = {0};
    bool in_angles = p->in_angles;
    bool is_read = true;
    p->in_angles = true;
    while (is_read && !comes(p, W_GREATER)) {
        struct node *item = descend(p, parse_type_or_expression);
        if (item && takes(p, W_ELLIPSIS)) {
            struct node *expansion = node_at(p, NODE_EXPANSION, item->first);
            expansion->a = item;
            item = finish(p, expansion);
        }
        chain_add(&items, item);
        is_read = item && (comes(p, W_GREATER) || takes(p, W_COMMA));
    }
    p->in_angles = in_angles;
    list->a = items.first;
    return is_read && takes(p, W_GREATER) ? finish(p, list) : NULL;
}

static bool has_logical_operator(const struct node *list)
{
    EACH_NODE (item, list->a)
        if (item->kind == NODE_BINARY && !(item->flags & NODE_BRACKETED) &&
            (operator_of(item) == W_AND || operator_of(item) == W_OR))
            return true;
    return false;
}

/* What follows `a < b > ` tells a template from two comparisons. */
static bool reads_as_template(const struct parser *p, const struct node *list, unsigned uses,
                              enum name_place place)
{
    const struct token *next = peek(p, 0);
    bool is_only_template = uses & USED_AS_TEMPLATE && place != NAME_AFTER_DOT;
    if (place == NAME_OF_TYPE || is_word(next, W_SCOPE) || is_word(next, W_LAUNCH))
        return true;
    if (is_word(next, W_LEFT_PAREN))
        return uses & USED_AS_TEMPLATE || !has_logical_operator(list);
    if (next->symbol->kind != TOKEN_SIGN && next->symbol->kind != TOKEN_END)
        return false;
    if (is_word(next, W_GREATER)) /* a < b >> c */
        return p->in_angles || is_only_template || next->flags & AFTER_SPACE;
    return is_only_template || !(is_between(next, W_NOT, W_DECREMENT) ||
                                 is_between(next, W_PLUS, W_STAR) || is_word(next, W_AMPERSAND));
}

static void try_template_arguments(struct parser *p, struct node *name, enum name_place place,
                                   bool is_announced)
{
    const struct token *less = p->at;
    bool is_qualified = name->a || place == NAME_AFTER_DOT;
    unsigned uses = uses_of(p, name->symbol, is_qualified);
    if (!comes(p, W_LESS) ||
        (uses == USED_AS_VALUE && !is_qualified && !is_announced && p->in_function))
        return;
    name->b = parse_template_arguments(p);
    if (!name->b || !(is_announced || reads_as_template(p, name->b, uses, place))) {
        name->b = NULL;
        p->at = less;
    }
}

/* operator = "operator" (sign | "()" | "[]" | "new" | "delete" | type) */
static struct node *parse_operator_name(struct parser *p)
{
    const struct token *first = p->at++;
    enum word_id word = word_of(peek(p, 0));
    struct node *type = NULL;
    if (word == W_GREATER && is_word(peek(p, 1), W_GREATER)) {
        word = W_SHIFT_RIGHT;
        p->at += 2;
    } else if (word == W_GREATER && is_word(peek(p, 1), W_AT_LEAST)) {
        word = W_SHIFT_RIGHT_ASSIGN;
        p->at += 2;
    } else if (word == W_NEW || word == W_DELETE) {
        p->at += is_word(peek(p, 1), W_LEFT_BRACKET) && p->end - p->at > 2 ? 3 : 1;
    } else if (peek(p, 0)->symbol->kind == TOKEN_SIGN) {
        skip_group(p);
    } else {
        struct specifiers specifiers;
        if (!parse_specifiers(p, false, &specifiers))
            return NULL;
        for (type = specifiers.type; comes(p, W_STAR) || comes(p, W_AMPERSAND); p->at++) {
            struct node *outer =
                node_at(p, comes(p, W_STAR) ? NODE_POINTER : NODE_REFERENCE, p->at);
            outer->a = type;
            type = outer;
        }
        word = W_CONVERSION;
    }
    struct node *name = word_name(p, first, word);
    name->c = type;
    return name;
}

static struct node *parse_name_part(struct parser *p)
{
    const struct token *first = p->at;
    if (comes(p, W_OPERATOR))
        return parse_operator_name(p);
    if (comes(p, W_TILDE) && is_identifier(peek(p, 1))) {
        p->at += 2;
        return word_name(p, first, W_DESTRUCTOR);
    }
    if (comes(p, W_DECLTYPE) && is_word(peek(p, 1), W_LEFT_PAREN)) {
        struct node *node = node_at(p, NODE_DECLTYPE, p->at++);
        struct bracket bracket = open_bracket(p);
        node->a = takes(p, W_AUTO) ? NULL : parse_expression(p);
        if (!node->a && is_word(first + 2, W_AUTO))
            *node = (struct node){NODE_BUILTIN, BUILTIN_AUTO, .symbol = first->symbol,
                                  .token = first, .first = first};
        return close_bracket(p, bracket) && (node->a || node->builtin) ? node : NULL;
    }
    return is_identifier(peek(p, 0)) ? node_at(p, NODE_NAME, p->at++) : NULL;
}

/* name = ["::"] part {"::" ["template"] part};  part = (identifier | operator) [arguments] */
struct node *parse_name(struct parser *p, enum name_place place)
{
    enum { LONGEST_NAME = 64 };
    const struct token *first = p->at;
    uint32_t flags = takes(p, W_SCOPE) ? NODE_FROM_ROOT : 0;
    struct node *qualifier = NULL;
    for (int parts = 0; parts < LONGEST_NAME; parts++) {
        bool is_announced = (qualifier || place == NAME_AFTER_DOT) && takes(p, W_TEMPLATE);
        struct node *name = parse_name_part(p);
        if (!name || (qualifier && name->kind != NODE_NAME))
            return NULL;
        name->first = first;
        if (name->kind == NODE_NAME) {
            name->a = qualifier;
            name->flags = qualifier ? 0 : flags;
            try_template_arguments(p, name, place, is_announced);
        }
        finish(p, name);
        if (!comes(p, W_SCOPE) || is_word(peek(p, 1), W_STAR))
            return name;
        p->at++;
        qualifier = name;
    }
    return NULL;
}
