#include "check/shown.h"

static bool is_implied(const struct site *site, const struct condition *condition)
{
    for (size_t i = 0; condition->is_upper && i < site->conditions.count; i++) {
        const struct condition *other = &site->conditions.all[i];
        if (other->is_upper && !other->standing.is_quiet &&
            strcmp(other->breaks_at->name.s, condition->breaks_at->name.s) == 0 &&
            (other->product < condition->product ||
             (other->product == condition->product && other < condition)))
            return true;
    }
    return false;
}

void quieten_conditions(struct site *site)
{
    struct condition *all = site->conditions.all;
    for (size_t i = 0; i < site->conditions.count; i++)
        all[i].standing.is_quiet =
            all[i].product >= FAR_PRODUCT || all[i].is_met_by_callers || all[i].is_restated;
    for (size_t i = 0; i < site->conditions.count; i++)
        all[i].standing.is_quiet |= is_implied(site, &all[i]);
}
