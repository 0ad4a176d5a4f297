/* What the driver refuses. The checks run in its order, so the first names the error. */
#include "core/occupancy.h"
#include "core/rules.h"

static const char invalid_value[] = "cudaErrorInvalidValue";
static const char invalid_cluster[] = "cudaErrorInvalidClusterSize";
static const char too_large[] = "cudaErrorCooperativeLaunchTooLarge";

static void check_image(const struct trial *trial)
{
    if (trial->launch->kernel.image == IMAGE_MISSING)
        trial_find(trial, RULE_NO_KERNEL_IMAGE, NO_AXIS, NO_FIGURE, NO_FIGURE);
}

static void check_shapes(const struct trial *trial)
{
    const struct geometry *geometry = &trial->verdict->geometry;
    const struct limits *limits = &trial->device->limits;
    if (geometry->threads == 0)
        trial_find(trial, RULE_ZERO_DIMENSION, NO_AXIS, 0, 1);
    trial_limit(trial, RULE_BLOCK_THREADS, NO_AXIS, shape_volume(geometry->block),
                limits->max_threads_per_block);
    for (int axis = X; axis < AXES; axis++)
        trial_limit(trial, RULE_BLOCK_DIMENSION, axis, geometry->block.axis[axis],
                    limits->max_block.axis[axis]);
    struct shape max_grid = grid_limits(trial->launch, trial->device);
    for (int axis = X; axis < AXES; axis++)
        trial_limit(trial, RULE_GRID_DIMENSION, axis, geometry->grid.axis[axis],
                    max_grid.axis[axis]);
}

static void check_declared_block(const struct trial *trial)
{
    const struct kernel *kernel = &trial->launch->kernel;
    struct shape block = trial->verdict->geometry.block;
    if (!known(kernel->launch_bounds))
        trial_skip(trial, RULE_LAUNCH_BOUNDS);
    else if (kernel->launch_bounds)
        trial_limit(trial, RULE_LAUNCH_BOUNDS, NO_AXIS, shape_volume(block), kernel->launch_bounds);
    if (shape_given(kernel->required_block) && !shape_equal(block, kernel->required_block))
        trial_find(trial, RULE_REQUIRED_BLOCK, NO_AXIS, shape_volume(block),
                   shape_volume(kernel->required_block));
}

static void check_cluster_size(const struct trial *trial, uint64_t limit)
{
    struct shape cluster = trial->verdict->geometry.cluster;
    if (shape_given(cluster) && trial->device->limits.clusters &&
        !verdict_has(trial->verdict, RULE_CLUSTER_SIZE))
        trial_limit(trial, RULE_CLUSTER_SIZE, NO_AXIS, shape_volume(cluster), limit);
}

static void check_cluster(const struct trial *trial)
{
    const struct geometry *geometry = &trial->verdict->geometry;
    const struct kernel *kernel = &trial->launch->kernel;
    struct shape cluster = geometry->cluster;
    if (!shape_given(cluster)) {
        if (kernel->needs_cluster)
            trial_find(trial, RULE_REQUIRED_CLUSTER, NO_AXIS, NO_FIGURE, NO_FIGURE);
        return;
    }
    wide blocks = shape_volume(cluster);
    if (!trial->device->limits.clusters) {
        trial_find(trial, RULE_CLUSTER_UNSUPPORTED, NO_AXIS, blocks, 0);
        return;
    }
    if (shape_given(kernel->required_cluster) && !shape_equal(cluster, kernel->required_cluster))
        trial_find(trial, RULE_REQUIRED_CLUSTER, NO_AXIS, blocks,
                   shape_volume(kernel->required_cluster));
    if (blocks == 0 && !verdict_has(trial->verdict, RULE_ZERO_DIMENSION))
        trial_find(trial, RULE_ZERO_DIMENSION, NO_AXIS, 0, 1);
    for (int axis = X; axis < AXES && blocks; axis++)
        if (geometry->blocks.axis[axis] % cluster.axis[axis])
            trial_find(trial, RULE_CLUSTER_DIVISIBILITY, axis, geometry->blocks.axis[axis],
                       cluster.axis[axis]);
    uint64_t most = trial->launch->non_portable_cluster ? UNKNOWN : PORTABLE_CLUSTER_SIZE;
    check_cluster_size(trial, kernel->max_cluster_blocks
                                  ? (uint64_t)smaller(most, kernel->max_cluster_blocks)
                                  : most);
}

