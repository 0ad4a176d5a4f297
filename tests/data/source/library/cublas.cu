// cuBLAS takes its sizes by value, and writes only through its pointers.
#include <cublas_v2.h>

__global__ void add_bias() {}

void after_a_product(cublasHandle_t handle, float *a, float *b, float *c) {
    int n = 2048;
    float one = 1;
    cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_T, n, n, n, &one, a, n, b, n, &one, c, n);
    cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a, CUDA_R_32F, n, b, CUDA_R_32F, n,
                 &one, c, CUDA_R_32F, n, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
    add_bias<<<n, n / 2>>>(); // expect: valid
    add_bias<<<n, n>>>(); // expect: invalid block-threads
}
