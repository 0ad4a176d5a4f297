/* A program built against the header of release a7ca7dd, and run with today's library. */
#include "data/release/cudacfg.h"
#include "support/unit.h"

#include <stdlib.h>

TEST(every_released_function_answers_as_it_did)
{
    /* On the heap, so that the sanitizers see a read beyond the released size. */
    cudacfg_launch *launch = calloc(1, sizeof *launch);
    cudacfg_occupancy occupancy = {.struct_size = sizeof occupancy};
    cudacfg_target *target;
    cudacfg_verdict *verdict;
    cudacfg_error error;
    assert_non_null(launch);
    launch->struct_size = sizeof *launch;
    assert_non_null(cudacfg_version());
    assert_int_equal(cudacfg_parse_shape("1920x1080", &launch->size, &error), CUDACFG_OK);
    assert_int_equal(cudacfg_parse_shape("dim3(16, 16)", &launch->block, &error), CUDACFG_OK);
    assert_int_equal(cudacfg_parse_bytes("64KiB", &launch->smem, &error), CUDACFG_OK);
    assert_int_equal(cudacfg_parse_count("2^5", &launch->regs, &error), CUDACFG_OK);
    assert_int_equal(cudacfg_parse_count("1/0", &launch->regs, &error), CUDACFG_BAD_INPUT);
    assert_int_equal(cudacfg_target_open("a100", &target, &error), CUDACFG_OK);
    assert_string_equal(cudacfg_target_name(target), "NVIDIA A100-SXM4-40GB");
    assert_int_equal(cudacfg_target_limit(target, "sm_count"), 108);

    assert_int_equal(cudacfg_grid(target, launch, &error), CUDACFG_OK);
    assert_true(launch->grid.x == 120 && launch->grid.y == 68 && launch->grid.z == 1);
    assert_int_equal(cudacfg_validate(target, launch, &verdict, &error), CUDACFG_OK);
    const cudacfg_finding *finding = cudacfg_verdict_finding(verdict, 0);
    assert_false(cudacfg_verdict_valid(verdict));
    assert_string_equal(finding->rule, "shared-memory-opt-in");
    assert_true(finding->severity == CUDACFG_ERROR && finding->value == 65536 &&
                finding->limit == 49152);
    assert_string_equal(cudacfg_verdict_runtime_error(verdict), "cudaErrorInvalidValue");
    assert_string_equal(cudacfg_verdict_unchecked(verdict, 0), "launch-bounds");

    launch->flags = CUDACFG_SMEM_OPT_IN;
    assert_int_equal(cudacfg_occupancy_of(target, launch, &occupancy, &error), CUDACFG_OK);
    assert_int_equal(occupancy.blocks_per_sm, 2); /* 167936 / (65536 + 1024) */
    assert_int_equal(occupancy.limited_by, CUDACFG_BY_SHARED_MEMORY);
    cudacfg_verdict_free(verdict);
    cudacfg_target_close(target);
    free(launch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_released_function_answers_as_it_did)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
