/* A unit's kernels on each architecture. The unit is read again only where that matters. */
#ifndef FLOW_DEVICE_CODE_H
#define FLOW_DEVICE_CODE_H

#include "flow/unit.h"

/* Set `host`; the rest starts as zero. */
struct device_code {
    struct unit *host;
    VECTOR(struct unit *) views;
    struct map facts;
};

/* Whether what matters of the visit's kernel may turn on __CUDA_ARCH__. */
bool differs_by_architecture(struct device_code *code, const struct visit *visit);
/* `architecture` is as __CUDA_ARCH__. Static shared memory is told only beside dynamic. */
const struct kernel_facts *facts_of_kernel(struct device_code *code, const struct visit *visit,
                                           unsigned architecture);
void device_code_free(struct device_code *code);

#endif
