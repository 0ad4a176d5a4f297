/* thresholds WHICH SIZE: 0 if that launcher marks just the bytes that it should; 2 with no GPU. */
#include <cstdlib>

#include "../data/source/indices/thresholds.cu"

enum { RIGHT, WRONG, NO_GPU };

/* There is room on both sides for an index that has wrapped. */
constexpr int64_t BEFORE = INT64_C(1) << 31, ROOM = 7 * BEFORE / 2;

static Marks (*const launchers[])(uint8_t *, int64_t) = {
    signed_index,   widened_too_late, moved_pointer, in_a_function, narrow_field,
    scaled_index,   short_index,      no_guard,      lax_guard,     shared_array,
    dynamic_memory, capped_grid,      halved_block};

__managed__ unsigned long long inside, outside;

__global__ void count_marks(const uint8_t *all, int64_t span)
{
    unsigned long long counts[2] = {};
    for (int64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < ROOM; i += gridDim.x * blockDim.x)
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
    Marks wanted = launchers[atoi(argv[1])](all + BEFORE, atoll(argv[2]));
    count_marks<<<1024, 256>>>(all, wanted.span);
    uint8_t last = 0;
    if (cudaMemcpy(&last, all + BEFORE + wanted.span - 1, 1, cudaMemcpyDefault) != cudaSuccess ||
        !last)
        return WRONG;
    return inside == (unsigned long long)wanted.count && !outside ? RIGHT : WRONG;
}
