/*
 * Python's tokens to the tree of tree.h. Where it uses a kind in its own way:
 *
 *   LIST       a..., in the brackets `symbol`; a dict's item is a BINARY with a colon
 *   LITERAL    all its tokens, for strings that stand side by side
 *   DESIGNATED symbol=a, in a call;  EXPANSION  symbol a, with * or **
 *   LAMBDA     lambda a: d;  FUNCTION  def c a: d;  each a is a SIGNATURE (b...), decorated by c...
 *   VARIABLE   c: [a] = [b], also as a parameter; there its symbol is any * or **
 *   RECORD     class a(b): c, decorated by d...
 *   LOOP       while b: d else [c];  RANGE_FOR  for a in b: d else [c]
 *   TRY        try: a, the handlers b..., else [c], finally [d]; a handler's b is the name it binds
 *   SWITCH     match b: c...; each is a CASE with the pattern a, the guard [b] and the body d
 *   GROUP      symbol a..., with global, nonlocal or del
 *   USING      import a [as c], or from b import a [as c]; b and a are opaque names with points
 */
#ifndef SYNTAX_PYTHON_PARSER_H
#define SYNTAX_PYTHON_PARSER_H

#include "source/python_lexer.h"
#include "syntax/tree.h"

/* Set the first three. The rest starts as zero. */
struct python_parser {
    const struct symbols *symbols;
    struct arena *arena;

    bool is_pasted; /* so its lines may start anywhere, and an argument may be anything */

    const struct token *at, *end; /* of the logical line or the brackets that are being read */
    const struct token *file_end;
    struct syntax_fault fault;
    int depth;
    bool yields;
};

/* A block. After a fault it has the statements before that. */
const struct node *parse_python(struct python_parser *p, const struct tokens *tokens);

#endif
