/* The two sets of checks behind a verdict. */
#ifndef CORE_RULES_H
#define CORE_RULES_H

#include "core/verdict.h"

struct rule_check {
    const struct launch *launch;
    const struct device *device;
    struct verdict *verdict;
};

/* What the driver checks. Sets runtime_error. */
void check_driver_rules(const struct rule_check *check);
/* What the driver lets through. */
void check_safety_rules(const struct rule_check *check);

void add_finding(const struct rule_check *check, enum rule rule, int axis, wide value, wide limit);

/* For a rule that is an error only where the driver refuses. */
void add_refusal(const struct rule_check *check, enum rule rule, wide value, wide limit);

static inline bool check_limit(const struct rule_check *check, enum rule rule, int axis, wide value,
                               wide limit)
{
    if (value > limit)
        add_finding(check, rule, axis, value, limit);
    return value > limit;
}

static inline void mark_unchecked(const struct rule_check *check, enum rule rule)
{
    check->verdict->unchecked |= RULE_BIT(rule);
}

#endif
