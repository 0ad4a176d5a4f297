/* The ways in which a launch is written, so that messages and fixes can speak its language. */
#ifndef CORE_DIALECT_H
#define CORE_DIALECT_H

#include "core/shape.h"

enum dialect { DIALECT_CUDA, DIALECT_TRITON, DIALECT_NUMBA, DIALECT_CUPY };

/* "<<<8, 256>>>", "[8, 256]" or "[(8,)](num_warps=4)". The grid may be NO_SHAPE, and the bytes 0.
 */
void spell_launch(enum dialect dialect, struct shape grid, struct shape block, uint64_t smem,
                  struct text *text);
/* "grid.y", or Triton's "grid axis 1" */
struct word grid_axis_name(enum dialect dialect, int axis);

#endif
