/* The library, through its public header alone. */
#include "cudacfg.h"
#include "support/unit.h"

#include <pthread.h>
#include <string.h>

static cudacfg_target *h100;

static int open_target(void **state __attribute__((unused)))
{
    return cudacfg_target_open("h100", &h100, NULL) == CUDACFG_OK ? 0 : -1;
}

static int close_target(void **state __attribute__((unused)))
{
    cudacfg_target_close(h100);
    return 0;
}

TEST(parses)
{
    uint64_t number;
    cudacfg_shape shape;
    cudacfg_error error;
    assert_true(!cudacfg_parse_count("1e6", &number, NULL) && number == 1000000);
    assert_true(!cudacfg_parse_bytes("48 KiB", &number, NULL) && number == 49152);
    assert_true(!cudacfg_parse_shape("16x8", &shape, NULL) && shape.x == 16 && shape.y == 8 &&
                shape.z == 1);
    assert_int_equal(cudacfg_parse_shape("65,535", &shape, &error), CUDACFG_BAD_INPUT);
    assert_contains(error.message, "65x535");
    assert_int_equal(cudacfg_parse_count(NULL, &number, NULL), CUDACFG_BAD_INPUT);
}

TEST(knows_targets)
{
    assert_string_equal(cudacfg_target_name(h100), "NVIDIA H100 80GB HBM3");
    assert_int_equal(cudacfg_target_limit(h100, "sm_count"), 132);
    assert_int_equal(cudacfg_target_limit(h100, "global_memory"), CUDACFG_UNKNOWN);
    cudacfg_target *target;
    assert_int_equal(cudacfg_target_open("Orin", &target, NULL), CUDACFG_BAD_INPUT);
    assert_int_equal(cudacfg_target_open("999", &target, NULL), CUDACFG_FAILURE);
    assert_null(target);
}

TEST(an_invalid_launch_is_a_result)
{
    cudacfg_launch launch = {.struct_size = sizeof launch, .block = {512, 1, 1}, .regs = 162};
    cudacfg_verdict *verdict;
    assert_int_equal(cudacfg_validate(h100, &launch, &verdict, NULL), CUDACFG_OK);
    assert_false(cudacfg_verdict_valid(verdict));
    const cudacfg_finding *finding = cudacfg_verdict_finding(verdict, 0);
    assert_string_equal(finding->rule, "registers");
    assert_true(finding->severity == CUDACFG_ERROR && finding->value == 512 &&
                finding->limit == 384);
    assert_null(cudacfg_verdict_finding(verdict, 1));
    assert_string_equal(cudacfg_verdict_runtime_error(verdict), "cudaErrorLaunchOutOfResources");
    assert_string_equal(cudacfg_verdict_unchecked(verdict, 0), "launch-bounds");
    cudacfg_verdict_free(verdict);
}

