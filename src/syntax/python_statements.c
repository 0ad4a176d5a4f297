#include "syntax/python_grammar.h"

static void open_line(struct python_parser *p)
{
    p->end = p->at;
    do
        p->end = after(p->end);
    while (p->end < p->file_end && !(p->end->flags & STARTS_LINE));
}

static struct node *keyword_node(struct python_parser *p, enum node_kind kind)
{
    struct node *node = begin_python_node(p, kind);
    p->at++;
    return node;
}

static bool ends_statement(const struct python_parser *p)
{
    return p->at >= p->end || comes(p, W_SEMICOLON);
}

/* module = {"." | "..."} [name {"." name}] */
static struct node *module_name(struct python_parser *p)
{
    struct node *node = begin_python_node(p, NODE_OPAQUE);
    while (passes(p, W_DOT) || passes(p, W_ELLIPSIS))
        continue;
    for (bool goes_on = p->at == node->first || !comes(p, W_IMPORT); goes_on;) {
        python_name(p);
        goes_on = passes(p, W_DOT);
    }
    return end_python_node(p, node);
}

/* imported = ("*" | module ["as" name]) {"," ...} [","] */
static struct node *imported(struct python_parser *p)
{
    struct node *first = NULL;
    struct node **last = &first;
    do {
        *last = begin_python_node(p, NODE_USING);
        (*last)->a =
            comes(p, W_STAR) ? end_python_node(p, keyword_node(p, NODE_OPAQUE)) : module_name(p);
        (*last)->c = passes(p, W_AS) ? python_name(p) : NULL;
        last = &end_python_node(p, *last)->next;
    } while (passes(p, W_COMMA) && p->at < p->end);
    return first;
}

/* import = ["from" module] "import" (imported | "(" imported ")") */
static struct node *import(struct python_parser *p)
{
    struct node *module = passes(p, W_FROM) ? module_name(p) : NULL;
    demand(p, W_IMPORT);
    struct node *first = module && comes(p, W_LEFT_PAREN) ? inside(p, imported) : imported(p);
    for (struct node *each = first; each; each = each->next)
        each->b = module;
    return first;
}

static bool is_target(const struct node *node)
{
    bool is = node->kind == NODE_LIST && operator_of(node) != W_LEFT_BRACE;
    EACH_NODE (item, is ? node->a : NULL)
        is &= is_target(item->kind == NODE_EXPANSION ? item->a : item);
    return is || node->kind == NODE_NAME || node->kind == NODE_MEMBER || node->kind == NODE_INDEX;
}

/* assignment = items [":" expression] ["=" assignment] | items operator items */
static struct node *assignment(struct python_parser *p)
{
    struct node *left = python_items(p);
    bool assigns = is_between(upcoming(p), W_PLUS_ASSIGN, W_ASSIGN) ||
                   is_between(upcoming(p), W_FLOOR_SLASH_ASSIGN, W_POWER_ASSIGN) ||
                   comes(p, W_AT_ASSIGN);
    if (!assigns && !comes(p, W_COLON))
        return left;
    if (!is_target(left))
        return refuse_python(p,
                             assigns ? "nothing can be assigned to what stands before this" : NULL);
    struct node *node = begin_after(p, assigns ? NODE_ASSIGN : NODE_VARIABLE, left);
    p->at++;
    if (!assigns) {
        node->c = left;
        node->a = python_expression(p);
    }
    if (assigns || passes(p, W_ASSIGN))
        node->b = operator_of(node) == W_ASSIGN ? nested(p, assignment) : python_items(p);
    return end_python_node(p, node);
}

/* A keyword, with what follows it. */
static struct node *keyword_statement(struct python_parser *p, enum node_kind kind)
{
    struct node *node = keyword_node(p, kind);
    enum word_id word = operator_of(node);
    bool is_bare = word == W_PASS || word == W_BREAK || word == W_CONTINUE ||
                   ((word == W_RETURN || word == W_RAISE) && ends_statement(p));
    if (!is_bare)
        node->a = kind == NODE_ASSERT ? python_item(p) : python_items(p);
    if (!is_bare && passes(p, kind == NODE_ASSERT ? W_COMMA : W_FROM))
        python_expression(p);
    if (kind == NODE_GROUP && node->a && node->a->kind == NODE_LIST)
        node->a = node->a->a;
    return end_python_node(p, node);
}

