/* The part of an index that runs along one axis of the data: the y of y * width + x. */
#ifndef CHECK_COORDINATES_H
#define CHECK_COORDINATES_H

#include "check/kernel_check.h"
#include "check/rounding.h"

/* The block's index times its share, and the thread's place in that share. */
struct coordinate {
    int axis;
    struct rounded_grid rounding; /* of the grid on that axis */
    const struct formula *block, *value;
};

/* False if the grid was not rounded up on that axis, or the offset does not go by its share. */
bool find_coordinate(struct kernel_check *kernel, const struct clause *way,
                     const struct formula *offset, int axis, struct coordinate *coordinate);
/* Null unless the offset moves evenly with the input. */
const struct polynomial *stride_by(struct algebra *algebra, const struct formula *offset,
                                   const struct formula *input);
/* The kernel's own words for it, or null. */
const struct node *code_of_coordinate(struct kernel_check *kernel, const struct access *access,
                                      const struct coordinate *coordinate);

#endif
