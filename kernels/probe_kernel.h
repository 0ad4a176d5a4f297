/* What the probe's kernels and their host share. */
#ifndef PROBE_KERNEL_H
#define PROBE_KERNEL_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    PROBE_ORDERED_BLOCKS = 1024, /* blocks whose start is noted */
    PROBE_BITMAP_UNIT = 16,      /* bytes that are counted at a time */
};

/* So that a word's number fits 32 bits. */
#define PROBE_MOST_BITMAP_BYTES (UINT64_C(1) << 34)

enum probe_index { PROBE_INT32, PROBE_UINT32, PROBE_INT64 };

/* One thread's account of itself. `global` and `index` are computed in the chosen type. */
struct probe_record {
    uint32_t block[3], thread[3], block_dim[3], grid_dim[3];
    int64_t global[3], index;
    uint32_t lane, sm;
};

struct probe_counters {
    unsigned long long marked, out_of_range, first_wrong_rank, recorded;
    uint32_t started, start_order[PROBE_ORDERED_BLOCKS];
};

struct probe_job {
    uint64_t threads;
    uint32_t *bitmap; /* a bit for each index of this pass */
    uint64_t first_index, index_count;
    struct probe_record *records; /* in order of arrival */
    uint64_t first_rank, rank_count;
    uint64_t watched_blocks; /* later blocks record nothing */
    struct probe_counters *counters;
    bool counts_faults;
};

/* For cudaLaunchKernel. It takes a struct probe_job. */
const void *probe_kernel(enum probe_index index);
/* Adds the bitmap's set bits to `marked`. It takes the job, and a uint64_t of units. */
const void *probe_count_kernel(void);

#ifdef __cplusplus
}
#endif
#endif