static struct node *simple_statement(struct python_parser *p)
{
    switch (word_of(upcoming(p))) {
    case W_IMPORT:
    case W_FROM:
        return import(p);
    case W_RETURN:
    case W_BREAK:
    case W_CONTINUE:
        return keyword_statement(p, NODE_JUMP);
    case W_RAISE:
        return keyword_statement(p, NODE_THROW);
    case W_ASSERT:
        return keyword_statement(p, NODE_ASSERT);
    case W_PASS:
    case W_PYTHON_GLOBAL:
    case W_NONLOCAL:
    case W_DEL:
        return keyword_statement(p, NODE_GROUP);
    default:
        if (is(upcoming(p), "type") && p->at + 2 < p->end && is_python_name(p->at + 1))
            p->at++;
        return assignment(p);
    }
}

/* simple statements = statement {";" statement} [";"] */
static struct node *simple_statements(struct python_parser *p)
{
    struct node *first = NULL;
    struct node **last = &first;
    do {
        for (*last = simple_statement(p); *last;)
            last = &(*last)->next;
    } while (passes(p, W_SEMICOLON) && p->at < p->end);
    if (p->at < p->end)
        refuse_python(p, NULL);
    return first;
}

static bool has_line(const struct python_parser *p)
{
    return p->at < p->file_end && !p->fault.why;
}

static struct node *indented(struct python_parser *p, unsigned outer,
                             struct node *(*line)(struct python_parser *p))
{
    struct node *block = begin_python_node(p, NODE_BLOCK);
    unsigned column = p->at->column;
    if (!has_line(p) || column <= outer)
        return refuse_python(p, "an indented block must follow this");
    for (struct node **last = &block->a; has_line(p) && p->at->column > outer;) {
        open_line(p);
        for (*last = p->at->column == column ? nested(p, line)
                                             : refuse_python(p, "its indentation matches no block");
             *last;)
            last = &(*last)->next;
    }
    return end_python_node(p, block);
}

/* suite = ":" (simple statements | indented lines) */
static struct node *suite(struct python_parser *p, unsigned column)
{
    demand(p, W_COLON);
    if (p->at == p->end)
        return indented(p, column, python_line);
    struct node *block = begin_python_node(p, NODE_BLOCK);
    block->a = simple_statements(p);
    return end_python_node(p, block);
}

/* Whether the next line goes on with the statement that starts in this column. */
static bool comes_clause(struct python_parser *p, unsigned column, enum word_id word)
{
    if (!has_line(p) || p->at->column != column || !is_word(p->at, word))
        return false;
    open_line(p);
    return true;
}

static struct node *clause(struct python_parser *p, unsigned column, enum word_id word)
{
    return comes_clause(p, column, word) && passes(p, word) ? suite(p, column) : NULL;
}

/* if = "if" item suite {"elif" item suite} ["else" suite] */
static struct node *if_statement(struct python_parser *p, unsigned column)
{
    struct node *first = NULL;
    struct node **last = &first;
    do {
        *last = keyword_node(p, NODE_IF);
        (*last)->b = python_item(p);
        (*last)->c = suite(p, column);
        last = &(*last)->d;
    } while (comes_clause(p, column, W_ELIF));
    *last = clause(p, column, W_ELSE);
    for (struct node *each = first; each != *last; each = each->d)
        end_python_node(p, each);
    return first;
}

/* loop = ("while" item | "for" targets "in" items) suite ["else" suite] */
static struct node *loop(struct python_parser *p, unsigned column)
{
    struct node *node = keyword_node(p, comes(p, W_FOR) ? NODE_RANGE_FOR : NODE_LOOP);
    if (node->kind == NODE_RANGE_FOR) {
        node->a = python_targets(p);
        demand(p, W_IN);
    }
    node->b = python_items(p);
    node->d = suite(p, column);
    node->c = clause(p, column, W_ELSE);
    return end_python_node(p, node);
}

/* try = "try" suite {"except" ["*"] [items ["as" name]] suite} ["else" suite] ["finally" suite] */
static struct node *try_statement(struct python_parser *p, unsigned column)
{
    struct node *node = keyword_node(p, NODE_TRY);
    node->a = suite(p, column);
    for (struct node **last = &node->b; comes_clause(p, column, W_EXCEPT); last = &(*last)->next) {
        p->at++;
        if (!comes(p, W_COLON))
            python_items(p);
        struct node *name = passes(p, W_AS) ? python_name(p) : NULL;
        *last = suite(p, column);
        (*last)->b = name;
    }
    node->c = clause(p, column, W_ELSE);
    node->d = clause(p, column, W_FINALLY);
    if (!node->b && !node->d)
        refuse_python(p, "a try needs an except or a finally after it");
    return end_python_node(p, node);
}

