// Launches that turn on which GPU runs them.
// args: -d portable
#include "absent.h"
__global__ void k() {}

// A test out of sight may pick a GPU that has so much shared memory.
void picked()
{
    if (has_capability(90)) {
        cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, 100000);
        k<<<1, 32, 100000>>>(); // expect: not invalid
    }
}

// Up to 65,536 blocks do not fit at once on any.
unsigned short blocks_for(int n);
void cooperative(int n)
{
    unsigned short blocks = blocks_for(n);
    cudaLaunchCooperativeKernel((void *)k, blocks + 1, 32, nullptr); // expect: not valid
}
