/* A valid launch as CUDA source that compiles as it is. */
#ifndef REPORT_CUDA_CODE_H
#define REPORT_CUDA_CODE_H

#include "judge/judge.h"

void print_cuda_code(const struct result *result);

#endif
