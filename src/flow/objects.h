/* The construction of objects. */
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
/* The field after `before`, which may be null. */
const struct entity *next_field(const struct record *record, const struct entity *before);
struct operand slot_of(struct flow *f, struct operand object, const struct record *record,
                       const struct entity *field);
/* The latest that the class itself declares, or null. */
const struct entity *own_member(struct flow *f, const struct record *record, enum word_id word);
/* Whether the first parameter is of that type, as a copy constructor's is. */
bool takes_own_type(struct flow *f, const struct entity *function, const struct scope *scope,
                    const struct code_type *type);

#endif
