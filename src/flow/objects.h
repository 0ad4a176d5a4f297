/* The life of objects: their construction, copying and destruction. */
#ifndef FLOW_OBJECTS_H
#define FLOW_OBJECTS_H

#include "flow/flow.h"

enum initialisation { BY_DEFAULT, BY_PARENTHESES, BY_BRACES };
void construct(struct flow *f, struct operand object, const struct call *call,
               enum initialisation how);
/* `name` may be null. */
struct cell *new_object(struct flow *f, const struct code_type *type, const char *name,
                        const struct call *call, enum initialisation how);
struct operand new_temporary(struct flow *f, const struct code_type *type, const struct call *call,
                             enum initialisation how);
/* The bases and fields, for the constructor whose frame is the current one. */
void construct_members(struct flow *f, struct operand self, const struct node *constructor);
/* Writes the value to an object that may be the base of a larger one. */
void copy_into(struct flow *f, struct operand object, const struct datum *value);
/* Destroys the locals after the first `kept`, and leaves them listed. */
void destroy_locals(struct flow *f, size_t kept);
/* Destroys and forgets them. */
void close_locals(struct flow *f, size_t kept);
void destroy(struct flow *f, struct operand object);
/* The field after `before`, which may be null. */
const struct entity *next_field(const struct record *record, const struct entity *before);

#endif
