/* Primary and postfix expressions: lists, lambdas, calls and launches. */
#include "syntax/grammar.h"

static struct node *around(struct parser *p, enum node_kind kind, struct node *inner)
{
    struct node *node = node_at(p, kind, p->at);
    node->first = inner->first;
    node->a = inner;
    return node;
}

/* item = ["." identifier ["="]] (assignment | type) ["..."] */
static struct node *parse_item(struct parser *p)
{
    if (comes(p, W_DOT) && is_identifier(peek(p, 1))) {
        struct node *node = node_at(p, NODE_DESIGNATED, p->at + 1);
        p->at += 2;
        takes(p, W_ASSIGN);
        return (node->a = parse_assignment(p)) ? finish(p, node) : NULL;
    }
    struct node *item = parse_assignment(p);
    if (!item || !comes(p, W_ELLIPSIS))
        return item;
    item = around(p, NODE_EXPANSION, item);
    p->at++;
    return finish(p, item);
}

/* Statements as the argument of a macro that is out of sight: it may run them, as a lambda. */
static struct node *statements_as_lambda(struct parser *p)
{
    struct node *lambda = node_at(p, NODE_LAMBDA, p->at);
    lambda->b = node_at(p, NODE_FUNCTION, p->at);
    lambda->b->a = node_at(p, NODE_SIGNATURE, p->at);
    lambda->b->d = node_at(p, NODE_BLOCK, p->at);
    size_t locals = p->locals.count;
    lambda->b->d->a = parse_statement_chain(p);
    forget_locals(p, locals);
    finish(p, lambda->b->d);
    finish(p, lambda->b);
    return finish(p, lambda);
}

static bool holds_statement(const struct token *at, const struct token *end)
{
    for (; at < end && !is_word(at, W_COMMA); at = after(at))
        if (is_word(at, W_SEMICOLON) || is_between(at, W_IF, W_SWITCH) ||
            (is_word(at, W_LEFT_BRACE) && is_word(at + at->span - 1, W_SEMICOLON)))
            return true;
    return false;
}

static struct node *give_up_item(struct parser *p, const struct token *first)
{
    struct node *item = node_at(p, NODE_OPAQUE, first);
    item->token = p->at < p->end ? p->at : first;
    for (p->at = first; p->at < p->end && !comes(p, W_COMMA);)
        skip_group(p);
    return finish(p, item);
}

static struct node *parse_items(struct parser *p, bool may_be_statements)
{
    struct chain items = {0};
    while (p->at < p->end) {
        const struct token *first = p->at;
        struct node *item = parse_item(p);
        bool is_read = item && (p->at == p->end || comes(p, W_COMMA));
        bool is_block = !item || is_braced(item) || !is_read;
        if (is_block && may_be_statements && holds_statement(first, p->end)) {
            p->at = first;
            item = descend(p, statements_as_lambda);
            is_read = item;
        }
        chain_add(&items, is_read ? item : give_up_item(p, first));
        takes(p, W_COMMA);
    }
    return items.first;
}

/* list = "(" items ")" | "{" items "}" */
struct node *parse_list(struct parser *p)
{
    struct node *list = node_at(p, NODE_LIST, p->at);
    struct bracket bracket = open_bracket(p);
    list->a = parse_items(p, p->in_function && !is_braced(list));
    return close_bracket(p, bracket) ? finish(p, list) : NULL;
}

/* capture = "=" | "&" | ["&" | "*"] name ["..."] [initialiser], as a variable. A reference has `a`.
 */
static struct node *parse_capture(struct parser *p)
{
    struct node *capture = node_at(p, NODE_VARIABLE, p->at);
    if (comes(p, W_AMPERSAND))
        capture->a = node_at(p, NODE_REFERENCE, p->at++);
    else if (takes(p, W_ASSIGN))
        return finish(p, capture);
    takes(p, W_STAR);
    if (is_name(peek(p, 0)))
        capture->c = finish(p, node_at(p, NODE_NAME, p->at++));
    takes(p, W_ELLIPSIS);
    if (capture->c && (takes(p, W_ASSIGN) || is_opener(peek(p, 0))) &&
        !(capture->b = parse_assignment(p)))
        return NULL;
    if (capture->c && capture->b)
        declare_local(p, capture->c->symbol, USED_AS_VALUE);
    return capture->a || capture->c ? finish(p, capture) : NULL;
}

