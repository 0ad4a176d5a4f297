#include "device/probe.h"

#include <cuda_runtime_api.h>
#include <stdlib.h>
#include <string.h>

#define CUDA(call) succeeded(call, #call, error)

static bool succeeded(cudaError_t status, const char *call, struct error *error)
{
    return status == cudaSuccess ||
           failure(error, "%.*s failed: %s (%s)", (int)strcspn(call, "("), call,
                   cudaGetErrorString(status), cudaGetErrorName(status));
}

static dim3 dim3_of(struct shape shape)
{
    return (dim3){(unsigned)shape.axis[X], (unsigned)shape.axis[Y], (unsigned)shape.axis[Z]};
}

static bool launch(const struct probe *probe, struct probe_job *job, struct error *error)
{
    enum probe_index index = PROBE_INT64;
    if (probe->index_type == INDEX_INT32 || probe->index_type == INDEX_UINT32)
        index = probe->index_type == INDEX_INT32 ? PROBE_INT32 : PROBE_UINT32;
    void *arguments[] = {job};
    return CUDA(cudaLaunchKernel(probe_kernel(index), dim3_of(probe->grid), dim3_of(probe->block),
                                 arguments, 0, NULL));
}

static bool job_open(const struct probe *probe, const struct probe_window *window,
                     struct probe_job *job, struct error *error)
{
    uint64_t block_threads = (uint64_t)shape_volume(probe->block);
    *job = (struct probe_job){
        .threads = (uint64_t)shape_volume(probe->grid) * block_threads,
        .first_rank = window->first_rank,
        .rank_count = window->count,
        .watched_blocks = (uint64_t)larger(
            divide_up(window->first_rank + window->count, block_threads), PROBE_ORDERED_BLOCKS),
    };
    struct probe_counters start = {.first_wrong_rank = UNKNOWN};
    return CUDA(cudaSetDevice(probe->ordinal)) &&
           CUDA(cudaMalloc((void **)&job->counters, sizeof start)) &&
           CUDA(cudaMemcpy(job->counters, &start, sizeof start, cudaMemcpyHostToDevice)) &&
           CUDA(cudaMalloc((void **)&job->records, (window->count + 1) * sizeof *job->records));
}

static bool job_close(struct probe_job *job, bool sound, struct error *error)
{
    struct error later;
    void *allocations[] = {job->counters, job->records, job->bitmap};
    for (size_t i = 0; i < COUNT_OF(allocations); i++)
        sound &= succeeded(cudaFree(allocations[i]), "cudaFree", sound ? error : &later);
    return sound;
}

static int by_place(const void *first, const void *second)
{
    const struct probe_record *a = first;
    const struct probe_record *b = second;
    for (int axis = Z; axis >= X; axis--)
        if (a->block[axis] != b->block[axis])
            return a->block[axis] < b->block[axis] ? -1 : 1;
    for (int axis = Z; axis >= X; axis--)
        if (a->thread[axis] != b->thread[axis])
            return a->thread[axis] < b->thread[axis] ? -1 : 1;
    return 0;
}

static bool collect(const struct probe_job *job, struct probe_window *window,
                    struct probe_counters *counters, struct error *error)
{
    if (!CUDA(cudaMemcpy(counters, job->counters, sizeof *counters, cudaMemcpyDeviceToHost)))
        return false;
    window->reported = counters->recorded;
    size_t count = (size_t)smaller(window->reported, window->count);
    if (count == 0)
        return true;
    if (!CUDA(cudaMemcpy(window->records, job->records, count * sizeof *job->records,
                         cudaMemcpyDeviceToHost)))
        return false;
    qsort(window->records, count, sizeof *window->records, by_place);
    return true;
}

bool probe_record(const struct probe *probe, struct probe_window *window, struct error *error)
{
    struct probe_job job;
    struct probe_counters counters;
    bool recorded = job_open(probe, window, &job, error) && launch(probe, &job, error) &&
                    CUDA(cudaDeviceSynchronize()) && collect(&job, window, &counters, error);
    return job_close(&job, recorded, error);
}

