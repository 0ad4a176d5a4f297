/* Variables, and the fields of objects. */
#ifndef PYTHON_SCOPES_H
#define PYTHON_SCOPES_H

#include "python/python.h"

struct python_scope *new_scope(struct python *p, const struct python_scope *outer);
/* Its variables need no merging from now on, unless a function still sees them. */
void close_scope(const struct python_scope *scope);
/* Of this scope alone. Null if it has none. */
const struct object *value_in_scope(struct python *p, const struct python_scope *scope,
                                    const struct symbol *name);
/* Whether an import has bound it there. */
bool is_import(const struct python *p, const struct python_scope *scope, const struct symbol *name);
/* In the running scope and those around it, but not among the built-ins. Null if it is not bound.
 */
const struct object *find_name(struct python *p, const struct symbol *name);
/* The same for any name. */
const struct object *read_name(struct python *p, const struct node *name);
void bind_variable(struct python *p, const struct symbol *name, const struct object *value);
/* Gives `copy` what the names in the code mean now, in the scope around it. */
void keep_names(struct python *p, struct python_scope *copy, const struct node *code);
/* Code out of sight may call the closure, which then writes to the variables around it. */
void forget_captured(struct python *p, const struct python_function *function,
                     const struct node *call);
/* For global and nonlocal. */
void share_variable(struct python *p, const struct symbol *name, bool is_global);

/* Null if none has been written. */
const struct object *written_field(struct python *p, const struct open *object,
                                   const struct symbol *name);
void write_field(struct python *p, struct open *object, const struct symbol *name,
                 const struct object *value);

#endif
