/* The grid, and how a launch's threads lie over its data. */
#ifndef CORE_GEOMETRY_H
#define CORE_GEOMETRY_H

#include "core/device.h"
#include "core/launch.h"

/* One direction in which threads are matched with data. With tiles, a block counts as one. */
struct span {
    wide threads, block_threads;
    wide elements, per_thread;
    wide needed; /* threads that give every element one */
};

struct geometry {
    /* One for each axis; or the totals in the first, when the kernel flattens. */
    struct span span[AXES];
    wide threads;
    struct shape grid;    /* as given or computed */
    struct shape blocks;  /* the grid in blocks, for a kernel whose grid counts clusters too */
    struct shape block;   /* as it runs */
    struct shape cluster; /* as it runs, or NO_SHAPE */
    bool has_size, flat;
    bool tiled; /* each block handles a tile, and how its threads share it is not known */
};

struct geometry geometry_of(const struct launch *launch, const struct device *device);

/* Each of these three is WIDE_MAX where it cannot be known, as with no size. */

/* Warps in which some threads have an element and some have none. */
wide geometry_divergent_warps(const struct geometry *geometry, bool grid_stride);
wide geometry_idle_blocks(const struct geometry *geometry);
wide geometry_idle_threads(const struct geometry *geometry);

/* Whether flattening is more than matching one axis with one axis. */
bool geometry_flattens_axes(const struct geometry *geometry, const struct launch *launch);

/* The largest grid that this kernel can be given. */
struct shape grid_limits(const struct launch *launch, const struct device *device);

/* The grid that runs at least `blocks` in whole clusters. */
struct shape grid_for_blocks(struct shape blocks, const struct launch *launch);

/* For a kernel that loops: `blocks` cut to the axis limits, and to about `most` if that is known.
 */
struct shape blocks_capped(struct shape blocks, uint64_t most, const struct launch *launch,
                           const struct device *device);

#endif
