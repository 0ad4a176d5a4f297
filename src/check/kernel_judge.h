/* Asks the rules of the kernel's side about one visit's trace. */
#ifndef CHECK_KERNEL_JUDGE_H
#define CHECK_KERNEL_JUDGE_H

#include "check/launch_check.h"

void judge_kernel(const struct launch_check *check);

#endif
