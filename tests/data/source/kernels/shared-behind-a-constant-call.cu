// The compiler drops the branch, and its shared memory.
__device__ int is_staged() { return 0; }
__global__ void k(char *out)
{
    if (is_staged()) {
        __shared__ char stage[40000];
        stage[threadIdx.x] = *out;
        __syncthreads();
        *out = stage[1];
    }
}
void run(char *out) { k<<<1, 32, 16384>>>(out); } // expect: valid
