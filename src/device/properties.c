/* A device's limits by the names that CUDA programs use for them. */
#include "device/profile.h"

#include <string.h>

/* A null key is no limit of a profile. */
static const struct {
    char member[32], attribute[40];
    const char *key;
} properties[] = {
    {"multiProcessorCount", "MultiProcessorCount", "sm_count"},
    {"maxThreadsPerBlock", "MaxThreadsPerBlock", "max_threads_per_block"},
    {"maxThreadsDim[0]", "MaxBlockDimX", "max_block_x"},
    {"maxThreadsDim[1]", "MaxBlockDimY", "max_block_y"},
    {"maxThreadsDim[2]", "MaxBlockDimZ", "max_block_z"},
    {"maxGridSize[0]", "MaxGridDimX", "max_grid_x"},
    {"maxGridSize[1]", "MaxGridDimY", "max_grid_y"},
    {"maxGridSize[2]", "MaxGridDimZ", "max_grid_z"},
    {"maxThreadsPerMultiProcessor", "MaxThreadsPerMultiProcessor", "max_threads_per_sm"},
    {"maxBlocksPerMultiProcessor", "MaxBlocksPerMultiprocessor", "max_blocks_per_sm"},
    {"regsPerBlock", "MaxRegistersPerBlock", "regs_per_block"},
    {"regsPerMultiprocessor", "MaxRegistersPerMultiprocessor", "regs_per_sm"},
    {"sharedMemPerBlock", "MaxSharedMemoryPerBlock", "smem_per_block"},
    {"sharedMemPerBlockOptin", "MaxSharedMemoryPerBlockOptin", "smem_per_block_optin"},
    {"sharedMemPerMultiprocessor", "MaxSharedMemoryPerMultiprocessor", "smem_per_sm"},
    {"reservedSharedMemPerBlock", "ReservedSharedMemoryPerBlock", "reserved_smem_per_block"},
    {"totalConstMem", "TotalConstantMemory", "constant_memory"},
    {"totalGlobalMem", "", "global_memory"},
    {"cooperativeLaunch", "CooperativeLaunch", "cooperative"},
    {"clusterLaunch", "ClusterLaunch", "clusters"},
    {"warpSize", "WarpSize", NULL},
    {"major", "ComputeCapabilityMajor", NULL},
    {"minor", "ComputeCapabilityMinor", NULL},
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

const char *property_of_attribute(const char *attribute)
{
    static const char prefix[] = "cudaDevAttr";
    for (size_t i = 0; i < COUNT_OF(properties) && strncmp(attribute, prefix, strlen(prefix)) == 0;
         i++)
        if (strcmp(properties[i].attribute, attribute + strlen(prefix)) == 0)
            return properties[i].member;
    return NULL;
}
