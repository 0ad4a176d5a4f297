#include "check/kernel_judge.h"

#include "check/entries.h"
#include "check/kernel_check.h"
#include "check/rules/rules.h"
#include "check/tensor_sizes.h"

static const struct {
    enum rule rule;
    bool needs_places;
    void (*check)(struct kernel_check *kernel);
} kernel_rules[] = {
    {RULE_TRITON_TILE, false, check_triton_tile},
    {RULE_OUT_OF_BOUNDS, true, check_out_of_bounds},
    {RULE_COVERAGE, true, check_coverage},
    {RULE_ASSUMED_BLOCK, false, check_assumed_block},
    {RULE_INDEX_OVERFLOW, false, check_index_overflow},
};

/* Triton has tiles in place of threads. */
static bool applies(const struct launch_check *check, enum rule rule)
{
    return rule !=
           (check->visit->dialect == DIALECT_TRITON ? RULE_ASSUMED_BLOCK : RULE_TRITON_TILE);
}

/*
 * Visits that index alike share a trace. The first of them that can be reached stands for all.
 * No trace is made while visits are judged, so none takes the address of one that is gone.
 */
static bool is_judged(const struct launch_check *check)
{
    const void *const key[] = {check->visit->trace, check->subject->device};
    return path_contradicts_itself(check) || !map_add_key(check->said, key, sizeof key);
}

/* The launch's own conditions stand for a caller's sizes, but not for its allocations. */
static void leave_untraced(const struct launch_check *check)
{
    const struct visit *visit = check->visit;
    check->site->wide_in_callers |= visit->wide_sizes;
    if (visit->has_allocation)
        check->site->unchecked |= RULE_BIT(RULE_OUT_OF_BOUNDS) & ~check->site->waived;
    for (size_t i = 0; i < COUNT_OF(kernel_rules); i++) {
        turn_to(check, kernel_rules[i].rule, NO_AXIS);
        if (applies(check, kernel_rules[i].rule))
            report_unchecked(check, kernel_rules[i].rule);
    }
}

/* An earlier instance has left the rule unchecked, and has said what it could. */
static bool has_little_to_add(const struct launch_check *check, enum rule rule)
{
    return check->site->unchecked & RULE_BIT(rule) && site_has_condition(check->site, rule);
}

/*
 * Whether this call has been found not to meet the rule in hand. With open sizes, the other configs
 * of a tuner would only say so again. Null for any other visit.
 */
static bool *unmet_by_call(const struct launch_check *check)
{
    const struct visit *visit = check->visit;
    if (!visit->is_repeated || !visit->triton)
        return NULL;
    const struct formula *programs = volume_of(&check->launch, PART_GRID);
    const uintptr_t key[] = {(uintptr_t)check->site, (uintptr_t)visit->call,
                             (uintptr_t)visit->choice, (uintptr_t)check->subject->device,
                             check->tally->in_hand};
    return !programs->is_constant && !(programs->input_bits & GIVEN_BIT)
               ? map_add(check->said, key, sizeof key, sizeof(bool))
               : NULL;
}

static bool has_sized_access(const struct trace *trace)
{
    bool has = false;
    for (size_t i = 0; i < trace->access_count && !has; i++)
        has = trace->accesses[i].indexed.size;
    return has;
}

static void judge_rule(struct kernel_check *kernel, size_t row)
{
    const struct launch_check *check = kernel->check;
    enum rule rule = kernel_rules[row].rule;
    /* These another config may break at every size. */
    bool is_for_each =
        rule == RULE_TRITON_TILE || (rule == RULE_OUT_OF_BOUNDS && has_sized_access(kernel->trace));
    bool *is_unmet = is_for_each ? NULL : unmet_by_call(check);
    bool is_spared =
        kernel->trace->mixes_earlier_configs && rule != RULE_TRITON_TILE && is_given_up(kernel);
    kernel->searches_left = has_little_to_add(check, rule) ? MOST_SEARCHES / 8 : MOST_SEARCHES;
    if (!is_spared && !(is_unmet && *is_unmet) && !(check->site->ignored & RULE_BIT(rule)))
        kernel_rules[row].check(kernel);
    if (is_unmet)
        *is_unmet |= (check->tally->unmet & check->tally->in_hand) != 0;
}

static void judge_trace(const struct launch_check *check)
{
    const struct trace *trace = check->visit->trace;
    struct kernel_check kernel;
    bool runs = kernel_check_open(&kernel, check);
    if (runs)
        relate_tensor_sizes(&kernel);
    for (size_t i = 0; i < COUNT_OF(kernel_rules); i++) {
        enum rule rule = kernel_rules[i].rule;
        if (!applies(check, rule))
            continue;
        turn_to(check, rule, NO_AXIS);
        if (!trace->is_complete || (trace->has_unplaced && kernel_rules[i].needs_places))
            report_unchecked(check, rule);
        if (runs)
            judge_rule(&kernel, i);
    }
    if (runs)
        kernel_check_close(&kernel);
}

void judge_kernel(const struct launch_check *check)
{
    struct formulas *pool = check->visit->smem->pool;
    if (!check->visit->trace) {
        leave_untraced(check);
    } else if (!is_judged(check)) {
        formulas_open_scratch(pool);
        judge_trace(check);
        formulas_close_scratch(pool);
    }
}
