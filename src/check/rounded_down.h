/* A grid, a loop or a program's part of n // TILE with no guard, as Python's kernels are often
 * written. */
#ifndef CHECK_ROUNDED_DOWN_H
#define CHECK_ROUNDED_DOWN_H

#include "check/kernel_check.h"

void check_rounded_down(struct kernel_check *kernel);

#endif
