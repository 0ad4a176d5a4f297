// The ways in which arguments and ranks get into a kernel. Each passes 64 elements in thread 64.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void below(int n) {
    __shared__ float s[64];
    if (threadIdx.x < n) s[threadIdx.x] = 0;
}
void by_addresses() {
    int fits = 64, passes = 65;
    void *good[] = {&fits}, *bad[] = {&passes};
    cudaLaunchKernel((void *)below, 1, 128, good, 0, 0); // expect: valid
    cudaLaunchKernel((void *)below, 1, 128, bad, 0, 0); // expect: invalid out-of-bounds
}

__global__ void by_rank() {
    __shared__ float s[64];
    s[cg::this_thread_block().thread_rank()] = 0;
}
__global__ void by_warp() {
    __shared__ float s[2];
    s[cg::tiled_partition<32>(cg::this_thread_block()).meta_group_rank()] = 0;
}
void ranks() {
    by_rank<<<1, dim3(8, 8)>>>(); // expect: valid
    by_rank<<<1, dim3(8, 9)>>>(); // expect: invalid out-of-bounds
    by_warp<<<1, 64>>>(); // expect: valid
    by_warp<<<1, 65>>>(); // expect: invalid out-of-bounds
}

template <class T> struct View {
    T *data;
    __device__ View(T *start) : data(start) {}
    __device__ void operator()(int i) const { data[i] = 0; }
};
__global__ void by_functor() {
    __shared__ float s[64];
    View<float> view(s);
    view(threadIdx.x);
}
void functors() {
    by_functor<<<1, 64>>>(); // expect: valid
    by_functor<<<1, 65>>>(); // expect: invalid out-of-bounds
}

// What is out of sight may do anything with the address.
__device__ void unseen(float *, int);
__global__ void hands_over() {
    __shared__ float s[64];
    unseen(s, threadIdx.x);
}
void handover() { hands_over<<<1, 128>>>(); } // expect: valid; unchecked out-of-bounds
