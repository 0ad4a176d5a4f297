#include "core/geometry.h"

#include "core/occupancy.h"

static bool is_flat(const struct launch *launch, struct shape block)
{
    if (!shape_given(launch->size))
        return false;
    return launch_size_axes(launch) == 1 ||
           (shape_given(launch->grid) && shape_axes(launch->grid) == 1 &&
            (shape_axes(block) == 1 || shape_given(launch->per_block)));
}

static wide along(struct shape shape, int axis, bool flat)
{
    if (!flat)
        return shape.axis[axis];
    return axis == X ? shape_volume(shape) : 1;
}

static uint64_t cluster_step(struct shape cluster, int axis)
{
    return shape_given(cluster) && cluster.axis[axis] ? cluster.axis[axis] : 1;
}

struct shape grid_limits(const struct launch *launch, const struct device *device)
{
    struct shape limits = device->limits.max_grid;
    /* Where the grid counts clusters, the driver's check multiplies by the cluster twice. */
    for (int axis = X; axis < AXES && launch->kernel.grid_counts_clusters; axis++) {
        uint64_t step = cluster_step(launch->kernel.required_cluster, axis);
        limits.axis[axis] = limits.axis[axis] / step / step;
    }
    return limits;
}

struct shape grid_for_blocks(struct shape blocks, const struct launch *launch)
{
    struct shape cluster = launch_cluster(launch);
    for (int axis = X; axis < AXES; axis++) {
        uint64_t step = cluster_step(cluster, axis);
        wide clusters = divide_up(blocks.axis[axis], step);
        blocks.axis[axis] =
            narrow(launch->kernel.grid_counts_clusters ? clusters : clusters * step);
    }
    return blocks;
}

struct shape blocks_capped(struct shape blocks, uint64_t most, const struct launch *launch,
                           const struct device *device)
{
    struct shape cluster = launch_cluster(launch);
    wide clusters = shape_given(cluster) ? most / larger(shape_volume(cluster), 1) : most;
    for (int axis = X; axis < AXES; axis++) {
        uint64_t step = cluster_step(cluster, axis);
        wide allowed = grid_limits(launch, device).axis[axis] /
                       (launch->kernel.grid_counts_clusters ? 1 : step);
        wide room = known(most) ? smaller(allowed, clusters) : allowed;
        wide taken = smaller(divide_up(blocks.axis[axis], step), larger(room, 1));
        blocks.axis[axis] = narrow(taken * step);
        clusters /= larger(taken, 1);
    }
    return blocks;
}

static struct shape computed_grid(const struct geometry *geometry, const struct launch *launch,
                                  const struct device *device)
{
    struct shape blocks = SHAPE(1, 1, 1);
    /* One block would fail every kernel that has a cluster of its own, through no fault of the
     * user's. */
    if (!geometry->has_size)
        return shape_given(launch->kernel.required_cluster) ? grid_for_blocks(blocks, launch)
                                                            : blocks;
    for (int axis = X; axis < AXES; axis++) {
        const struct span *span = &geometry->span[axis];
        blocks.axis[axis] = narrow(divide_up(span->needed, span->block_threads));
    }
    if (launch->grid_stride) {
        uint64_t resident = resident_blocks(launch, device);
        blocks = blocks_capped(blocks, resident ? resident : UNKNOWN, launch, device);
    }
    return grid_for_blocks(blocks, launch);
}

struct geometry geometry_of(const struct launch *launch, const struct device *device)
{
    struct geometry geometry;
    geometry.block = launch_block(launch);
    geometry.cluster = launch_cluster(launch);
    geometry.has_size = shape_given(launch->size);
    geometry.tiled = geometry.has_size && shape_given(launch->per_block);
    geometry.flat = is_flat(launch, geometry.block);
    for (int axis = X; axis < AXES; axis++) {
        struct span *span = &geometry.span[axis];
        span->block_threads = geometry.tiled ? 1 : along(geometry.block, axis, geometry.flat);
        span->per_thread =
            along(geometry.tiled ? launch->per_block : launch->per_thread, axis, geometry.flat);
        span->elements = geometry.has_size ? along(launch->size, axis, geometry.flat) : 0;
        span->needed = divide_up(span->elements, span->per_thread);
    }
    if (geometry.tiled && geometry.flat && launch_size_axes(launch) > 1)
        geometry.span[X].needed = shape_volume(shares_of(launch->size, launch->per_block));

