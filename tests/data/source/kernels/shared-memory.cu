// ptxas reports the static bytes; the limit without an opt-in is 49152 in all.
__device__ float staged(float value) {
    __shared__ float slots[1024];
    slots[threadIdx.x] = value;
    __syncthreads();
    return slots[1];
}
template <int N> __device__ float sized(float value) {
    __shared__ float slots[N];
    slots[threadIdx.x] = value;
    __syncthreads();
    return slots[1];
}
__global__ void twice(float *p) { *p = staged(staged(*p)); }
__global__ void two_instances(float *p) { *p = sized<1024>(sized<2048>(*p)); }
__global__ void aligned(float *p) {
    __shared__ char flags[3];
    __shared__ double sums[125];
    flags[threadIdx.x] = *p;
    sums[threadIdx.x] = *p;
    __syncthreads();
    *p = flags[1] + sums[1];
}
__global__ void unused(float *p) { __shared__ float slots[8192]; }
template <bool STAGES> __global__ void optional(float *p) {
    if constexpr (STAGES) *p = staged(*p);
}

void run(float *p, unsigned bytes) {
    twice<<<1, 32, bytes>>>(p); // expect: breaks shared-memory-opt-in bytes=45057
    two_instances<<<1, 32, bytes>>>(p); // expect: breaks shared-memory-opt-in bytes=36865
    aligned<<<1, 32, bytes>>>(p); // expect: breaks shared-memory-opt-in bytes=48145
    unused<<<1, 32, bytes>>>(p); // expect: breaks shared-memory-opt-in bytes=49153
    optional<true><<<1, 32, bytes>>>(p); // expect: breaks shared-memory-opt-in bytes=45057
    optional<false><<<1, 32, bytes>>>(p); // expect: breaks shared-memory-opt-in bytes=49153
}
