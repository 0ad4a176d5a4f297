#include "core/launch.h"

struct kernel kernel_unknown(void)
{
    return (struct kernel){
        .regs = UNKNOWN,
        .static_smem = UNKNOWN,
        .barriers = UNKNOWN,
        .launch_bounds = UNKNOWN,
        .local_memory = UNKNOWN,
        .dynamic_smem = UNKNOWN,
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
        .per_block = NO_SHAPE,
        .cluster = NO_SHAPE,
        .element_bytes = UNKNOWN,
        .smem = UNKNOWN,
        .carveout = UNKNOWN,
        .smem_limit = UNKNOWN,
        .kernel = kernel_unknown(),
    };
}

struct kernel kernel_overridden(struct kernel found, const struct kernel *given)
{
    found.regs = known_or(given->regs, found.regs);
    found.static_smem = known_or(given->static_smem, found.static_smem);
    found.barriers = known_or(given->barriers, found.barriers);
    found.launch_bounds = known_or(given->launch_bounds, found.launch_bounds);
    found.local_memory = known_or(given->local_memory, found.local_memory);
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

void launch_in_triton_clusters(struct launch *launch, uint64_t ctas)
{
    launch->cluster = SHAPE(ctas, 1, 1);
    launch->non_portable_cluster |= ctas == 16;
    if (shape_given(launch->grid))
        launch->grid.axis[X] = narrow(times(launch->grid.axis[X], ctas));
    else if (!shape_given(launch->size))
        launch->grid = launch->cluster;
}

int launch_size_axes(const struct launch *launch)
{
    return launch->size_axes ? launch->size_axes : shape_axes(launch->size);
}

struct word launch_size_text(const struct launch *launch)
{
    static const char ones[] = "x1x1";
    int missing = launch_size_axes(launch) - shape_axes(launch->size);
    return word_printf("%.100s%.*s", shape_text(launch->size).s, missing > 0 ? 2 * missing : 0,
                       ones);
}

uint64_t launch_smem(const struct launch *launch)
{
    wide bytes = (wide)known_or(launch->smem, 0) + known_or(launch->kernel.static_smem, 0);
    return (uint64_t)smaller(bytes, UNKNOWN - 1);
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
