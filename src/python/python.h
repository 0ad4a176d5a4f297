/*
 * Python on the one evaluator. The store, the paths, the visits and the traces are flow's. This
 * folder says what Python's statements and values mean, and what Triton, Numba and CuPy do.
 */
#ifndef PYTHON_PYTHON_H
#define PYTHON_PYTHON_H

#include "flow/flow.h"
#include "flow/trace.h"
#include "python/modules.h"
#include "python/values.h"

/* One run of a function's body, or of a module's. */
struct activation {
    struct activation *caller;
    struct python_scope *scope;
    const struct node *function; /* or null */
    struct cell *result;
    struct junction *returns, *breaks, *continues;
    struct junction *handlers; /* of the nearest try, in any caller too */
    /* These are as in struct visit. */
    const struct guard *entry_guard;
    const struct token *outermost_call;
    const struct passed_constant *passed;
    code_id callee;
    bool is_repeated;
    int depth;
};

struct python {
    struct flow flow; /* first, as its callbacks lead here */
    struct modules *modules;
    const struct module *home;
    struct library *library; /* for the kernels of CuPy; null in pasted code */

    struct map memory; /* of all that is made only once, by what it is made from */
    struct map libraries, texts, shared_inputs;
    struct map input_names, lasting_names, renamings; /* the first and last, for one reading */
    struct map met, followed, passed_over;  /* sets of calls: run, run as callers, and dead */
    VECTOR(const struct object *) closures; /* that may launch */
    VECTOR(struct unit *) cxx_units;
    struct map cxx_sources;

    struct activation *now;
    const struct node *last_statement; /* of pasted code */
    const struct node *place;          /* the operation that is being applied */
    struct kernel_run *kernel;         /* or null on the host */
    code_id root;
    const char *root_name;
    long last_step, kernel_steps;
    int depth, loading;
    bool has_spent_home; /* the steps ran out in its own code */
};

struct keyword {
    const char *name;
    const struct object *value;
};

struct python_call {
    const struct node *node;
    const struct object *const *arguments;
    const struct keyword *keywords;
    size_t count, keyword_count;
    const struct library_name *library;         /* that is called; null for a method */
    bool has_more_arguments, has_more_keywords; /* by a * or a ** that was not followed */
};

typedef const struct object *native_call(struct python *p, const struct python_call *call,
                                         const char *name);

/* Functions of a library that mean much the same. A table of them ends in a null. */
struct native {
    const char *names; /* with spaces between them */
    native_call *call; /* gives null for arguments that it cannot follow */
};

static inline void *python_alloc(struct python *p, size_t size)
{
    enum { BYTES_IN_A_STEP = 128 };
    p->flow.scopes.steps += (long)(size / BYTES_IN_A_STEP);
    return scratch(&p->flow, size);
}

static inline void *python_copy(struct python *p, const void *bytes, size_t size)
{
    return arena_copy(&p->flow.scopes.scratch, bytes, size);
}

/* Zero until it is first set. */
static inline void *remembered(struct python *p, const void *of, const void *key, size_t size)
{
    const void *const both[] = {of, key};
    return map_add(&p->memory, both, sizeof both, size);
}

static inline const struct symbol *python_symbol(struct python *p, const char *name)
{
    return symbol_of(p->flow.symbols, name, strlen(name), TOKEN_NAME);
}

static inline const struct formula *exact_whole(const struct python *p, signed_wide value)
{
    return formula_whole(p->flow.pool, VALUE_EXACT, value);
}

static inline const struct formula *truth_constant(const struct python *p, bool truth)
{
    return formula_whole(p->flow.pool, VALUE_BOOL, truth);
}

static inline bool is_spent(const struct python *p)
{
    return p->flow.scopes.steps > p->last_step;
}

/* Null if the call has none. */
static inline const struct object *keyword_of(const struct python_call *call, const char *name)
{
    for (size_t i = call->keyword_count; i--;)
        if (strcmp(call->keywords[i].name, name) == 0)
            return call->keywords[i].value;
    return NULL;
}

/* By its place, or else by its name. Null if the call has none. */
static inline const struct object *argument_of(const struct python_call *call, size_t place,
                                               const char *name)
{
    return place < call->count ? call->arguments[place] : keyword_of(call, name);
}

#endif
