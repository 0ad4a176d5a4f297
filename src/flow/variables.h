/* Names in expressions, and the declarations of local variables. */
#ifndef FLOW_VARIABLES_H
#define FLOW_VARIABLES_H

#include "flow/flow.h"

struct operand evaluate_name(struct flow *f, const struct node *name);
struct operand operand_of(struct flow *f, struct meaning meaning, const struct node *name);
struct operand unseen_value(struct flow *f, const struct code_type *name,
                            const struct code_type *type);
/* False outside a method. */
bool find_self(struct flow *f, struct operand *self);
void bind_object(struct flow *f, const struct symbol *name, struct operand object);
/* A new variable of a type that may have `auto` in it, from one value. Returns it as an lvalue. */
struct operand new_variable(struct flow *f, const struct node *declaration,
                            const struct code_type *type, struct operand value);
/* The same from its declaration's initialiser. */
struct operand make_variable(struct flow *f, const struct node *declaration);
/* A local variable or a structured binding. With a null `value`, its own initialiser counts. */
struct operand declare(struct flow *f, const struct node *declaration, const struct operand *value);
/* The same for one whose declaration is not run. */
void declare_doubtful(struct flow *f, const struct node *declaration, const char *why);

#endif
