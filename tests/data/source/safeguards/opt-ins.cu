// Opt-ins that are not surely on the way. Each launch has a kernel of its own.
#include "absent.h"
#define ALLOW(kernel, bytes) cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes)
__global__ void handed() {}
__global__ void moved() {}
__global__ void computed() {}
__global__ void refused() {}
__global__ void clustered() {}
__global__ void unused() {}
__global__ void asked() {}
void handed_over()
{
    prepare(handed);
    handed<<<1, 32, 65536>>>(); // expect: not invalid
}
void other_device()
{
    ALLOW(moved, 65536);
    cudaSetDevice(1);
    moved<<<1, 32, 65536>>>(); // expect: not valid
}
void too_much()
{
    ALLOW(refused, 300000);
    refused<<<1, 32, 65536>>>(); // expect: not valid
}

// Another function opts in to what it is given.
void allow(int bytes) { ALLOW(computed, bytes); }
template <int BYTES> static void run() { computed<<<1, 32, BYTES>>>(); } // expect: unknown
void elsewhere(bool is_large, bool allows)
{
    computed<<<1, 32, 65536>>>(); // expect: unknown
    if (is_large)
        run<65536>();
    if (allows)
        ALLOW(computed, 50000);
    computed<<<1, 32, 65536>>>(); // expect: not invalid
}

// Three blocks are no whole number of clusters of two.
void required_cluster()
{
    cudaFuncSetAttribute(clustered, cudaFuncAttributeRequiredClusterWidth, 2);
    clustered<<<3, 32>>>(); // expect: not valid
}

// No block may fit, and then the grid is empty.
void none_fits()
{
    int blocks;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, asked, 32, 65536);
    asked<<<blocks, 32>>>(); // expect: not valid
}

// Only another file can call the function that opts in.
void never_called() { ALLOW(unused, 65536); }
int main()
{
    unused<<<1, 32, 65536>>>(); // expect: unknown
}
