#include "syntax/python_grammar.h"

enum binding { NO_BINDING, DISJUNCTION, CONJUNCTION, INVERSION, COMPARISON, BITS };

static int binding_of(const struct python_parser *p)
{
    static const uint8_t bindings[WORD_IDS] = {[W_PYTHON_OR] = DISJUNCTION,
                                               [W_PYTHON_AND] = CONJUNCTION,
                                               [W_LESS] = COMPARISON,
                                               [W_GREATER] = COMPARISON,
                                               [W_AT_MOST] = COMPARISON,
                                               [W_AT_LEAST] = COMPARISON,
                                               [W_EQUAL] = COMPARISON,
                                               [W_UNEQUAL] = COMPARISON,
                                               [W_IN] = COMPARISON,
                                               [W_IS] = COMPARISON,
                                               [W_PYTHON_NOT] = COMPARISON,
                                               [W_BAR] = BITS,
                                               [W_CARET] = BITS + 1,
                                               [W_AMPERSAND] = BITS + 2,
                                               [W_SHIFT_LEFT] = BITS + 3,
                                               [W_SHIFT_RIGHT] = BITS + 3,
                                               [W_PLUS] = BITS + 4,
                                               [W_MINUS] = BITS + 4,
                                               [W_STAR] = BITS + 5,
                                               [W_SLASH] = BITS + 5,
                                               [W_FLOOR_SLASH] = BITS + 5,
                                               [W_PERCENT] = BITS + 5,
                                               [W_AT] = BITS + 5};
    return bindings[word_of(upcoming(p))];
}

static struct node *prefixed(struct python_parser *p, enum node_kind kind,
                             struct node *(*operand)(struct python_parser *p))
{
    struct node *node = begin_python_node(p, kind);
    p->at++;
    node->a = nested(p, operand);
    return end_python_node(p, node);
}

/* factor = ("+" | "-" | "~" | "await") factor | primary ["**" factor] */
static struct node *factor(struct python_parser *p)
{
    if (comes(p, W_PLUS) || comes(p, W_MINUS) || comes(p, W_TILDE) || comes(p, W_AWAIT))
        return prefixed(p, NODE_PREFIX, factor);
    struct node *base = python_primary(p);
    if (!comes(p, W_POWER))
        return base;
    struct node *power = begin_after(p, NODE_BINARY, base);
    p->at++;
    power->b = nested(p, factor);
    return end_python_node(p, power);
}

static struct node *operation(struct python_parser *p, int least);

static struct node *inversion(struct python_parser *p)
{
    return operation(p, INVERSION);
}

static void take_operator(struct python_parser *p, struct node *node)
{
    if (passes(p, W_PYTHON_NOT)) {
        node->flags |= NODE_NEGATED;
        node->symbol = p->symbols->words[W_IN];
        demand(p, W_IN);
    } else if (is_word(p->at++, W_IS) && passes(p, W_PYTHON_NOT)) {
        node->flags |= NODE_NEGATED;
    }
}

/* operation = ("not" operation | factor) {operator operation}, by the operators' binding */
static struct node *operation(struct python_parser *p, int least)
{
    struct node *left = least <= INVERSION && comes(p, W_PYTHON_NOT)
                            ? prefixed(p, NODE_PREFIX, inversion)
                            : factor(p);
    for (int binding, last = NO_BINDING; (binding = binding_of(p)) >= least; last = binding) {
        left = begin_after(p, NODE_BINARY, left);
        left->flags = binding == COMPARISON && last == COMPARISON ? NODE_CHAINED : 0;
        take_operator(p, left);
        left->b = operation(p, binding + 1);
        end_python_node(p, left);
    }
    return left;
}

struct node *python_disjunction(struct python_parser *p)
{
    return operation(p, DISJUNCTION);
}

/* parameter = ["*" | "**"] name [":" item] ["=" expression] */
static struct node *parameter(struct python_parser *p, bool is_of_lambda)
{
    struct node *node = begin_python_node(p, NODE_VARIABLE);
    if (passes(p, W_STAR) || passes(p, W_POWER))
        node->flags = NODE_PACK;
    node->c = python_name(p);
    node->a = !is_of_lambda && passes(p, W_COLON) ? python_item(p) : NULL;
    node->b = passes(p, W_ASSIGN) ? nested(p, python_expression) : NULL;
    return end_python_node(p, node);
}

