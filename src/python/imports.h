/* Imports. A module is run when one of its names is first needed. */
#ifndef PYTHON_IMPORTS_H
#define PYTHON_IMPORTS_H

#include "python/python.h"

struct import {
    const char *path, *member; /* the second is null for the module itself */
    const struct module *from;
    const struct object *value; /* once it has been looked up */
    struct package package;     /* of a PY_PACKAGE */
};

struct star_import {
    const struct object *package;
    const struct star_import *next;
};

void run_import(struct python *p, const struct node *node);
/* What a PY_IMPORT stands for. Any other value stays. */
const struct object *imported_value(struct python *p, const struct object *value);
/* By the scope's `from ... import *`. Null if none has it. */
const struct object *starred_value(struct python *p, const struct python_scope *scope,
                                   const struct symbol *name);
/* Null if the package has none. */
const struct object *package_member(struct python *p, const struct object *package,
                                    const struct symbol *name);
void store_in_package(struct python *p, const struct object *package, const struct symbol *name,
                      const struct object *value);
/* Runs the module's own code, once. Its launches count only if it is the unit's. */
struct python_scope *scope_of_module(struct python *p, const struct module *module);

#endif
