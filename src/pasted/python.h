/* Python's arithmetic, as far as launches use it. */
#ifndef PASTED_PYTHON_H
#define PASTED_PYTHON_H

#include "pasted/pasted.h"

struct python_binding {
    const struct formula *value;      /* a tuple is an OP_DIM3 */
    const struct token *lambda, *end; /* where it has no value yet */
};

struct python {
    struct pasted *pasted;
    struct map bindings;
    const struct token *at, *end;
    const struct token *call;  /* the bracket of the launch's arguments, or null */
    const struct symbol *meta; /* the parameter of a grid's lambda */
    int depth;
};

/* All of these tokens. What cannot be read is a lost value. */
const struct formula *python_evaluate(struct python *python, const struct token *first,
                                      const struct token *end);
/* The value of `name=` in the call that `opener` starts; null if it has none. */
const struct formula *python_keyword(struct python *python, const struct token *opener,
                                     const char *name);
const struct formula *python_lost(const struct python *python, const char *why,
                                  const struct token *place);

#endif
