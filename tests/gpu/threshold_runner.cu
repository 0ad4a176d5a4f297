/* thresholds WHICH SIZE: 0 if that launcher marks just the bytes that it should; 2 with no GPU. */
#include <cstdint>
#include <cstdlib>
#include <cuda_runtime.h>
#include <device_launch_parameters.h>

enum { RIGHT, WRONG, NO_GPU };

/* There is room on both sides for an index that has wrapped. */
constexpr int64_t BEFORE = INT64_C(1) << 31, ROOM = 7 * BEFORE / 2;

/* As data/source/indices/thresholds.cu has them. */
struct Marks {
    int64_t span, count;
};
extern Marks (*launchers[])(uint8_t *, int64_t);

__managed__ unsigned long long inside, outside;

__global__ void count_marks(const uint8_t *all, int64_t span)
{
    unsigned long long counts[2] = {};
    for (int64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < ROOM;
         i += (int64_t)gridDim.x * blockDim.x)
        counts[i >= BEFORE && i < BEFORE + span] += all[i];
    atomicAdd(&outside, counts[0]);
    atomicAdd(&inside, counts[1]);
}

int main(int argc, char **argv)
{
    uint8_t *all;
    if (argc != 3 || cudaMalloc(&all, ROOM) != cudaSuccess ||
        cudaMemset(all, 0, ROOM) != cudaSuccess)
        return NO_GPU;
    Marks wanted =
        launchers[strtol(argv[1], nullptr, 10)](all + BEFORE, strtoll(argv[2], nullptr, 10));
    void *arguments[] = {&all, &wanted.span};
    cudaLaunchKernel((const void *)count_marks, 1024, 256, arguments, 0, nullptr);
    uint8_t last = 0;
    if (cudaMemcpy(&last, all + BEFORE + wanted.span - 1, 1, cudaMemcpyDefault) != cudaSuccess ||
        !last)
        return WRONG;
    return inside == (unsigned long long)wanted.count && !outside ? RIGHT : WRONG;
}
