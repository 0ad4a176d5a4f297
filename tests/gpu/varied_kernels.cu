#include "varied_kernels.h"

#include <cuda_runtime.h>
#include <device_launch_parameters.h>

namespace
{

template <int Live, int Bytes, int Barriers> __device__ void reserve(volatile int *data)
{
    if (!data)
        return;
    int live[Live];
#pragma unroll
    for (int i = 0; i < Live; i++)
        live[i] = data[i];
    if (Bytes != 0) {
        __shared__ volatile char tile[Bytes + (Bytes == 0)];
        tile[threadIdx.x] = (char)live[0];
        live[0] += tile[blockIdx.x];
    }
    if (Barriers != 0)
        asm volatile("bar.sync %0;" : : "n"(Barriers - (Barriers != 0)));
#pragma unroll
    for (int i = 0; i < Live; i++)
        data[i] = live[Live - 1 - i];
}

template <int Copy, int Live, int Bytes, int Barriers> __global__ void unbounded(int *data)
{
    reserve<Live, Bytes, Barriers>(data);
}

template <int Copy, int Live, int Bytes, int Bounds>
__global__ void __launch_bounds__(Bounds) bounded(int *data)
{
    reserve<Live, Bytes, 1>(data);
}

template <int Copy, int Bytes> __global__ void stacked(volatile int *data)
{
    if (!data)
        return;
    volatile char stack[Bytes];
    stack[data[0]] = 1;
    data[1] = (unsigned char)stack[data[2]];
}

} // namespace

#define STACKED(bytes)                                                                             \
    {                                                                                              \
        {COPIES(stacked, bytes)}, 0, 0                                                             \
    }

#define COPIES(kernel, ...)                                                                        \
    (const void *)kernel<0, __VA_ARGS__>, (const void *)kernel<1, __VA_ARGS__>
#define UNBOUNDED(live, bytes, barriers)                                                           \
    {                                                                                              \
        {COPIES(unbounded, live, bytes, barriers)}, 0, barriers                                    \
    }
#define BOUNDED(live, bytes, bounds)                                                               \
    {                                                                                              \
        {COPIES(bounded, live, bytes, bounds)}, bounds, 1                                          \
    }

const varied_kernel varied_kernels[] = {
    UNBOUNDED(1, 0, 0),
    UNBOUNDED(1, 1, 3),
    UNBOUNDED(8, 0, 16),
    UNBOUNDED(26, 1000, 1),
    UNBOUNDED(30, 0, 5),
    UNBOUNDED(44, 12345, 2),
    UNBOUNDED(58, 0, 0),
    UNBOUNDED(62, 49152, 1),
    UNBOUNDED(70, 4096, 1),
    UNBOUNDED(84, 0, 1),
    UNBOUNDED(100, 33000, 7),
    UNBOUNDED(124, 0, 0),
    UNBOUNDED(156, 100, 1),
    UNBOUNDED(166, 0, 1),
    UNBOUNDED(200, 16384, 1),
    UNBOUNDED(250, 0, 0),
    BOUNDED(4, 0, 32),
    BOUNDED(20, 512, 100),
    BOUNDED(60, 0, 128),
    BOUNDED(160, 8192, 384),
    BOUNDED(50, 32768, 512),
    BOUNDED(56, 0, 1024),
    STACKED(2000),
    STACKED(20000),
    STACKED(400000),
    STACKED(523712),
    STACKED(523720),
};
const unsigned varied_kernel_count = sizeof varied_kernels / sizeof varied_kernels[0];
