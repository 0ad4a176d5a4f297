/* What the parser's files share. A rule that returns null may have moved on; callers back up. */
#ifndef SYNTAX_GRAMMAR_H
#define SYNTAX_GRAMMAR_H

#include "syntax/parser.h"

/* A chain that is being built. Zero is empty. */
struct chain {
    struct node *first, *last;
};

/* What stands before the declarators. */
struct specifiers {
    struct node *type; /* null for a constructor and its kin */
    struct chain attributes;
    const struct token *first;
    uint32_t flags;
};

struct bracket {
    const struct token *opener, *outer_end;
    bool in_angles;
};

static inline const struct token *peek(const struct parser *p, int ahead)
{
    return p->end - p->at > ahead ? p->at + ahead : &end_token;
}

static inline bool comes(const struct parser *p, enum word_id word)
{
    return p->at < p->end && is_word(p->at, word);
}

static inline bool takes(struct parser *p, enum word_id word)
{
    bool found = comes(p, word);
    p->at += found;
    return found;
}

/* parser.c */
struct node *node_at(struct parser *p, enum node_kind kind, const struct token *first);
/* Ends it here. Passes a null on. */
struct node *finish(struct parser *p, struct node *node);
/* `node` may be null, or a chain itself. */
void chain_add(struct chain *chain, struct node *node);
/* Reads what the bracket here holds, until close_bracket. That is true if all was read. */
struct bracket open_bracket(struct parser *p);
bool close_bracket(struct parser *p, struct bracket bracket);
void skip_group(struct parser *p);
/* Runs a rule, unless the nesting or the backing up has gone too far. */
struct node *descend(struct parser *p, struct node *(*rule)(struct parser *p));
/* From `first` to the end of its statement. */
struct node *give_up_statement(struct parser *p, const struct token *first);
void declare_name(struct parser *p, const struct node *name, unsigned use);
void declare_local(struct parser *p, const struct symbol *symbol, unsigned use);
void forget_locals(struct parser *p, size_t kept);
unsigned uses_of(struct parser *p, const struct symbol *symbol, bool is_qualified);
bool surely_names_type(struct parser *p, const struct node *name);
bool surely_names_value(struct parser *p, const struct node *name);

/* names.c */
enum name_place { NAME_IN_EXPRESSION, NAME_AFTER_DOT, NAME_OF_TYPE };
struct node *parse_name(struct parser *p, enum name_place place);
struct node *parse_type_or_expression(struct parser *p);
struct node *word_name(struct parser *p, const struct token *token, enum word_id word);

/* types.c */
void parse_attributes(struct parser *p, struct chain *attributes);
bool starts_type(const struct token *token);
/* With `declares`, unknown macros may stand among them, and a constructor has no type. */
bool parse_specifiers(struct parser *p, bool declares, struct specifiers *specifiers);
/* Makes a NODE_VARIABLE, whose type may be a signature. */
struct node *parse_declarator(struct parser *p, struct node *type, bool may_be_named);
struct node *parse_signature(struct parser *p, struct node *result);
struct node *parse_parameter(struct parser *p);
struct node *parse_type_name(struct parser *p);

/* records.c */
struct node *parse_record(struct parser *p);
struct node *parse_enum(struct parser *p);

/* expressions.c, primaries.c */
struct node *parse_expression(struct parser *p);
/* All that is left in the open bracket, as an expression; or else opaque. */
struct node *parse_whole_bracket(struct parser *p);
struct node *parse_assignment(struct parser *p);
struct node *parse_conditional(struct parser *p);
struct node *parse_unary(struct parser *p);
struct node *parse_postfix(struct parser *p);
/* The (...) or {...} here. */
struct node *parse_list(struct parser *p);

/* statements.c */
struct node *parse_block(struct parser *p);
struct node *parse_statement_chain(struct parser *p);

/* declarations.c */
struct node *parse_declaration(struct parser *p);
struct node *parse_declaration_chain(struct parser *p);
/* One variable with any initialiser, as in a condition or a range for. */
struct node *parse_one_variable(struct parser *p);
struct node *parse_template_parameters(struct parser *p);
bool comes_declaration(struct parser *p);

#endif