/* managers = expression ["as" primary] {"," ...} [","] */
static struct node *managers(struct python_parser *p)
{
    struct node *first = NULL;
    struct node **last = &first;
    do {
        *last = python_item(p);
        if (comes(p, W_AS)) {
            struct node *named = begin_after(p, NODE_ASSIGN, *last);
            p->at++;
            named->symbol = p->symbols->words[W_ASSIGN];
            named->b = *last;
            named->a = python_primary(p);
            *last = end_python_node(p, named);
        }
        last = &(*last)->next;
    } while (passes(p, W_COMMA) && p->at < p->end);
    return first;
}

/* with = "with" (managers | "(" managers ")") suite */
static struct node *with(struct python_parser *p, unsigned column)
{
    struct node *node = keyword_node(p, NODE_WITH);
    bool is_bracketed =
        comes(p, W_LEFT_PAREN) && find_sign(p->at + 1, after(p->at), "as") < after(p->at);
    node->a = is_bracketed ? inside(p, managers) : managers(p);
    node->d = suite(p, column);
    return end_python_node(p, node);
}

/* definition = {"@" item} ("def" name "(" parameters ")" ["->" expression] | "class" ...) suite */
static struct node *definition(struct python_parser *p, unsigned column)
{
    const struct token *first = p->at;
    struct node *decorators = NULL;
    for (struct node **last = &decorators; passes(p, W_AT); last = &(*last)->next) {
        *last = python_item(p);
        if (p->at < p->end || !has_line(p) || p->at->column != column)
            return refuse_python(p, NULL);
        open_line(p);
    }
    passes(p, W_ASYNC);
    if (!comes(p, W_DEF) && !comes(p, W_CLASS))
        return refuse_python(p, NULL);
    struct node *node = keyword_node(p, comes(p, W_DEF) ? NODE_FUNCTION : NODE_RECORD);
    struct node *name = python_name(p);
    node->first = first;
    p->at = comes(p, W_LEFT_BRACKET) ? after(p->at) : p->at;
    if (node->kind == NODE_RECORD) {
        node->a = name;
        node->b = comes(p, W_LEFT_PAREN) ? inside(p, python_arguments) : NULL;
        node->c = suite(p, column);
        node->d = decorators;
        return end_python_node(p, node);
    }
    bool outer_yields = p->yields;
    node->c = name;
    node->a = comes(p, W_LEFT_PAREN) ? inside(p, python_parameters) : refuse_python(p, NULL);
    node->a->c = decorators;
    if (passes(p, W_ARROW))
        python_expression(p);
    p->yields = false;
    node->d = suite(p, column);
    node->flags = p->yields ? NODE_YIELDS : 0;
    p->yields = outer_yields;
    return end_python_node(p, node);
}

/* case = "case" pattern ["if" item] suite; a pattern with `as` in it is opaque */
static struct node *case_clause(struct python_parser *p)
{
    unsigned column = p->at->column;
    if (!comes(p, W_CASE))
        return refuse_python(p, NULL);
    struct node *node = keyword_node(p, NODE_CASE);
    const struct token *line_end = p->end;
    node->a = begin_python_node(p, NODE_OPAQUE);
    node->a->end = p->end = find_sign(p->at, find_sign(p->at, line_end, ":"), "if");
    if (!mentions_word(node->a, W_AS))
        node->a = python_items(p);
    p->at = p->end;
    p->end = line_end;
    node->b = passes(p, W_IF) ? python_item(p) : NULL;
    node->d = suite(p, column);
    return end_python_node(p, node);
}

/* match = "match" items ":" indented cases */
static struct node *match(struct python_parser *p, unsigned column)
{
    struct node *node = keyword_node(p, NODE_SWITCH);
    node->b = python_items(p);
    demand(p, W_COLON);
    node->c = indented(p, column, case_clause)->a;
    return end_python_node(p, node);
}

struct node *python_line(struct python_parser *p)
{
    unsigned column = p->at->column;
    open_line(p);
    if (comes(p, W_ASYNC) && (is_word(p->at + 1, W_FOR) || is_word(p->at + 1, W_WITH)))
        p->at++;
    switch (word_of(upcoming(p))) {
    case W_IF:
        return if_statement(p, column);
    case W_WHILE:
    case W_FOR:
        return loop(p, column);
    case W_TRY:
        return try_statement(p, column);
    case W_WITH:
        return with(p, column);
    case W_AT:
    case W_ASYNC:
    case W_DEF:
    case W_CLASS:
        return definition(p, column);
    default:
        return is(p->at, "match") && is_word(p->end - 1, W_COLON) ? match(p, column)
                                                                  : simple_statements(p);
    }
}
