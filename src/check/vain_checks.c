#include "check/vain_checks.h"

#include "check/widening.h"
#include "formula/meant.h"

enum { LEAST_LIMIT = 1 << 30, DEEPEST_STEP = 4 };

static bool may_wrap(struct algebra *algebra, const struct formula *step, int depth)
{
    if (step->is_constant || !depth)
        return false;
    bool may = is_wrapping_step(step) &&
               polynomial_range(algebra, meant_value(algebra, step)).high > type_high(step->type);
    for (int i = 0; i < 2 && step->operand[i] && !may; i++)
        may = may_wrap(algebra, step->operand[i], depth - 1);
    return may;
}

const struct formula *drop_vain_checks(struct algebra *algebra, struct conjuncts *guards)
{
    const struct formula *dropped = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < guards->count; i++) {
        const struct formula *guard = guards->all[i];
        struct comparison order = comparison_of(guard);
        if (order.low && formula_is_whole(order.high) &&
            order.high->outcome.host.whole >= LEAST_LIMIT && !(guard->input_bits & LOST_BIT) &&
            may_wrap(algebra, order.low, DEEPEST_STEP))
            dropped = conjoined(dropped, guard);
        else
            guards->all[kept++] = guard;
    }
    guards->count = kept;
    return dropped;
}
