// A launch that runs only if its own opt-in has succeeded fits, if another runs otherwise.
__global__ void staged() {}
__global__ void plain() {}
#define OPT_IN(kernel, n) cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, n)

void tested(int bytes) {
    auto status = OPT_IN(staged, bytes);
    if (status == cudaSuccess)
        staged<<<1, 32, bytes>>>(); // expect: valid
    else
        staged<<<1, 32>>>(); // expect: valid
}

void more_than_the_gpu_has() {
    if (OPT_IN(staged, 300000) != cudaSuccess)
        plain<<<1, 32>>>(); // expect: valid
    else
        staged<<<1, 32, 300000>>>(); // expect: valid
}

void with_no_fallback(int bytes) {
    if (OPT_IN(staged, bytes) == cudaSuccess)
        staged<<<1, 32, bytes>>>(); // expect: breaks shared-memory bytes=232449
}

void another_call_is_tested(int bytes) {
    OPT_IN(staged, bytes);
    if (cudaDeviceSynchronize() == cudaSuccess)
        staged<<<1, 32, bytes>>>(); // expect: shown shared-memory
    else
        plain<<<1, 32>>>(); // expect: valid
}

void a_later_opt_in_is_not(int bytes) {
    if (OPT_IN(staged, 65536) == cudaSuccess) {
        OPT_IN(staged, bytes);
        staged<<<1, 32, bytes>>>(); // expect: shown shared-memory
    } else {
        plain<<<1, 32>>>(); // expect: valid
    }
}
