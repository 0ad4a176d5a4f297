/* The whole check of 2^36 threads, allocation included, against an empty kernel of the same shape.
 */
#include "bench/workloads.h"
#include "device/probe.h"
#include "support/gpu.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 3, ROWS = 1024 };

static const struct {
    struct shape grid, block;
    double goal;
} launches[] = {
    {{{1 << 28, 1, 1}}, {{256, 1, 1}}, 0.8},
    {{{1 << 14, 1 << 14, 1}}, {{16, 16, 1}}, 0.55},
    {{{512, 512, 1024}}, {{8, 8, 4}}, 0.35},
};

static double time_empty(const struct probe *probe)
{
    double start = seconds_now();
    CHECK(cudaLaunchKernel(workload_empty, to_dim3(probe->grid), to_dim3(probe->block), NULL, 0,
                           NULL));
    CHECK(cudaDeviceSynchronize());
    return seconds_now() - start;
}

static double time_probe(const struct probe *probe)
{
    static struct probe_record records[ROWS];
    struct probe_window window = {.count = ROWS, .records = records};
    struct probe_tally tally;
    struct error error = {0};
    double start = seconds_now();
    if (!probe_check(probe, &window, &tally, &error) || tally.missed) {
        printf("the probe failed: %s\n", error.message.s);
        exit(EXIT_FAILURE);
    }
    return seconds_now() - start;
}

int main(void)
{
    require_gpu();
    bool met = true;
    for (size_t i = 0; i < COUNT_OF(launches); i++) {
        struct probe probe = {.grid = launches[i].grid, .block = launches[i].block};
        double empty = HUGE_VAL;
        double probed = HUGE_VAL;
        for (int round = 0; round < ROUNDS; round++) {
            empty = fmin(empty, time_empty(&probe));
            probed = fmin(probed, time_probe(&probe));
        }
        printf("block %-6s empty %.0f ms, probe %.0f ms: %.2f of its rate (goal %.2f)\n",
               shape_text(probe.block).s, empty * 1e3, probed * 1e3, empty / probed,
               launches[i].goal);
        met &= empty / probed >= launches[i].goal;
    }
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
