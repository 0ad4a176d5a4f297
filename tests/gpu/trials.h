/* Holds verdicts, occupancy and fixes against real launches. */
#ifndef TESTS_GPU_TRIALS_H
#define TESTS_GPU_TRIALS_H

#include "support/gpu.h"
#include "support/random.h"

struct trials {
    struct random random;
    const struct device *device;
    void **arguments;
    unsigned launches, refused, fixes, disagreements;
    rule_set rules; /* that some launch broke */
};

/* `copies` are the same kernel twice; the second is opted in here. */
void trials_run(struct trials *trials, const void *const copies[2], const struct kernel *kernel,
                unsigned count);
/* Prints the totals, and returns the exit status. */
int trials_finish(const struct trials *trials);

#endif
