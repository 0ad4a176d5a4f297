// What the host's checks and allocations tell of a kernel's indices, and what they do not.
#include <climits>
#include <torch/extension.h>

__global__ void first_column(float *m, int cols) {
    int row = blockIdx.x;
    m[row * cols] = 0;
}

// The product wraps before it is tested. As a size_t it is caught at 2^31, but not at 2^32.
void tested_as_int(float *m, int rows, int cols) {
    if (rows * cols > INT_MAX) return;
    first_column<<<rows, 32>>>(m, cols); // expect: warns index-overflow
}
void widened_too_late(float *m, int rows, int cols) {
    size_t count = rows * cols;
    if (count > INT_MAX) return;
    first_column<<<rows, 32>>>(m, cols); // expect: unchecked index-overflow
}

// A contiguous copy has the tensor's sizes, and a tensor has no more elements than bytes.
void of_a_copy(at::Tensor t) {
    TORCH_CHECK(t.numel() <= INT_MAX);
    auto x = t.contiguous();
    first_column<<<x.size(0), 32>>>(x.data_ptr<float>(), x.size(1)); // expect: never index-overflow
}
void by_bytes(at::Tensor t) {
    TORCH_CHECK(t.nbytes() <= INT_MAX);
    first_column<<<t.size(0), 32>>>(t.data_ptr<float>(), t.size(1)); // expect: never index-overflow
}
void of_another(at::Tensor t, at::Tensor u) {
    TORCH_CHECK(t.numel() <= INT_MAX);
    first_column<<<u.size(0), 32>>>(u.data_ptr<float>(), u.size(1)); // expect: shown index-overflow
}

// 256 doubles would need 2048 bytes.
template <class T> __global__ void staged(T *v) {
    extern __shared__ char bytes[];
    ((T *)bytes)[threadIdx.x] = v[threadIdx.x];
}
void any_type(at::Tensor t) {
    AT_DISPATCH_FLOATING_TYPES(t.scalar_type(), "", [&] { staged<<<1, 256, 1024>>>(t.data_ptr<scalar_t>()); }); // expect: invalid out-of-bounds
}
void any_type_the_old_way(at::Tensor t) {
    AT_DISPATCH_FLOATING_TYPES(t.type(), "", [&] { staged<<<1, 256, 1024>>>(t.data_ptr<scalar_t>()); }); // expect: invalid out-of-bounds
}
void by_dtype(at::Tensor t) {
    TORCH_CHECK(t.dtype() != at::kDouble);
    AT_DISPATCH_FLOATING_TYPES(t.scalar_type(), "", [&] { staged<<<1, 256, 1024>>>(t.data_ptr<scalar_t>()); }); // expect: valid
}
void by_type(at::Tensor t) {
    TORCH_CHECK(t.scalar_type() == at::kFloat);
    AT_DISPATCH_FLOATING_TYPES(t.type(), "", [&] { staged<<<1, 256, 1024>>>(t.data_ptr<scalar_t>()); }); // expect: valid
}
void by_element_size(at::Tensor t) {
    staged<<<1, 1, 16384 * t.element_size()>>>(t.data_ptr<float>());             // expect: shown shared-memory-opt-in
    staged<<<1, 256, 256 * t.element_size()>>>(t.data_ptr<float>());             // expect: never out-of-bounds; unchecked out-of-bounds
    staged<<<1, 256, 256 * t.itemsize()>>>(t.data_ptr<float>());                 // expect: never out-of-bounds
    staged<<<1, 256, 256 * c10::elementSize(t.scalar_type())>>>(t.data_ptr<float>()); // expect: never out-of-bounds
}

__global__ void wide_column(float *m, int64_t cols) { m[blockIdx.x * cols] = 0; }
// 65537 * 65536 wraps to 65536, so only one row is allocated.
void wrapped_allocation() {
    unsigned rows = 65537, cols = 65536;
    float *m;
    cudaMalloc(&m, rows * cols * sizeof(float));
    wide_column<<<rows, 1>>>(m, cols); // expect: invalid out-of-bounds
}
void in_an_array() {
    float *m[2];
    cudaMalloc(&m[0], 8 * 64 * sizeof(float));
    cudaMalloc(&m[1], 9 * 64 * sizeof(float));
    wide_column<<<9, 1>>>(m[0], 64); // expect: invalid out-of-bounds
    wide_column<<<9, 1>>>(m[1], 64); // expect: valid
}

// The count for each thread is no size of the data.
__global__ void several_each(float *v, int n, int each) {
    int first = (blockIdx.x * blockDim.x + threadIdx.x) * each;
    for (int j = 0; j < each; j++)
        if (first + j < n) v[first + j] = 0;
}
void in_runs(float *v, int n, int each) {
    several_each<<<(n + 128 * each - 1) / (128 * each), 128>>>(v, n, each); // expect: never coverage
}

// The grid goes by rows that are not followed, and the guard by the tiles that have data.
__global__ void spread_tiles(const float *tiles, float *rows, size_t count) {
    size_t row = blockIdx.y * blockDim.y + threadIdx.y;
    size_t tile = row / 16;
    if (tile < count) rows[row] = tiles[tile];
}
size_t rows_of(size_t count);
void by_padded_rows(const float *tiles, float *rows, size_t count) {
    size_t padded = rows_of(count);
    spread_tiles<<<dim3(1, (padded + 15) / 16), dim3(1, 16)>>>(tiles, rows, count); // expect: never coverage
}

// The call may have changed the global, but that it has is no fault to report.
int multiprocessors;
void elsewhere();
void one_block_each() {
    cudaDeviceProp properties;
    cudaGetDeviceProperties(&properties, 0);
    multiprocessors = properties.multiProcessorCount;
    float *m;
    cudaMalloc(&m, multiprocessors * 64 * sizeof(float));
    elsewhere();
    wide_column<<<multiprocessors, 1>>>(m, 64); // expect: never out-of-bounds
}
