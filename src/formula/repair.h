/*
 * Looks for a point at which conditions hold, by mending one that fails at a time. It is far
 * quicker than splitting boxes where many inputs must rise together, but it rules nothing out.
 */
#ifndef FORMULA_REPAIR_H
#define FORMULA_REPAIR_H

#include "formula/bounds.h"

/* It stays within the program's `bounds`. The same question gets the same point. */
bool repair_point(struct program *program, struct bounds *bounds, const size_t *goals, size_t count,
                  signed_wide *point);

#endif
