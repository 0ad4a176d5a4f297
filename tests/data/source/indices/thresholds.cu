// Each launch fails on a GPU from its threshold on; tests/gpu/thresholds.py runs them in this order.
// A launcher marks bytes with 1, and returns the span from the first to the last, and their count.
#include <cassert>
#include <cstdint>

struct Marks {
    int64_t span, count;
};

__global__ void flat(uint8_t *out, int64_t n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = 1;
}
Marks signed_index(uint8_t *out, int64_t n)
{
    flat<<<(n + 255) / 256, 256>>>(out, n); // expect: breaks index-overflow n=2147483649
    return {n, n};
}

__global__ void late(uint8_t *out, size_t n)
{
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = 1;
}
Marks widened_too_late(uint8_t *out, int64_t n)
{
    late<<<(n + 511) / 512, 512>>>(out, n); // expect: breaks index-overflow n=4294967297
    return {n, n};
}

__global__ void pages(uint8_t *out)
{
    uint8_t *page = out + blockIdx.x * 8192;
    for (int i = threadIdx.x; i < 8192; i += blockDim.x) page[i] = 1;
}
Marks moved_pointer(uint8_t *out, int64_t n)
{
    pages<<<n, 256>>>(out); // expect: breaks index-overflow n=524289
    return {n * 8192, n * 8192};
}

__device__ int cell(int row, int column) { return row * 1000u + column; }
__global__ void table(uint8_t *out) { out[cell(blockIdx.x, threadIdx.x)] = 1; }
Marks in_a_function(uint8_t *out, int64_t n)
{
    table<<<n, 1000>>>(out); // expect: breaks index-overflow n=2147484
    return {n * 1000, n * 1000};
}

struct Planes {
    uint8_t *out;
    int stride;
};
__global__ void planes(Planes p) { p.out[(int64_t)blockIdx.x * p.stride] = 1; }
Marks narrow_field(uint8_t *out, int64_t n)
{
    Planes p = {out};
    p.stride = n;
    planes<<<2, 1>>>(p); // expect: breaks index-overflow n=2147483648
    return {n + 1, 2};
}

__global__ void fifths(uint8_t *out, unsigned n)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[5 * i] = 1;
}
Marks scaled_index(uint8_t *out, int64_t n)
{
    assert(n < 1000000000);
    fifths<<<(n + 255) / 256, 256>>>(out, n); // expect: breaks index-overflow n=858993461
    return {n * 5 - 4, n};
}

__global__ void shorts(uint8_t *out, int n)
{
    short i = blockIdx.x * 64 + threadIdx.x;
    if (i < n) out[i] = 1;
}
Marks short_index(uint8_t *out, int64_t n)
{
    shorts<<<(n + 63) / 64, 64>>>(out, n); // expect: breaks index-overflow n=32769
    return {n, n};
}

__global__ void unguarded(uint8_t *out) { out[(size_t)blockIdx.x * blockDim.x + threadIdx.x] = 1; }
Marks no_guard(uint8_t *out, int64_t n)
{
    assert(n >= 4096);
    unguarded<<<(n + 127) / 128, 128>>>(out); // expect: breaks out-of-bounds n=4097
    return {n, n};
}

__global__ void one_too_far(uint8_t *out, size_t n)
{
    size_t i = (size_t)blockIdx.x * 256 + threadIdx.x;
    if (i > n) return;
    out[i] = 1;
}
Marks lax_guard(uint8_t *out, int64_t n)
{
    assert(n >= 512);
    one_too_far<<<(n + 255) / 256, 256>>>(out, n); // expect: breaks out-of-bounds n=513
    return {n, n};
}

__global__ void staged(uint8_t *out)
{
    __shared__ volatile struct {
        int tile[96], mark;
    } shared;
    if (threadIdx.x == 0) shared.mark = 1;
    __syncthreads();
    shared.tile[threadIdx.x] = 0;
    __syncthreads();
    out[threadIdx.x] = shared.mark;
}
Marks shared_array(uint8_t *out, int64_t n)
{
    staged<<<1, n>>>(out); // expect: breaks out-of-bounds n=97
    return {n, n};
}

__global__ void spread(uint8_t *out, int n)
{
    extern __shared__ volatile int words[];
    words[n - 1] = 1;
    *out = words[n - 1];
}
Marks dynamic_memory(uint8_t *out, int64_t n)
{
    assert(n < 100000);
    spread<<<1, 1, 4096>>>(out, n); // expect: breaks out-of-bounds n=1025
    return {1, 1};
}

__global__ void capped(uint8_t *out, size_t n)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = 1;
}
Marks capped_grid(uint8_t *out, int64_t n)
{
    capped<<<min((n + 255) / 256, (int64_t)1024), 256>>>(out, n); // expect: breaks coverage n=262145
    return {n, n};
}

__global__ void halving(uint8_t *out)
{
    __shared__ unsigned part[1024];
    part[threadIdx.x] = 1;
    __syncthreads();
    for (unsigned s = blockDim.x / 2; s > 0; s /= 2) {
        if (threadIdx.x < s) part[threadIdx.x] += part[threadIdx.x + s];
        __syncthreads();
    }
    *out = part[0] == blockDim.x;
}
Marks halved_block(uint8_t *out, int64_t n)
{
    assert(n >= 256);
    halving<<<1, n>>>(out); // expect: breaks assumed-block n=257
    return {1, 1};
}

Marks (* launchers[])(uint8_t *, int64_t) = {
    signed_index,   widened_too_late, moved_pointer, in_a_function, narrow_field,
    scaled_index,   short_index,      no_guard,      lax_guard,     shared_array,
    dynamic_memory, capped_grid,      halved_block};
