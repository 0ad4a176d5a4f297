#include "workloads.h"

#include <cuda_runtime.h>
#include <device_launch_parameters.h>

namespace
{

struct position {
    int x, y, z, flat;
    bool inside;
};

__device__ position locate(const workload_data &d)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z * blockDim.z + threadIdx.z;
    return {x, y, z, (z * d.height + y) * d.width + x, x < d.width && y < d.height && z < d.depth};
}

__device__ int clamp(int value, int count)
{
    return value < 0 ? 0 : value >= count ? count - 1 : value;
}

__device__ float neighbour(const workload_data &d, position p, int dx, int dy, int dz)
{
    int row = clamp(p.z + dz, d.depth) * d.height + clamp(p.y + dy, d.height);
    return d.a[row * d.width + clamp(p.x + dx, d.width)];
}

__device__ float add(const workload_data &d, position p)
{
    return d.a[p.flat] + d.b[p.flat];
}

__device__ float activation(const workload_data &d, position p)
{
    float x = d.a[p.flat];
    return 0.5F * x * (1 + tanhf(0.79788F * (x + 0.044715F * x * x * x)));
}

__device__ float gather(const workload_data &d, position p)
{
    return d.a[d.random[p.flat] % d.width];
}

__device__ float filter(const workload_data &d, position p)
{
    float sum = 0;
    for (int tap = -4; tap <= 4; tap++)
        sum += neighbour(d, p, tap, 0, 0) * d.b[tap + 4];
    return sum;
}

template <int N> __device__ float many_registers(const workload_data &d, position p)
{
    float state[N];
#pragma unroll
    for (int i = 0; i < N; i++)
        state[i] = d.a[p.flat] + (float)i;
#pragma unroll 1
    for (int round = 0; round < 4; round++) {
#pragma unroll
        for (int i = 0; i < N; i++)
            state[i] = state[i] * 0.5F + state[(i + 7) % N] * 0.25F;
    }
    float sum = 0;
#pragma unroll
    for (int i = 0; i < N; i++)
        sum += state[i];
    return sum;
}

__device__ float collatz(const workload_data &d, position p)
{
    unsigned value = d.random[p.flat] % 1000 + 1;
    int steps = 0;
    for (; value != 1; steps++)
        value = value % 2 ? 3 * value + 1 : value / 2;
    return (float)steps;
}

__device__ float laplace2(const workload_data &d, position p)
{
    return neighbour(d, p, -1, 0, 0) + neighbour(d, p, 1, 0, 0) + neighbour(d, p, 0, -1, 0) +
           neighbour(d, p, 0, 1, 0) - 4 * d.a[p.flat];
}

__device__ float laplace3(const workload_data &d, position p)
{
    return laplace2(d, p) + neighbour(d, p, 0, 0, -1) + neighbour(d, p, 0, 0, 1) - 2 * d.a[p.flat];
}

__device__ float blur(const workload_data &d, position p)
{
    float sum = 0;
    for (int dy = -2; dy <= 2; dy++)
        for (int dx = -2; dx <= 2; dx++)
            sum += neighbour(d, p, dx, dy, 0);
    return sum / 25;
}

__device__ float transpose(const workload_data &d, position p)
{
    return d.a[p.x * d.height + p.y];
}

__device__ float matmul(const workload_data &d, position p)
{
    const int inner = 32;
    float sum = 0;
    for (int k = 0; k < inner; k++)
        sum += d.a[p.y * inner + k] * d.b[k * d.width + p.x];
    return sum;
}

__device__ float mandelbrot(const workload_data &d, position p)
{
    float cx = 3.0F * (float)p.x / (float)d.width - 2;
    float cy = 2.0F * (float)p.y / (float)d.height - 1;
    float x = 0;
    float y = 0;
    int steps = 0;
    for (; steps < 128 && x * x + y * y < 4; steps++) {
        float next = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next;
    }
    return (float)steps;
}

template <float (*Element)(const workload_data &, position)> __global__ void each(workload_data d)
{
    position p = locate(d);
    if (p.inside)
        d.out[p.flat] = Element(d, p);
}

__device__ float scale(const workload_data &d, position p)
{
    return 2 * d.a[p.flat];
}

__device__ unsigned thread_in_block()
{
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

/* A tree in shared memory, for any size of block. */
__global__ void block_sum(workload_data d)
{
    __shared__ float partial[1024];
    position p = locate(d);
    unsigned me = thread_in_block();
    unsigned left = blockDim.x * blockDim.y * blockDim.z;
    partial[me] = p.inside ? d.a[p.flat] : 0;
    while (left > 1) {
        __syncthreads();
        unsigned half = (left + 1) / 2;
        if (me + half < left)
            partial[me] += partial[me + half];
        left = half;
    }
    if (me == 0 && p.inside)
        d.out[p.flat] = partial[0];
}

/* Each block stages its elements, and each thread then reads its neighbours there. */
__global__ void staged(workload_data d)
{
    extern __shared__ float tile[]; /* NOLINT(*-undefined-internal): the launch defines it */
    position p = locate(d);
    unsigned me = thread_in_block();
    unsigned last = blockDim.x * blockDim.y * blockDim.z - 1;
    tile[me] = p.inside ? d.a[p.flat] : 0;
    __syncthreads();
    if (p.inside)
        d.out[p.flat] = tile[me ? me - 1 : 0] + tile[me] + tile[me < last ? me + 1 : last];
}

__global__ void fill(workload_data d)
{
    position p = locate(d);
    unsigned hash = (unsigned)p.flat * 2654435761U;
    hash = (hash ^ hash >> 15) * 2246822519U;
    hash ^= hash >> 13;
    const_cast<int *>(d.random)[p.flat] = (int)(hash >> 2);
    const_cast<float *>(d.a)[p.flat] = (float)(hash % 1000) / 500 - 1;
    const_cast<float *>(d.b)[p.flat] = (float)(hash % 777) / 777;
}

__global__ void empty()
{
}

} // namespace

int workload_potential_block(const void *kernel)
{
    int blocks;
    int threads;
    return cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, kernel) == cudaSuccess ? threads
                                                                                        : 0;
}

const void *const workload_empty = (const void *)empty;

const void *const workload_fill = (const void *)fill;

const workload workloads[] = {
    {"add", 1, (const void *)each<add>, 0},
    {"activation", 1, (const void *)each<activation>, 0},
    {"gather", 1, (const void *)each<gather>, 0},
    {"filter", 1, (const void *)each<filter>, 0},
    {"registers-64", 1, (const void *)each<many_registers<64>>, 0},
    {"registers-128", 1, (const void *)each<many_registers<128>>, 0},
    {"collatz", 1, (const void *)each<collatz>, 0},
    {"add-2d", 2, (const void *)each<add>, 0},
    {"laplace-2d", 2, (const void *)each<laplace2>, 0},
    {"blur", 2, (const void *)each<blur>, 0},
    {"transpose", 2, (const void *)each<transpose>, 0},
    {"matmul", 2, (const void *)each<matmul>, 0},
    {"mandelbrot", 2, (const void *)each<mandelbrot>, 0},
    {"add-3d", 3, (const void *)each<add>, 0},
    {"laplace-3d", 3, (const void *)each<laplace3>, 0},
    {"scale", 1, (const void *)each<scale>, 0},
    {"scale-2d", 2, (const void *)each<scale>, 0},
    {"block-sum", 1, (const void *)block_sum, 0},
    {"staged", 1, (const void *)staged, 4096},
    {"staged-48k", 1, (const void *)staged, 49152},
    {"staged-2d", 2, (const void *)staged, 4096},
    {nullptr, 0, nullptr, 0},
};
