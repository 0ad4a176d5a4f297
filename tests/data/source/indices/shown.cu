// Which of a kernel's conditions the text has without --all.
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
__global__ void widened_by_assignment(float *m, int cols) {
    int at = blockIdx.x * cols;
    size_t wide;
    wide = at;
    m[wide] = 0;
}
__global__ void widened_by_call_of_type(float *m, int cols) {
    int at = blockIdx.x * cols;
    m[size_t(at)] = 0;
}
// Not so an int variable that happens to meet a wider operand.
__global__ void added_to_wide(float *m, int cols) {
    int at = blockIdx.x * cols;
    m[(int64_t)blockIdx.y * 64 + at] = 0;
}
void widenings(float *m, int rows, int cols) {
    widened_at_once<<<rows, 32>>>(m, cols);        // expect: shown index-overflow
    widened_by_cast<<<rows, 32>>>(m, cols);        // expect: shown index-overflow
    widened_by_variable<<<rows, 32>>>(m, cols);    // expect: shown index-overflow
    widened_by_helper<<<rows, 32>>>(m, cols);      // expect: shown index-overflow
    widened_by_assignment<<<rows, 32>>>(m, cols);  // expect: shown index-overflow
    widened_by_call_of_type<<<rows, 32>>>(m, cols); // expect: shown index-overflow
    added_to_wide<<<dim3(rows, 2), 32>>>(m, cols); // expect: hidden index-overflow
}

// A mode picks one element for all threads; a count reaches them all.
__constant__ float factors[4];
__global__ void scale_by_mode(float *v, int mode) { v[threadIdx.x] *= factors[mode]; }
__global__ void scale_by_all(float *v, int count) {
    for (int i = 0; i < count; i++) v[threadIdx.x] *= factors[i];
}
__global__ void scale_by_last(float *v, int count) { v[threadIdx.x] *= factors[count - 1]; }
void scale(float *v, int mode, int count) {
    scale_by_mode<<<1, 32>>>(v, mode); // expect: breaks out-of-bounds mode=4; hidden out-of-bounds
    scale_by_all<<<1, 32>>>(v, count); // expect: breaks out-of-bounds count=5; shown out-of-bounds
    scale_by_last<<<1, 32>>>(v, count); // expect: breaks out-of-bounds count=5; shown out-of-bounds
    if (mode > 4) return;
    scale_by_mode<<<1, 32>>>(v, mode); // expect: breaks out-of-bounds mode=4; shown out-of-bounds
}

// A warp takes a row, so the grid is right for any block of whole warps.
__global__ void row_to_warp(float *v, int rows) {
    int row = blockIdx.x * (blockDim.x / 32) + threadIdx.x / 32;
    if (row < rows) v[row] = 1;
}
void warps(float *v, int rows, int threads) {
    row_to_warp<<<(rows * 32 + threads - 1) / threads, threads>>>(v, rows); // expect: hidden coverage
}
