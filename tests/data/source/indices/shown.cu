// Which of a kernel's conditions the text has without --all.
#include <climits>
#include <cstdint>

// A value that is widened where it is computed, or later on purpose, was meant to be large.
__global__ void widened_at_once(float *m, int cols) {
    size_t at = blockIdx.x * cols;
    m[at + threadIdx.x] = 0;
}
__global__ void widened_by_cast(float *m, int cols) {
    int at = blockIdx.x * cols;
    m[(size_t)at + threadIdx.x] = 0;
}
__global__ void widened_by_variable(float *m, int cols) {
    int at = blockIdx.x * cols;
    int64_t wide = at;
    m[wide] = 0;
}
__device__ void clear(float *m, size_t at) { m[at] = 0; }
__global__ void widened_by_helper(float *m, int cols) { clear(m, blockIdx.x * cols); }
// Not so an int variable that happens to meet a wider parameter or operand.
__global__ void handed_to_helper(float *m, int cols) {
    int at = blockIdx.x * cols + threadIdx.x;
    clear(m, at);
}
__global__ void added_to_wide(float *m, int cols) {
    int at = blockIdx.x * cols;
    m[(int64_t)blockIdx.y * 64 + at] = 0;
}
void widenings(float *m, int rows, int cols) {
    widened_at_once<<<rows, 32>>>(m, cols);        // expect: shown index-overflow
    widened_by_cast<<<rows, 32>>>(m, cols);        // expect: shown index-overflow
    widened_by_variable<<<rows, 32>>>(m, cols);    // expect: shown index-overflow
    widened_by_helper<<<rows, 32>>>(m, cols);      // expect: shown index-overflow
    handed_to_helper<<<rows, 32>>>(m, cols);       // expect: hidden index-overflow
    added_to_wide<<<dim3(rows, 2), 32>>>(m, cols); // expect: hidden index-overflow
}

// n + 3 wraps from INT_MAX - 2 on.
__global__ void by_fours(float *v, int n) {
    for (int i = threadIdx.x; i < (n + 3) / 4; i += 32) v[i] = 0;
}
void unchecked_count(float *v, size_t n) {
    by_fours<<<1, 32>>>(v, n); // expect: shown index-overflow
}
void checked_count(float *v, size_t n) {
    if (n > INT_MAX) return;
    by_fours<<<1, 32>>>(v, n); // expect: breaks index-overflow n=2147483645; hidden index-overflow
}

// A mode picks one element for all threads; a count reaches them all.
__constant__ float factors[4];
__global__ void scale_by_mode(float *v, int mode) { v[threadIdx.x] *= factors[mode]; }
__global__ void scale_by_all(float *v, int count) {
    for (int i = 0; i < count; i++) v[threadIdx.x] *= factors[i];
}
void scale(float *v, int mode, int count) {
    scale_by_mode<<<1, 32>>>(v, mode); // expect: breaks out-of-bounds mode=4; hidden out-of-bounds
    scale_by_all<<<1, 32>>>(v, count); // expect: breaks out-of-bounds count=5; shown out-of-bounds
    if (mode > 4) return;
    scale_by_mode<<<1, 32>>>(v, mode); // expect: breaks out-of-bounds mode=4; shown out-of-bounds
}

// What an object keeps was chosen where the object was filled.
struct Plan {
    int count, per_block, threads;
};
__global__ void fill(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = 1;
}
__global__ void halve(float *v) {
    for (int s = blockDim.x / 2; s > 0; s /= 2)
        if (threadIdx.x < s) v[threadIdx.x] += v[threadIdx.x + s];
}
void planned(float *v, const Plan &plan, int threads) {
    fill<<<plan.count / plan.per_block, plan.per_block>>>(v, plan.count); // expect: hidden coverage
    fill<<<plan.count / 256, 256>>>(v, plan.count);                       // expect: warning coverage
    fill<<<plan.count / threads, threads>>>(v, plan.count);               // expect: warning coverage
    halve<<<1, plan.threads>>>(v);                                        // expect: hidden assumed-block
    halve<<<1, threads>>>(v);                                             // expect: shown assumed-block
}

// A warp takes a row, so the grid is right for any block of whole warps.
__global__ void row_to_warp(float *v, int rows) {
    int row = blockIdx.x * (blockDim.x / 32) + threadIdx.x / 32;
    if (row < rows) v[row] = 1;
}
void warps(float *v, int rows, int threads) {
    row_to_warp<<<(rows * 32 + threads - 1) / threads, threads>>>(v, rows); // expect: hidden coverage
}
