/* What a module's tree tells before it is run: its functions, its calls, and what they change. */
#ifndef PYTHON_OUTLINE_H
#define PYTHON_OUTLINE_H

#include "syntax/tree.h"

/* One of the module or of a class. Those within it count as its code. */
struct outer_function {
    const struct node *node;
    const struct node *owner; /* its class, or null */
    bool leads_to_launch;     /* by the names in this module */
};

struct call_place {
    const struct node *node;
    struct outer_function *function; /* null in the module's own code */
    const struct call_place *next;   /* of the same name */
};

struct name_facts {
    const struct call_place *calls;
    size_t other_uses;
    bool is_rebound;         /* a function declares it global */
    bool is_changed;         /* a function writes to what it names */
    bool is_stored_as_field; /* elsewhere than in an __init__ */
    bool is_handed_on;       /* a function passes it to another */
    bool is_decorated, is_imported, is_nonlocal, is_base;
    unsigned class_bindings;
    bool leads_to_launch;
};

/* Zero is empty. */
struct outline {
    struct map functions; /* by their nodes */
    struct map names;
    /* The calls that look like launches, and the subscripts that may prepare one; by their ends. */
    VECTOR(struct call_place) candidates;
    VECTOR(const struct node *) imports;
};

void outline_module(struct outline *outline, const struct node *block, bool uses_cupy);
const struct name_facts *facts_of_name(const struct outline *outline, const struct symbol *name);
const struct outer_function *outer_function_of(const struct outline *outline,
                                               const struct node *node);
/* Whether the code has a candidate, or calls a function of the module that leads to one. */
bool may_launch(const struct outline *outline, const struct node *code);
/* The first candidate that ends after the token. */
size_t first_candidate(const struct outline *outline, const struct token *token);
/* As in self.kernel(self.grid, self.block, arguments). */
bool names_grid_and_block(const struct node *call);
/* The NAME that a.b.c starts with. Null for any other expression. */
const struct node *root_of_path(const struct node *path);
void outline_free(struct outline *outline);

/* The methods that change a list, a dict or a set. */
extern const char changing_methods[];

#endif
