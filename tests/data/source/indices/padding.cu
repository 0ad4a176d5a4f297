// Rows that are longer than their data, and sizes that the libraries give.
#include <thrust/device_vector.h>
#include <torch/extension.h>

__global__ void clear_rows(float *m, int stride) {
    m[(size_t)blockIdx.y * stride + blockIdx.x * 128 + threadIdx.x] = 0;
}
void padded(float *m, int rows, int cols, int stride) {
    if (stride < cols || stride % 128) return;
    clear_rows<<<dim3((cols + 127) / 128, rows), 128>>>(m, stride); // expect: never out-of-bounds
}
void rounded(float *m, int rows, int cols) {
    int stride = (cols + 127) / 128 * 128;
    clear_rows<<<dim3((cols + 127) / 128, rows), 128>>>(m, stride); // expect: never out-of-bounds
}
void padded_too_little(float *m, int rows, int cols) {
    int stride = (cols + 31) / 32 * 32;
    clear_rows<<<dim3((cols + 127) / 128, rows), 128>>>(m, stride); // expect: warns out-of-bounds
}
void doubled(float *m, int rows, int cols) {
    clear_rows<<<dim3((cols + 127) / 128, rows), 128>>>(m, 2 * cols); // expect: warns out-of-bounds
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

// A vector that is made in sight has its size.
__global__ void clear_up_to(float *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = 0;
}
void in_thrust(thrust::device_vector<float> &given) {
    thrust::device_vector<float> own(500);
    clear_up_to<<<4, 256>>>(thrust::raw_pointer_cast(own.data()), 500);    // expect: valid
    clear_up_to<<<4, 256>>>(thrust::raw_pointer_cast(own.data()), 501);    // expect: invalid out-of-bounds
    clear_up_to<<<4, 256>>>(thrust::raw_pointer_cast(given.data()), 1000); // expect: valid
    own.resize(10);
    clear_up_to<<<4, 256>>>(thrust::raw_pointer_cast(own.data()), 500); // expect: valid
    std::vector<float> host(1000);
    thrust::device_vector<float> range(host.begin(), host.end());
    clear_up_to<<<4, 256>>>(thrust::raw_pointer_cast(range.data()), 1000); // expect: valid
    own.resize(1000);
    clear_up_to<<<4, 256>>>(thrust::raw_pointer_cast(own.data()), 1000); // expect: valid
    own.push_back(1);
    clear_up_to<<<4, 256>>>(thrust::raw_pointer_cast(own.data()), 1001); // expect: not invalid
    thrust::device_vector<float> small(10), large(1000);
    small.swap(large);
    clear_up_to<<<4, 256>>>(thrust::raw_pointer_cast(small.data()), 1000); // expect: not invalid
    thrust::device_vector<float> assigned(10);
    assigned = std::vector<float>(1000);
    clear_up_to<<<4, 256>>>(thrust::raw_pointer_cast(assigned.data()), 1000); // expect: not invalid
}
