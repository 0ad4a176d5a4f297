// args: -d portable
// Launches as libraries write them.
#include <algorithm>
#include <cstdint>

__global__ void touch(float *p) { *p = 1; }
__global__ void __cluster_dims__(2, 1, 1) paired(float *p) { *p = 1; }
template <int THREADS> __global__ void __launch_bounds__(THREADS) tiled(float *p) { *p = 1; }
__global__ void blur(float *p, int w, int h)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= w || y >= h)
        return;
    p[y * w + x] = 0;
}
__global__ void staged(float *p)
{
    extern __shared__ float row[];
    __shared__ float fixed[1024];
    row[threadIdx.x] = fixed[threadIdx.x] = *p;
}

void calls(float *p, void **args)
{
    cudaLaunchKernel((void *)touch, 1, 2048, args, 0, 0); // expect: invalid block-threads
    cudaLaunchConfig_t config = {};
    config.gridDim = dim3(1, 70000);
    config.blockDim = 32;
    cudaLaunchKernelEx(&config, touch, p);              // expect: invalid grid-dimension
    cudaLaunchCooperativeKernel(touch, 8, 32, args);    // expect: valid
    cudaLaunchCooperativeKernel(touch, 80, 32, args);   // expect: unknown
    touch<< <1, 64>> >(p);                              // expect: valid
    paired<<<4, 32>>>(p);                               // expect: invalid cluster-unsupported
    touch<<<(4, 4), 32>>>(p);                           // expect: warning comma-operator
    staged<<<1, 256, 256>>>(p);                         // expect: warning missing-smem
    staged<<<1, 256, 48000>>>(p);                       // expect: invalid shared-memory-opt-in
    int w = 50000;
    touch<<<w * w / 256, 256>>>(p);                     // expect: invalid host-overflow
}

template <int N> void generic(float *p)
{
    tiled<N><<<1, N>>>(p); // expect: never launch-bounds
    if constexpr (N <= 1024)
        touch<<<1, N>>>(p); // expect: valid
}

static void wrapper(dim3 block, float *p)
{
    touch<<<1, block>>>(p); // expect: invalid block-threads
}
void caller(float *p) { wrapper(dim3(64, 64), p); }

void images(float *p, int w, int h)
{
    dim3 block(16, 16);
    blur<<<dim3((w + 15) / 16, (h + 15) / 16), block>>>(p, w, h); // expect: never coverage
    blur<<<dim3((h + 15) / 16, (w + 15) / 16), block>>>(p, w, h); // expect: warning coverage
    touch<<<ceil(w / 256), 256>>>(p);                             // expect: warning integer-ceil
}

void tensors(at::Tensor x, float *p, int mode)
{
    touch<<<dim3(1, x.size(0)), 32>>>(p); // expect: breaks grid-dimension x.size(0)=65536
    TORCH_CHECK(x.size(0) <= 65535, "too many rows");
    touch<<<dim3(1, x.size(0)), 32>>>(p); // expect: valid
    touch<<<1, mode ? 32 : 2048>>>(p);    // expect: breaks block-threads mode=0
}

__global__ void cached(float *p)
{
    __shared__ float fixed[1024];
    *p = fixed[threadIdx.x];
}

void rows(float *p, int d)
{
    cached<<<1, 32, d * sizeof(float)>>>(p); // expect: breaks shared-memory-opt-in d=11265
    if (d * sizeof(float) > 40000)
        cudaFuncSetAttribute(cached, cudaFuncAttributeMaxDynamicSharedMemorySize, d * sizeof(float));
    cached<<<1, 32, d * sizeof(float)>>>(p); // expect: never shared-memory-opt-in; breaks shared-memory d=15361
}

void asks_the_gpu(float *p)
{
    cudaDeviceProp prop;
    cudaGetDeviceProperties(&prop, 0);
    touch<<<prop.multiProcessorCount, prop.maxThreadsPerBlock>>>(p); // expect: valid
    if (prop.major < 9)
        return;
    paired<<<4, 32>>>(p); // expect: valid
    paired<<<3, 32>>>(p); // expect: invalid cluster-divisibility
}

void loops(float *p, int n)
{
    int threads = 32;
    while (threads < n)
        threads *= 2;
    touch<<<1, threads>>>(p); // expect: not valid; not invalid
}
