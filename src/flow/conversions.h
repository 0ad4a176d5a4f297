/* From an operand to the value, number or object that its use wants. */
#ifndef FLOW_CONVERSIONS_H
#define FLOW_CONVERSIONS_H

#include "flow/flow.h"

const struct datum *value_of(struct flow *f, struct operand operand);
const struct formula *as_number(struct flow *f, struct operand operand);
const struct formula *as_truth(struct flow *f, struct operand operand);
/* A temporary, if it is no lvalue. */
struct operand as_lvalue(struct flow *f, struct operand operand);
/* For a reference type, the address that it binds. */
const struct datum *convert(struct flow *f, struct operand operand, const struct code_type *type);
/* The type with the operand's for its `auto`. */
const struct code_type *deduced(struct flow *f, const struct code_type *type,
                                struct operand operand);
bool has_auto(const struct code_type *type);

#endif
