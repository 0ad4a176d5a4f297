/* Statements. */
#include "syntax/grammar.h"

static struct node *parse_statement(struct parser *p);

struct node *parse_statement_chain(struct parser *p)
{
    struct chain statements = {0};
    while (p->at < p->end)
        chain_add(&statements, parse_statement(p));
    return statements.first;
}

static struct node *block_of(struct parser *p, bool is_switch)
{
    struct node *block = node_at(p, NODE_BLOCK, p->at);
    size_t locals = p->locals.count;
    bool in_switch = p->in_switch;
    struct bracket bracket = open_bracket(p);
    p->in_switch = is_switch;
    block->a = parse_statement_chain(p);
    p->in_switch = in_switch;
    close_bracket(p, bracket);
    forget_locals(p, locals);
    return finish(p, block);
}

/* block = "{" {statement} "}" */
struct node *parse_block(struct parser *p)
{
    return block_of(p, false);
}

/* The body of an if or a loop, which is a scope whether or not it has braces. */
static struct node *parse_substatement(struct parser *p)
{
    if (comes(p, W_LEFT_BRACE))
        return parse_block(p);
    struct node *block = node_at(p, NODE_BLOCK, p->at);
    size_t locals = p->locals.count;
    bool in_switch = p->in_switch;
    p->in_switch = false;
    block->a = p->at < p->end ? parse_statement(p) : NULL;
    p->in_switch = in_switch;
    forget_locals(p, locals);
    return finish(p, block);
}

static bool bracket_holds(const struct parser *p, enum word_id word)
{
    for (const struct token *at = p->at; at < p->end; at = after(at))
        if (is_word(at, word))
            return true;
    return false;
}

/* condition = variable | expression, up to the end of the open bracket */
static struct node *parse_condition(struct parser *p)
{
    const struct token *first = p->at;
    struct node *variable = comes_declaration(p) ? parse_one_variable(p) : NULL;
    if (variable && variable->b && p->at == p->end)
        return variable;
    p->at = first;
    return parse_whole_bracket(p);
}

/* head = "(" [statement] condition ")" */
static bool parse_head(struct parser *p, struct node *node)
{
    if (!comes(p, W_LEFT_PAREN))
        return false;
    struct bracket bracket = open_bracket(p);
    if (bracket_holds(p, W_SEMICOLON))
        node->a = parse_statement(p);
    node->b = parse_condition(p);
    return close_bracket(p, bracket);
}

/* if = "if" ["constexpr"] head statement ["else" statement] */
static struct node *parse_if(struct parser *p)
{
    struct node *node = node_at(p, NODE_IF, p->at++);
    node->flags = takes(p, W_CONSTEXPR) ? NODE_CONSTEXPR : 0;
    if (!parse_head(p, node))
        return NULL;
    node->c = parse_substatement(p);
    node->d = takes(p, W_ELSE) ? parse_substatement(p) : NULL;
    return node;
}

/* switch = "switch" head block.  One with a label deeper inside is not understood. */
static struct node *parse_switch(struct parser *p)
{
    struct node *node = node_at(p, NODE_SWITCH, p->at++);
    bool had_stray_case = p->has_stray_case;
    if (!parse_head(p, node) || !comes(p, W_LEFT_BRACE))
        return NULL;
    p->has_stray_case = false;
    node->c = block_of(p, true);
    node = p->has_stray_case ? NULL : node;
    p->has_stray_case = had_stray_case;
    return node;
}

/* case = ("case" expression | "default") ":" */
static struct node *parse_case(struct parser *p)
{
    struct node *node = node_at(p, NODE_CASE, p->at++);
    bool is_read = (operator_of(node) == W_DEFAULT || (node->a = parse_conditional(p))) &&
                   takes(p, W_COLON) && p->in_switch;
    p->has_stray_case |= !is_read;
    return is_read ? node : NULL;
}

static bool parse_for_head(struct parser *p, struct node *loop)
{
    if (!bracket_holds(p, W_SEMICOLON)) {
        loop->kind = NODE_RANGE_FOR;
        return (loop->a = parse_one_variable(p)) && takes(p, W_COLON) &&
               (loop->b = parse_whole_bracket(p));
    }
    loop->a = parse_statement(p);
    if (!comes(p, W_SEMICOLON) && !(loop->b = parse_expression(p)))
        return false;
    return takes(p, W_SEMICOLON) && (p->at == p->end || (loop->c = parse_whole_bracket(p)));
}

/* for = "for" "(" (statement [expression] ";" [expression] | variable ":" expression) ")" body */
static struct node *parse_for(struct parser *p)
{
    struct node *loop = node_at(p, NODE_LOOP, p->at++);
    if (!comes(p, W_LEFT_PAREN))
        return NULL;
    struct bracket bracket = open_bracket(p);
    bool is_read = parse_for_head(p, loop);
    if (!close_bracket(p, bracket) || !is_read)
        return NULL;
    loop->d = parse_substatement(p);
    return loop;
}

