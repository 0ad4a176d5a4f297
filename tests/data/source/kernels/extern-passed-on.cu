// One instance of a template may need no room where another does.
template <int N> __device__ float sum(float value, float *room)
{
    if (N <= 32) return value;
    room[threadIdx.x] = value;
    return room[0];
}
template <int N> __global__ void passes(float *out) { extern __shared__ float room[]; *out = sum<N>(*out, room); }
template <int N> __global__ void uses(float *out) { extern __shared__ float room[]; *out = sum<N>(room[0], room); }
void run(float *out, cudaStream_t stream)
{
    passes<32><<<1, 32, 0, stream>>>(out); // expect: valid; never missing-smem
    passes<64><<<1, 64>>>(out); // expect: warning missing-smem
    uses<32><<<1, 32, 0, stream>>>(out); // expect: warning missing-smem
}
