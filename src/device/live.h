/* The GPUs of this machine, as the CUDA runtime reports them. */
#ifndef DEVICE_LIVE_H
#define DEVICE_LIVE_H

#include "core/device.h"

/* Only what the driver said, with no pointer, so that the cache can keep its bytes. */
struct live_gpu {
    struct limits limits;
    char name[256];
    unsigned cc;
    int count; /* of the GPUs that this process sees */
};

enum live_result {
    LIVE_FOUND,
    LIVE_ABSENT, /* no driver, no GPU at all, or a build without CUDA; the error says which */
    LIVE_FAILED,
};

enum live_result live_query(int ordinal, struct live_gpu *gpu, struct error *error);

#endif
