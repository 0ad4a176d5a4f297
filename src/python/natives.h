/* The names of the libraries that are known, and what a call of each does. */
#ifndef PYTHON_NATIVES_H
#define PYTHON_NATIVES_H

#include "python/python.h"

struct library_name {
    const char *path, *name; /* "triton.language.load", and "load" */
    native_call *call;       /* or null */
    const struct object *as_open;
};

/* Null unless the path starts with a library that is known. */
const struct object *library_named(struct python *p, const char *path);
const struct object *library_member(struct python *p, const struct object *library,
                                    const struct symbol *name);
/* The same, but null unless it is known what the member does. */
const struct object *known_member(struct python *p, const struct object *library,
                                  const struct symbol *name);
/* A built-in, or in pasted code a library by its usual name. Else null. */
const struct object *unbound_library_name(struct python *p, const struct symbol *name);
/* For a name that is used as data, such as a version. */
const struct object *library_as_open(struct python *p, const struct object *library);
native_call *native_in(const struct native *table, const char *name);

const struct object *range_of_call(struct python *p, const struct python_call *call,
                                   const char *name);
/* Of a sequence; `node` is the call. */
const struct object *product_of_items(struct python *p, const struct object *value,
                                      const void *node);

static inline bool is_library(const struct object *value, const char *names)
{
    return value && value->kind == PY_LIBRARY && is_word_in(value->library->name, names);
}

extern const struct native builtin_natives[], math_natives[], array_natives[], check_natives[],
    triton_natives[], tile_natives[], numba_natives[], cupy_natives[];

#endif
