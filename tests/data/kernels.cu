/* Kernels with one notable resource each. All are safe to launch with any shape. */
#include <cuda_runtime.h>
#include <device_launch_parameters.h>

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
#define CLUSTER_DIMS(...) __cluster_dims__(__VA_ARGS__)
#define BOUNDS_WITH_CLUSTER(threads, blocks) __launch_bounds__(threads, 1, blocks)
#else
#define CLUSTER_DIMS(...)
#define BOUNDS_WITH_CLUSTER(threads, blocks) __launch_bounds__(threads)
#endif

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900 && __CUDACC_VER_MAJOR__ >= 13
#define BLOCK_SIZE(...) __block_size__(__VA_ARGS__)
#else
#define BLOCK_SIZE(...)
#endif

#if defined(__CUDA_ARCH_FEAT_SM90_ALL) && __CUDACC_VER_MAJOR__ >= 13
enum { LARGE_TILE = 16384 };
#else
enum { LARGE_TILE = 12288 };
#endif

template <int N> __device__ float exchange(float (&tile)[N], float value)
{
    tile[threadIdx.x % N] = value;
    __syncthreads();
    return tile[(threadIdx.x + 1) % N];
}

extern "C" __global__ void plain(float *data)
{
    data[threadIdx.x] = 1;
}

namespace math
{
template <typename T> __global__ void scale(T *data)
{
    data[threadIdx.x] *= 2;
}
template __global__ void scale(float *);
template __global__ void scale(double *);
} // namespace math

__global__ void __launch_bounds__(128) softmax(float *data)
{
    __shared__ float tile[100];
    data[1] = exchange(tile, data[0]);
    asm volatile("bar.sync 3;");
}

__global__ void mixed_tiles(float *data)
{
    __shared__ char flags[3];
    __shared__ double sums[5];
    flags[threadIdx.x % 3] = (char)data[0];
    sums[threadIdx.x % 5] = data[1];
    __syncthreads();
    data[2] = (float)(sums[blockIdx.x % 5] + flags[blockIdx.x % 3]);
}

__global__ void large_tile(float *data)
{
    __shared__ float tile[LARGE_TILE];
    data[1] = exchange(tile, data[0]);
}

__global__ void dynamic_tile(float *data)
{
    extern __shared__ float dynamic[];
    if (data[4096] != 0)
        data[1] = dynamic[threadIdx.x];
}

__shared__ float common_tile[64];

__global__ void outside_tile(float *data)
{
    data[1] = exchange(common_tile, data[0]);
}

__device__ __noinline__ float helper(float value)
{
    __shared__ float tile[12];
    return exchange(tile, value);
}

__global__ void caller(float *data)
{
    data[1] = helper(data[0]);
}

__global__ void stack_user(float *data)
{
    volatile float scratch[100] = {};
    scratch[threadIdx.x % 100] = data[0];
    data[1] = scratch[5];
}

__global__ void heavy(float *data)
{
    const int count = 150;
    float state[count];
#pragma unroll
    for (int i = 0; i < count; i++)
        state[i] = ((volatile float *)data)[i];
#pragma unroll
    for (int i = 0; i < count; i++)
        ((volatile float *)data)[i] = state[count - 1 - i];
}

__global__ void CLUSTER_DIMS(2, 1, 1) paired(float *data)
{
    data[0] = 1;
}

#if __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1208
__global__ void CLUSTER_DIMS() any_cluster(float *data)
{
    data[0] = 1;
}
#endif

__global__ void BOUNDS_WITH_CLUSTER(256, 4) small_clusters(float *data)
{
    data[0] = 1;
}

__global__ void BLOCK_SIZE((64, 1, 1)) fixed_block(float *data)
{
    data[0] = 1;
}

__global__ void BLOCK_SIZE((64, 2, 1), (2, 2, 1)) fixed_clusters(float *data)
{
    data[0] = 1;
}
