/* One launch of one kernel on one target, judged. Every format shows this. */
#ifndef JUDGE_JUDGE_H
#define JUDGE_JUDGE_H

#include "binary/binary.h"
#include "core/fix.h"

#include <jansson.h>

/* What a launch is judged for. */
struct subject {
    const struct device *device;
    const struct binary_kernel *kernel; /* null without a compiled file */
    const struct arch *arch;            /* of the kernel's image; null if the target has none */
    const char *path;                   /* of the compiled file */
};

struct result {
    struct verdict verdict;
    struct launch launch;
    struct subject subject;
    struct text why; /* of the block, if it was picked */
};

/* The way out of an invalid launch. */
struct advice {
    struct fix fix;
    struct text steps;
    bool has_fix;
    const char *fits_on[128]; /* with no fix: the products that run the launch */
    size_t fit_count;
};

/* Picks a block if `launch` has none. */
bool judge_launch(const struct launch *launch, const struct subject *subject, struct result *result,
                  struct error *error);
void result_advise(const struct result *result, struct advice *advice);

/* NO_SHAPE where it would have to be computed from an empty block. */
struct shape result_grid(const struct result *result);
/* WIDE_MAX with no size. */
wide result_idle_threads(const struct result *result);
/* UNKNOWN if a compiled file hides the resources. */
uint64_t result_blocks_per_sm(const struct result *result);

json_t *result_to_record(const struct result *result);
/* The names of the rules whose RULE_BITs are set. */
json_t *rules_value(uint32_t rules);

#endif
