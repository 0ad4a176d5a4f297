/* Python's statements. */
#ifndef PYTHON_STATEMENTS_H
#define PYTHON_STATEMENTS_H

#include "python/python.h"

void run_python(struct python *p, const struct node *node);

/* assignments.c */
void assign_to(struct python *p, const struct node *target, const struct object *value);
/* Gives the value that it has assigned. */
const struct object *evaluate_python_assignment(struct python *p, const struct node *node);
void run_annotated(struct python *p, const struct node *node);

#endif