static void check_non_portable_cluster(const struct trial *trial)
{
    if (trial->launch->non_portable_cluster)
        check_cluster_size(trial, known_or(trial->device->limits.max_nonportable_cluster_size,
                                           PORTABLE_CLUSTER_SIZE));
}

static void check_shared_memory(const struct trial *trial)
{
    const struct launch *launch = trial->launch;
    const struct limits *limits = &trial->device->limits;
    if (!known(launch->kernel.static_smem) &&
        (!known(launch->smem) || launch->kernel.image != IMAGE_COMPLETE))
        trial_skip(trial, RULE_SHARED_MEMORY);
    if (!trial->device->traits.large_static_smem &&
        trial_limit(trial, RULE_SHARED_MEMORY, NO_AXIS, known_or(launch->kernel.static_smem, 0),
                    limits->smem_per_block))
        return;
    uint64_t bytes = launch_smem(launch);
    if (!trial_limit(trial, RULE_SHARED_MEMORY, NO_AXIS, bytes, limits->smem_per_block_optin))
        trial_limit(trial, RULE_SHARED_MEMORY_OPT_IN, NO_AXIS, bytes,
                    smem_allowed(launch, trial->device));
}

static void check_registers(const struct trial *trial)
{
    const struct limits *limits = &trial->device->limits;
    uint64_t regs = trial->launch->kernel.regs;
    if (!known(regs)) {
        trial_skip(trial, RULE_REGISTERS);
        return;
    }
    if (trial_limit(trial, RULE_REGISTERS, NO_AXIS, regs, limits->max_regs_per_thread))
        return;
    uint64_t most = threads_for_registers(regs, trial->device);
    if (most < limits->max_threads_per_block)
        trial_limit(trial, RULE_REGISTERS, NO_AXIS, shape_volume(trial->verdict->geometry.block),
                    most);
}

static void check_cooperative(const struct trial *trial)
{
    const struct geometry *geometry = &trial->verdict->geometry;
    if (!trial->launch->cooperative)
        return;
    wide blocks = shape_volume(geometry->blocks);
    if (!trial->device->limits.cooperative) {
        trial_find(trial, RULE_COOPERATIVE_SIZE, NO_AXIS, blocks, 0);
        return;
    }
    /* Where no block fits, another rule has said why. */
    uint64_t resident = resident_blocks(trial->launch, trial->device);
    if (resident)
        trial_limit(trial, RULE_COOPERATIVE_SIZE, NO_AXIS, blocks, resident);
    /* How many clusters fit at once depends on the chip's layout. */
    if (shape_given(geometry->cluster) && shape_volume(geometry->cluster) > 1)
        trial_skip(trial, RULE_COOPERATIVE_SIZE);
}

static void run(const struct trial *trial, void (*check)(const struct trial *), const char *error)
{
    check(trial);
    if (trial->verdict->count && !trial->verdict->runtime_error)
        trial->verdict->runtime_error = error;
}

void check_driver_rules(const struct trial *trial)
{
    bool cooperative = trial->launch->cooperative;
    run(trial, check_image, "cudaErrorNoKernelImageForDevice");
    run(trial, check_shapes, invalid_value);
    run(trial, check_declared_block, invalid_value);
    run(trial, check_cluster, invalid_cluster);
    run(trial, check_shared_memory, cooperative ? too_large : invalid_value);
    run(trial, check_registers, cooperative ? too_large : "cudaErrorLaunchOutOfResources");
    run(trial, check_non_portable_cluster, invalid_cluster);
    run(trial, check_cooperative,
        trial->device->limits.cooperative ? too_large : "cudaErrorNotSupported");
}
