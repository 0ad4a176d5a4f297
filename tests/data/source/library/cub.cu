#include <cub/cub.cuh>

__global__ void work() {}

void device_wide(const int *in, int *out, cudaStream_t stream) {
    int threads = 2048;
    size_t bytes = 0;
    cub::DeviceReduce::Sum(nullptr, bytes, in, out, threads, stream);
    cub::DeviceScan::ExclusiveSum(nullptr, bytes, in, out, threads);
    cub::DeviceRadixSort::SortKeys(nullptr, bytes, in, out, threads);
    work<<<1, threads>>>(); // expect: invalid block-threads
    work<<<bytes, 32>>>(); // expect: not invalid
}

// The scan sets `place`, which is then at most 31.
__global__ void scan(int *out) {
    __shared__ int slots[32];
    __shared__ cub::BlockScan<int, 32>::TempStorage storage;
    int place = 32;
    cub::BlockScan<int, 32>(storage).ExclusiveSum(1, place);
    slots[place] = 1;
    out[threadIdx.x] = slots[place];
}

void collective(int *out) {
    scan<<<1, 32>>>(out); // expect: not invalid
}