/* parameters = [(parameter | "*" | "/") {"," ...} [","]] */
struct node *python_parameters(struct python_parser *p)
{
    struct node *signature = begin_python_node(p, NODE_SIGNATURE);
    bool is_of_lambda = is_word(p->at - 1, W_LAMBDA);
    uint32_t flags = 0;
    for (struct node **last = &signature->b; p->at < p->end && !comes(p, W_COLON);) {
        bool is_star = comes(p, W_STAR);
        if (comes(p, W_SLASH) || (is_star && is_word(p->at + 1, W_COMMA))) {
            p->at++;
        } else {
            *last = parameter(p, is_of_lambda);
            (*last)->flags |= flags;
            last = &(*last)->next;
        }
        flags |= is_star ? NODE_BY_KEYWORD : 0;
        if (!passes(p, W_COMMA))
            break;
    }
    return end_python_node(p, signature);
}

/* lambda = "lambda" parameters ":" expression */
static struct node *lambda(struct python_parser *p)
{
    struct node *node = prefixed(p, NODE_LAMBDA, python_parameters);
    demand(p, W_COLON);
    node->d = nested(p, python_expression);
    return end_python_node(p, node);
}

/* expression = lambda | disjunction ["if" disjunction "else" expression] */
struct node *python_expression(struct python_parser *p)
{
    if (comes(p, W_LAMBDA))
        return lambda(p);
    struct node *value = python_disjunction(p);
    if (!comes(p, W_IF))
        return value;
    struct node *choice = begin_after(p, NODE_CONDITIONAL, value);
    p->at++;
    choice->b = value;
    choice->a = python_disjunction(p);
    demand(p, W_ELSE);
    choice->c = nested(p, python_expression);
    return end_python_node(p, choice);
}

/* item = "*" expression | [name ":="] expression */
struct node *python_item(struct python_parser *p)
{
    if (comes(p, W_STAR))
        return prefixed(p, NODE_EXPANSION, python_expression);
    struct node *value = python_expression(p);
    if (value->kind != NODE_NAME || !comes(p, W_WALRUS))
        return value;
    struct node *assignment = begin_after(p, NODE_ASSIGN, value);
    p->at++;
    assignment->b = python_expression(p);
    return end_python_node(p, assignment);
}

static bool ends_tuple(const struct python_parser *p)
{
    return p->at >= p->end || comes(p, W_SEMICOLON) || comes(p, W_IN) ||
           is_between(p->at, W_PLUS_ASSIGN, W_ASSIGN);
}

/* tuple = item {"," item} [","] */
struct node *python_tuple(struct python_parser *p, struct node *first,
                          struct node *(*item)(struct python_parser *p))
{
    if (!comes(p, W_COMMA) && first->kind != NODE_EXPANSION)
        return first;
    struct node *tuple = begin_after(p, NODE_LIST, first);
    tuple->symbol = p->symbols->words[W_LEFT_PAREN];
    for (struct node *last = first; passes(p, W_COMMA) && !ends_tuple(p); last = last->next) {
        if (comes(p, W_COLON) && item == python_item)
            break;
        last->next = item(p);
    }
    return end_python_node(p, tuple);
}

/* items = "yield" ["from"] [items] | tuple */
struct node *python_items(struct python_parser *p)
{
    if (!comes(p, W_YIELD))
        return python_tuple(p, python_item(p), python_item);
    struct node *yield = begin_python_node(p, NODE_PREFIX);
    p->yields = true;
    p->at++;
    passes(p, W_FROM);
    yield->a = ends_tuple(p) ? NULL : nested(p, python_items);
    return end_python_node(p, yield);
}

static struct node *target(struct python_parser *p)
{
    return comes(p, W_STAR) ? prefixed(p, NODE_EXPANSION, target) : python_primary(p);
}

/* targets = a tuple of (["*"] primary) */
struct node *python_targets(struct python_parser *p)
{
    return python_tuple(p, target(p), target);
}
