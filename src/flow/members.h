/* The parts of objects: members, elements, and what pointers lead to. */
#ifndef FLOW_MEMBERS_H
#define FLOW_MEMBERS_H

#include "flow/flow.h"

struct operand member_of(struct flow *f, struct operand object, const struct symbol *name);
struct operand field_of(struct flow *f, struct operand object, const struct meaning *field);
/* The place of the field itself, though it is a reference. */
struct operand field_slot(struct flow *f, struct operand object, const struct meaning *field);
struct operand element_of(struct flow *f, struct operand array, const struct formula *index);
struct operand dereference(struct flow *f, struct operand pointer);
/* What `.` or `->` applies to, as an lvalue. */
struct operand evaluate_object(struct flow *f, const struct node *member);
struct operand evaluate_index(struct flow *f, const struct node *node);
const struct datum *offset_address(struct flow *f, const struct datum *address,
                                   const struct code_type *element, const struct formula *offset);

#endif
