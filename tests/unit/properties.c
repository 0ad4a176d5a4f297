/* What must hold for every launch, tried on seeded random ones. */
#include "core/fix.h"
#include "core/index_map.h"
#include "core/occupancy.h"
#include "core/pick.h"
#include "device/catalog.h"
#include "parse/parse.h"
#include "support/near_limits.h"
#include "support/unit.h"

enum { ROUNDS = 20000 };

static struct shape any_shape(struct random *random, unsigned bits)
{
    struct shape shape = SHAPE(1, 1, 1);
    for (uint64_t axis = 1 + below(random, AXES); axis--;)
        shape.axis[axis] = of_any_size(random, bits);
    return shape;
}

static struct device any_device(struct random *random)
{
    return device_of_product(&products[below(random, product_count)]);
}

static struct kernel any_kernel(struct random *random)
{
    struct kernel kernel = kernel_unknown();
    kernel.regs = 1 + below(random, one_in(random, 2) ? 64 : 255);
    kernel.static_smem = one_in(random, 3) ? below(random, 49152) : 0;
    kernel.barriers = below(random, 17);
    kernel.launch_bounds = one_in(random, 4) ? of_any_size(random, 10) : 0;
    return kernel;
}

static struct verdict verdict_of(const struct launch *launch, const struct device *device)
{
    struct verdict verdict;
    struct error error;
    assert_true(check_rules(launch, device, &verdict, &error));
    return verdict;
}

TEST(the_grid_covers_and_is_minimal)
{
    struct random random = {1};
    struct device device = device_portable();
    for (int round = 0; round < ROUNDS; round++) {
        struct launch launch = launch_empty();
        launch.size = any_shape(&random, 30);
        launch.block = any_shape(&random, 6);
        launch.per_thread = any_shape(&random, 2);
        struct shape grid = geometry_of(&launch, &device).grid;
        bool flat = shape_axes(launch.size) == 1;
        for (int axis = X; axis < (flat ? Y : AXES); axis++) {
            wide each = flat ? shape_volume(launch.block) * shape_volume(launch.per_thread)
                             : (wide)launch.block.axis[axis] * launch.per_thread.axis[axis];
            assert_true(grid.axis[axis] * each >= launch.size.axis[axis]);
            assert_true((grid.axis[axis] - 1) * each < launch.size.axis[axis]);
        }
        assert_true(!flat || shape_axes(grid) == 1);
    }
}

TEST(printing_then_parsing_is_the_identity)
{
    struct random random = {2};
    for (int round = 0; round < ROUNDS; round++) {
        struct shape shape = any_shape(&random, 62);
        shape.axis[below(&random, AXES)] -= one_in(&random, 8);
        struct word spellings[] = {shape_text(shape), shape_code(shape)};
        for (size_t i = 0; i < COUNT_OF(spellings); i++) {
            struct shape parsed;
            struct error error;
            assert_true(parse_shape(spellings[i].s, NULL, &parsed, &error));
            assert_true(shape_equal(parsed, shape));
        }
    }
}

static void check_one_to_one(const struct launch *launch, const struct geometry *geometry)
{
    static bool index_seen[1 << 18];
    static bool element_seen[1 << 18];
    size_t elements = (size_t)shape_volume(launch->size);
    memset(index_seen, 0, (size_t)geometry->threads);
    memset(element_seen, 0, elements);
    size_t working = 0;
    for (wide rank = 0; rank < geometry->threads; rank++) {
        struct thread_place place = place_at_rank(geometry, rank);
        assert_true(place.rank == rank && place.index < geometry->threads &&
                    !index_seen[place.index]);
        assert_true(rank_of_index(geometry, place.index) == rank);
        index_seen[place.index] = true;
        if (place.element == NO_ELEMENT)
            continue;
        wide handler;
        assert_true(place.element < elements && !element_seen[place.element]);
        assert_true(rank_of_element(geometry, false, place.element, &handler) && handler == rank);
        element_seen[place.element] = true;
        working++;
    }
    assert_int_equal(working, elements);
    assert_true(geometry_idle_threads(geometry) == geometry->threads - elements);
}

TEST(the_map_is_one_to_one)
{
    struct random random = {3};
    struct device device = device_portable();
    for (int round = 0; round < 1000; round++) {
        struct launch launch = launch_empty();
        launch.size = any_shape(&random, 5);
        launch.block = any_shape(&random, 3);
        struct geometry geometry = geometry_of(&launch, &device);
        check_one_to_one(&launch, &geometry);
    }
}

static struct launch any_launch(struct random *random, const struct device *device)
{
    struct kernel kernel = any_kernel(random);
    if (one_in(random, 10))
        kernel.required_block = any_shape(random, 3);
    struct launch launch = launch_near_limits(random, &kernel, device);
    if (one_in(random, 3))
        launch.grid = any_shape(random, 22);
    if (one_in(random, 3)) {
        launch.size = any_shape(random, one_in(random, 2) ? 12 : 20);
        launch.per_thread = any_shape(random, 1);
        launch.grid_stride = one_in(random, 4);
    }
    launch.index_type = (enum index_type)below(random, 4);
    launch.strict = one_in(random, 4);
    return launch;
}

