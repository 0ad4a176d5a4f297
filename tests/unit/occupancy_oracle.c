/* Occupancy against NVIDIA's own calculator, for every architecture from 5.0 that it knows. */
#include "core/occupancy.h"
#include "device/catalog.h"
#include "support/random.h"
#include "support/unit.h"

#include <cuda_occupancy.h>
#include <cuda_runtime_api.h>
#include <stdio.h>

static cudaOccError ask(const struct launch *launch, int threads, const struct device *device,
                        cudaOccResult *result)
{
    const struct limits *limits = &device->limits;
    cudaOccDeviceProp properties = {
        .computeMajor = (int)device->cc / 10,
        .computeMinor = (int)device->cc % 10,
        .maxThreadsPerBlock = (int)limits->max_threads_per_block,
        .maxThreadsPerMultiprocessor = (int)limits->max_threads_per_sm,
        .regsPerBlock = (int)limits->regs_per_block,
        .regsPerMultiprocessor = (int)limits->regs_per_sm,
        .warpSize = WARP_SIZE,
        .sharedMemPerBlock = limits->smem_per_block,
        .sharedMemPerMultiprocessor = limits->smem_per_sm,
        .numSms = 1,
        .sharedMemPerBlockOptin = limits->smem_per_block_optin,
        .reservedSharedMemPerBlock = limits->reserved_smem_per_block,
    };
    cudaOccFuncAttributes kernel = {
        .maxThreadsPerBlock = INT_MAX,
        .numRegs = (int)launch->kernel.regs,
        .sharedSizeBytes = launch->kernel.static_smem,
        .shmemLimitConfig = launch->smem_opt_in ? FUNC_SHMEM_LIMIT_OPTIN : FUNC_SHMEM_LIMIT_DEFAULT,
        .maxDynamicSharedSizeBytes = limits->smem_per_block_optin - launch->kernel.static_smem,
        .numBlockBarriers = (int)launch->kernel.barriers,
#if CUDART_VERSION >= 13000
        .virtualResourceCount = (int)launch->kernel.tensor_memory,
#endif
    };
    /* Zero would mean "as much L1 as possible". */
    cudaOccDeviceState state = {.carveoutConfig =
                                    known(launch->carveout) ? (int)launch->carveout : -1};
    return cudaOccMaxActiveBlocksPerMultiprocessor(result, &properties, &kernel, &state, threads,
                                                   launch->smem);
}

static uint32_t limiters_of(const cudaOccResult *result)
{
    const int limits[RESOURCES] = {
        result->blockLimitWarps,
        result->blockLimitBlocks,
        result->blockLimitRegs,
        result->blockLimitSharedMem,
        result->blockLimitBarriers,
#if CUDART_VERSION >= 13000
        result->blockLimitVirtual
#else
        INT_MAX
#endif
    };
    uint32_t limiters = 0;
    for (int resource = 0; resource < RESOURCES; resource++)
        limiters |= (uint32_t)(limits[resource] == result->activeBlocksPerMultiprocessor)
                    << resource;
    return limiters;
}

/* False if the header does not know the architecture. */
static bool compare(const struct device *device)
{
    struct random random = {device->cc};
    for (int threads = 1; threads <= 1024; threads += threads % WARP_SIZE ? WARP_SIZE - 1 : 1) {
        for (uint64_t round = 0; round < UINT64_C(4) * 256; round++) {
            struct launch launch = launch_empty();
            launch.kernel.regs = round % 256;
            launch.kernel.barriers = below(&random, 17);
            launch.kernel.static_smem = one_in(&random, 2) ? 0 : of_any_size(&random, 15);
            launch.smem = one_in(&random, 2) ? 0 : of_any_size(&random, 18);
            launch.smem_opt_in = one_in(&random, 2);
            launch.carveout = one_in(&random, 2) ? below(&random, 101) : UNKNOWN;
            launch.kernel.tensor_memory = CUDART_VERSION >= 13000 && one_in(&random, 8) ? 128 : 0;
            /* Headers before 13.3 give 10.3 and 10.7 the barriers of 10.0. */
            if (CUDART_VERSION < 13030 && device->cc / 10 == 10 && device->cc != 100)
                launch.kernel.barriers = 0;
            cudaOccResult theirs = {0};
            cudaOccError status = ask(&launch, threads, device, &theirs);
            if (status == CUDA_OCC_ERROR_UNKNOWN_DEVICE)
                return false;
            assert_int_equal(status, CUDA_OCC_SUCCESS);
            struct occupancy ours = occupancy_of(&launch, (wide)threads, device);
            if (ours.blocks != (uint64_t)theirs.activeBlocksPerMultiprocessor ||
                occupancy_limiters(&ours) != limiters_of(&theirs))
                fail_msg("%s, %d threads, round %d: %d blocks, not %d", device->name, threads,
                         (int)round, (int)ours.blocks, theirs.activeBlocksPerMultiprocessor);
        }
    }
    return true;
}

TEST(equals_the_header)
{
    for (size_t i = 0; i < architecture_count; i++) {
        struct device device = device_of_architecture(&architectures[i]);
        if (device.cc >= 50 && !compare(&device)) {
            printf("this cuda_occupancy.h does not know %s\n", device.name);
            assert_true(device.cc > 90);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(equals_the_header)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