/* lambda = "[" captures "]" [template-parameters] signature block */
static struct node *lambda(struct parser *p)
{
    struct node *node = node_at(p, NODE_LAMBDA, p->at);
    struct chain captures = {0};
    node->a = node_at(p, NODE_LIST, p->at);
    struct bracket bracket = open_bracket(p);
    for (struct node *capture; p->at < p->end && (capture = parse_capture(p)); takes(p, W_COMMA))
        chain_add(&captures, capture);
    node->a->a = captures.first;
    if (!close_bracket(p, bracket) ||
        (comes(p, W_LESS) && !(node->c = parse_template_parameters(p))))
        return NULL;
    struct node *function = node->b = node_at(p, NODE_FUNCTION, p->at);
    if (!(function->a = parse_signature(p, NULL)) || !comes(p, W_LEFT_BRACE))
        return NULL;
    parser_declare_parameters(p, function->a->b);
    function->flags = function->a->flags & (NODE_DEVICE | NODE_MUTABLE);
    function->d = parse_block(p);
    finish(p, function);
    return finish(p, node);
}

static struct node *parse_lambda(struct parser *p)
{
    const struct token *first = p->at;
    struct node **kept =
        map_add(&p->lambdas, &first, sizeof(const struct token *), sizeof(struct node *));
    if (!*kept) {
        struct parser outer = *p;
        p->in_function = true;
        p->in_switch = p->declares_template = false;
        p->record = NULL;
        *kept = descend(p, lambda);
        forget_locals(p, outer.locals.count);
        p->in_function = outer.in_function;
        p->in_switch = outer.in_switch;
        p->declares_template = outer.declares_template;
        p->record = outer.record;
    }
    if (!*kept || (*kept)->end > p->end)
        return NULL;
    p->at = (*kept)->end;
    return arena_copy(&p->arena, *kept, sizeof **kept);
}

/* fold = [expression operator] "..." [operator expression], within the open bracket */
static struct node *parse_fold(struct parser *p, struct node *left)
{
    struct node *fold = node_at(p, NODE_FOLD, p->at + !left);
    fold->first = left ? left->first : p->at;
    fold->a = left;
    p->at += left != NULL;
    if (!takes(p, W_ELLIPSIS))
        return NULL;
    if (p->at == p->end)
        return left ? finish(p, fold) : NULL;
    p->at++;
    return (fold->b = parse_assignment(p)) ? finish(p, fold) : NULL;
}

static struct node *parse_brackets(struct parser *p)
{
    const struct token *first = p->at;
    struct bracket bracket = open_bracket(p);
    struct node *node = comes(p, W_ELLIPSIS)     ? parse_fold(p, NULL)
                        : comes(p, W_LEFT_BRACE) ? parse_block(p)
                                                 : parse_expression(p);
    if (node && is_word(peek(p, 1), W_ELLIPSIS))
        node = parse_fold(p, node);
    if (!close_bracket(p, bracket) || !node)
        return NULL;
    node->flags |= NODE_BRACKETED;
    node->first = first;
    return finish(p, node);
}

/* named-cast = "static_cast" "<" type ">" "(" expression ")" */
static struct node *parse_named_cast(struct parser *p)
{
    struct node *cast = node_at(p, NODE_CAST, p->at++);
    bool in_angles = p->in_angles;
    p->in_angles = true;
    cast->a = takes(p, W_LESS) ? parse_type_name(p) : NULL;
    p->in_angles = in_angles;
    if (!cast->a || !takes(p, W_GREATER) || !comes(p, W_LEFT_PAREN))
        return NULL;
    struct bracket bracket = open_bracket(p);
    cast->b = parse_whole_bracket(p);
    return close_bracket(p, bracket) ? finish(p, cast) : NULL;
}

/* A prefix such as L or u8 is a token of its own, and so is a macro that is out of sight. */
static struct node *parse_strings(struct parser *p)
{
    struct node *node = node_at(p, NODE_LITERAL, p->at);
    for (; peek(p, 0)->symbol->kind == TOKEN_STRING || is_identifier(peek(p, 0)); p->at++)
        node->token = p->at->symbol->kind == TOKEN_STRING ? p->at : node->token;
    return finish(p, node);
}

