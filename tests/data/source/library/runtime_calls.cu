// CUDA's calls change what their pointers lead to, and leave other variables alone.
#include <cuda.h>
#include <cuda_runtime.h>

__global__ void work() {}
__constant__ float weights[4];
__device__ int count;

void memory(cudaStream_t stream) {
    int threads = 2048;
    size_t pitch;
    float *data, host[4] = {};
    cudaMalloc(&data, threads);
    cudaMallocHost(&data, threads);
    cudaMallocManaged(&data, threads);
    cudaMallocAsync(&data, threads, stream);
    cudaHostAlloc(&data, threads, cudaHostAllocDefault);
    cudaMallocPitch(&data, &pitch, threads, threads);
    cudaMemset2D(data, pitch, 0, threads, threads);
    cudaMemcpyPeer(data, 0, data, 1, threads);
    cudaMemcpyToSymbol(weights, host, sizeof host);
    cudaMemcpyToSymbol(count, &threads, sizeof threads);
    work<<<1, threads>>>(); // expect: invalid block-threads
}

void from_the_device() {
    int threads = 256;
    cudaMemcpyFromSymbol(&threads, count, sizeof threads);
    work<<<1, threads>>>(); // expect: conditional; breaks block-threads threads=1025
}

void capture(cudaStream_t stream) {
    int threads = 2048;
    cudaGraph_t graph;
    cudaGraphExec_t runnable;
    cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, threads);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&runnable, graph);
    cudaGraphLaunch(runnable, stream);
    work<<<1, threads>>>(); // expect: invalid block-threads
}

void asks_about_the_kernel() {
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, work);
    cudaFuncSetCacheConfig(work, cudaFuncCachePreferShared);
    work<<<1, 32, 65536>>>(); // expect: invalid
    work<<<1, attributes.maxThreadsPerBlock>>>(); // expect: valid
}
