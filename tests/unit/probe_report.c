/* A GPU that reports a wrong value must not pass as verified. */
#include "report/probe_report.h"
#include "device/catalog.h"
#include "support/unit.h"

TEST(any_wrong_field_is_noticed)
{
    struct device device = device_portable();
    struct launch launch = launch_empty();
    launch.grid = SHAPE(2, 2, 1);
    launch.block = SHAPE(4, 2, 2);
    struct geometry geometry = geometry_of(&launch, &device);
    /* Thread 13 of block 1: index (1 * 4 + 1) * 8 + 5, rank 16 + 13. */
    const struct probe_record right = {{1, 0, 0}, {1, 1, 1}, {4, 2, 2}, {2, 2, 1},
                                       {5, 1, 1}, 45,        13,        77};
    struct probe_record records[] = {right, right, right, right, right, right, right, right};
    records[1].block[Y]++;
    records[2].thread[X]++;
    records[3].block_dim[Z]++;
    records[4].grid_dim[X]++;
    records[5].global[Y]++;
    records[6].index++;
    records[7].lane++;
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        struct probe_report report = {.tally.first_wrong_rank = UNKNOWN};
        struct row row = probe_report_row(&report, &geometry, &records[i], 29);
        assert_int_equal(probe_report_verified(&report), i == 0);
        assert_true(row.value[ROW_INDEX][0] == records[i].index && row.value[ROW_SM][0] == 77);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_wrong_field_is_noticed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
