/* Every rule that a launch breaks, as numbers. explain.h puts them in words. */
#ifndef CORE_VERDICT_H
#define CORE_VERDICT_H

#include "core/geometry.h"

enum rule {
    /* The driver refuses. */
    RULE_NO_KERNEL_IMAGE,
    RULE_ZERO_DIMENSION,
    RULE_BLOCK_THREADS,
    RULE_BLOCK_DIMENSION,
    RULE_GRID_DIMENSION,
    RULE_LAUNCH_BOUNDS,
    RULE_REQUIRED_BLOCK,
    RULE_CLUSTER_UNSUPPORTED,
    RULE_REQUIRED_CLUSTER,
    RULE_CLUSTER_DIVISIBILITY,
    RULE_CLUSTER_SIZE,
    RULE_SHARED_MEMORY,
    RULE_SHARED_MEMORY_OPT_IN,
    RULE_REGISTERS,
    RULE_COOPERATIVE_SIZE,
    /* The driver does not mind. */
    RULE_COVERAGE,
    RULE_INDEX_OVERFLOW,
    RULE_STRIDE_OVERFLOW,
    RULE_PARTIAL_WARP,
    RULE_SWAPPED_ARGUMENTS,
    RULE_DEVICE_MEMORY,
    RULE_UNKNOWN_RESOURCES,
    RULE_TAIL_GUARD,
    RULE_CEIL_OVERFLOW,
    RULE_FLOAT_CEIL,
    RULES
};

#define RULE_BIT(rule) (UINT32_C(1) << (rule))
#define DRIVER_RULES (RULE_BIT(RULE_COVERAGE) - 1)

enum severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE };

/* The value or limit of a finding that has none. */
#define NO_FIGURE WIDE_MAX
/* The axis of a finding about the launch as a whole. */
#define NO_AXIS (-1)

struct finding {
    wide value, limit;
    enum rule rule;
    enum severity severity;
    int axis;
};

struct verdict {
    struct geometry geometry;
    struct finding findings[RULES + 4 * (AXES - 1)]; /* four rules speak once for each axis */
    size_t count;
    uint32_t found;            /* the RULE_BITs of the findings */
    uint32_t faults;           /* of the errors and warnings among them */
    uint32_t unchecked;        /* of rules that lacked an input */
    const char *runtime_error; /* what CUDA 13 returns; null if the launch runs */
    bool valid;
};

/* Fails only for a question that the device cannot answer. The launch must have a block. */
bool check_rules(const struct launch *launch, const struct device *device, struct verdict *verdict,
                 struct error *error);

static inline bool verdict_has(const struct verdict *verdict, enum rule rule)
{
    return verdict->found & RULE_BIT(rule);
}

/* Whether the launch runs as it was written. */
static inline bool verdict_runs(const struct verdict *verdict)
{
    return !(verdict->found & DRIVER_RULES);
}

const char *rule_name(enum rule rule);
const char *severity_name(enum severity severity);

#endif
