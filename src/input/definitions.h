/* The names that -D gives, which may use each other in any order. */
#ifndef INPUT_DEFINITIONS_H
#define INPUT_DEFINITIONS_H

#include "parse/number.h"

/*
 * Fills `all`, which has room for every text. With a `pool`, each name has a formula. `point` has
 * a value at the place of each range's text; if it is null, a range is an input.
 */
bool definitions_read(const char *const *texts, size_t count, struct formulas *pool,
                      const uint64_t *point, struct name *all, struct error *error);

#endif
