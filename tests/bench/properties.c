/* The cost of asking the driver. */
#include <cuda_runtime_api.h>

int main(void)
{
    struct cudaDeviceProp properties;
    return cudaGetDeviceProperties(&properties, 0) != cudaSuccess;
}
