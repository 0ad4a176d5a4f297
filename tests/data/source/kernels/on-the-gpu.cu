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
    switch (which) {
    case 0:
        staged<<<1, 32, 28672>>>(data); // expect: valid
        break;
    case 1:
        staged<<<1, 32, 28673>>>(data); // expect: invalid shared-memory-opt-in
        break;
    case 2:
        padded<<<1, 32, 48144>>>(data); // expect: valid
        break;
    case 3:
        padded<<<1, 32, 48145>>>(data); // expect: invalid shared-memory-opt-in
        break;
    case 4:
        by_architecture<<<1, 32, 32768>>>(data); // expect: valid
        break;
    case 5:
        by_architecture<<<1, 32, 32769>>>(data); // expect: invalid shared-memory-opt-in
        break;
    case 6:
        bounded<<<1, 256>>>(data); // expect: invalid launch-bounds
        break;
    case 7:
        bounded<<<1, 256>>>(reinterpret_cast<int *>(data)); // expect: valid
        break;
    case 8:
        empty<0><<<1, 32, 60000>>>(); // expect: valid
        break;
    case 9:
        empty<1><<<1, 32, 60000>>>(); // expect: invalid shared-memory-opt-in
        break;
    case 10:
        waits<<<2, 256>>>(); // expect: invalid cooperative-launch
        break;
    case 11:
        cudaLaunchCooperativeKernel(waits, sms * each, 256, nullptr); // expect: valid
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
