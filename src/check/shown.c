#include "check/shown.h"

/* A cooperative grid's bound counts in SMs, and is far below any overflow. */
static bool has_tighter_bound(const struct condition *a, const struct condition *b)
{
    if ((a->rule == RULE_COOPERATIVE_SIZE) != (b->rule == RULE_COOPERATIVE_SIZE))
        return b->rule == RULE_HOST_OVERFLOW;
    return a->bound < b->bound || (a->bound == b->bound && a < b);
}

/* Of two that are as strict, the first is the one. */
static bool is_stricter(const struct condition *a, const struct condition *b)
{
    if (a->in_kernel.at.line || b->in_kernel.at.line)
        return false;
    /* Two callers may mean two things by one name. */
    if (!is_same_line(a->call, b->call))
        return a < b && a->text == b->text;
    if (a->left_length && a->left_length == b->left_length && a->bounds_above == b->bounds_above &&
        strncmp(a->text, b->text, a->left_length) == 0)
        return has_tighter_bound(a, b);
    if (a->is_upper && b->is_upper && strcmp(a->breaks_at->name.s, b->breaks_at->name.s) == 0)
        return a->product < b->product || (a->product == b->product && a < b);
    return a < b && a->text == b->text;
}

static bool shares_input(const struct condition *a, const struct condition *b)
{
    for (size_t i = 0; i < a->input_count; i++)
        for (size_t j = 0; j < b->input_count; j++)
            if (strcmp(a->breaks_at[i].name.s, b->breaks_at[j].name.s) == 0)
                return true;
    return false;
}

/* A size so far below 1 that its arithmetic overflows has made the launch empty before. */
static bool is_emptied_first(const struct condition *a, const struct condition *b)
{
    return a->rule == RULE_ZERO_DIMENSION && b->rule == RULE_HOST_OVERFLOW && b->left_length &&
           !b->bounds_above && b->bound >= 0 && shares_input(a, b);
}

static bool is_implied(const struct site *site, const struct condition *condition)
{
    for (size_t i = 0; i < site->conditions.count; i++)
        if (!site->conditions.all[i].standing.is_quiet &&
            (is_stricter(&site->conditions.all[i], condition) ||
             is_emptied_first(&site->conditions.all[i], condition)))
            return true;
    return false;
}

static bool has_coverage_warning(const struct site *site)
{
    for (size_t i = 0; i < site->findings.count; i++)
        if (site->findings.all[i].rule == RULE_COVERAGE)
            return true;
    return false;
}

static bool is_far(const struct site *site, const struct condition *condition)
{
    return condition->rule == RULE_INDEX_OVERFLOW
               ? !condition->is_meant_large &&
                     (condition->is_from_call || !(site->wide_in_callers & condition->carriers))
               : condition->rule != RULE_TRITON_TILE && condition->product >= FAR_PRODUCT;
}

void quieten_conditions(struct site *site)
{
    struct condition *all = site->conditions.all;
    for (size_t i = 0; i < site->conditions.count; i++)
        all[i].standing.is_quiet = is_far(site, &all[i]) || all[i].is_unlikely ||
                                   all[i].is_met_by_callers || all[i].is_restated ||
                                   (all[i].rule == RULE_COVERAGE && has_coverage_warning(site));
    for (size_t i = 0; i < site->conditions.count; i++)
        all[i].standing.is_quiet |= is_implied(site, &all[i]);
}
