/* Whether a variable keeps its first value: it does if every use of its name is plainly a read. */
#ifndef FLOW_WRITERS_H
#define FLOW_WRITERS_H

#include "flow/flow.h"

/* Whether any code may write a variable of this name; `within` is null for a global. */
bool may_be_written(struct flow *f, const struct node *declaration, const struct code_type *type,
                    const struct node *within);

#endif
