#include "core/index_map.h"

static wide flattened(struct shape place, struct shape extent)
{
    return ((wide)place.axis[Z] * extent.axis[Y] + place.axis[Y]) * extent.axis[X] + place.axis[X];
}

/* The place of `number` in `extent`, x fastest. */
static struct shape unflattened(wide number, struct shape extent)
{
    struct shape place;
    for (int axis = X; axis < AXES; axis++) {
        place.axis[axis] = (uint64_t)(number % extent.axis[axis]);
        number /= extent.axis[axis];
    }
    return place;
}

static struct shape global_extent(const struct geometry *geometry)
{
    struct shape extent;
    for (int axis = X; axis < AXES; axis++)
        extent.axis[axis] = geometry->blocks.axis[axis] * geometry->block.axis[axis];
    return extent;
}

static wide rank_of(const struct geometry *geometry, struct shape block, struct shape thread)
{
    return flattened(block, geometry->blocks) * shape_volume(geometry->block) +
           flattened(thread, geometry->block);
}

static wide first_element(const struct geometry *geometry, const struct thread_place *place)
{
    if (!geometry->has_size)
        return NO_ELEMENT;
    wide element = 0;
    for (int axis = geometry->flat ? X : Z; axis >= X; axis--) {
        const struct span *span = &geometry->span[axis];
        wide position = geometry->flat ? place->rank : place->global.axis[axis];
        if (position >= span->needed)
            return NO_ELEMENT;
        element = plus(times(element, span->elements), position * span->per_thread);
    }
    return element;
}

struct thread_place place_of(const struct geometry *geometry, struct shape block,
                             struct shape thread)
{
    unsigned in_block = (unsigned)flattened(thread, geometry->block);
    struct thread_place place = {
        .block = block,
        .thread = thread,
        .rank = rank_of(geometry, block, thread),
        .warp = in_block / WARP_SIZE,
        .lane = in_block % WARP_SIZE,
    };
    for (int axis = X; axis < AXES; axis++)
        place.global.axis[axis] = block.axis[axis] * geometry->block.axis[axis] + thread.axis[axis];
    place.index = flattened(place.global, global_extent(geometry));
    place.element = first_element(geometry, &place);
    return place;
}

struct thread_place place_at_rank(const struct geometry *geometry, wide rank)
{
    wide threads = shape_volume(geometry->block);
    return place_of(geometry, unflattened(rank / threads, geometry->blocks),
                    unflattened(rank % threads, geometry->block));
}

static wide rank_of_global(const struct geometry *geometry, struct shape global)
{
    struct shape block;
    struct shape thread;
    for (int axis = X; axis < AXES; axis++) {
        block.axis[axis] = global.axis[axis] / geometry->block.axis[axis];
        thread.axis[axis] = global.axis[axis] % geometry->block.axis[axis];
    }
    return rank_of(geometry, block, thread);
}

wide rank_of_index(const struct geometry *geometry, wide index)
{
    return rank_of_global(geometry, unflattened(index, global_extent(geometry)));
}

bool rank_of_element(const struct geometry *geometry, bool grid_stride, wide element, wide *rank)
{
    struct shape global;
    for (int axis = X; axis < AXES; axis++) {
        const struct span *span = &geometry->span[axis];
        wide position = element % span->elements / span->per_thread;
        if (position >= span->threads && !grid_stride)
            return false;
        global.axis[axis] = (uint64_t)(position % span->threads);
        element /= span->elements;
    }
    *rank = geometry->flat ? global.axis[X] : rank_of_global(geometry, global);
    return true;
}
