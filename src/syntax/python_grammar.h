/* What the files of the Python parser share. After a fault each rule gives an opaque node. */
#ifndef SYNTAX_PYTHON_GRAMMAR_H
#define SYNTAX_PYTHON_GRAMMAR_H

#include "syntax/python_parser.h"

static inline const struct token *upcoming(const struct python_parser *p)
{
    return p->at < p->end ? p->at : &end_token;
}

static inline bool comes(const struct python_parser *p, enum word_id word)
{
    return is_word(upcoming(p), word);
}

static inline bool passes(struct python_parser *p, enum word_id word)
{
    bool does = comes(p, word);
    p->at += does;
    return does;
}

/* python_parser.c */
struct node *begin_python_node(struct python_parser *p, enum node_kind kind);
/* One that starts with its first operand. */
struct node *begin_after(struct python_parser *p, enum node_kind kind, struct node *a);
struct node *end_python_node(struct python_parser *p, struct node *node);
/* Notes the first fault, and passes over the rest of the line. */
struct node *refuse_python(struct python_parser *p, const char *why);
void demand(struct python_parser *p, enum word_id word);
bool is_python_name(const struct token *token);
struct node *python_name(struct python_parser *p);
/* Runs the rule, unless that would nest too deep. */
struct node *nested(struct python_parser *p, struct node *(*rule)(struct python_parser *p));
/* Runs the rule on all that the upcoming bracket holds. */
struct node *inside(struct python_parser *p, struct node *(*rule)(struct python_parser *p));

/* python_expressions.c */
struct node *python_expression(struct python_parser *p);
struct node *python_disjunction(struct python_parser *p);
/* With * before it, or := in it. */
struct node *python_item(struct python_parser *p);
/* One item, or several as a tuple, or a yield. */
struct node *python_items(struct python_parser *p);
struct node *python_targets(struct python_parser *p);
/* Up to the end of the brackets, or to a lambda's colon. */
struct node *python_parameters(struct python_parser *p);
/* After the first item: the item alone, or the tuple that it starts. */
struct node *python_tuple(struct python_parser *p, struct node *first,
                          struct node *(*item)(struct python_parser *p));

/* python_primaries.c */
struct node *python_primary(struct python_parser *p);
struct node *python_arguments(struct python_parser *p);

/* python_statements.c: a chain, for one logical line with all that is indented under it. */
struct node *python_line(struct python_parser *p);

#endif
