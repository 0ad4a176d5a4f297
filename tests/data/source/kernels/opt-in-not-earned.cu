// An opt-in counts only where it is surely made, and its absence only where it surely is not.
__global__ void __cluster_dims__(16, 1, 1) forgotten() {}
__global__ void __cluster_dims__(16, 1, 1) handed_over() {}
__global__ void __cluster_dims__(16, 1, 1) allowed() {}
__global__ void __cluster_dims__(8, 1, 1) portable() {}
void prepare(const void *kernel);
void allow(const void *kernel) { cudaFuncSetAttribute(kernel, cudaFuncAttributeNonPortableClusterSizeAllowed, 1); }
void start() { cudaFuncSetAttribute(allowed, cudaFuncAttributeNonPortableClusterSizeAllowed, 1); }
void clusters()
{
    prepare((const void *)handed_over);
    forgotten<<<16, 32>>>(); // expect: unknown; because large clusters
    handed_over<<<16, 32>>>(); // expect: unknown
    allowed<<<16, 32>>>(); // expect: valid
    portable<<<16, 32>>>(); // expect: valid
}

__global__ void unused() {}
__global__ void on_request() {}
__global__ void prepared() {}
static void never() { cudaFuncSetAttribute(unused, cudaFuncAttributeMaxDynamicSharedMemorySize, 100000); }
static void once() { cudaFuncSetAttribute(prepared, cudaFuncAttributeMaxDynamicSharedMemorySize, 100000); }
void set_up(bool large)
{
    once();
    if (large) cudaFuncSetAttribute(on_request, cudaFuncAttributeMaxDynamicSharedMemorySize, 100000);
}
void memory()
{
    unused<<<1, 32, 100000>>>(); // expect: unknown; because may not be made
    on_request<<<1, 32, 100000>>>(); // expect: unknown; because may not be made
    prepared<<<1, 32, 100000>>>(); // expect: valid
}