/* primary = literal | name | type list | "(" expression ")" | lambda | named-cast */
static struct node *parse_primary(struct parser *p)
{
    const struct token *token = peek(p, 0);
    enum token_kind kind = token->symbol->kind;
    if (kind == TOKEN_STRING || (is_identifier(token) && peek(p, 1)->symbol->kind == TOKEN_STRING))
        return parse_strings(p);
    if (kind == TOKEN_NUMBER || kind == TOKEN_CHARACTER || is_between(token, W_TRUE, W_NULLPTR))
        return finish(p, node_at(p, NODE_LITERAL, p->at++));
    if (is_word(token, W_THIS))
        return finish(p, node_at(p, NODE_NAME, p->at++));
    if (is_word(token, W_LEFT_PAREN))
        return parse_brackets(p);
    if (is_word(token, W_LEFT_BRACKET))
        return parse_lambda(p);
    if (is_between(token, W_STATIC_CAST, W_DYNAMIC_CAST))
        return parse_named_cast(p);
    struct specifiers specifiers;
    if (is_between(token, W_VOID, W_DOUBLE) || is_word(token, W_TYPENAME))
        return parse_specifiers(p, false, &specifiers) && is_opener(peek(p, 0)) ? specifiers.type
                                                                                : NULL;
    return parse_name(p, NAME_IN_EXPRESSION);
}

/* The first of the three > that close the launch, or null. */
static const struct token *closing_mark(const struct token *at, const struct token *end)
{
    for (; at + 2 < end && !is_word(at, W_SEMICOLON) && !is_word(at, W_LAUNCH); at = after(at))
        if (is_word(at, W_GREATER) && is_word(at + 1, W_GREATER) && is_word(at + 2, W_GREATER) &&
            (at + 3 == end || !is_word(at + 3, W_GREATER)))
            return at;
    return NULL;
}

/* launch = "<<<" items ">>>" [list] */
static struct node *parse_launch(struct parser *p, struct node *kernel)
{
    struct node *launch = around(p, NODE_LAUNCH, kernel);
    const struct token *closer = closing_mark(p->at + 1, p->end);
    const struct token *end = p->end;
    if (!closer)
        return NULL;
    launch->b = node_at(p, NODE_LIST, p->at++);
    p->end = closer;
    launch->b->a = parse_items(p, false);
    p->end = end;
    p->at = closer + 3;
    finish(p, launch->b);
    return comes(p, W_LEFT_PAREN) && !(launch->c = parse_list(p)) ? NULL : launch;
}

static bool comes_braced_value(struct parser *p, const struct node *before)
{
    return comes(p, W_LEFT_BRACE) && !(before->flags & NODE_BRACKETED) &&
           (before->kind == NODE_NAME || before->kind == NODE_BUILTIN ||
            before->kind == NODE_DECLTYPE);
}

/* Returns `node` itself if no suffix follows. */
static struct node *parse_suffix(struct parser *p, struct node *node)
{
    if (comes(p, W_LEFT_PAREN) || comes_braced_value(p, node)) {
        node = around(p, NODE_CALL, node);
        return (node->b = parse_list(p)) ? finish(p, node) : NULL;
    }
    if (comes(p, W_LEFT_BRACKET)) {
        node = around(p, NODE_INDEX, node);
        struct bracket bracket = open_bracket(p);
        node->b = parse_whole_bracket(p);
        return close_bracket(p, bracket) ? finish(p, node) : NULL;
    }
    if (comes(p, W_DOT) || comes(p, W_ARROW)) {
        node = around(p, NODE_MEMBER, node);
        p->at++;
        return (node->b = parse_name(p, NAME_AFTER_DOT)) && node->b->kind == NODE_NAME
                   ? finish(p, node)
                   : NULL;
    }
    if (comes(p, W_INCREMENT) || comes(p, W_DECREMENT)) {
        node = around(p, NODE_POSTFIX, node);
        p->at++;
        return finish(p, node);
    }
    return comes(p, W_LAUNCH) ? finish(p, parse_launch(p, node)) : node;
}

/* postfix = primary {list | "[" expression "]" | ("." | "->") name | "++" | "--" | launch} */
struct node *parse_postfix(struct parser *p)
{
    struct node *node = parse_primary(p);
    for (struct node *before = NULL; node && node != before;)
        node = parse_suffix(p, before = node);
    return node;
}
