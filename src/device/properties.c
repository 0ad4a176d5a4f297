/* A device's limits by the names that CUDA programs use for them. */
#include "device/profile.h"

#include <string.h>

/* A null key is no limit of a profile. */
static const struct {
    char member[32];
    const char *key;
} properties[] = {
    {"multiProcessorCount", "sm_count"},
    {"maxThreadsPerBlock", "max_threads_per_block"},
    {"maxThreadsDim[0]", "max_block_x"},
    {"maxThreadsDim[1]", "max_block_y"},
    {"maxThreadsDim[2]", "max_block_z"},
    {"maxGridSize[0]", "max_grid_x"},
    {"maxGridSize[1]", "max_grid_y"},
    {"maxGridSize[2]", "max_grid_z"},
    {"maxThreadsPerMultiProcessor", "max_threads_per_sm"},
    {"maxBlocksPerMultiProcessor", "max_blocks_per_sm"},
    {"regsPerBlock", "regs_per_block"},
    {"regsPerMultiprocessor", "regs_per_sm"},
    {"sharedMemPerBlock", "smem_per_block"},
    {"sharedMemPerBlockOptin", "smem_per_block_optin"},
    {"sharedMemPerMultiprocessor", "smem_per_sm"},
    {"reservedSharedMemPerBlock", "reserved_smem_per_block"},
    {"totalConstMem", "constant_memory"},
    {"totalGlobalMem", "global_memory"},
    {"cooperativeLaunch", "cooperative"},
    {"clusterLaunch", "clusters"},
    {"warpSize", NULL},
    {"major", NULL},
    {"minor", NULL},
};

bool device_property(const struct device *device, const char *member, uint64_t *value)
{
    for (size_t i = 0; i < COUNT_OF(properties); i++) {
        if (strcmp(properties[i].member, member) != 0)
            continue;
        if (!device)
            *value = UNKNOWN;
        else if (properties[i].key)
            device_limit(device, properties[i].key, value);
        else if (strcmp(member, "warpSize") == 0)
            *value = WARP_SIZE;
        else
            *value = strcmp(member, "major") == 0 ? device->cc / 10 : device->cc % 10;
        return true;
    }
    return false;
}
