/* The one judge: a launch record and a subject give a result, which every view shows. */
#ifndef JUDGE_JUDGE_H
#define JUDGE_JUDGE_H

#include "binary/binary.h"
#include "core/fix.h"
#include "judge/launch_record.h"

/* One target, and on it one kernel. */
struct subject {
    const struct device *device;
    const struct binary_kernel *kernel; /* null without a compiled file */
    const struct arch *arch;            /* of the kernel's image; null if the target has none */
    const char *path;                   /* of the compiled file */
    bool is_compiled_on_load;           /* from other code than the kernel was read from */
    bool beside_unread_code;
};

struct result {
    struct verdict verdict;
    struct launch launch;
    struct subject subject;
    const struct launch_record *record;
    struct text why; /* of the block, if it was picked */
};

/* The way out of an invalid launch. */
struct advice {
    struct fix fix;
    struct text steps;
    bool has_fix;
    const char *fits_on[192]; /* with no fix: the products that run the launch */
    size_t fit_count;
};

/* Picks a block if the launch has none. The record must outlive the result. */
bool judge_launch(const struct launch_record *record, const struct subject *subject,
                  struct result *result, struct error *error);
void result_advise(const struct result *result, struct advice *advice);

/* NO_SHAPE where it would have to be computed from an empty block. */
struct shape result_grid(const struct result *result);
/* UNKNOWN if a compiled file hides the resources. */
uint64_t result_blocks_per_sm(const struct result *result);
/* The name in the compiled file, else in the launch, else null. */
const char *result_kernel_name(const struct result *result);

#endif
