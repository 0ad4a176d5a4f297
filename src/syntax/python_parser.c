#include "syntax/python_grammar.h"

enum { DEEPEST_PYTHON = 1000 };

struct node *begin_python_node(struct python_parser *p, enum node_kind kind)
{
    struct node *node = arena_alloc(p->arena, sizeof *node);
    node->kind = (uint8_t)kind;
    node->first = node->token = node->end = p->at;
    node->symbol = upcoming(p)->symbol;
    return node;
}

struct node *begin_after(struct python_parser *p, enum node_kind kind, struct node *a)
{
    struct node *node = begin_python_node(p, kind);
    node->first = a->first;
    node->a = a;
    return node;
}

struct node *end_python_node(struct python_parser *p, struct node *node)
{
    node->end = p->at;
    return node;
}

struct node *refuse_python(struct python_parser *p, const char *why)
{
    struct node *node = begin_python_node(p, NODE_OPAQUE);
    bool is_over = p->at == p->file_end || (p->at == p->end && p->at->flags & STARTS_LINE);
    if (!why)
        why = is_over ? "it ends too early"
                      : arena_text(p->arena,
                                   word_printf("unexpected %s", quoted(p->at->symbol->text).s).s);
    if (!p->fault.why)
        p->fault = (struct syntax_fault){why, p->at - is_over};
    p->at = p->end;
    return end_python_node(p, node);
}

void demand(struct python_parser *p, enum word_id word)
{
    if (!passes(p, word))
        refuse_python(p, word == W_COLON ? "a colon is missing" : NULL);
}

bool is_python_name(const struct token *token)
{
    switch (word_of(token)) {
    case W_CLASS:
    case W_IF:
    case W_ELIF:
    case W_ELSE:
    case W_FOR:
    case W_WHILE:
    case W_TRY:
    case W_RETURN:
    case W_BREAK:
    case W_CONTINUE:
        return false;
    default:
        return is_name(token) && !is_between(token, W_DEF, W_PYTHON_FALSE);
    }
}

struct node *python_name(struct python_parser *p)
{
    if (!is_python_name(upcoming(p)))
        return refuse_python(p, NULL);
    struct node *name = begin_python_node(p, NODE_NAME);
    p->at++;
    return end_python_node(p, name);
}

struct node *nested(struct python_parser *p, struct node *(*rule)(struct python_parser *p))
{
    if (p->depth == DEEPEST_PYTHON)
        return refuse_python(p, "it is nested over 1000 deep");
    p->depth++;
    struct node *node = rule(p);
    p->depth--;
    return node;
}

struct node *inside(struct python_parser *p, struct node *(*rule)(struct python_parser *p))
{
    const struct token *end = p->end;
    p->end = p->at + p->at->span;
    p->at++;
    struct node *node = nested(p, rule);
    if (p->at < p->end)
        refuse_python(p, NULL);
    p->at = p->fault.why ? end : p->end + 1;
    p->end = end;
    return node;
}

const struct node *parse_python(struct python_parser *p, const struct tokens *tokens)
{
    p->at = tokens->all + END_PADDING;
    p->end = p->file_end = tokens->all + tokens->count;
    struct node *block = begin_python_node(p, NODE_BLOCK);
    for (struct node **last = &block->a; p->at < p->file_end && !p->fault.why;) {
        struct node *line = p->at->column == 1 || p->is_pasted
                                ? python_line(p)
                                : refuse_python(p, "its indentation matches no block");
        for (*last = p->fault.why ? NULL : line; *last;)
            last = &(*last)->next;
        p->end = p->file_end;
    }
    return end_python_node(p, block);
}
