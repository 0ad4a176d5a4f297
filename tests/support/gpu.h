/* For programs that need a GPU. They use no test library, so they can be copied to one. */
#ifndef TESTS_SUPPORT_GPU_H
#define TESTS_SUPPORT_GPU_H

#include "core/launch.h"
#include "core/verdict.h"

#include <cuda_runtime_api.h>

/* GPU 0. Without one the program skips, or fails under CUDACFG_REQUIRE_GPU=1. */
struct device require_gpu(void);

#define CHECK(call) check_cuda(call, #call)
void check_cuda(cudaError_t status, const char *call);

dim3 to_dim3(struct shape shape);

/* Launches for real, with the launch's attributes. `arguments` are the kernel's. */
cudaError_t try_launch(const void *kernel, const struct launch *launch, void **arguments);

/* Prints the launch unless the runtime's `result` is the verdict's. */
bool agrees(const struct launch *launch, const struct verdict *verdict, cudaError_t result);

double seconds_now(void);

#endif
