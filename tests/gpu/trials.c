#include "gpu/trials.h"

#include "core/fix.h"
#include "core/occupancy.h"
#include "support/near_limits.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_DISAGREEMENTS = 40 };

/* The largest grid takes a second; a hundred thousand of them would take a day. */
static bool is_slow(const struct launch *launch, const struct verdict *verdict)
{
    struct shape grid = launch->grid;
    for (int axis = X; axis < AXES; axis++)
        grid.axis[axis] &= UINT32_MAX;
    return !verdict->runtime_error && shape_volume(grid) > 1 << 18;
}

static bool occupancy_agrees(const void *function, const struct launch *launch,
                             const struct device *device)
{
    int blocks;
    wide threads = shape_volume(launch->block);
    CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, function, (int)threads,
                                                        launch->smem));
    uint64_t expected = occupancy_of(launch, threads, device).blocks;
    if (expected != (uint64_t)blocks)
        printf("block %s smem %" PRIu64 "+%" PRIu64 " opt-in %d regs %" PRIu64 ": expected %" PRIu64
               " blocks, got %d\n",
               shape_text(launch->block).s, launch->smem, launch->kernel.static_smem,
               launch->smem_opt_in, launch->kernel.regs, expected, blocks);
    return expected == (uint64_t)blocks;
}

static bool tried(struct trials *trials, const void *const copies[2], const struct launch *launch,
                  struct verdict *verdict)
{
    struct error error;
    if (!check_rules(launch, trials->device, verdict, &error) || is_slow(launch, verdict))
        return false;
    const void *function = copies[launch->smem_opt_in];
    if (trials->device->limits.clusters)
        CHECK(cudaFuncSetAttribute(function, cudaFuncAttributeNonPortableClusterSizeAllowed,
                                   launch->non_portable_cluster));
    CHECK(cudaFuncSetAttribute(function, cudaFuncAttributePreferredSharedMemoryCarveout,
                               known(launch->carveout) ? (int)launch->carveout
                                                       : cudaSharedmemCarveoutDefault));
    cudaError_t result = try_launch(function, launch, trials->arguments);
    bool has_figure = result == cudaSuccess && verdict->runs &&
                      shape_equal(launch->block, verdict->geometry.block);
    if (!agrees(launch, verdict, result) ||
        (has_figure && !occupancy_agrees(function, launch, trials->device)))
        trials->disagreements++;
    return true;
}

void trials_run(struct trials *trials, const void *const copies[2], const struct kernel *kernel,
                unsigned count)
{
    uint64_t room = trials->device->limits.smem_per_block_optin - kernel->static_smem;
    CHECK(cudaFuncSetAttribute(copies[1], cudaFuncAttributeMaxDynamicSharedMemorySize, (int)room));
    for (unsigned before = trials->disagreements;
         count && trials->disagreements - before < MOST_DISAGREEMENTS;) {
        struct launch launch = launch_near_limits(&trials->random, kernel, trials->device);
        struct verdict verdict;
        struct fix fix;
        if (!tried(trials, copies, &launch, &verdict))
            continue;
        count--;
        trials->launches++;
        trials->refused += verdict.runtime_error != NULL;
        trials->rules |= verdict.failures;
        if (!verdict.valid && fix_find(&launch, &verdict, trials->device, &fix))
            trials->fixes += tried(trials, copies, &fix.launch, &verdict);
    }
    CHECK(cudaDeviceSynchronize());
}

int trials_finish(const struct trials *trials)
{
    printf("%u launches (%u refused) and %u of their fixes: %u disagreements\nrules broken:",
           trials->launches, trials->refused, trials->fixes, trials->disagreements);
    for (int rule = 0; rule < RULES; rule++)
        if (trials->rules & (DRIVER_RULES | RULE_BIT(RULE_LOCAL_MEMORY)) & RULE_BIT(rule))
            printf(" %s", rule_name((enum rule)rule));
    putchar('\n');
    bool saw_both = trials->refused > 0 && trials->refused < trials->launches;
    return saw_both && !trials->disagreements ? EXIT_SUCCESS : EXIT_FAILURE;
}
