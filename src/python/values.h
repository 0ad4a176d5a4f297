/* Python's values. None of them changes: what a list or an object holds is in the store. */
#ifndef PYTHON_VALUES_H
#define PYTHON_VALUES_H

#include "flow/data.h"

struct python;

enum object_kind {
    PY_NONE,
    PY_ABSENT, /* a dict's entry, on the paths on which it has none */
    PY_NUMBER,
    PY_STRING,
    PY_TUPLE,
    PY_ENTRIES, /* each key, and then its value */
    PY_LIST,    /* its cell has a tuple, or what stands for one */
    PY_DICT,    /* its cell has entries, or an open value */
    PY_RANGE,   /* three items */
    PY_SLICE,   /* three items, which may be None */
    PY_OPEN,
    PY_SHAPE,
    PY_STRIDES,
    PY_CHOICE,
    PY_FUNCTION,
    PY_CLASS,
    PY_PARTIAL, /* a callee with some of its arguments */
    PY_IMPORT,  /* that nothing has looked into yet */
    PY_PACKAGE,
    PY_LIBRARY,
    PY_KERNEL,
    PY_LAUNCHER, /* a kernel with its grid */
    PY_TILE,     /* a value that a kernel computes */
};

/* What the source leaves open: a number, a tensor or any other object. Its uses tell which. */
struct open {
    const char *name;
    struct doubt doubt;         /* with a null `why`, as a number it is an input */
    const struct object *class; /* of an instance, or null */
    struct tensor *tensor;      /* once it has been used as one */
    const struct formula *number, *truth;
    struct cell *fields;               /* that have been written */
    const struct python_call *made_by; /* out of sight; or null */
    struct input traits;               /* of the input that it would be */
    bool is_number, is_nameless, is_some, is_float, is_config;
};

struct python_scope {
    const struct python_scope *outer;
    const struct module *module;
    struct cell *cells;
    const struct star_import *stars;
    bool is_captured, is_of_class;
};

struct python_function {
    const struct node *node;    /* a FUNCTION, a LAMBDA, or a RECORD for a class */
    struct python_scope *scope; /* around it; of a class, its own */

    struct python_scope *at_definition; /* for its decorators and defaults */
    bool has_run, is_being_decorated;
};

struct object {
    enum object_kind kind;
    uint32_t count; /* of items; the leaves of a choice */
    union {
        const struct formula *number;
        const struct string *string;
        struct {
            const struct object *const *items;
            const struct object
                *rest; /* of entries: an open value if there may be more; else null */
        };
        struct cell *cell;
        struct open *open;
        struct {
            const struct formula *condition;
            const struct object *arms[2];
        };
        struct {
            struct python_function *function;
            bool is_plain; /* without its decorators */
        };
        struct {
            const struct object *callee;
            const struct python_call *given;
        };
        struct import *import;
        struct library_name *library;
        const struct python_kernel *kernel;
        const struct launcher *launcher;
        const struct tile *tile;
    };
};

extern const struct object none_value, absent_value;

struct object *new_value(struct python *p, enum object_kind kind);
const struct object *number_value(struct python *p, const struct formula *number);
const struct object *whole_value(struct python *p, signed_wide number);
/* Copies the items. */
const struct object *items_value(struct python *p, enum object_kind kind,
                                 const struct object *const *items, size_t count);
/* A list or a dict. */
const struct object *holder_of(struct python *p, enum object_kind kind,
                               const struct object *contents);

const struct object *cell_value(const struct cell *cell);
void write_value(struct python *p, struct cell *cell, const struct object *value);
/* A list's or a dict's contents, on this path. Any other value stays. */
const struct object *contents_of(struct python *p, const struct object *value);
/* Without the choices that the way here has made. */
const struct object *value_here(struct python *p, const struct object *value);
const struct object *either_value(struct python *p, const struct formula *condition,
                                  const struct object *a, const struct object *b);
const struct datum *merge_python_data(struct flow *f, const struct formula *condition,
                                      const struct datum *a, const struct datum *b);
/* `otherwise` where the value is null or absent. */
const struct object *or_else(struct python *p, const struct object *value,
                             const struct object *otherwise);

typedef const struct object *value_step(struct python *p, const struct object *value,
                                        const void *context);
/* Takes the step for each arm of a choice, on that arm's path. An arm that is None would raise. */
const struct object *for_each_arm(struct python *p, const struct object *value, value_step *step,
                                  const void *context);
typedef const struct object *python_arm(struct python *p, int which, const void *context);
/* Runs the arm with 0 where the condition holds, and with 1 where it does not. */
const struct object *python_branch(struct python *p, const struct formula *condition,
                                   python_arm *arm, const void *context);

static inline bool is_whole_value(const struct object *value)
{
    return value->kind == PY_NUMBER && formula_is_whole(value->number);
}

static inline bool is_lost_value(const struct object *value)
{
    return value->kind == PY_OPEN && value->open->doubt.why;
}

#endif
