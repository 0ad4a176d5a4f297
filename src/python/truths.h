/* What holds of values: whether they are true, equal, or among others. */
#ifndef PYTHON_TRUTHS_H
#define PYTHON_TRUTHS_H

#include "python/python.h"

const struct formula *python_truth(struct python *p, const struct object *value);
const struct formula *python_equal(struct python *p, const struct object *a,
                                   const struct object *b);
/* `word` is one of Python's comparisons, with `in` and `is`. */
const struct formula *python_compare(struct python *p, enum word_id word, const struct object *a,
                                     const struct object *b);
/* A test that was not followed. */
const struct formula *lost_truth(struct python *p, const struct node *node, const char *why);

#endif
