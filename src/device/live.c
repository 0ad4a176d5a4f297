#include "device/live.h"

#include <cuda_runtime_api.h>
#include <stdio.h>
#include <string.h>

static enum live_result explain(cudaError_t status, struct error *error)
{
    /* The runtime calls a missing driver "insufficient" too; only its version tells them apart. */
    int driver = 0;
    if (status == cudaErrorInsufficientDriver && cudaDriverGetVersion(&driver) != cudaSuccess)
        driver = 0;
    if (status == cudaErrorStubLibrary || (status == cudaErrorInsufficientDriver && driver == 0)) {
        error_set(error, STATUS_FAILURE, "no NVIDIA driver is installed");
        return LIVE_ABSENT;
    }
    if (status == cudaErrorNoDevice) {
        error_set(error, STATUS_FAILURE, "the NVIDIA driver shows this process no GPU");
        return LIVE_ABSENT;
    }
    if (status == cudaErrorInsufficientDriver)
        error_set(
            error, STATUS_FAILURE,
            "the NVIDIA driver is too old: it supports CUDA %d.%d, and cudacfg was built with "
            "CUDA %d",
            driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000);
    else
        error_set(error, STATUS_FAILURE, "the NVIDIA driver failed: %s (%s)",
                  cudaGetErrorString(status), cudaGetErrorName(status));
    return LIVE_FAILED;
}

static void copy_limits(const struct cudaDeviceProp *p, struct limits *limits)
{
    limits->max_threads_per_block = (uint64_t)p->maxThreadsPerBlock;
    for (int axis = X; axis < AXES; axis++) {
        limits->max_block.axis[axis] = (uint64_t)p->maxThreadsDim[axis];
        limits->max_grid.axis[axis] = (uint64_t)p->maxGridSize[axis];
    }
    limits->max_threads_per_sm = (uint64_t)p->maxThreadsPerMultiProcessor;
    limits->max_blocks_per_sm = (uint64_t)p->maxBlocksPerMultiProcessor;
    limits->regs_per_sm = (uint64_t)p->regsPerMultiprocessor;
    limits->regs_per_block = (uint64_t)p->regsPerBlock;
    limits->smem_per_sm = p->sharedMemPerMultiprocessor;
    limits->smem_per_block = p->sharedMemPerBlock;
    limits->smem_per_block_optin =
        (uint64_t)larger(p->sharedMemPerBlockOptin, p->sharedMemPerBlock);
    limits->reserved_smem_per_block = p->reservedSharedMemPerBlock;
    limits->constant_memory = p->totalConstMem;
    limits->sm_count = (uint64_t)p->multiProcessorCount;
    limits->global_memory = p->totalGlobalMem;
    limits->clusters = p->clusterLaunch;
    limits->cooperative = p->cooperativeLaunch;
}

enum live_result live_query(int ordinal, struct live_gpu *gpu, struct error *error)
{
    memset(gpu, 0, sizeof *gpu);
    cudaError_t status = cudaGetDeviceCount(&gpu->count);
    if (status != cudaSuccess || gpu->count == 0)
        return explain(status == cudaSuccess ? cudaErrorNoDevice : status, error);
    if (ordinal >= gpu->count) {
        error_set(error, STATUS_FAILURE, "this process sees %s, numbered from 0",
                  counted((wide)gpu->count, "GPU").s);
        return LIVE_FAILED;
    }
    struct cudaDeviceProp properties;
    status = cudaGetDeviceProperties(&properties, ordinal);
    if (status != cudaSuccess)
        return explain(status, error);
    snprintf(gpu->name, sizeof gpu->name, "%.255s", properties.name);
    gpu->cc = (unsigned)(properties.major * 10 + properties.minor);
    copy_limits(&properties, &gpu->limits);
    return LIVE_FOUND;
}
