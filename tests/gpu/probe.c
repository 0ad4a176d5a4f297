/* The probe's counts, in one pass and in many, against hand arithmetic. */
#include "device/probe.h"
#include "support/gpu.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define TWO(power) (UINT64_C(1) << (power))

static const struct {
    struct shape grid, block;
    enum index_type type;
    uint64_t bitmap_bytes, passes, missed, repeated, first_wrong_rank;
} cases[] = {
    {{{1, 1, 1}}, {{1, 1, 1}}, INDEX_UNSET, 0, 1, 0, 0, UNKNOWN},
    /* 105 blocks of 105 threads are 11025 bits: 87 passes of 128. */
    {{{3, 5, 7}}, {{7, 5, 3}}, INDEX_UNSET, 16, 87, 0, 0, UNKNOWN},
    {{{1000, 3, 1}}, {{33, 31, 1}}, INDEX_INT32, 4096, 94, 0, 0, UNKNOWN},
    {{{9, 9, 9}}, {{1, 1, 64}}, INDEX_UINT32, 0, 1, 0, 0, UNKNOWN},
    /* The last index is exactly INT_MAX; one more block goes negative. */
    {{{TWO(21), 1, 1}}, {{1024, 1, 1}}, INDEX_INT32, TWO(27), 2, 0, 0, UNKNOWN},
    {{{TWO(21) + 1, 1, 1}}, {{1024, 1, 1}}, INDEX_INT32, TWO(27), 3, 1024, 0, TWO(31)},
    /* Unsigned, it starts again from 0. */
    {{{TWO(22) + 3, 1, 1}}, {{1024, 1, 1}}, INDEX_UINT32, TWO(28), 3, 3072, 3072, TWO(32)},
    {{{TWO(22) + 3, 1, 1}}, {{1024, 1, 1}}, INDEX_INT64, TWO(28), 3, 0, 0, UNKNOWN},
    /* 2^17 by 2^16 threads: the lower half of the rows repeats the upper. */
    {{{TWO(12), TWO(11), 1}}, {{32, 32, 1}}, INDEX_UINT32, TWO(28), 4, TWO(32), TWO(32), TWO(32)},
};

int main(void)
{
    require_gpu();
    int failures = 0;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct probe probe = {.grid = cases[i].grid,
                              .block = cases[i].block,
                              .index_type = cases[i].type,
                              .most_bitmap_bytes = cases[i].bitmap_bytes};
        struct probe_window window = {0};
        struct probe_tally tally;
        struct error error;
        if (!probe_check(&probe, &window, &tally, &error)) {
            puts(error.message.s);
            return EXIT_FAILURE;
        }
        bool right = tally.passes == cases[i].passes && tally.missed == cases[i].missed &&
                     tally.repeated == cases[i].repeated &&
                     tally.first_wrong_rank == cases[i].first_wrong_rank;
        printf("%s: %s by %s in %" PRIu64 " passes, %" PRIu64 " missed, %" PRIu64 " repeated\n",
               right ? "ok" : "WRONG", shape_text(probe.grid).s, shape_text(probe.block).s,
               tally.passes, tally.missed, tally.repeated);
        failures += !right;
    }
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
