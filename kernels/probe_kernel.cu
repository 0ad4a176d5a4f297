#include "probe_kernel.h"

#include <cuda_runtime.h>
#include <device_launch_parameters.h>
#include <type_traits>

namespace
{

/* A thread's place, computed as a kernel that indexes with Index would compute it. */
template <typename Index> struct place {
    Index x, y, z, index;

    __device__ place()
    {
        /* Unsigned, so that a wrap is defined and the compiler must keep it. */
        using Unsigned = typename std::make_unsigned<Index>::type;
        Unsigned width = (Unsigned)gridDim.x * blockDim.x;
        Unsigned column = (Unsigned)blockIdx.x * blockDim.x + threadIdx.x;
        /* These three are below 2^26 on every GPU. */
        unsigned height = gridDim.y * blockDim.y;
        unsigned row = blockIdx.y * blockDim.y + threadIdx.y;
        unsigned layer = blockIdx.z * blockDim.z + threadIdx.z;
        x = (Index)column;
        y = (Index)row;
        z = (Index)layer;
        index = (Index)(((Unsigned)layer * height + row) * width + column);
    }
};

__device__ unsigned lane_id()
{
    unsigned lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}

__device__ unsigned sm_id()
{
    unsigned sm;
    asm volatile("mov.u32 %0, %%smid;" : "=r"(sm));
    return sm;
}

__device__ uint64_t block_number()
{
    return (uint64_t)(blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

__device__ unsigned thread_number()
{
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__device__ uint64_t rank()
{
    unsigned threads = blockDim.x * blockDim.y * blockDim.z;
    return block_number() * threads + thread_number();
}

template <typename Index> __device__ void record(const probe_job &job, const place<Index> &mine)
{
    probe_counters *counters = job.counters;
    if (thread_number() == 0 && block_number() < PROBE_ORDERED_BLOCKS)
        counters->start_order[atomicAdd(&counters->started, 1U) % PROBE_ORDERED_BLOCKS] =
            (uint32_t)block_number();
    if (rank() - job.first_rank >= job.rank_count)
        return;
    unsigned long long slot = atomicAdd(&counters->recorded, 1ULL);
    if (slot < job.rank_count)
        job.records[slot] = {{blockIdx.x, blockIdx.y, blockIdx.z},
                             {threadIdx.x, threadIdx.y, threadIdx.z},
                             {blockDim.x, blockDim.y, blockDim.z},
                             {gridDim.x, gridDim.y, gridDim.z},
                             {mine.x, mine.y, mine.z},
                             mine.index,
                             lane_id(),
                             sm_id()};
}

__device__ void count_fault(const probe_job &job, uint64_t index)
{
    if (!job.counts_faults)
        return;
    if (index >= job.threads)
        atomicAdd(&job.counters->out_of_range, 1ULL);
    if (rank() < job.counters->first_wrong_rank)
        atomicMin(&job.counters->first_wrong_rank, (unsigned long long)rank());
}

/* An atomic for each thread would cost ten times the launch, so neighbours share one. */
__device__ void mark(uint32_t *bitmap, uint64_t bit)
{
    unsigned active = __activemask();
    unsigned lane = lane_id();
    unsigned offset = (unsigned)bit % 32;
    uint64_t before = __shfl_up_sync(active, (unsigned long long)bit, 1);
    unsigned followers = __ballot_sync(active, before + 1 == bit && offset != 0) & active << 1;
    unsigned ahead = followers >> lane;
    if (ahead & 1)
        return;
    unsigned run =
        (ahead | 1) & ~(ahead + 2); /* this lane, and those that follow it without a gap */
    atomicOr(&bitmap[(unsigned)(bit / 32)], run << offset);
}

template <typename Index> __global__ void probe(probe_job job)
{
    place<Index> mine;
    if (block_number() < job.watched_blocks)
        record(job, mine);
    uint64_t index = (uint64_t)(int64_t)mine.index;
    uint64_t bit = index - job.first_index;
    bool is_exact = (int64_t)index == place<int64_t>().index;
    if (bit >= job.index_count) {
        if (!is_exact || index >= job.threads)
            count_fault(job, index);
        return;
    }
    if (!is_exact)
        count_fault(job, index);
    mark(job.bitmap, bit);
}

__global__ void count_marks(probe_job job, uint64_t units)
{
    static_assert(sizeof(uint4) == PROBE_BITMAP_UNIT, "a unit is one load");
    const uint4 *bitmap = reinterpret_cast<const uint4 *>(job.bitmap);
    unsigned long long marked = 0;
    for (uint64_t i = place<int64_t>().x; i < units; i += (uint64_t)gridDim.x * blockDim.x) {
        uint4 unit = bitmap[i];
        marked += __popc(unit.x) + __popc(unit.y) + __popc(unit.z) + __popc(unit.w);
    }
    for (int distance = 16; distance; distance /= 2)
        marked += __shfl_down_sync(~0U, marked, distance);
    if (lane_id() == 0)
        atomicAdd(&job.counters->marked, marked);
}

} // namespace

const void *probe_kernel(enum probe_index index)
{
    if (index == PROBE_INT64)
        return (const void *)probe<int64_t>;
    return index == PROBE_INT32 ? (const void *)probe<int32_t> : (const void *)probe<uint32_t>;
}

const void *probe_count_kernel(void)
{
    return (const void *)count_marks;
}
