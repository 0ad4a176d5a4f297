/* launches [SEED]: 100,000 real launches near the limits of GPU 0. Run it to check a new GPU. */
#include "gpu/trials.h"
#include "gpu/varied_kernels.h"

#include <stdlib.h>

enum { LAUNCHES = 100000 };

static bool runs_largest_grid(const struct trials *trials)
{
    struct launch launch = launch_empty();
    struct verdict verdict;
    struct error error;
    launch.grid = SHAPE(trials->device->limits.max_grid.axis[X], 1, 1);
    launch.block = SHAPE(1, 1, 1);
    return check_rules(&launch, trials->device, &verdict, &error) &&
           agrees(&launch, &verdict,
                  try_launch(varied_kernels[0].copies[0], &launch, trials->arguments));
}

int main(int argc, char **argv)
{
    struct device device = require_gpu();
    void *null = NULL;
    struct trials trials = {.random = {argc > 1 ? strtoull(argv[1], NULL, 10) : 1},
                            .device = &device,
                            .arguments = (void *[]){&null}};
    trials.disagreements += !runs_largest_grid(&trials);
    for (unsigned i = 0; i < varied_kernel_count; i++) {
        const struct varied_kernel *varied = &varied_kernels[i];
        struct cudaFuncAttributes attributes;
        CHECK(cudaFuncGetAttributes(&attributes, varied->copies[0]));
        struct kernel kernel = kernel_unknown();
        kernel.regs = (uint64_t)attributes.numRegs;
        kernel.static_smem = attributes.sharedSizeBytes;
        kernel.launch_bounds = varied->launch_bounds;
        kernel.local_memory = attributes.localSizeBytes;
        kernel.barriers = varied->barriers;
        trials_run(&trials, varied->copies, &kernel, (LAUNCHES + i) / varied_kernel_count);
    }
    return trials_finish(&trials);
}
