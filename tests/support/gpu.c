#include "support/gpu.h"

#include "device/probe.h"
#include "device/target.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SKIPPED = 77 };

struct device require_gpu(void)
{
    struct device device;
    struct error error;
    if (target_find("0",
                    &(struct target_options){.root = "", .largest_cluster = probe_largest_cluster},
                    &device, &error)) {
        printf("%s, CUDA %d.%d\n", device.name, CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10);
        return device;
    }
    const char *required = getenv("CUDACFG_REQUIRE_GPU");
    puts(error.message.s);
    exit(required && strcmp(required, "1") == 0 ? EXIT_FAILURE : SKIPPED);
}

void check_cuda(cudaError_t status, const char *call)
{
    if (status == cudaSuccess)
        return;
    printf("%s: %s\n", call, cudaGetErrorName(status));
    exit(EXIT_FAILURE);
}

dim3 to_dim3(struct shape shape)
{
    return (dim3){(unsigned)shape.axis[X], (unsigned)shape.axis[Y], (unsigned)shape.axis[Z]};
}

cudaError_t try_launch(const void *kernel, const struct launch *launch, void **arguments)
{
    cudaLaunchAttribute attributes[2] = {0};
    cudaLaunchConfig_t config = {
        .gridDim = to_dim3(launch->grid),
        .blockDim = to_dim3(launch->block),
        .dynamicSmemBytes = known_or(launch->smem, 0),
        .attrs = attributes,
    };
    if (shape_given(launch->cluster)) {
        dim3 cluster = to_dim3(launch->cluster);
        attributes[0].id = cudaLaunchAttributeClusterDimension;
        attributes[0].val.clusterDim.x = cluster.x;
        attributes[0].val.clusterDim.y = cluster.y;
        attributes[0].val.clusterDim.z = cluster.z;
        config.numAttrs++;
    }
    if (launch->cooperative) {
        attributes[config.numAttrs].id = cudaLaunchAttributeCooperative;
        attributes[config.numAttrs++].val.cooperative = 1;
    }
    cudaError_t result = cudaLaunchKernelExC(&config, kernel, arguments);
    cudaGetLastError();
    return result;
}

bool agrees(const struct launch *launch, const struct verdict *verdict, cudaError_t result)
{
    const char *expected = verdict->runtime_error ? verdict->runtime_error : "cudaSuccess";
    if (CUDART_VERSION < 13000 && verdict->runtime_error)
        expected = verdict->runtime_error_cuda12;
    if (strcmp(expected, cudaGetErrorName(result)) == 0)
        return true;
    /* For a cooperative launch in clusters, the verdict says that it has only an upper bound. */
    bool in_clusters = launch->cooperative && shape_given(verdict->geometry.cluster) &&
                       shape_volume(verdict->geometry.cluster) > 1;
    if (in_clusters && result == cudaErrorCooperativeLaunchTooLarge &&
        (verdict->runtime_error || verdict->unchecked & RULE_BIT(RULE_COOPERATIVE_SIZE)))
        return true;
    printf("grid %s block %s smem %" PRIu64 "+%" PRIu64 " opt-in %d regs %" PRIu64
           " stack %d carveout %d bounds %" PRIu64
           " cluster %s non-portable %d cooperative %d: expected %s, got %s\n",
           shape_text(launch->grid).s, shape_text(launch->block).s, known_or(launch->smem, 0),
           launch->kernel.static_smem, launch->smem_opt_in, launch->kernel.regs,
           (int)launch->kernel.local_memory, (int)launch->carveout, launch->kernel.launch_bounds,
           shape_given(launch->cluster) ? shape_text(launch->cluster).s : "-",
           launch->non_portable_cluster, launch->cooperative, expected, cudaGetErrorName(result));
    return false;
}

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
