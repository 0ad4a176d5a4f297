// args: -d h100 -D n=1..1000 -D m=1..2000
// -D names the host's sizes, and not a kernel's parameter.
__global__ void fill(float *p, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) p[i] = 0;
}
void f(int n, int m) {
    float *p;
    cudaMalloc(&p, 4000);
    fill<<<(n + 255) / 256, 256>>>(p, n); // expect: valid
    fill<<<(m + 255) / 256, 256>>>(p, m); // expect: invalid out-of-bounds
}
