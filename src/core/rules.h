/* The two sets of checks behind a verdict. */
#ifndef CORE_RULES_H
#define CORE_RULES_H

#include "core/verdict.h"

struct trial {
    const struct launch *launch;
    const struct device *device;
    struct verdict *verdict;
};

/* What the driver checks. Sets runtime_error. */
void check_driver_rules(const struct trial *trial);
/* What the driver lets through. */
void check_safety_rules(const struct trial *trial);

void trial_find(const struct trial *trial, enum rule rule, int axis, wide value, wide limit);

static inline bool trial_limit(const struct trial *trial, enum rule rule, int axis, wide value,
                               wide limit)
{
    if (value > limit)
        trial_find(trial, rule, axis, value, limit);
    return value > limit;
}

static inline void trial_skip(const struct trial *trial, enum rule rule)
{
    trial->verdict->unchecked |= RULE_BIT(rule);
}

#endif
