#include "syntax/python_grammar.h"

static bool comes_clause(const struct python_parser *p)
{
    return comes(p, W_FOR) || (comes(p, W_ASYNC) && is_word(p->at + 1, W_FOR));
}

/* comprehension = item (["async"] "for" targets "in" disjunction | "if" disjunction)... */
static struct node *comprehension(struct python_parser *p, struct node *item, enum word_id bracket)
{
    struct node *node = begin_after(p, NODE_COMPREHENSION, item);
    node->symbol = p->symbols->words[bracket];
    for (struct node **last = &node->b; comes_clause(p) || comes(p, W_IF); last = &(*last)->next) {
        passes(p, W_ASYNC);
        *last = begin_python_node(p, comes(p, W_FOR) ? NODE_RANGE_FOR : NODE_IF);
        if (is_word(p->at++, W_FOR)) {
            (*last)->a = python_targets(p);
            demand(p, W_IN);
        }
        (*last)->b = python_disjunction(p);
        end_python_node(p, *last);
    }
    return end_python_node(p, node);
}

static struct node *expansion(struct python_parser *p)
{
    struct node *node = begin_python_node(p, NODE_EXPANSION);
    p->at++;
    node->a = python_expression(p);
    return end_python_node(p, node);
}

/* entry = "**" expression | item [":" expression] */
static struct node *entry(struct python_parser *p)
{
    struct node *key = comes(p, W_POWER) ? expansion(p) : python_item(p);
    if (!comes(p, W_COLON))
        return key;
    struct node *pair = begin_after(p, NODE_BINARY, key);
    p->at++;
    pair->b = python_expression(p);
    return end_python_node(p, pair);
}

/* display = comprehension | [item {"," item} [","]], in any brackets */
static struct node *display(struct python_parser *p)
{
    enum word_id bracket = word_of(p->at - 1);
    struct node *list = begin_python_node(p, NODE_LIST);
    list->symbol = p->at[-1].symbol;
    if (bracket == W_LEFT_PAREN && comes(p, W_YIELD))
        return python_items(p);
    for (struct node **last = &list->a; p->at < p->end; last = &(*last)->next) {
        *last = bracket == W_LEFT_BRACE ? entry(p) : python_item(p);
        if (last == &list->a && comes_clause(p))
            return comprehension(p, *last, bracket);
        if (passes(p, W_COMMA))
            continue;
        return last == &list->a && bracket == W_LEFT_PAREN ? *last : list;
    }
    return list;
}

static bool is_number(const char *text)
{
    char prefix = (char)(*text == '0' ? text[1] | 0x20 : 0);
    if (prefix == 'x' || prefix == 'o' || prefix == 'b')
        return !text[2 + strspn(text + 2, "0123456789abcdefABCDEF_")];
    return !text[strspn(text, "0123456789_.eE+-jJ")];
}

/* atom = name | number | string... | "None" | "True" | "False" | "..." | display */
static struct node *atom(struct python_parser *p)
{
    const struct token *first = upcoming(p);
    if (is_opener(first)) {
        struct node *node = inside(p, display);
        node->flags |=
            node->kind == NODE_LIST || node->kind == NODE_COMPREHENSION ? 0 : NODE_BRACKETED;
        node->first = first;
        return end_python_node(p, node);
    }
    if (first->symbol->kind == TOKEN_NUMBER && !p->is_pasted && !is_number(first->symbol->text))
        return refuse_python(p, "this is no number");
    if (first->symbol->kind != TOKEN_NUMBER && !is_python_string(first) &&
        !is_between(first, W_PYTHON_NONE, W_PYTHON_FALSE) && !is_word(first, W_ELLIPSIS))
        return python_name(p);
    struct node *literal = begin_python_node(p, NODE_LITERAL);
    for (p->at++; is_python_string(first) && is_python_string(upcoming(p));)
        p->at++;
    return end_python_node(p, literal);
}

/* argument = name "=" expression | "**" expression | item | comprehension */
static struct node *argument(struct python_parser *p)
{
    if (comes(p, W_POWER))
        return expansion(p);
    if (is_python_name(p->at) && is_word(p->at + 1, W_ASSIGN)) {
        struct node *keyword = begin_python_node(p, NODE_DESIGNATED);
        p->at += 2;
        keyword->a = python_expression(p);
        return end_python_node(p, keyword);
    }
    struct node *item = python_item(p);
    return comes_clause(p) ? comprehension(p, item, W_LEFT_PAREN) : item;
}

/* People shorten a kernel's arguments in ways of their own. */
static struct node *pasted_argument(struct python_parser *p)
{
    const struct token *first = p->at;
    struct node *node = argument(p);
    if (!p->fault.why && (p->at == p->end || comes(p, W_COMMA)))
        return node;
    p->fault.why = NULL;
    p->at = first;
    node = begin_python_node(p, NODE_OPAQUE);
    p->at = find_sign(first, p->end, ",");
    return end_python_node(p, node);
}

/* arguments = [argument {"," argument} [","]] */
struct node *python_arguments(struct python_parser *p)
{
    struct node *list = begin_python_node(p, NODE_LIST);
    for (struct node **last = &list->a; p->at < p->end; last = &(*last)->next) {
        *last = p->is_pasted && !p->fault.why ? pasted_argument(p) : argument(p);
        if (!passes(p, W_COMMA))
            break;
    }
    return end_python_node(p, list);
}

static struct node *slice_bound(struct python_parser *p)
{
    return p->at < p->end && !comes(p, W_COLON) && !comes(p, W_COMMA) ? python_expression(p) : NULL;
}

/* slice = item | [expression] ":" [expression] [":" [expression]] */
static struct node *slice(struct python_parser *p)
{
    const struct token *first = p->at;
    struct node *start = comes(p, W_COLON) ? NULL : python_item(p);
    if (start && !comes(p, W_COLON))
        return start;
    struct node *node = begin_python_node(p, NODE_SLICE);
    p->at++;
    node->first = first;
    node->a = start;
    node->b = slice_bound(p);
    node->c = passes(p, W_COLON) ? slice_bound(p) : NULL;
    return end_python_node(p, node);
}

static struct node *slices(struct python_parser *p)
{
    return python_tuple(p, slice(p), slice);
}

/* primary = atom {"." name | "(" arguments ")" | "[" a tuple of slices "]"} */
struct node *python_primary(struct python_parser *p)
{
    struct node *node = atom(p);
    while (comes(p, W_DOT) || comes(p, W_LEFT_PAREN) || comes(p, W_LEFT_BRACKET)) {
        if (comes(p, W_DOT)) {
            node = begin_after(p, NODE_MEMBER, node);
            p->at++;
            node->b = python_name(p);
        } else {
            node = begin_after(p, comes(p, W_LEFT_PAREN) ? NODE_CALL : NODE_INDEX, node);
            node->b = inside(p, node->kind == NODE_CALL ? python_arguments : slices);
        }
        end_python_node(p, node);
    }
    return node;
}
