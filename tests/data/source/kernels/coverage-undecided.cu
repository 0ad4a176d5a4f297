// A size's name does not matter, and a late shortfall is a condition.
__global__ void clear(int *data, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) data[i] = 0;
}
struct Size { int n; };
void named(int *data, Size outDim)
{
    clear<<<outDim.n / 256 + (outDim.n < 256), 256>>>(data, outDim.n); // expect: warning coverage
}
void masked(int *data, int n)
{
    if (n > 100000000) return;
    clear<<<(n % 67108864) / 256 + 1, 256>>>(data, n); // expect: breaks coverage n=67108864
}
void guarded(int *data, int n, int m)
{
    if (n != 1000 || m > 5) return;
    clear<<<1, 256>>>(data, n); // expect: warning coverage
}
