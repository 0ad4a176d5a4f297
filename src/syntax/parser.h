/* C++ tokens to trees. It never fails: a statement or declaration that it cannot read is opaque. */
#ifndef SYNTAX_PARSER_H
#define SYNTAX_PARSER_H

#include "syntax/tree.h"

/* What a name has been declared as. That settles `a < b`, `(a) * b` and `a(b);`. */
enum name_use { USED_AS_VALUE = 1, USED_AS_TYPE = 2, USED_AS_TEMPLATE = 4 };

struct name_uses {
    uint8_t local;    /* by the innermost local declaration, or 0 */
    uint8_t anywhere; /* by those of namespaces and classes */
};

struct local_name {
    const struct symbol *symbol;
    uint8_t before;
};

/* Set the first three. The rest starts as zero. */
struct parser {
    const struct symbols *symbols;
    struct side_table uses;
    bool reads_powers; /* a ** b, as the calculator does */

    struct arena arena;
    struct map lambdas; /* each is parsed once, however often the parser backs up over it */
    VECTOR(struct local_name) locals;
    VECTOR(struct local_name) members; /* of local classes */
    const struct token *at, *end;
    const struct symbol *record; /* whose members are being read, or null */
    long fuel;
    int depth;
    bool in_body, in_function, in_angles, in_switch, has_stray_case, declares_template;
};

/* A chain. The bodies of functions stay opaque until parse_body. */
struct node *parse_declarations(struct parser *p, const struct token *first,
                                const struct token *end);
/* A block of the statements. */
struct node *parse_statements(struct parser *p, const struct token *first, const struct token *end);
struct node *parse_whole_expression(struct parser *p, const struct token *first,
                                    const struct token *end);
/* Before parse_body, for each template that the function lies in, the outermost first. */
void parser_declare_parameters(struct parser *p, const struct node *parameters);
const struct node *parse_body(struct parser *p, const struct node *function);
void parser_free(struct parser *p);

#endif
