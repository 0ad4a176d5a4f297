#include "core/launch.h"

struct kernel kernel_unknown(void)
{
    return (struct kernel){
        .regs = UNKNOWN,
        .static_smem = UNKNOWN,
        .barriers = UNKNOWN,
        .launch_bounds = UNKNOWN,
        .required_block = NO_SHAPE,
        .required_cluster = NO_SHAPE,
    };
}

struct launch launch_empty(void)
{
    return (struct launch){
        .grid = NO_SHAPE,
        .block = NO_SHAPE,
        .size = NO_SHAPE,
        .per_thread = SHAPE(1, 1, 1),
        .cluster = NO_SHAPE,
        .element_bytes = UNKNOWN,
        .smem = UNKNOWN,
        .kernel = kernel_unknown(),
    };
}

struct kernel kernel_overridden(struct kernel found, const struct kernel *given)
{
    found.regs = known_or(given->regs, found.regs);
    found.static_smem = known_or(given->static_smem, found.static_smem);
    found.barriers = known_or(given->barriers, found.barriers);
    found.launch_bounds = known_or(given->launch_bounds, found.launch_bounds);
    return found;
}

struct shape launch_block(const struct launch *launch)
{
    /* The driver reads block 1 as "the required one". */
    if (shape_given(launch->kernel.required_block) && shape_equal(launch->block, SHAPE(1, 1, 1)))
        return launch->kernel.required_block;
    return launch->block;
}

struct shape launch_cluster(const struct launch *launch)
{
    /* The driver reads cluster 0x0x0 as "none". */
    if (!shape_given(launch->cluster) || shape_equal(launch->cluster, SHAPE(0, 0, 0)))
        return launch->kernel.required_cluster;
    return launch->cluster;
}

uint64_t launch_smem(const struct launch *launch)
{
    return known_or(launch->smem, 0) + known_or(launch->kernel.static_smem, 0);
}

const char *index_type_name(enum index_type type)
{
    static const char *const names[] = {"int32", "int32", "uint32", "int64"};
    return names[type];
}

uint64_t index_type_max(enum index_type type)
{
    static const uint64_t largest[] = {INT32_MAX, INT32_MAX, UINT32_MAX, INT64_MAX};
    return largest[type];
}
