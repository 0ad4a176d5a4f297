/* Each asks its questions of one launch, and adds the answers to its site. */
#ifndef CHECK_RULES_RULES_H
#define CHECK_RULES_RULES_H

#include "check/entries.h"

/* What the driver refuses. */
void check_limits(const struct launch_check *check);
/* For a cooperative launch. False if its size is left to check_limits. */
bool settle_cooperative_size(const struct launch_check *check);

/* What it lets through. */
void check_cooperative_launch(const struct launch_check *check);
void check_host_overflow(const struct launch_check *check);
void check_swapped_arguments(const struct launch_check *check);
void check_missed_case(const struct launch_check *check);
void check_missing_smem(const struct launch_check *check);
void check_pitfalls(const struct launch_check *check);
void check_compiled_kernel(const struct launch_check *check);
void check_triton_warps(const struct launch_check *check);
void check_triton_programs(const struct launch_check *check);

/* The kernel's side. */
struct kernel_check;
void check_index_overflow(struct kernel_check *kernel);
void check_out_of_bounds(struct kernel_check *kernel);
void check_coverage(struct kernel_check *kernel);
void check_assumed_block(struct kernel_check *kernel);
void check_triton_tile(struct kernel_check *kernel);

/* Without the choices that are made where the question breaks. */
const struct formula *arm_that_breaks(const struct question *question, const struct formula *whole);
/* A caller that names a tile or a count of warps is taken to name one that Triton takes. */
bool is_handed_in_setting(const struct formula *value);

static inline void warn(const struct launch_check *check, enum rule rule, const char *message)
{
    report_finding(check, NULL,
                   (struct site_finding){rule, SEVERITY_WARNING, message, NULL, NO_FIGURE,
                                         .limit = NO_FIGURE});
}

#endif
