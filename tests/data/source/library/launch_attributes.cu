// An attribute that is not followed leaves the launch unknown, whatever comes after it.
#include <cuda_runtime.h>

__global__ void work() {}

void preferred_cluster() {
    cudaLaunchAttribute attributes[2];
    attributes[0].id = cudaLaunchAttributePreferredClusterDimension;
    attributes[0].val.preferredClusterDim = {4, 1, 1};
    attributes[1].id = cudaLaunchAttributeClusterDimension;
    attributes[1].val.clusterDim = {2, 1, 1};
    cudaLaunchConfig_t config = {6, 32, 0, 0, attributes, 2};
    cudaLaunchKernelEx(&config, work); // expect: not valid
}

void with_a_priority() {
    cudaLaunchAttribute attributes[2];
    attributes[0].id = cudaLaunchAttributePriority;
    attributes[0].val.priority = 1;
    attributes[1] = {.id = cudaLaunchAttributeClusterDimension, .val = {.clusterDim = {4, 1, 1}}};
    cudaLaunchConfig_t config = {6, 32, 0, 0, attributes, 2};
    cudaLaunchKernelEx(&config, work); // expect: invalid
}
