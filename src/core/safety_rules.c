/* Launches that run, but wrongly, wastefully or only with care. */
#include "core/occupancy.h"
#include "core/rules.h"

static int axis_of(const struct geometry *geometry, int span)
{
    return geometry->flat ? NO_AXIS : span;
}

/* Elements that one pass of all threads reaches. */
static wide reach(const struct span *span)
{
    return times(span->threads, span->per_thread);
}

static void check_coverage(const struct rule_check *check)
{
    const struct geometry *geometry = &check->verdict->geometry;
    if (check->launch->grid_stride)
        return;
    if (!geometry->has_size) {
        mark_unchecked(check, RULE_COVERAGE);
        return;
    }
    if (!shape_given(check->launch->grid) || shape_volume(check->launch->size) == 0)
        return;
    for (int i = X; i < AXES; i++) {
        const struct span *span = &geometry->span[i];
        if (span->threads >= span->needed)
            continue;
        /* Tiles that hang over the data's edge reach less than they hold. */
        bool counts_tiles = reach(span) >= span->elements;
        add_finding(check, RULE_COVERAGE, axis_of(geometry, i),
                    counts_tiles ? span->threads : reach(span),
                    counts_tiles ? span->needed : span->elements);
    }
}

/* How many different values the kernel's index takes. Idle threads compute theirs too. */
static wide index_values(const struct rule_check *check)
{
    const struct geometry *geometry = &check->verdict->geometry;
    if (!geometry->has_size)
        return times(geometry->threads, shape_volume(check->launch->per_thread));
    wide global = 0;
    wide elements = 1;
    for (int i = X; i < AXES; i++) {
        const struct span *span = &geometry->span[i];
        if (!geometry->tiled || !geometry->flat || span->threads > span->needed)
            global = larger(global, reach(span));
        elements = times(elements, span->elements);
    }
    return larger(global, elements);
}

static void check_overflow(const struct rule_check *check)
{
    const struct geometry *geometry = &check->verdict->geometry;
    uint64_t largest = index_type_max(check->launch->index_type);
    wide values = index_values(check);
    check_limit(check, RULE_INDEX_OVERFLOW, NO_AXIS, values - (values != WIDE_MAX), largest);

    if (!check->launch->grid_stride)
        return;
    if (!geometry->has_size)
        mark_unchecked(check, RULE_STRIDE_OVERFLOW);
    for (int i = X; i < AXES && geometry->span[i].elements; i++) {
        const struct span *span = &geometry->span[i];
        if (check_limit(check, RULE_STRIDE_OVERFLOW, axis_of(geometry, i),
                        plus(span->elements - 1, reach(span)), largest))
            break;
    }
}

static void check_warps(const struct rule_check *check)
{
    wide threads = shape_volume(check->verdict->geometry.block);
    bool is_serial = check->verdict->geometry.threads == 1 && shape_given(check->launch->grid);
    if (threads % WARP_SIZE && !is_serial && threads <= check->device->limits.max_threads_per_block)
        add_finding(check, RULE_PARTIAL_WARP, NO_AXIS, threads, round_up(threads, WARP_SIZE));
}

static void check_device_memory(const struct rule_check *check)
{
    const struct launch *launch = check->launch;
    uint64_t memory = check->device->limits.global_memory;
    if (shape_given(launch->size) && known(launch->element_bytes) && known(memory))
        check_limit(check, RULE_DEVICE_MEMORY, NO_AXIS,
                    times(shape_volume(launch->size), launch->element_bytes), memory);
    else
        mark_unchecked(check, RULE_DEVICE_MEMORY);
}

static void check_stack(const struct rule_check *check)
{
    wide reserve = stack_reserve(check->launch, check->device);
    if (reserve != WIDE_MAX && !verdict_has(check->verdict, RULE_LOCAL_MEMORY))
        check_limit(check, RULE_LOCAL_MEMORY, NO_AXIS, reserve, 1 << 30);
}

static void check_resources_known(const struct rule_check *check)
{
    const struct kernel *kernel = &check->launch->kernel;
    bool hides = kernel->image == IMAGE_PTX || kernel->image == IMAGE_UNLINKED;
    if (hides && !(known(kernel->regs) && known(kernel->static_smem)))
        add_finding(check, RULE_UNKNOWN_RESOURCES, NO_AXIS, NO_FIGURE, NO_FIGURE);
    if (kernel->beside_unread_code)
        add_finding(check, RULE_UNREAD_CODE, NO_AXIS, NO_FIGURE, NO_FIGURE);
}

static void check_tail(const struct rule_check *check)
{
    const struct geometry *geometry = &check->verdict->geometry;
    bool overshoots = false;
    for (int i = X; i < AXES; i++)
        overshoots |= reach(&geometry->span[i]) > geometry->span[i].elements;
    if (overshoots && !check->launch->grid_stride)
        add_finding(check, RULE_TAIL_GUARD, NO_AXIS, geometry_idle_threads(geometry), 0);
}

static wide float_ceil(uint64_t elements, uint64_t per_block)
{
    float quotient = (float)elements / (float)per_block;
    uint64_t whole = (uint64_t)quotient;
    return (wide)whole + ((float)whole < quotient);
}

/* The two usual ways for host code to compute this grid. */
static void check_grid_formulas(const struct rule_check *check)
{
    const struct geometry *geometry = &check->verdict->geometry;
    for (int i = X; i < AXES; i++) {
        const struct span *span = &geometry->span[i];
        uint64_t elements = narrow(span->elements);
        uint64_t per_block = narrow(times(span->block_threads, span->per_thread));
        if (elements <= 1)
            continue;
        if (!verdict_has(check->verdict, RULE_CEIL_OVERFLOW))
            check_limit(check, RULE_CEIL_OVERFLOW, axis_of(geometry, i),
                        plus(span->elements, per_block - 1), INT32_MAX);
        wide exact = divide_up(elements, per_block);
        wide rounded = float_ceil(elements, per_block);
        if (rounded < exact && !verdict_has(check->verdict, RULE_FLOAT_CEIL))
            add_finding(check, RULE_FLOAT_CEIL, axis_of(geometry, i), rounded, exact);
    }
}

void check_safety_rules(const struct rule_check *check)
{
    const struct geometry *geometry = &check->verdict->geometry;
    /* What a program of Triton takes is no matter of its threads. */
    bool has_map = check->launch->dialect != DIALECT_TRITON || geometry->tiled ||
                   shape_volume(check->launch->per_thread) > 1;
    if (has_map)
        check_coverage(check);
    else
        mark_unchecked(check, RULE_COVERAGE);
    if (geometry->threads && has_map &&
        (check->launch->dialect != DIALECT_NUMBA || check->launch->index_type != INDEX_UNSET))
        check_overflow(check);
    check_warps(check);
    check_stack(check);
    check_device_memory(check);
    check_resources_known(check);
    if (geometry->threads && geometry->has_size && has_map) {
        check_tail(check);
        if (check->launch->dialect == DIALECT_CUDA)
            check_grid_formulas(check);
        if (geometry_idle_blocks(geometry) != WIDE_MAX)
            check_limit(check, RULE_IDLE_BLOCKS, NO_AXIS, geometry_idle_blocks(geometry), 0);
    }
}
