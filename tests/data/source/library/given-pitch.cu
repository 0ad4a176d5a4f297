// args: -d h100 -D pitch=8192
__global__ void k() {}
void f(int width) {
    float *m;
    size_t pitch;
    cudaMallocPitch(&m, &pitch, width, 2);
    k<<<1, pitch / 4>>>(); // expect: invalid block-threads
}