static bool allocate_bitmap(const struct probe *probe, struct probe_job *job, uint64_t *bytes,
                            struct error *error)
{
    size_t free_bytes;
    size_t total_bytes;
    if (!CUDA(cudaMemGetInfo(&free_bytes, &total_bytes)))
        return false;
    /* The records count against the quarter too. */
    uint64_t records = job->rank_count * sizeof *job->records;
    uint64_t room = free_bytes / 4 > records ? free_bytes / 4 - records : 0;
    room = (uint64_t)smaller(room, probe->most_bitmap_bytes ? probe->most_bitmap_bytes
                                                            : PROBE_MOST_BITMAP_BYTES);
    *bytes = (uint64_t)smaller(round_up(divide_up(job->threads, 8), PROBE_BITMAP_UNIT),
                               room - room % PROBE_BITMAP_UNIT);
    if (*bytes == 0)
        return failure(error, "the GPU has only %s free", byte_size(free_bytes).s);
    return CUDA(cudaMalloc((void **)&job->bitmap, *bytes));
}

static bool run_pass(const struct probe *probe, struct probe_job *job, struct error *error)
{
    uint64_t units = (uint64_t)divide_up(divide_up(job->index_count, 8), PROBE_BITMAP_UNIT);
    void *arguments[] = {job, &units};
    dim3 grid = {(unsigned)smaller(divide_up(units, 256), 8192), 1, 1};
    return CUDA(cudaMemsetAsync(job->bitmap, 0, units * PROBE_BITMAP_UNIT, NULL)) &&
           launch(probe, job, error) &&
           CUDA(cudaLaunchKernel(probe_count_kernel(), grid, (dim3){256, 1, 1}, arguments, 0,
                                 NULL)) &&
           CUDA(cudaDeviceSynchronize());
}

static bool run_passes(const struct probe *probe, struct probe_job *job, uint64_t *passes,
                       struct error *error)
{
    uint64_t bytes;
    if (!allocate_bitmap(probe, job, &bytes, error))
        return false;
    *passes = (uint64_t)divide_up(job->threads, (wide)bytes * 8);
    job->counts_faults = true;
    for (uint64_t pass = 0; pass < *passes; pass++) {
        if (probe->progress)
            probe->progress(probe->context, pass, *passes);
        job->first_index = pass * bytes * 8;
        job->index_count = (uint64_t)smaller((wide)bytes * 8, job->threads - job->first_index);
        if (!run_pass(probe, job, error))
            return false;
        job->watched_blocks = 0;
        job->counts_faults = false;
    }
    return true;
}

bool probe_check(const struct probe *probe, struct probe_window *window, struct probe_tally *tally,
                 struct error *error)
{
    struct probe_job job;
    struct probe_counters counters;
    bool checked = job_open(probe, window, &job, error) &&
                   run_passes(probe, &job, &tally->passes, error) &&
                   collect(&job, window, &counters, error);
    if (checked) {
        /* Each thread set one bit or was out of range, so the rest shared a bit. */
        tally->out_of_range = counters.out_of_range;
        tally->missed = job.threads - counters.marked;
        tally->repeated = tally->missed - counters.out_of_range;
        tally->first_wrong_rank = counters.first_wrong_rank;
        tally->started = (uint32_t)smaller(counters.started, PROBE_ORDERED_BLOCKS);
        memcpy(tally->start_order, counters.start_order, sizeof tally->start_order);
    }
    return job_close(&job, checked, error);
}

uint64_t probe_largest_cluster(int ordinal)
{
    const void *kernel = probe_count_kernel();
    cudaLaunchConfig_t config = {.gridDim = {1024, 1, 1}, .blockDim = {WARP_SIZE, 1, 1}};
    int blocks = 0;
    if (cudaSetDevice(ordinal) != cudaSuccess ||
        cudaFuncSetAttribute(kernel, cudaFuncAttributeNonPortableClusterSizeAllowed, 1) !=
            cudaSuccess ||
        cudaOccupancyMaxPotentialClusterSize(&blocks, kernel, &config) != cudaSuccess)
        cudaGetLastError();
    return blocks < PORTABLE_CLUSTER_SIZE ? 0 : (uint64_t)blocks;
}
