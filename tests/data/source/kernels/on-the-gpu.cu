// The gpu suite also runs these. The argument picks a launch, in their order.
#include <cooperative_groups.h>
#include <cstdlib>

namespace
{

__shared__ float at_file_scope[2048];

template <int N> __device__ float exchange(float value)
{
    __shared__ float slots[N];
    slots[threadIdx.x] = value;
    __syncthreads();
    return slots[1];
}

// 4096 + 8192 + 8192 bytes: a second call of one instance adds none.
__global__ void staged(float *data)
{
    at_file_scope[threadIdx.x] = exchange<2048>(exchange<1024>(exchange<1024>(*data)));
    __syncthreads();
    *data = at_file_scope[1];
}

// The doubles start at byte 8.
__global__ void padded(float *data)
{
    __shared__ char flags[3];
    __shared__ double sums[125];
    flags[threadIdx.x % 3] = static_cast<char>(*data);
    sums[threadIdx.x] = *data;
    __syncthreads();
    *data = static_cast<float>(flags[1] + sums[1]);
}

__global__ void by_architecture(float *data)
{
#if __CUDA_ARCH__ >= 700
    *data = exchange<4096>(*data);
#else
    *data = 0;
#endif
}

// Dynamic memory starts at byte 16.
__global__ void mixed(float *data)
{
    __shared__ float total;
    extern __shared__ float rest[];
    total = rest[threadIdx.x] = *data;
    __syncthreads();
    *data = total + rest[1];
}

template <class T> __global__ void __launch_bounds__(128) bounded(T *data)
{
    *data = 0;
}

template <> __global__ void __launch_bounds__(512) bounded<int>(int *data)
{
    *data = 0;
}

template <int WHICH> __global__ void empty()
{
}

__global__ void waits()
{
    cooperative_groups::this_grid().sync();
}

cudaError_t launch(int which, float *data)
{
    int sms = 0;
    int each = 0;
    cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, waits, 256, 0);
    cudaFuncSetAttribute(empty<0>, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000);
    cudaLaunchAttribute cluster;
    cluster.id = cudaLaunchAttributeClusterDimension;
    cluster.val.clusterDim = {16, 1, 1};
    const cudaLaunchConfig_t config = {16, 32, 0, nullptr, &cluster, 1};
    size_t pitch = 0;
    switch (which) {
    case 0:
        cluster.val.clusterDim = {3, 1, 1};
        cudaLaunchKernelEx(&config, empty<3>); // expect: invalid cluster-divisibility
        break;
    case 1:
        cudaLaunchKernelEx(&config, empty<3>); // expect: invalid cluster-size
        break;
    case 2:
        cudaFuncSetAttribute(empty<4>, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
        cudaLaunchKernelEx(&config, empty<4>); // expect: valid
        break;
    case 3:
        staged<<<1, 32, 28672>>>(data); // expect: valid
        break;
    case 4:
        staged<<<1, 32, 28673>>>(data); // expect: invalid shared-memory-opt-in
        break;
    case 5:
        padded<<<1, 32, 48144>>>(data); // expect: valid
        break;
    case 6:
        padded<<<1, 32, 48145>>>(data); // expect: invalid shared-memory-opt-in
        break;
    case 7:
        by_architecture<<<1, 32, 32768>>>(data); // expect: valid
        break;
    case 8:
        by_architecture<<<1, 32, 32769>>>(data); // expect: invalid shared-memory-opt-in
        break;
    case 9:
        bounded<<<1, 256>>>(data); // expect: invalid launch-bounds
        break;
    case 10:
        bounded<<<1, 256>>>(reinterpret_cast<int *>(data)); // expect: valid
        break;
    case 11:
        empty<0><<<1, 32, 60000>>>(); // expect: valid
        break;
    case 12:
        empty<1><<<1, 32, 60000>>>(); // expect: invalid shared-memory-opt-in
        break;
    case 13:
        waits<<<2, 256>>>(); // expect: invalid cooperative-launch
        break;
    case 14:
        cudaLaunchCooperativeKernel(waits, sms * each, 256, nullptr); // expect: valid
        break;
    case 15:
        mixed<<<1, 32, 49136>>>(data); // expect: valid
        break;
    case 16:
        mixed<<<1, 32, 49137>>>(data); // expect: invalid shared-memory-opt-in
        break;
    case 17:
        cudaFuncSetAttribute(empty<2>, cudaFuncAttributeMaxDynamicSharedMemorySize, 1000);
        empty<2><<<1, 32, 1001>>>(); // expect: invalid
        break;
    case 18:
        cudaMallocPitch(&data, &pitch, 513, 2);
        empty<0><<<1, pitch>>>(); // expect: valid
        break;
    case 19:
        cudaMallocPitch(&data, &pitch, 513, 2);
        empty<0><<<1, pitch + 1>>>(); // expect: invalid
        break;
    default:
        cudaLaunchCooperativeKernel(waits, sms * 64, 256, nullptr); // expect: invalid cooperative-size
    }
    const cudaError_t refusal = cudaGetLastError();
    return refusal != cudaSuccess ? refusal : cudaDeviceSynchronize();
}

} // namespace

int main(int argc, char **argv)
{
    float *data = nullptr;
    if (argc != 2 || cudaMalloc(&data, sizeof *data) != cudaSuccess)
        return 2;
    return launch(static_cast<int>(strtol(argv[1], nullptr, 10)), data) == cudaSuccess ? 0 : 1;
}
