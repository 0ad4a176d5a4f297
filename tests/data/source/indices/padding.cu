// Rows that are longer than their data, and sizes that the libraries tie together.
#include <torch/extension.h>

__global__ void clear_rows(float *m, int stride) {
    m[(size_t)blockIdx.y * stride + blockIdx.x * 128 + threadIdx.x] = 0;
}
void padded(float *m, int rows, int cols, int stride) {
    if (stride < cols || stride % 128) return;
    clear_rows<<<dim3((cols + 127) / 128, rows), 128>>>(m, stride); // expect: never out-of-bounds
}
void maybe_tight(float *m, int rows, int cols, int stride) {
    if (stride < cols) return;
    clear_rows<<<dim3((cols + 127) / 128, rows), 128>>>(m, stride); // expect: warns out-of-bounds
}

// 100 floats have a pitch of 512 bytes, and 8 such rows have 4096.
__global__ void clear_pitched(float *m, size_t pitch) {
    ((float *)((char *)m + blockIdx.x * pitch))[threadIdx.x] = 0;
}
void pitched() {
    float *m;
    size_t pitch;
    cudaMallocPitch(&m, &pitch, 100 * sizeof(float), 8);
    clear_pitched<<<8, 128>>>(m, pitch); // expect: valid
    clear_pitched<<<8, 129>>>(m, pitch); // expect: invalid out-of-bounds
    clear_pitched<<<9, 100>>>(m, pitch); // expect: invalid out-of-bounds
}

// A pitch has 64 bits whatever its width has.
__global__ void clear_image(float *m, int stride) { m[(int)blockIdx.x * stride + (int)threadIdx.x] = 0; }
void image(int width, int height) {
    float *m;
    size_t pitch;
    cudaMallocPitch(&m, &pitch, width * sizeof(float), height);
    clear_image<<<height, 32>>>(m, pitch / sizeof(float)); // expect: hidden index-overflow
}

// Each thread takes 16 bytes, which the host and the kernel work out in two ways.
template <class T> __global__ void clear_vectors(T *v, int64_t n) {
    int64_t first = ((int64_t)blockIdx.x * 256 + threadIdx.x) * (16 / sizeof(T));
    if (first < n) v[first] = 0;
}
void vectors(at::Tensor v) {
    int64_t share = 16 / v.element_size() * 256;
    AT_DISPATCH_FLOATING_TYPES(v.scalar_type(), "clear", [&] {
        clear_vectors<<<(v.numel() + share - 1) / share, 256>>>(v.data_ptr<scalar_t>(), v.numel()); // expect: never coverage
    });
}
