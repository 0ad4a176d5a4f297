/* The paths that an exception takes. Which one is raised is not followed. */
#ifndef PYTHON_EXCEPTIONS_H
#define PYTHON_EXCEPTIONS_H

#include "python/python.h"

void raise_unless(struct python *p, const struct formula *condition);
/* The nearest handlers may be reached from here. */
void may_raise(struct python *p, const struct node *node);
void run_python_try(struct python *p, const struct node *node);
void run_with(struct python *p, const struct node *node);

#endif
