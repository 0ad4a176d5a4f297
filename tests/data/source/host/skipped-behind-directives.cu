// A launch may hide in a macro, or under a condition that cannot be evaluated.
__global__ void k() {}
#ifdef USE_CUDA
#define RUN(kernel) kernel<<<1, 2048>>>() // expect: skipped
#else
#define RUN(kernel) kernel()
#endif
void run()
{
#if '\n' == 10
    k<<<1, 2048>>>(); // expect: skipped
#endif
#if __has_include(<nccl.h>)
    k<<<1, 2048>>>(); // expect: skipped
#endif
#if __has_include("beside.h")
    k<<<1, 2048>>>();
#endif
}
