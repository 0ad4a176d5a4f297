/* The parser's entries, its nodes, and what it knows of names. */
#include "syntax/grammar.h"

enum { DEEPEST_RULE = 900, FUEL_FOR_EACH_TOKEN = 64, LEAST_FUEL = 1000 };

struct node *node_at(struct parser *p, enum node_kind kind, const struct token *first)
{
    struct node *node = arena_alloc(&p->arena, sizeof *node);
    node->kind = (uint8_t)kind;
    node->symbol = first->symbol;
    node->token = node->first = node->end = first;
    return node;
}

struct node *finish(struct parser *p, struct node *node)
{
    if (node)
        node->end = p->at;
    return node;
}

void chain_add(struct chain *chain, struct node *node)
{
    if (!node)
        return;
    *(chain->last ? &chain->last->next : &chain->first) = node;
    for (chain->last = node; chain->last->next;)
        chain->last = chain->last->next;
}

struct bracket open_bracket(struct parser *p)
{
    struct bracket bracket = {p->at, p->end, p->in_angles};
    const struct token *closer = p->at + p->at->span;
    p->at++;
    p->end = closer < p->at ? p->at : closer < p->end ? closer : p->end;
    p->in_angles = false;
    return bracket;
}

bool close_bracket(struct parser *p, struct bracket bracket)
{
    bool is_read = p->at == p->end && is_between(p->end, W_RIGHT_PAREN, W_RIGHT_BRACE);
    p->at = bracket.opener;
    p->end = bracket.outer_end;
    p->in_angles = bracket.in_angles;
    skip_group(p);
    return is_read;
}

void skip_group(struct parser *p)
{
    p->at = p->at < p->end && after(p->at) < p->end ? after(p->at) : p->end;
}

struct node *descend(struct parser *p, struct node *(*rule)(struct parser *p))
{
    if (p->depth == DEEPEST_RULE || --p->fuel < 0)
        return NULL;
    p->depth++;
    struct node *node = rule(p);
    p->depth--;
    return node;
}

static bool goes_on_after_braces(const struct token *token)
{
    return is_between(token, W_RIGHT_PAREN, W_ASSIGN) || is_word(token, W_LEFT_PAREN) ||
           is_word(token, W_ELSE) || is_word(token, W_CATCH);
}

struct node *give_up_statement(struct parser *p, const struct token *first)
{
    p->at = first;
    for (bool goes_on = true; goes_on && p->at < p->end;) {
        enum word_id word = word_of(p->at);
        skip_group(p);
        goes_on = word == W_SEMICOLON    ? comes(p, W_ELSE)
                  : word == W_LEFT_BRACE ? goes_on_after_braces(peek(p, 0))
                                         : true;
    }
    return finish(p, node_at(p, NODE_OPAQUE, first));
}

static struct name_uses *uses_entry(struct parser *p, const struct symbol *symbol)
{
    return side_item(&p->uses, symbol, sizeof(struct name_uses));
}

void declare_local(struct parser *p, const struct symbol *symbol, unsigned use)
{
    PUSH(p->locals, (struct local_name){symbol, uses_entry(p, symbol)->local});
    uses_entry(p, symbol)->local = (uint8_t)use;
}

void declare_name(struct parser *p, const struct node *name, unsigned use)
{
    if (!name)
        return;
    if (p->in_function && !p->record) {
        declare_local(p, name->symbol, use);
        return;
    }
    if (p->in_body)
        PUSH(p->members, (struct local_name){name->symbol, uses_entry(p, name->symbol)->anywhere});
    uses_entry(p, name->symbol)->anywhere |= (uint8_t)use;
}

void forget_locals(struct parser *p, size_t kept)
{
    for (; p->locals.count > kept; p->locals.count--)
        uses_entry(p, LAST(p->locals).symbol)->local = LAST(p->locals).before;
}

unsigned uses_of(struct parser *p, const struct symbol *symbol, bool is_qualified)
{
    const struct name_uses *uses = uses_entry(p, symbol);
    return uses->local && !is_qualified ? uses->local : uses->anywhere;
}

static unsigned role_of(struct parser *p, const struct node *name)
{
    return name->kind == NODE_NAME
               ? uses_of(p, name->symbol, name->a) & (USED_AS_TYPE | USED_AS_VALUE)
               : USED_AS_TYPE;
}

bool surely_names_type(struct parser *p, const struct node *name)
{
    return role_of(p, name) == USED_AS_TYPE;
}

bool surely_names_value(struct parser *p, const struct node *name)
{
    return role_of(p, name) == USED_AS_VALUE;
}

void parser_declare_parameters(struct parser *p, const struct node *parameters)
{
    EACH_NODE (each, parameters)
        if (each->c && each->kind == NODE_TYPE_PARAMETER)
            declare_local(p, each->c->symbol, USED_AS_TYPE | (each->a ? USED_AS_TEMPLATE : 0));
        else if (each->c)
            declare_local(p, each->c->symbol, USED_AS_VALUE);
}

static void start(struct parser *p, const struct token *first, const struct token *end,
                  bool in_function)
{
    p->at = first;
    p->end = end;
    p->fuel = LEAST_FUEL + FUEL_FOR_EACH_TOKEN * (end - first);
    p->in_function = in_function;
}

struct node *parse_declarations(struct parser *p, const struct token *first,
                                const struct token *end)
{
    start(p, first, end, false);
    return parse_declaration_chain(p);
}

struct node *parse_statements(struct parser *p, const struct token *first, const struct token *end)
{
    start(p, first, end, true);
    struct node *block = node_at(p, NODE_BLOCK, first);
    block->a = parse_statement_chain(p);
    forget_locals(p, 0);
    return finish(p, block);
}

struct node *parse_whole_expression(struct parser *p, const struct token *first,
                                    const struct token *end)
{
    start(p, first, end, true);
    struct node *node = parse_expression(p);
    return node && p->at == end ? node : give_up_statement(p, first);
}

const struct node *parse_body(struct parser *p, const struct node *function)
{
    struct node *body = function->d;
    if (body->kind == NODE_OPAQUE && is_word(body->first, W_LEFT_BRACE)) {
        parser_declare_parameters(p, function->a->b);
        start(p, body->first, body->end, true);
        p->in_body = true;
        *body = *parse_block(p);
        p->in_body = false;
    }
    /* A body's tree must not turn on which others were parsed before. */
    for (; p->members.count; p->members.count--)
        uses_entry(p, LAST(p->members).symbol)->anywhere = LAST(p->members).before;
    forget_locals(p, 0);
    return body;
}

void parser_free(struct parser *p)
{
    arena_free(&p->arena);
    map_free(&p->lambdas);
    free(p->uses.items);
    free(p->locals.all);
    free(p->members.all);
}
