/* From what the user calls a GPU to its limits. */
#ifndef DEVICE_TARGET_H
#define DEVICE_TARGET_H

#include "device/live.h"

struct target_options {
    bool use_cache;
    const char *root; /* see identity_read */
    /* Asks a GPU here, which takes a context. Null, or an answer of 0, leaves it to the catalog. */
    uint64_t (*largest_cluster)(int ordinal);
};

/* A null `name` is the default: $CUDACFG_DEVICE, else GPU 0, else portable. */
bool target_find(const char *name, const struct target_options *options, struct device *device,
                 struct error *error);

/* With the catalog's figures for what a driver does not report. */
struct device device_of_gpu(const struct live_gpu *gpu, int ordinal);

/* A GPU of this machine. `count` gets how many there are. */
enum live_result target_here(int ordinal, const struct target_options *options,
                             struct device *device, int *count, struct error *error);

/* $CUDACFG_DEVICE, or null if it is unset or empty. */
const char *target_from_environment(void);

#endif
