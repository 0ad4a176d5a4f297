/* Runs a launch on a GPU here, and gathers what its threads say of themselves. */
#ifndef DEVICE_PROBE_H
#define DEVICE_PROBE_H

#include "core/geometry.h"
#include "probe_kernel.h"

#define PROBE_MOST_THREADS ((wide)1 << 40)

struct probe {
    int ordinal;
    struct shape grid, block; /* which the driver accepts */
    enum index_type index_type;
    uint64_t most_bitmap_bytes; /* 0: as many as a quarter of the free memory allows */
    void (*progress)(void *context, uint64_t done, uint64_t total); /* may be null */
    void *context;
};

/* The threads with ranks from first_rank on. */
struct probe_window {
    uint64_t first_rank, count;
    struct probe_record *records; /* room for `count`; they come sorted by rank */
    uint64_t reported;            /* equal to `count`, unless the GPU misbehaves */
};

struct probe_tally {
    uint64_t missed, repeated, out_of_range;
    uint64_t first_wrong_rank; /* UNKNOWN if every thread computed its own index */
    uint64_t passes;
    uint32_t start_order[PROBE_ORDERED_BLOCKS]; /* the numbers of the first blocks */
    uint32_t started;
};

/* Checks every thread's index, and records the window. */
bool probe_check(const struct probe *probe, struct probe_window *window, struct probe_tally *tally,
                 struct error *error);
/* Runs the launch again, for another window. */
bool probe_record(const struct probe *probe, struct probe_window *window, struct error *error);

/* The most blocks in a non-portable cluster of this GPU; 0 if it does not say. */
uint64_t probe_largest_cluster(int ordinal);

#endif