/* while = "while" head statement | "do" statement "while" head [";"] */
static struct node *parse_while(struct parser *p)
{
    struct node *loop = node_at(p, NODE_LOOP, p->at++);
    if (operator_of(loop) == W_WHILE)
        return parse_head(p, loop) && (loop->d = parse_substatement(p)) ? loop : NULL;
    loop->flags = NODE_TESTS_LAST;
    loop->d = parse_substatement(p);
    if (!takes(p, W_WHILE) || !parse_head(p, loop))
        return NULL;
    takes(p, W_SEMICOLON);
    return loop;
}

/* handler = "catch" "(" (parameter | "...") ")" block */
static struct node *parse_handler(struct parser *p)
{
    struct node *caught = comes(p, W_LEFT_PAREN) ? parse_signature(p, NULL) : NULL;
    struct node *block = caught && comes(p, W_LEFT_BRACE) ? parse_block(p) : NULL;
    if (block)
        block->b = caught->b;
    return block;
}

/* try = "try" block {handler} */
static struct node *parse_try(struct parser *p)
{
    struct node *node = node_at(p, NODE_TRY, p->at++);
    struct chain handlers = {0};
    if (!comes(p, W_LEFT_BRACE))
        return NULL;
    for (node->a = parse_block(p); takes(p, W_CATCH);) {
        struct node *handler = parse_handler(p);
        if (!handler)
            return NULL;
        chain_add(&handlers, handler);
    }
    node->b = handlers.first;
    return node;
}

/* The last statement in a macro's argument, or in pasted code, needs no semicolon. */
static bool takes_semicolon(struct parser *p)
{
    return p->at == p->end || takes(p, W_SEMICOLON);
}

/* jump = ("return" | "goto") [expression] ";" | ("break" | "continue") ";" */
static struct node *parse_jump(struct parser *p)
{
    struct node *jump = node_at(p, NODE_JUMP, p->at++);
    return takes_semicolon(p) || ((jump->a = parse_expression(p)) && takes_semicolon(p)) ? jump
                                                                                         : NULL;
}

/* A call of a macro that is out of sight may lack its semicolon, or head a loop. */
static struct node *parse_expression_statement(struct parser *p)
{
    struct node *node = parse_expression(p);
    if (!node || takes_semicolon(p))
        return node;
    if (node->kind != NODE_CALL || node->a->kind != NODE_NAME || is_braced(node->b) ||
        uses_of(p, node->a->symbol, false))
        return NULL;
    if (!comes(p, W_LEFT_BRACE))
        return is_name(p->at) ? node : NULL;
    struct node *loop = node_at(p, NODE_LOOP, node->first);
    loop->flags = NODE_UNKNOWN_MACRO;
    loop->b = node;
    loop->d = parse_block(p);
    return finish(p, loop);
}

static struct node *parse_simple_statement(struct parser *p)
{
    const struct token *first = p->at;
    if (is_identifier(first) && is_word(peek(p, 1), W_COLON)) {
        p->at += 2;
        return finish(p, node_at(p, NODE_LABEL, first));
    }
    struct node *declaration = comes_declaration(p) ? parse_declaration(p) : NULL;
    if (declaration)
        return declaration;
    p->at = first;
    return parse_expression_statement(p);
}

static struct node *parse_scoped(struct parser *p, struct node *(*rule)(struct parser *p))
{
    size_t locals = p->locals.count;
    struct node *node = finish(p, rule(p));
    forget_locals(p, locals);
    return node;
}

static struct node *statement(struct parser *p)
{
    struct chain attributes = {0};
    if (comes(p, W_LEFT_BRACKET))
        parse_attributes(p, &attributes);
    switch (word_of(peek(p, 0))) {
    case W_SEMICOLON:
        return finish(p, node_at(p, NODE_GROUP, p->at++));
    case W_LEFT_BRACE:
        return parse_block(p);
    case W_IF:
        return parse_scoped(p, parse_if);
    case W_SWITCH:
        return parse_scoped(p, parse_switch);
    case W_FOR:
        return parse_scoped(p, parse_for);
    case W_WHILE:
    case W_DO:
        return parse_scoped(p, parse_while);
    case W_CASE:
    case W_DEFAULT:
        return finish(p, parse_case(p));
    case W_TRY:
        return finish(p, parse_try(p));
    case W_RETURN:
    case W_BREAK:
    case W_CONTINUE:
    case W_GOTO:
        return finish(p, parse_jump(p));
    default:
        return p->at < p->end ? parse_simple_statement(p) : NULL;
    }
}

static struct node *parse_statement(struct parser *p)
{
    const struct token *first = p->at;
    struct node *node = descend(p, statement);
    return node ? node : give_up_statement(p, first);
}