/* Without these, nothing but the shapes is wrong, and shapes can always be mended. */
static bool may_lack_fix(const struct launch *launch, const struct verdict *verdict,
                         const struct device *device)
{
    uint64_t most = kernel_max_threads(&launch->kernel, device);
    return verdict_has(verdict, RULE_SHARED_MEMORY) ||
           verdict_has(verdict, RULE_CLUSTER_UNSUPPORTED) || launch->cooperative ||
           shape_given(launch->kernel.required_block) || most < (launch->strict ? WARP_SIZE : 1) ||
           verdict->geometry.threads >> 60 ||
           (shape_given(launch->size) && shape_volume(launch->size) / most >> 30);
}

TEST(a_fix_validates_and_does_the_same_work)
{
    struct random random = {4};
    int fixes = 0;
    for (int round = 0; round < 5 * ROUNDS; round++) {
        struct device device = any_device(&random);
        struct launch launch = any_launch(&random, &device);
        struct verdict before = verdict_of(&launch, &device);
        struct fix fix;
        if (before.valid)
            continue;
        if (!fix_find(&launch, &before, &device, &fix)) {
            if (!may_lack_fix(&launch, &before, &device))
                fail_msg("round %d: no fix for %s by %s", round, shape_text(launch.grid).s,
                         shape_text(launch.block).s);
            continue;
        }
        struct verdict after = verdict_of(&fix.launch, &device);
        assert_true(after.valid);
        assert_true(shape_equal(fix.launch.size, launch.size));
        assert_true(shape_given(launch.size) || after.geometry.threads >= before.geometry.threads);
        assert_true(fix.launch.smem == launch.smem && fix.launch.kernel.regs == launch.kernel.regs);
        assert_true(fix.launch.cooperative == launch.cooperative &&
                    fix.launch.grid_stride == launch.grid_stride);
        fixes++;
    }
    assert_true(fixes > ROUNDS);
}

TEST(a_picked_block_is_whole_warps_that_run)
{
    struct random random = {5};
    for (int round = 0; round < ROUNDS; round++) {
        struct device device = any_device(&random);
        struct launch launch = launch_empty();
        launch.kernel = any_kernel(&random);
        launch.size = any_shape(&random, 15);
        launch.size.axis[below(&random, AXES)] *= one_in(&random, 4) ? 60 : 1;
        if (kernel_max_threads(&launch.kernel, &device) < WARP_SIZE)
            continue;
        struct text why;
        launch.block = pick_block(&launch, &device, &why);
        struct verdict verdict = verdict_of(&launch, &device);
        if (!verdict.valid || shape_volume(launch.block) % WARP_SIZE || why.length == 0)
            fail_msg("picked %s for %s", shape_text(launch.block).s, shape_text(launch.size).s);
    }
}

static uint64_t blocks_after(struct launch launch, struct occupancy_step step, wide threads,
                             const struct device *device)
{
    launch.kernel.regs = known_or(step.regs, launch.kernel.regs);
    launch.kernel.barriers = known_or(step.barriers, launch.kernel.barriers);
    launch.smem = known_or(step.smem, launch.smem);
    return occupancy_of(&launch, threads, device).blocks;
}

TEST(the_next_step_is_enough_and_no_more)
{
    struct random random = {6};
    for (int round = 0; round < ROUNDS; round++) {
        struct device device = any_device(&random);
        struct launch launch = launch_empty();
        launch.kernel = any_kernel(&random);
        launch.kernel.static_smem = 0;
        launch.smem = below(&random, 70000);
        launch.smem_opt_in = one_in(&random, 2);
        wide threads = of_any_size(&random, 10);
        uint64_t now = occupancy_of(&launch, threads, &device).blocks;
        struct occupancy_step step;
        if (!occupancy_next_step(&launch, threads, &device, &step))
            continue;
        assert_true(blocks_after(launch, step, threads, &device) > now);
        uint64_t *parts[] = {&step.regs, &step.smem, &step.barriers};
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            if (!known(*parts[i]))
                continue;
            ++*parts[i];
            assert_true(blocks_after(launch, step, threads, &device) <= now);
            --*parts[i];
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_grid_covers_and_is_minimal),
        cmocka_unit_test(printing_then_parsing_is_the_identity),
        cmocka_unit_test(the_map_is_one_to_one),
        cmocka_unit_test(a_fix_validates_and_does_the_same_work),
        cmocka_unit_test(a_picked_block_is_whole_warps_that_run),
        cmocka_unit_test(the_next_step_is_enough_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
