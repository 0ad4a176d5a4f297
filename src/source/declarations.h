/* An index of what a translation unit declares outside functions. Nothing is evaluated here. */
#ifndef SOURCE_DECLARATIONS_H
#define SOURCE_DECLARATIONS_H

#include "formula/formula.h"
#include "source/token.h"

enum declaration_kind {
    DECLARES_FUNCTION = 1,
    DECLARES_VARIABLE = 2,
    DECLARES_ENUMERATOR = 4,
    DECLARES_ALIAS = 8,
    DECLARES_RECORD = 16,
    DECLARES_ENUM = 32,
    DECLARES_NAMESPACE = 64,
};

struct declaration {
    enum declaration_kind kind;
    const struct token *name;
    const struct token *start, *end;
    const struct token *template_parameters; /* its <, or null */
    const struct token *parameters, *body;   /* their opening brackets, or null */
    struct declaration *scope;
    struct declaration *next;                /* of the same name */
    struct declaration *fields, *next_field; /* in reverse; an enumerator's is the one before it */
    const struct formula *value;             /* of a constant, once it is known */
    bool is_kernel, is_specialisation, has_constructor, is_irregular;
    bool is_active; /* it is being evaluated */
    bool has_run, is_wrapper, has_instances;
};

/* Zero is empty. */
struct declarations {
    struct arena arena;
    VECTOR(struct declaration *) all;
};

void index_declarations(struct declarations *index, const struct token *at, const struct token *end,
                        struct declaration *scope);
/* Indexes one, and returns its end. */
const struct token *index_declaration(struct declarations *index, const struct token *at,
                                      const struct token *end, struct declaration *scope);
void declarations_free(struct declarations *index);

/* The > that closes a template's <, or null. With `wary`, signs such as && show that it is none. */
const struct token *angle_end(const struct token *less, const struct token *end, bool wary);
/* The token after any attributes that stand here. */
const struct token *skip_attributes(const struct token *at);
/* The end of one item of a list: its comma, or `end`. Commas of templates are passed over. */
const struct token *item_end(const struct token *at, const struct token *end);

#endif
