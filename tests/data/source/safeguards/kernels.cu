// What a kernel needs, where its source cannot be read in full.
#include <cooperative_groups.h>
#include "absent.h" // has `typedef int Index;`, `struct Tile { char bytes[40000]; };` and USES_TILE, false
namespace cg = cooperative_groups;

// Its head.
__global__ void BOUNDS(64) by_macro() {}
__global__ void __block_size__((64, 1, 1)) fixed_block() {}
__global__ void __cluster_dims__(CLUSTER) unseen_cluster() {}
void heads()
{
    by_macro<<<1, 128>>>(); // expect: unchecked launch-bounds
    fixed_block<<<1, 128>>>(); // expect: not valid
    unseen_cluster<<<3, 32>>>(); // expect: not valid
    out_of_sight<<<1, 32, 64>>>(); // expect: unchecked shared-memory; unchecked cooperative-launch
    out_of_sight<<<1, 32, 65536>>>(); // expect: not invalid
}

// With 40,000 bytes of its own, 16,384 more need an opt-in.
__device__ void tile(int) { __shared__ char own[40000]; use(own); }
__device__ void tile(char) {}
__device__ void tile(short) {}
__device__ void tile(long) {}
__device__ void tile(float) {}
struct Stage {
    __device__ void stage() { __shared__ char own[40000]; use(own); }
};
template <int N> __device__ void nested() { nested<N - 1>(); }
template <> __device__ void nested<0>() { tile(1); }
__global__ void by_overload(Index i) { tile(i); }
__global__ void by_method(StageHandle handle) { handle.stage(); }
__global__ void by_depth() { nested<70>(); }
__global__ void by_unread_call() { WITH_LOCK tile(1) END_LOCK; }
__global__ void by_unread_use() { __shared__ char own[40000]; WITH_LOCK use(own) END_LOCK; }
__global__ void by_type() { __shared__ Tile own; use(own); }
__global__ void by_lambda() { Callback callback = [] { tile(1); }; callback(); }
void static_memory(Index i, StageHandle handle)
{
    by_overload<<<1, 32, 16384>>>(i); // expect: not valid
    by_method<<<1, 32, 16384>>>(handle); // expect: not valid
    by_depth<<<1, 32, 16384>>>(); // expect: not valid
    by_unread_call<<<1, 32, 16384>>>(); // expect: not valid
    by_unread_use<<<1, 32, 16384>>>(); // expect: not valid
    by_type<<<1, 32, 16384>>>(); // expect: invalid shared-memory-opt-in; or unknown
    by_lambda<<<1, 32, 16384>>>(); // expect: not valid
}

// What it may not use.
__global__ void not_compiled() { if constexpr (USES_TILE) tile(1); }
__global__ void by_flag(bool stages) { extern __shared__ float all[]; if (stages) all[0] = 1; }
__global__ void may_wait(bool waits) { if (waits) cg::this_grid().sync(); }
__global__ void waits() { cg::this_grid().sync(); }
constexpr bool stages = false;
__global__ void by_variable() { bool stages = threadIdx.x < 64; if (stages) tile(1); }
__device__ void maybe_tile(int) {}
__device__ void maybe_tile(float) { tile(1); }
__global__ void by_rival(Index i) { maybe_tile(i); }
void unused(Index i)
{
    by_rival<<<1, 32, 16384>>>(i); // expect: not invalid
    not_compiled<<<1, 32, 16384>>>(); // expect: not invalid
    by_flag<<<1, 32>>>(false); // expect: never missing-smem
    may_wait<<<1, 32>>>(false); // expect: not invalid
    by_variable<<<1, 32, 16384>>>(); // expect: not valid
}
void waits_behind_unseen()
{
    int blocks = 1;
    if (is_supported(blocks))
        waits<<<1, 32>>>(); // expect: unknown
}

// Kernels that handle more elements than they have threads.
__global__ void moves_on(float *p, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    for (; i < n; i += 64)
        p[i] = 0;
}
__global__ void strides(float *p, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    clear_every(p + i, p + n, gridDim.x * blockDim.x);
}
__global__ void one_each(float *p, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        p[i] = 0;
}
void coverage(float *p, int n)
{
    moves_on<<<1, 64>>>(p, 1000); // expect: never coverage
    strides<<<1, 64>>>(p, 1000); // expect: never coverage
}
void checked_multiple(float *p, int n)
{
    if (n % 256)
        fail("not a multiple");
    one_each<<<n / 256 + (n < 256), 256>>>(p, n); // expect: breaks coverage; or unknown
}

// A launch's attributes.
void unseen_attributes()
{
    cudaLaunchConfig_t config = {3, 32};
    config.attrs = attributes_for(2);
    config.numAttrs = 1;
    cudaLaunchKernelEx(&config, by_flag, false); // expect: not valid
}
void may_cooperate()
{
    cudaLaunchAttribute attribute;
    attribute.id = cudaLaunchAttributeCooperative;
    attribute.val.cooperative = is_supported(1);
    cudaLaunchConfig_t config = {1, 32, 0, 0, &attribute, 1};
    cudaLaunchKernelEx(&config, waits); // expect: unknown
    config.gridDim = 1000000;
    cudaLaunchKernelEx(&config, by_flag, false); // expect: unknown
}
