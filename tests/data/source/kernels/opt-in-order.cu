// An opt-in counts only if it has been made, on this device, and has succeeded.
#define ALLOW(kernel, bytes) cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes)
__global__ void late() {}
__global__ void early() {}
__global__ void at_start() {}
__global__ void refused() {}
__global__ void moved() {}
static void allow_late() { ALLOW(late, 65536); }
static void allow_early() { ALLOW(early, 65536); }
static cudaError_t allowed = ALLOW(at_start, 65536);
static void use_late() { late<<<1, 32, 65536>>>(); } // expect: not valid
static void use_early() { early<<<1, 32, 65536>>>(); } // expect: valid
int main()
{
    late<<<1, 32, 65536>>>(); // expect: not valid
    use_late();
    allow_late();
    allow_early();
    early<<<1, 32, 65536>>>(); // expect: valid
    use_early();
    at_start<<<1, 32, 65536>>>(); // expect: valid
    ALLOW(refused, 300000);
    refused<<<1, 32, 65536>>>(); // expect: not valid
    refused<<<1, 32, 1024>>>(); // expect: valid
    cudaSetDevice(0);
    ALLOW(moved, 65536);
    moved<<<1, 32, 65536>>>(); // expect: valid
    cudaSetDevice(1);
    moved<<<1, 32, 65536>>>(); // expect: not valid
    moved<<<1, 32, 1024>>>(); // expect: valid
}
