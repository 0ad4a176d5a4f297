// Indices of 8 and 16 bits, signs, and wraps that are meant.
#include <cstdint>

__global__ void short_index(float *p, int n) {
    unsigned short i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) p[i] = 0;
}
void a(float *p) { short_index<<<391, 256>>>(p, 100000); } // expect: invalid index-overflow

__global__ void byte_index(float *p) {
    uint8_t t = threadIdx.x;
    p[t] = 0;
}
void b(float *p) { byte_index<<<1, 512>>>(p); } // expect: invalid index-overflow
void c(float *p) { byte_index<<<1, 256>>>(p); } // expect: valid; never index-overflow

__global__ void short_count(float *p, uint16_t n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) p[i] = 0;
}
void d(float *p, int n = 0) { n = 100000; short_count<<<391, 256>>>(p, n); } // expect: invalid index-overflow

__global__ void byte_counter(float *p, int n) {
    for (unsigned char c = 0; c < n; c++) p[c] = 0;
}
void e(float *p) { byte_counter<<<1, 1>>>(p, 300); } // expect: invalid index-overflow

// A negative int compares as a huge size_t.
__global__ void narrowed_count(float *p, int n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) p[i] = 0;
}
void f(float *p, size_t n) { narrowed_count<<<(n + 255) / 256, 256>>>(p, n); } // expect: breaks index-overflow n=2147483648

__global__ void left_neighbour(float *p) {
    __shared__ float s[256];
    int t = threadIdx.x;
    p[t] = s[(t - 1) % 256];
}
void g(float *p) { left_neighbour<<<1, 256>>>(p); } // expect: invalid out-of-bounds

__global__ void mirrored() {
    __shared__ float s[64];
    s[63 - (int)threadIdx.x] = 1;
}
void h() { mirrored<<<1, 65>>>(); } // expect: invalid out-of-bounds

// Thread 0 passes the test, as 0u - 1 is 4294967295.
__global__ void unsigned_test() {
    __shared__ float s[128];
    if (threadIdx.x - 1 > 0) s[threadIdx.x - 1] = 1;
}
void i() { unsigned_test<<<1, 128>>>(); } // expect: invalid out-of-bounds

__global__ void rings(float *p) {
    __shared__ float s[256];
    unsigned char next = threadIdx.x + 1;
    p[threadIdx.x] = s[next] + s[(unsigned char)(threadIdx.x + 200)] + s[(threadIdx.x - 1) % 256];
}
void j(float *p) { rings<<<1, 256>>>(p); } // expect: valid; never index-overflow|out-of-bounds

__global__ void hashes(int *table, int *flags, unsigned n) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    table[(i * 2654435761u) >> 22]++;
    if (i * 1664525u + 1013904223u < 0x80000000u) flags[i] = 1;
}
void k(int *flags) {
    int *table;
    cudaMalloc(&table, 1024 * sizeof(int));
    hashes<<<391, 256>>>(table, flags, 100000); // expect: valid; never index-overflow|out-of-bounds
}

// The int product wraps long before the unsigned sum, whose condition is too long to write out.
struct Layout { int number_of_rows_in_the_whole_batch, number_of_columns_in_each_of_the_rows; };
__global__ void product_in_sum(float4 *p, Layout l) {
    int row = blockIdx.x;
    unsigned at = row * l.number_of_columns_in_each_of_the_rows / 8 + threadIdx.x;
    p[at].x = 0;
}
void l(float4 *p, Layout layout_of_the_input) {
    if (layout_of_the_input.number_of_columns_in_each_of_the_rows > 4096) return;
    if (layout_of_the_input.number_of_columns_in_each_of_the_rows < 4096) return;
    product_in_sum<<<layout_of_the_input.number_of_rows_in_the_whole_batch, 32>>>(p, layout_of_the_input); // expect: breaks index-overflow =524289
}

// An index that was stored in 32 bits is taken to fit an int.
__global__ void gather(float *p, const unsigned *places) {
    int at = places[threadIdx.x];
    p[at] = 0;
}
void m(float *p, const unsigned *places) { gather<<<1, 32>>>(p, places); } // expect: never index-overflow
