/* Python's arithmetic, in which whole numbers do not overflow. */
#ifndef PYTHON_NUMBERS_H
#define PYTHON_NUMBERS_H

#include "python/python.h"

const struct object *number_literal(struct python *p, const struct node *node);
/* Whether it is a number, or may be. */
bool is_numeric(const struct object *value);
/* What is no number gives a lost one. `node` may be null. */
const struct formula *python_number(struct python *p, const struct object *value,
                                    const struct node *node);
/* The same, where a float will not do. */
const struct formula *python_whole(struct python *p, const struct object *value,
                                   const struct node *node);
/* Null for an operator that numbers lack. */
const struct formula *python_arithmetic(enum word_id word, const struct formula *a,
                                        const struct formula *b);
const struct formula *python_order(enum word_id word, const struct formula *a,
                                   const struct formula *b);
/* OP_CEIL or OP_FLOOR, to a whole number. */
const struct formula *rounded_whole(enum operation rounding, const struct formula *real,
                                    const struct node *call);
/* As int() does. */
const struct formula *truncated_whole(const struct formula *number);
const struct formula *bit_length(const struct formula *number);
/* `a` may be null, for 1. */
const struct formula *product_with(const struct formula *a, const struct formula *b);
/* As a key: the same for equal numbers. */
const void *identity_of(struct python *p, const struct object *value);

#endif
