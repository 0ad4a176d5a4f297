#include <cuda.h>

void run(CUfunction kernel, CUstream stream, void **arguments, unsigned rows) {
    cuLaunchKernel(kernel, 1, 1, 1, 256, 1, 1, 0, stream, arguments, nullptr); // expect: valid; unchecked launch-bounds; unchecked registers
    cuLaunchKernel(kernel, 1, 1, 1, 64, 32, 1, 0, stream, arguments, nullptr); // expect: invalid block-threads
    cuLaunchKernel(kernel, 1, rows, 1, 32, 1, 1, 0, stream, arguments, nullptr); // expect: conditional; breaks grid-dimension rows=65536
    // 132 SMs hold two such blocks each.
    cuLaunchCooperativeKernel(kernel, 265, 1, 1, 1024, 1, 1, 0, stream, arguments); // expect: invalid cooperative-size
    cuLaunchKernel(kernel, 1, 1, 1, 32, 1, 1, 60000, stream, arguments, nullptr); // expect: unknown
    cuFuncSetAttribute(kernel, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 60000);
    cuLaunchKernel(kernel, 1, 1, 1, 32, 1, 1, 60000, stream, arguments, nullptr); // expect: valid

    CUlaunchAttribute cluster;
    cluster.id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION;
    cluster.value.clusterDim = {2, 1, 1};
    CUlaunchConfig config = {3, 1, 1, 32, 1, 1, 0, stream, &cluster, 1};
    cuLaunchKernelEx(&config, kernel, arguments, nullptr); // expect: invalid cluster-divisibility
}
