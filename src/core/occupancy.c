#include "core/occupancy.h"

const char *resource_name(enum resource resource)
{
    static const char *const names[RESOURCES] = {"warps",         "blocks",   "registers",
                                                 "shared-memory", "barriers", "tensor-memory"};
    return names[resource];
}

static uint64_t registers_per_warp(uint64_t regs, const struct device *device)
{
    return (uint64_t)round_up((wide)regs * WARP_SIZE, device->traits.register_unit);
}

uint64_t threads_for_registers(uint64_t regs, const struct device *device)
{
    const struct limits *limits = &device->limits;
    if (known_or(regs, 0) == 0)
        return limits->max_threads_per_block;
    if (regs > limits->max_regs_per_thread)
        return 0;
    uint64_t warps = limits->regs_per_block / registers_per_warp(regs, device);
    warps -= warps % device->traits.warp_rounding;
    return (uint64_t)smaller((wide)warps * WARP_SIZE, limits->max_threads_per_block);
}

uint64_t registers_for_threads(wide threads, const struct device *device)
{
    uint64_t regs = device->limits.max_regs_per_thread;
    while (regs && threads_for_registers(regs, device) < threads)
        regs--;
    return regs;
}

uint64_t kernel_max_threads(const struct kernel *kernel, const struct device *device)
{
    uint64_t threads = threads_for_registers(kernel->regs, device);
    uint64_t bound = known_or(kernel->launch_bounds, 0);
    return bound && bound < threads ? bound : threads;
}

uint64_t smem_allowed(const struct launch *launch, const struct device *device)
{
    const struct limits *limits = &device->limits;
    if (known(launch->smem_limit))
        return (uint64_t)smaller((wide)known_or(launch->kernel.static_smem, 0) + launch->smem_limit,
                                 limits->smem_per_block_optin);
    if (known_or(launch->kernel.static_smem, 0) <= limits->smem_per_block)
        return launch->smem_opt_in ? limits->smem_per_block_optin : limits->smem_per_block;
    /* A kernel that could be compiled with so much has the raised limit from the start. */
    return device->traits.large_static_smem ? limits->smem_per_block_optin : limits->smem_per_block;
}

static uint64_t blocks_by_registers(uint64_t regs, uint64_t warps, const struct device *device)
{
    if (known_or(regs, 0) == 0 || warps == 0)
        return UNKNOWN;
    if (warps * WARP_SIZE > threads_for_registers(regs, device))
        return 0;
    uint64_t partitions = device->traits.register_partitions;
    uint64_t each = device->limits.regs_per_sm / (partitions * registers_per_warp(regs, device));
    return each * partitions / warps;
}

/* An SM splits its memory between L1 and shared memory in a few ways; one block always fits. */
static uint64_t carved_out(const struct launch *launch, uint64_t block_bytes,
                           const struct device *device)
{
    enum { FIRST_CC_WITH_CARVEOUT = 70, TURING = 75, TURING_LEAST = 32 * 1024 };
    static const uint64_t splits_kib[] = {8, 16, 32, 64, 100, 132, 164, 196};
    uint64_t all = device->limits.smem_per_sm;
    if (!known(launch->carveout) || device->cc < FIRST_CC_WITH_CARVEOUT)
        return all;
    wide wanted = larger(larger((wide)all * launch->carveout / 100, block_bytes),
                         device->cc == TURING ? TURING_LEAST : 0);
    for (size_t i = 0; i < COUNT_OF(splits_kib); i++)
        if (wanted <= (wide)splits_kib[i] * 1024)
            return (uint64_t)smaller((wide)splits_kib[i] * 1024, all);
    return all;
}

static uint64_t blocks_by_smem(const struct launch *launch, const struct device *device)
{
    uint64_t bytes = launch_smem(launch);
    if (bytes > smem_allowed(launch, device))
        return 0;
    bytes += device->limits.reserved_smem_per_block;
    if (bytes == 0)
        return UNKNOWN;
    bytes = (uint64_t)round_up(bytes, device->traits.smem_unit);
    return carved_out(launch, bytes, device) / bytes;
}

