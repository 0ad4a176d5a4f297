/* What nvcc declares by itself, for a linter that reads kernels as plain C++. */
#include <cmath>
#include <cuda_runtime.h>

#undef __launch_bounds__
#define __launch_bounds__(...)
#define __noinline__

void __syncthreads();
unsigned __activemask();
unsigned __ballot_sync(unsigned lanes, int vote);
int __popc(unsigned bits);
template <typename T> T __shfl_up_sync(unsigned lanes, T value, unsigned distance);
template <typename T> T __shfl_down_sync(unsigned lanes, T value, unsigned distance);
template <typename T> T atomicAdd(T *place, T value);
template <typename T> T atomicMin(T *place, T value);
template <typename T> T atomicOr(T *place, T value);
