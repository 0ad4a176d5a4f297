// Launches that share their data, or their kernel's source, with others.
__global__ void fill(float *p, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) p[i] = 0;
}
void bulk_and_rest(float *p, int n) {
    fill<<<n / 256, 256>>>(p, n); // expect: never coverage
    if (n % 256) fill<<<1, 256>>>(p + n / 256 * 256, n % 256); // expect: never coverage
}
void twice(float *p, int n) {
    fill<<<n / 256, 256>>>(p, n); // expect: warning coverage
    fill<<<n / 256, 256>>>(p, n); // expect: warning coverage
}
void second_half() {
    float *p;
    cudaMalloc(&p, 1024 * sizeof(float));
    fill<<<2, 256>>>(p + 512, 1024); // expect: valid; never coverage
}

__global__ void fill_from(float *p, int first, int n) {
    int i = first + blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) p[i] = 0;
}
void in_chunks(float *p, int n) {
    for (int first = 0; first < n; first += 65536) fill_from<<<256, 256>>>(p, first, n); // expect: never coverage
}
void in_halves(float *p) {
    fill_from<<<2, 256>>>(p, 0, 1024); // expect: never coverage
    fill_from<<<2, 256>>>(p, 512, 1024); // expect: never coverage
}

// Only the third launch passes the end.
__global__ void block_each(float *p) { p[threadIdx.x] = 0; }
void moving_on() {
    float *p;
    cudaMalloc(&p, 1024);
    for (int i = 0; i < 3; i++) block_each<<<1, 128>>>(p + 128 * i); // expect: invalid out-of-bounds
}

// Only a mix of the types passes the end.
template <class A, class B> __global__ void staged(A *, B *) {
    __shared__ char bytes[128 * sizeof(B)];
    ((A *)bytes)[threadIdx.x] = 0;
}
#define TYPES(...) \
    if (t == 0) { using A = float; using B = float; __VA_ARGS__; } \
    else if (t == 1) { using A = double; using B = double; __VA_ARGS__; } \
    else { using A = double; using B = float; __VA_ARGS__; }
void dispatch(void *a, void *b, int t) { TYPES(staged<A, B><<<1, 128>>>((A *)a, (B *)b)) } // expect: invalid out-of-bounds

// One expression, safe for one array and not for the other.
__device__ void put(float *p, int i) { p[i] = 1; }
__global__ void two_arrays(int n) {
    __shared__ float large[1000], small[10];
    put(large, n);
    put(small, threadIdx.x);
}
void arrays(int n) { two_arrays<<<1, 128>>>(n); } // expect: invalid out-of-bounds

// Its rows step by the block's width.
__global__ void wrong_height(float *p, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.x + threadIdx.y;
    if (x < w && y < h) p[(size_t)y * w + x] = 0;
}
void rows(float *p) { wrong_height<<<dim3(8, 32), dim3(32, 8)>>>(p, 256, 256); } // expect: warning coverage

template <int D> __global__ void sized() {}
void loud(int d) {
    switch (d) {
    case 64: sized<64><<<1, 64>>>(); return; // expect: never missed-case
    case 128: sized<128><<<1, 128>>>(); return; // expect: valid
    }
    throw 1;
}
void misses() { loud(96); }