TEST(flags_mean_their_options)
{
    static const struct {
        uint64_t flags, blocks, smem;
        int valid;
    } cases[] = {{0, 1 << 22, 0, 1},
                 {CUDACFG_STRICT, 1 << 22, 0, 0},
                 {CUDACFG_INDEX_INT32, 1 << 22, 0, 0},
                 {CUDACFG_INDEX_UINT32, 1 << 22, 0, 1},
                 {CUDACFG_INDEX_UINT32, 1 << 23, 0, 0},
                 {CUDACFG_INDEX_INT64, 1 << 23, 0, 1},
                 {0, 1, 50000, 0},
                 {CUDACFG_SMEM_OPT_IN, 1, 50000, 1},
                 {CUDACFG_COOPERATIVE, 264, 0, 1},
                 {CUDACFG_COOPERATIVE, 265, 0, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        cudacfg_launch launch = {.struct_size = sizeof launch,
                                 .grid = {cases[i].blocks, 1, 1},
                                 .block = {1024, 1, 1},
                                 .smem = cases[i].smem,
                                 .flags = cases[i].flags};
        cudacfg_verdict *verdict;
        assert_int_equal(cudacfg_validate(h100, &launch, &verdict, NULL), CUDACFG_OK);
        assert_int_equal(cudacfg_verdict_valid(verdict), cases[i].valid);
        cudacfg_verdict_free(verdict);
    }
}

TEST(structs_keep_their_layout_and_may_grow)
{
    assert_int_equal(offsetof(cudacfg_launch, flags), 176);
    assert_int_equal(offsetof(cudacfg_occupancy, limited_by), 32);
    struct {
        cudacfg_launch launch;
        uint64_t later_member;
    } grown = {{.struct_size = sizeof grown, .size = {3000, 1, 1}}, 0};
    assert_int_equal(cudacfg_grid(h100, &grown.launch, NULL), CUDACFG_OK);
    grown.later_member = 1;
    assert_int_equal(cudacfg_grid(h100, &grown.launch, NULL), CUDACFG_BAD_INPUT);
    grown.launch.struct_size = 0;
    assert_int_equal(cudacfg_grid(h100, &grown.launch, NULL), CUDACFG_BAD_INPUT);
}

static void *compute(void *wrong)
{
    for (uint64_t n = 1; n <= 2000; n++) {
        cudacfg_launch launch = {
            .struct_size = sizeof launch, .size = {n, 1, 1}, .block = {256, 1, 1}, .regs = 64};
        cudacfg_occupancy occupancy = {.struct_size = sizeof occupancy};
        cudacfg_target *own = NULL;
        cudacfg_verdict *verdict = NULL;
        *(int *)wrong +=
            cudacfg_target_open("a100", &own, NULL) || cudacfg_grid(h100, &launch, NULL) ||
            cudacfg_validate(h100, &launch, &verdict, NULL) ||
            cudacfg_occupancy_of(own, &launch, &occupancy, NULL) ||
            launch.grid.x != (n + 255) / 256 || !cudacfg_verdict_valid(verdict) ||
            occupancy.blocks_per_sm != 4 || occupancy.limited_by != CUDACFG_BY_REGISTERS;
        cudacfg_verdict_free(verdict);
        cudacfg_target_close(own);
    }
    return NULL;
}

TEST(serves_several_threads)
{
    pthread_t threads[8];
    int wrong[8] = {0};
    for (int i = 0; i < 8; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, compute, &wrong[i]), 0);
    for (int i = 0; i < 8; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(wrong[i], 0);
    }
}

TEST(a_fix_is_a_launch_that_is_valid)
{
    cudacfg_launch launch = {.struct_size = sizeof launch,
                             .grid = {16, 8, 1},
                             .block = {256, 1, 1},
                             .size = {4096, 1000, 1},
                             .per_block = {128, 128, 1},
                             .smem = 60000};
    cudacfg_target *hopper;
    cudacfg_verdict *before;
    cudacfg_verdict *after;
    assert_int_equal(cudacfg_target_open("h100", &hopper, NULL), CUDACFG_OK);
    assert_int_equal(cudacfg_validate(hopper, &launch, &before, NULL), CUDACFG_OK);
    assert_string_equal(cudacfg_verdict_runtime_error_cuda12(before), "cudaErrorInvalidValue");
    const cudacfg_fix *fix = cudacfg_verdict_fix(before);
    assert_true(fix->launch->grid.x == 32 && fix->launch->grid.y == 8);
    assert_non_null(strstr(fix->steps, "cudaFuncSetAttribute"));
    assert_int_equal(cudacfg_validate(hopper, fix->launch, &after, NULL), CUDACFG_OK);
    assert_true(cudacfg_verdict_valid(after) && !cudacfg_verdict_fix(after));

    cudacfg_occupancy occupancy = {.struct_size = sizeof occupancy};
    launch = (cudacfg_launch){
        .struct_size = sizeof launch, .block = {128, 1, 1}, .flags = CUDACFG_CARVEOUT};
    assert_int_equal(cudacfg_occupancy_of(hopper, &launch, &occupancy, NULL), CUDACFG_OK);
    assert_int_equal(occupancy.blocks_per_sm, 8); /* measured */
    cudacfg_verdict_free(after);
    cudacfg_verdict_free(before);
    cudacfg_target_close(hopper);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fix_is_a_launch_that_is_valid),
        cmocka_unit_test(parses),
        cmocka_unit_test(knows_targets),
        cmocka_unit_test(an_invalid_launch_is_a_result),
        cmocka_unit_test(flags_mean_their_options),
        cmocka_unit_test(structs_keep_their_layout_and_may_grow),
        cmocka_unit_test(serves_several_threads),
    };
    return cmocka_run_group_tests(tests, open_target, close_target);
}
