#include "core/pick.h"

#include "core/occupancy.h"

/* Smaller blocks wait on the block scheduler; larger ones leave SMs half empty as they drain. */
enum { USUAL = 256, SMALL = 128, LARGE = 512 };

struct choice {
    uint64_t threads;
    const char *reason;
};

static uint64_t warps_with(const struct launch *launch, uint64_t threads,
                           const struct device *device)
{
    return occupancy_of(launch, threads, device).warps;
}

static struct choice by_resources(const struct launch *launch, const struct device *device)
{
    uint64_t most = kernel_max_threads(&launch->kernel, device);
    if (most == 0)
        return (struct choice){WARP_SIZE, "though no block fits this kernel"};
    if (most < SMALL)
        return (struct choice){most < WARP_SIZE ? most : most - most % WARP_SIZE,
                               "the most that the kernel allows"};
    if (most < USUAL)
        return (struct choice){SMALL, "as the kernel does not allow 256"};

    struct occupancy usual = occupancy_of(launch, USUAL, device);
    uint64_t by_warps = usual.allowed_by[BY_WARPS];
    if (usual.allowed_by[BY_REGISTERS] <= by_warps / 2 &&
        warps_with(launch, SMALL, device) >= usual.warps)
        return (struct choice){SMALL, "as small blocks pack a register-heavy kernel better"};

    struct choice choice = {USUAL, "enough to keep an SM busy, few enough to share work evenly"};
    if (usual.blocks > by_warps / 2)
        return choice;
    for (uint64_t threads = 2 * (uint64_t)USUAL; threads <= most; threads *= 2)
        if (warps_with(launch, threads, device) > warps_with(launch, choice.threads, device))
            choice = (struct choice){threads, "as shared memory or barriers let few blocks in"};
    return choice;
}

static struct choice by_size(struct choice choice, wide work, const struct launch *launch,
                             const struct device *device)
{
    uint64_t sms = known_or(device->limits.sm_count, 1);
    /* A job of a few waves ends before the scheduler has caught up with starting blocks. */
    enum { MOST_WAVES = 16 };
    wide wave = (wide)sms * device->limits.max_threads_per_sm;
    if (choice.threads == USUAL && known(device->limits.sm_count) && work >= wave &&
        work <= MOST_WAVES * wave && kernel_max_threads(&launch->kernel, device) >= LARGE &&
        warps_with(launch, LARGE, device) >= warps_with(launch, USUAL, device))
        choice = (struct choice){LARGE, "as a job of a few waves starts sooner in fewer blocks"};
    if (choice.threads > SMALL && work < (wide)SMALL * 2 * sms)
        choice = (struct choice){SMALL, "to spread a small job over more SMs"};
    if (work < choice.threads && choice.threads > WARP_SIZE)
        choice = (struct choice){narrow(round_up(larger(work, 1), WARP_SIZE)),
                                 "the fewest whole warps that hold the data"};
    return choice;
}

static uint64_t power_of_two_from(wide value, uint64_t most)
{
    uint64_t power = 1;
    while (power < value && power * 2 <= most)
        power *= 2;
    return power;
}

/* A warp wide, so that a warp reads one row; or as wide as narrower data, so that none idles. */
static struct shape shaped(uint64_t threads, struct shape work, const struct device *device)
{
    threads = power_of_two_from(threads, threads);
    uint64_t width = power_of_two_from(work.axis[X], (uint64_t)smaller(threads, WARP_SIZE));
    uint64_t rows = threads / width;
    uint64_t height = power_of_two_from(work.axis[Y], rows);
    uint64_t depth = power_of_two_from(
        work.axis[Z], (uint64_t)smaller(rows / height, device->limits.max_block.axis[Z]));
    return SHAPE(threads / (height * depth), height, depth);
}

static bool overflows_grid(struct shape block, struct shape work, int axis,
                           const struct device *device)
{
    return divide_up(work.axis[axis], block.axis[axis]) > device->limits.max_grid.axis[axis];
}

/* Takes a factor of two from an axis that can spare it. */
static bool halve_other_axis(struct shape *block, struct shape work, int axis,
                             const struct device *device)
{
    for (int other = Z; other >= X; other--) {
        struct shape halved = *block;
        halved.axis[other] /= 2;
        if (other != axis && block->axis[other] % 2 == 0 &&
            !overflows_grid(halved, work, other, device)) {
            *block = halved;
            return true;
        }
    }
    return false;
}

/* A long axis of the data needs more of the block, or the grid would pass its limit. */
static struct shape stretched(struct shape block, struct shape work, uint64_t most_threads,
                              const struct device *device)
{
    for (int axis = X; axis < AXES; axis++)
        while (overflows_grid(block, work, axis, device) &&
               block.axis[axis] * 2 <= device->limits.max_block.axis[axis] &&
               (shape_volume(block) * 2 <= most_threads ||
                halve_other_axis(&block, work, axis, device)))
            block.axis[axis] *= 2;
    return block;
}

/* As wide as narrow data, so that no lane idles, in whole warps of about as many threads. */
static struct shape narrowed(struct shape block, struct shape work, uint64_t most_threads)
{
    enum { BEST_NARROW = 384 };
    uint64_t width = work.axis[X];
    if (width == 0 || width >= WARP_SIZE)
        return block;
    uint64_t rows = WARP_SIZE / (width & -width); /* that fill whole warps */
    uint64_t wanted = (uint64_t)smaller(shape_volume(block), BEST_NARROW);
    rows *= (uint64_t)larger((2 * wanted + width * rows) / (2 * width * rows), 1);
    bool fits = rows <= work.axis[Y] &&
                times(width, rows) <= smaller(most_threads, (wide)2 * wanted) &&
                work.axis[Y] <= rows * UINT16_MAX;
    return fits ? SHAPE(width, rows, 1) : block;
}

struct shape pick_block(const struct launch *launch, const struct device *device, struct text *why)
{
    text_clear(why);
    if (shape_given(launch->kernel.required_block)) {
        text_add(why, "the kernel requires this block");
        return launch->kernel.required_block;
    }
    if (shape_given(launch->per_block)) {
        uint64_t threads = narrow(smaller(by_resources(launch, device).threads,
                                          round_up(shape_volume(launch->per_block), WARP_SIZE)));
        text_add(why, "%s, to share each tile", counted(threads, "thread").s);
        return SHAPE(threads, 1, 1);
    }
    struct shape work = shares_of(launch->size, launch->per_thread);

    struct choice choice =
        by_size(by_resources(launch, device), shape_volume(work), launch, device);
    struct shape usual = shape_axes(launch->size) > 1 ? shaped(choice.threads, work, device)
                                                      : SHAPE(choice.threads, 1, 1);
    uint64_t most_threads = kernel_max_threads(&launch->kernel, device);
    usual = narrowed(usual, work, most_threads);
    struct shape block = usual;
    if (!launch->grid_stride)
        block = stretched(usual, work, most_threads, device);
    if (!shape_equal(block, usual))
        choice.reason = "stretched to keep the grid within its limits";

    text_add(why, "%s, %s", counted(shape_volume(block), "thread").s, choice.reason);
    if (shape_axes(block) > 1 && block.axis[X] == WARP_SIZE)
        text_add(why, "; a warp wide, to read whole rows");
    else if (shape_axes(block) > 1 && work.axis[X] < WARP_SIZE)
        text_add(why, "; narrow, like the data");
    return block;
}
