/* What a Numba kernel has of its own: its indices, and its arrays. */
#ifndef PYTHON_NUMBA_H
#define PYTHON_NUMBA_H

#include "flow/trace.h"
#include "python/natives.h"

/* cuda.threadIdx.x and its kin. Null for any other member. */
const struct object *numba_index(struct python *p, const struct library_name *library,
                                 const struct symbol *name);
/* Notes the access, and gives what it reads. */
const struct object *array_element(struct python *p, const struct object *array,
                                   const struct object *key, const struct node *node,
                                   enum access_kind kind);

#endif
