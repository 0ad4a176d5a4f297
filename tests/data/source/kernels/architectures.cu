// args: -d portable
#if __CUDA_ARCH__ >= 1000
#define MOST 128
#else
#define MOST 512
#endif
__global__ void __launch_bounds__(MOST) work() {}

void run() {
    work<<<1, 128>>>(); // expect: valid
    work<<<1, 256>>>(); // expect: invalid launch-bounds
}
