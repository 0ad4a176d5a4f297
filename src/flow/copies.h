/* Copies of objects whose parts have copy constructors or assignments of their own. */
#ifndef FLOW_COPIES_H
#define FLOW_COPIES_H

#include "flow/flow.h"

/*
 * Whether the program's own code runs as such an object is copied (W_CONSTRUCTOR), assigned
 * (W_ASSIGN) or destroyed (W_DESTRUCTOR).
 */
bool runs_code_for(struct flow *f, const struct code_type *type, enum word_id event);
/* What the compiler writes for a class that declares no such constructor or assignment. */
void copy_by_members(struct flow *f, struct operand object, struct operand source,
                     enum word_id event);

#endif