struct occupancy occupancy_of(const struct launch *launch, wide threads,
                              const struct device *device)
{
    const struct limits *limits = &device->limits;
    struct occupancy result = {.allowed_by = {0, limits->max_blocks_per_sm, UNKNOWN,
                                              blocks_by_smem(launch, device), UNKNOWN, UNKNOWN}};
    uint64_t barriers = known_or(launch->kernel.barriers, 0);
    if (barriers && device->traits.barriers)
        result.allowed_by[BY_BARRIERS] = device->traits.barriers / barriers;
    if (launch->kernel.tensor_memory && device->traits.tensor_memory)
        result.allowed_by[BY_TENSOR_MEMORY] =
            device->traits.tensor_memory / launch->kernel.tensor_memory;
    if (threads == 0 || threads > limits->max_threads_per_block)
        return result;

    uint64_t warps = ((uint64_t)threads + WARP_SIZE - 1) / WARP_SIZE;
    result.allowed_by[BY_WARPS] = limits->max_threads_per_sm / WARP_SIZE / warps;
    result.allowed_by[BY_REGISTERS] = blocks_by_registers(launch->kernel.regs, warps, device);
    result.blocks = UNKNOWN;
    for (int resource = 0; resource < RESOURCES; resource++)
        result.blocks = (uint64_t)smaller(result.blocks, result.allowed_by[resource]);
    result.warps = result.blocks * warps;
    return result;
}

double occupancy_fraction(const struct occupancy *occupancy, const struct device *device)
{
    return (double)(occupancy->warps * WARP_SIZE) / (double)device->limits.max_threads_per_sm;
}

uint32_t occupancy_limiters(const struct occupancy *occupancy)
{
    uint32_t limiters = 0;
    for (int resource = 0; resource < RESOURCES; resource++)
        if (occupancy->allowed_by[resource] == occupancy->blocks)
            limiters |= 1U << resource;
    return limiters;
}

bool occupancy_next_step(const struct launch *launch, wide threads, const struct device *device,
                         struct occupancy_step *step)
{
    struct occupancy now = occupancy_of(launch, threads, device);
    uint64_t wanted = now.blocks + 1;
    if (now.allowed_by[BY_WARPS] < wanted || now.allowed_by[BY_BLOCKS] < wanted ||
        now.allowed_by[BY_TENSOR_MEMORY] < wanted)
        return false;

    const struct limits *limits = &device->limits;
    *step = (struct occupancy_step){UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN};
    if (now.allowed_by[BY_REGISTERS] < wanted) {
        uint64_t warps = (uint64_t)divide_up(threads, WARP_SIZE);
        step->regs = (uint64_t)smaller(launch->kernel.regs, limits->max_regs_per_thread);
        while (blocks_by_registers(step->regs, warps, device) < wanted)
            step->regs--;
    }
    if (now.allowed_by[BY_SHARED_MEMORY] < wanted) {
        uint64_t share = carved_out(launch, 1, device) / wanted;
        share -= share % device->traits.smem_unit;
        if (share < limits->reserved_smem_per_block)
            return false;
        step->smem = (uint64_t)smaller(share - limits->reserved_smem_per_block,
                                       smem_allowed(launch, device));
    }
    if (now.allowed_by[BY_BARRIERS] < wanted)
        step->barriers = device->traits.barriers / wanted;

    struct launch after = *launch;
    after.kernel.regs = known_or(step->regs, after.kernel.regs);
    after.kernel.barriers = known_or(step->barriers, after.kernel.barriers);
    if (known(step->smem)) {
        after.smem = step->smem;
        after.kernel.static_smem = 0;
        after.smem_limit = step->smem;
    }
    step->blocks = occupancy_of(&after, threads, device).blocks;
    return step->regs != 0;
}

uint64_t resident_blocks(const struct launch *launch, const struct device *device)
{
    if (!known(device->limits.sm_count))
        return UNKNOWN;
    uint64_t blocks = occupancy_of(launch, shape_volume(launch_block(launch)), device).blocks;
    if (shape_given(launch_cluster(launch)) && device->traits.clustered_blocks)
        blocks = (uint64_t)smaller(blocks, device->traits.clustered_blocks);
    return blocks * device->limits.sm_count;
}

uint64_t largest_stack(const struct device *device)
{
    enum { KEPT_BY_THE_DRIVER = 576 };
    uint64_t all = device->limits.local_memory_per_thread;
    return all > KEPT_BY_THE_DRIVER ? all - KEPT_BY_THE_DRIVER : 0;
}

wide stack_reserve(const struct launch *launch, const struct device *device)
{
    const struct limits *limits = &device->limits;
    if (!known(limits->sm_count))
        return WIDE_MAX;
    return times(known_or(launch->kernel.local_memory, 0),
                 (wide)limits->sm_count * limits->max_threads_per_sm);
}
