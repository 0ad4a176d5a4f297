/* Python's expressions. */
#ifndef PYTHON_EXPRESSIONS_H
#define PYTHON_EXPRESSIONS_H

#include "python/python.h"

const struct object *evaluate_python(struct python *p, const struct node *node);
/* The two parts of whole[key]. Numba's a[i][j] is a[i, j]. */
const struct object *evaluate_subscripted(struct python *p, const struct node *node,
                                          const struct object **key);
/* As the test of an if. */
const struct formula *evaluate_test(struct python *p, const struct node *node);
/* `word` is one of the arithmetic operators. */
const struct object *apply_operator(struct python *p, enum word_id word, const struct object *a,
                                    const struct object *b, const struct node *node);
/* For code that no path reaches. */
void pass_over_python(struct python *p, const struct node *node);

/* displays.c */
/* `count` is that of the items that it must give, or SIZE_MAX. */
const struct object *evaluate_display(struct python *p, const struct node *node, size_t count);
const struct object *evaluate_comprehension(struct python *p, const struct node *node);

#endif
