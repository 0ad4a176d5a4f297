/* Classes, their instances, and what a point after any value leads to. */
#ifndef PYTHON_ATTRIBUTES_H
#define PYTHON_ATTRIBUTES_H

#include "python/python.h"

/* Runs the class's body. */
const struct object *class_value(struct python *p, const struct node *node);
/* Null if the class has not been run. */
const struct object *class_at(struct python *p, const struct node *node);
const struct object *new_instance(struct python *p, const struct object *class,
                                  const struct python_call *call);
/* The `self` of a method that is read by itself. It has what __init__ sets once and for all. */
const struct object *any_instance(struct python *p, const struct object *class, const char *name);
/* By its __call__. Null if it has none in sight. */
const struct object *call_instance(struct python *p, const struct object *object,
                                   const struct python_call *call);

const struct object *attribute_of(struct python *p, const struct object *object,
                                  const struct symbol *name, const struct node *node);
/* Whether code in sight says what it is. */
bool has_attribute_in_sight(struct python *p, const struct object *object,
                            const struct symbol *name);
void store_attribute(struct python *p, const struct object *object, const struct symbol *name,
                     const struct object *value);
/* For super().name in the running method. Null if no base in sight has it. */
const struct object *method_of_super(struct python *p, const struct symbol *name);

#endif
