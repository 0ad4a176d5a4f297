// With an extern array anywhere in the file, ptxas pads each kernel's static memory to 16 bytes.
__global__ void other(char *out) { extern __shared__ char rest[]; *out = rest[threadIdx.x]; }
__global__ void k(char *out) { __shared__ char few[3]; few[threadIdx.x] = *out; *out = few[1]; }
void run(char *out)
{
    k<<<1, 3, 49136>>>(out); // expect: valid
    k<<<1, 3, 49137>>>(out); // expect: invalid shared-memory-opt-in
}