    geometry.grid =
        shape_given(launch->grid) ? launch->grid : computed_grid(&geometry, launch, device);
    geometry.blocks = geometry.grid;
    for (int axis = X; axis < AXES && launch->kernel.grid_counts_clusters; axis++)
        geometry.blocks.axis[axis] = narrow((wide)geometry.grid.axis[axis] *
                                            cluster_step(launch->kernel.required_cluster, axis));
    geometry.threads = 1;
    for (int axis = X; axis < AXES; axis++) {
        struct span *span = &geometry.span[axis];
        span->threads = times(along(geometry.blocks, axis, geometry.flat), span->block_threads);
        geometry.threads = times(geometry.threads, span->threads);
    }
    if (geometry.tiled)
        geometry.threads = times(geometry.threads, shape_volume(geometry.block));
    return geometry;
}

wide geometry_idle_threads(const struct geometry *geometry)
{
    if (!geometry->has_size || geometry->tiled)
        return WIDE_MAX;
    wide working = 1;
    for (int axis = X; axis < AXES; axis++)
        working =
            times(working, smaller(geometry->span[axis].threads, geometry->span[axis].needed));
    return geometry->threads == WIDE_MAX ? WIDE_MAX : geometry->threads - working;
}

wide geometry_idle_blocks(const struct geometry *geometry)
{
    wide blocks = shape_volume(geometry->blocks);
    if (!geometry->has_size || blocks == WIDE_MAX)
        return WIDE_MAX;
    wide working = 1;
    for (int axis = X; axis < AXES; axis++) {
        const struct span *span = &geometry->span[axis];
        working = times(working, smaller(along(geometry->blocks, axis, geometry->flat),
                                         divide_up(span->needed, span->block_threads)));
    }
    return blocks - working;
}

/* In a block whose threads below `busy` on each span have an element. */
static unsigned split_warps(const struct geometry *geometry, const uint64_t busy[AXES])
{
    uint64_t width = (uint64_t)geometry->span[X].block_threads;
    uint64_t height = (uint64_t)geometry->span[Y].block_threads;
    uint64_t threads = (uint64_t)shape_volume(geometry->block);
    unsigned split = 0;
    for (uint64_t first = 0; first < threads; first += WARP_SIZE) {
        bool seen[2] = {false, false};
        for (uint64_t i = first; i < threads && i < first + WARP_SIZE; i++)
            seen[i % width < busy[X] && i / width % height < busy[Y] &&
                 i / width / height < busy[Z]] = true;
        split += seen[0] && seen[1];
    }
    return split;
}

wide geometry_divergent_warps(const struct geometry *geometry, bool grid_stride)
{
    enum { LARGEST_BLOCK = 1 << 13 };
    if (!geometry->has_size || geometry->tiled || geometry->threads == WIDE_MAX ||
        shape_volume(geometry->block) > LARGEST_BLOCK)
        return WIDE_MAX;
    wide warps = 0;
    /* Along each axis a block is full or, if that axis's bit is set, holds the data's edge. */
    for (unsigned edges = 1; edges < 1 << AXES && geometry->threads; edges++) {
        uint64_t busy[AXES];
        wide blocks = 1;
        for (int axis = X; axis < AXES; axis++) {
            const struct span *span = &geometry->span[axis];
            wide working = smaller(span->needed, span->threads);
            if (grid_stride && span->needed % span->threads)
                working = span->needed % span->threads;
            bool is_edge = edges >> axis & 1;
            busy[axis] = (uint64_t)(is_edge ? working % span->block_threads : span->block_threads);
            blocks *= is_edge ? busy[axis] != 0 : working / span->block_threads;
        }
        warps += blocks ? blocks * split_warps(geometry, busy) : 0;
    }
    return warps;
}

bool geometry_flattens_axes(const struct geometry *geometry, const struct launch *launch)
{
    return geometry->flat && !geometry->tiled &&
           (shape_axes(launch->size) > 1 || shape_axes(geometry->grid) > 1 ||
            shape_axes(geometry->block) > 1);
}
