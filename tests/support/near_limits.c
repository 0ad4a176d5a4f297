#include "support/near_limits.h"

#include "core/geometry.h"
#include "core/occupancy.h"

static struct shape small_shape(struct random *random, uint64_t x, uint64_t y, uint64_t z)
{
    struct shape shape;
    shape.axis[X] = 1 + below(random, x);
    shape.axis[Y] = 1 + below(random, y);
    shape.axis[Z] = 1 + below(random, z);
    return shape;
}

static void push_an_axis(struct random *random, struct shape *shape, struct shape limits)
{
    uint64_t axis = below(random, AXES);
    *shape = small_shape(random, 2, 2, 1);
    shape->axis[axis] = one_in(random, 8) ? 0 : near(random, limits.axis[axis]);
    if (one_in(random, 16))
        shape->axis[axis] = (UINT64_C(1) << 32) + below(random, 3);
}

static struct shape random_block(struct random *random, const struct kernel *kernel,
                                 const struct device *device)
{
    struct shape block = SHAPE(WARP_SIZE * of_any_size(random, 4), 1, 1);
    if (shape_given(kernel->required_block) && !one_in(random, 4))
        return one_in(random, 2) ? kernel->required_block : SHAPE(1, 1, 1);
    if (one_in(random, 4))
        block.axis[X] = near(random, kernel_max_threads(kernel, device));
    else if (one_in(random, 3))
        block = small_shape(random, 40, 12, 4);
    else if (one_in(random, 6))
        push_an_axis(random, &block, device->limits.max_block);
    return block;
}

static uint64_t random_smem(struct random *random, const struct kernel *kernel,
                            const struct limits *limits)
{
    uint64_t fixed = known_or(kernel->static_smem, 0);
    uint64_t limit = one_in(random, 2) ? limits->smem_per_block : limits->smem_per_block_optin;
    if (one_in(random, 2))
        return 0;
    if (one_in(random, 3) && limit >= fixed)
        return near(random, limit - fixed);
    return below(random, limit);
}

struct launch launch_near_limits(struct random *random, const struct kernel *kernel,
                                 const struct device *device)
{
    const struct limits *limits = &device->limits;
    struct launch launch = launch_empty();
    launch.kernel = *kernel;
    launch.block = random_block(random, kernel, device);
    launch.smem = random_smem(random, kernel, limits);
    launch.smem_opt_in = !one_in(random, 3);
    if (one_in(random, 4))
        launch.carveout = below(random, 101);
    launch.grid = small_shape(random, 40, 4, 2);
    launch.cooperative = one_in(random, 5) && known(limits->sm_count);
    if (one_in(random, 4)) {
        launch.cluster =
            one_in(random, 2) ? small_shape(random, 17, 1, 1) : small_shape(random, 3, 3, 2);
        launch.non_portable_cluster =
            one_in(random, 2) && known(limits->max_nonportable_cluster_size);
    }

    if (launch.cooperative && !one_in(random, 4))
        launch.grid = SHAPE(near(random, resident_blocks(&launch, device)), 1, 1);
    else if (one_in(random, 8))
        push_an_axis(random, &launch.grid, grid_limits(&launch, device));
    else if (shape_given(launch_cluster(&launch)) && !one_in(random, 4))
        for (int axis = X; axis < AXES; axis++)
            launch.grid.axis[axis] *= launch_cluster(&launch).axis[axis];
    return launch;
}
