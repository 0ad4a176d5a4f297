// 40000 static and 10000 dynamic bytes need an opt-in, however the kernel gets to them.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__device__ float stage(int i) { __shared__ float tile[10000]; tile[i] = i; return tile[i ^ 1]; }
template <class F> __global__ void apply(float *out, F f) { *out = f(threadIdx.x); }
template <float (*F)(int)> __global__ void fixed(float *out) { *out = F(threadIdx.x); }
struct Flush { float *out; __device__ ~Flush() { *out = stage(threadIdx.x); } };
__global__ void destroys(float *out) { Flush flush{out}; }
struct Lane { int i; };
__device__ float operator+(Lane a, Lane b) { return stage(a.i + b.i); }
__global__ void adds(float *out) { Lane a{(int)threadIdx.x}; *out = a + a; }
__device__ void wait(cg::thread_group group) { group.sync(); }
__global__ void by_base(float *out) { wait(cg::this_grid()); }
__global__ void by_block(float *out) { wait(cg::this_thread_block()); }
void run(float *out)
{
    apply<<<1, 32, 10000>>>(out, [] __device__(int i) { return stage(i); }); // expect: not valid
    apply<<<1, 32, 10000>>>(out, [] __device__(int i) { return 1.0f; }); // expect: valid
    fixed<stage><<<1, 32, 10000>>>(out); // expect: not valid
    destroys<<<1, 32, 10000>>>(out); // expect: not valid
    adds<<<1, 32, 10000>>>(out); // expect: not valid
    by_base<<<2, 32>>>(out); // expect: unchecked cooperative-launch
    by_block<<<2, 32>>>(out); // expect: valid
}
