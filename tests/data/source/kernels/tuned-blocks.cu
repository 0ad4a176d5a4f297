// CUDA picks a block that fits the kernel it was asked about.
__global__ void light() {}
__global__ void __launch_bounds__(128) bounded() {}
void run()
{
    int grid, block;
    cudaOccupancyMaxPotentialBlockSize(&grid, &block, light);
    bounded<<<grid, block>>>(); // expect: not valid
    cudaOccupancyMaxPotentialBlockSize(&grid, &block, bounded);
    bounded<<<grid, block>>>(); // expect: valid
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, light);
    bounded<<<1, attributes.maxThreadsPerBlock>>>(); // expect: not valid
    cudaFuncGetAttributes(&attributes, bounded);
    bounded<<<1, attributes.maxThreadsPerBlock>>>(); // expect: valid
}
