// Tests that do not bound an index, and tests that do though they do not look it.
#include <torch/extension.h>

__global__ void both_outside(float *p, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= w && y >= h) return;
    p[(size_t)y * w + x] = 0;
}
void a(float *p, int w, int h) {
    both_outside<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(p, w, h); // expect: warns out-of-bounds
}

__global__ void always_true(float *p, int w) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int x = i % w, y = i / w;
    if (x < w) p[y * w + x] = 0;
}
void b(float *p, int w, int h) { always_true<<<(w * h + 255) / 256, 256>>>(p, w); } // expect: warns out-of-bounds

__global__ void whole_vector(float *p, int n) {
    int i = (blockIdx.x * blockDim.x + threadIdx.x) * 4;
    if (i < n) *reinterpret_cast<float4 *>(p + i) = make_float4(0, 0, 0, 0);
}
void c(float *p, int n) { whole_vector<<<(n + 1023) / 1024, 256>>>(p, n); } // expect: breaks out-of-bounds n=1
void d(float *p, int n) {
    if (n % 4 == 0) whole_vector<<<(n + 1023) / 1024, 256>>>(p, n); // expect: never out-of-bounds
}

template <int BYTES> __global__ void copies(float *p) {
    __shared__ float s[16];
    memcpy(s, p, BYTES);
}
void e(float *p) { copies<65><<<1, 1>>>(p); } // expect: invalid out-of-bounds
void f(float *p) { copies<64><<<1, 1>>>(p); } // expect: valid

// The state has an element for each thread, however few the data has.
__global__ void with_state(unsigned *state, float *p, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned own = state[i];
    for (int j = i; j < n; j += blockDim.x * gridDim.x) p[j] = own;
}
void g(unsigned *state, float *p, int n) {
    with_state<<<min((n + 255) / 256, 64), 256>>>(state, p, n); // expect: never out-of-bounds
}

// No thread gets past the first 32 elements, though a later pass would let it.
__global__ void leaves_early() {
    __shared__ float s[32];
    for (int i = 0; i < 100; i++) {
        if (threadIdx.x >= 32 + i) return;
        s[threadIdx.x] = 1;
    }
    for (int i = threadIdx.x; i % 64 < 32; i++) s[i] = 1;
}
void h() { leaves_early<<<1, 128>>>(); } // expect: valid; never out-of-bounds

// Each rank below 2 leaves one place out, so only the others pass the end.
__global__ void peers(int rank) {
    int others[1], skipped = 0;
    for (int i = 0; i < 2; i++) {
        int peer = (i + blockIdx.x + rank) & 1;
        if (peer == rank) {
            skipped++;
            continue;
        }
        others[i - skipped] = peer;
    }
}
void i(int rank) { peers<<<4, 32>>>(rank); } // expect: not invalid

__device__ int limit = 1000;
__global__ void below_a_global() {
    __shared__ float s[32];
    if (threadIdx.x < limit) s[threadIdx.x] = 1;
}
void j() { below_a_global<<<1, 128>>>(); } // expect: breaks out-of-bounds limit=33

__global__ void row_each(float *p, int d) {
    for (int c = threadIdx.x; c < d; c += blockDim.x) p[(int)blockIdx.x * d + c] = 0;
}
void k(torch::Tensor t) {
    TORCH_CHECK(t.numel() < 1 << 30);
    row_each<<<t.size(0), 256>>>(t.data_ptr<float>(), t.size(1)); // expect: never index-overflow
}
void l(torch::Tensor t, torch::Tensor other) {
    TORCH_CHECK(other.numel() < 1 << 30);
    row_each<<<t.size(0), 256>>>(t.data_ptr<float>(), t.size(1)); // expect: shown index-overflow
}

// Two sizes that must be equal come down together.
__global__ void pairs(float *p, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) p[i * 2] = 0;
}
void m(float *p, int n, int other) {
    if (n == other && n % 8 == 0) pairs<<<(n - 1) / 256 + 1, 256>>>(p, n); // expect: breaks index-overflow n=1073741832
}

// The ends of the ranges of blocks are data, and do not bound the rows.
struct Batch { int ends[8], rows[8], widths[8]; };
__global__ void batched(float *p, Batch batch) {
    int t = 0;
    while (batch.ends[t + 1] <= (int)blockIdx.x) t++;
    int row = blockIdx.x;
    if (row < batch.rows[t]) p[row * batch.widths[t]] = 0;
}
void n(float *p, Batch batch, int blocks) { batched<<<blocks, 1>>>(p, batch); } // expect: warns index-overflow

// The loop leaves blocks of up to 63 threads to the code after it.
__global__ void down_to_a_warp() {
    __shared__ float s[1024];
    for (int half = blockDim.x / 2; half >= 32; half >>= 1)
        if (threadIdx.x < half) s[threadIdx.x] += s[threadIdx.x + half];
}
void o(int threads) { down_to_a_warp<<<1, threads>>>(); } // expect: breaks assumed-block threads=65
