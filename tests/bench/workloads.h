/* Ordinary kernels, one thread for each element, that run with any block. */
#ifndef TESTS_BENCH_WORKLOADS_H
#define TESTS_BENCH_WORKLOADS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct workload_data {
    const float *a, *b;
    const int *random; /* values below 2^30 */
    float *out;
    int width, height, depth;
};

struct workload {
    const char *name;
    int axes;
    const void *kernel; /* takes one struct workload_data */
    size_t smem;        /* dynamic, for each block */
};

/* Ends with a null name. */
extern const struct workload workloads[];

/* A kernel that fills a, b and random with `width` pseudo-random values. */
extern const void *const workload_fill;
/* A kernel that takes and does nothing. */
extern const void *const workload_empty;

/* The block that cudaOccupancyMaxPotentialBlockSize, which only C++ has, picks; 0 on failure. */
int workload_potential_block(const void *kernel);

#ifdef __cplusplus
}
#endif
#endif
