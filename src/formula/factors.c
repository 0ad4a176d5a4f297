/* Products as lists of factors, so that a limit on a * b * c is one on c * a, whatever the types.
 */
#include "formula/bounds.h"

#include <string.h>

static bool multiply(const struct factors *a, const struct factors *b, struct factors *product)
{
    *product = (struct factors){.count = a->count + b->count};
    if (product->count > MOST_FACTORS ||
        __builtin_mul_overflow(a->constant, b->constant, &product->constant))
        return false;
    for (int i = 0, j = 0; i + j < product->count;) {
        bool takes_a = j == b->count || (i < a->count && a->step[i] < b->step[j]);
        product->step[i + j] = takes_a ? a->step[i] : b->step[j];
        i += takes_a;
        j += !takes_a;
    }
    return true;
}

void find_factors(struct bounds *bounds)
{
    const struct program *program = bounds->program;
    struct factors *all = bounds->factors = xcalloc(program->steps.count, sizeof *all);
    for (size_t i = 0; i < program->steps.count; i++) {
        const struct step *step = &program->steps.all[i];
        const struct formula *formula = step->formula;
        signed_wide value = formula->outcome.host.whole;
        size_t bare = bare_step(bounds, i);
        if (formula_is_whole(formula) && value > 0 && value <= INT64_MAX)
            all[i] = (struct factors){.constant = (int64_t)value};
        else if (bare != i)
            all[i] = all[bare];
        else if (formula->operation != OP_MULTIPLY || step->operand[0] == NO_STEP ||
                 is_real_type(formula->type) ||
                 !multiply(&all[step->operand[0]], &all[step->operand[1]], &all[i]))
            all[i] = (struct factors){1, {(uint32_t)i}, 1};
    }
}

bool have_same_factors(const struct bounds *bounds, size_t a, size_t b)
{
    const struct factors *left = &bounds->factors[a];
    const struct factors *right = &bounds->factors[b];
    return left->count > 1 && left->count == right->count && left->constant == right->constant &&
           memcmp(left->step, right->step, sizeof left->step) == 0;
}

struct interval range_of_part(const struct bounds *bounds, size_t product, struct interval range,
                              size_t part)
{
    const struct factors *all = &bounds->factors[product];
    const struct factors *some = &bounds->factors[part];
    if (some->count < 2 || some->count > all->count)
        return EVERYTHING;
    struct interval others = {all->constant, all->constant};
    int found = 0;
    for (int i = 0; i < all->count; i++) {
        struct interval factor = bounds->of[all->step[i]].range;
        if (found < some->count && some->step[found] == all->step[i])
            found++;
        else if (factor.low < 1 || factor.low > factor.high)
            return EVERYTHING;
        else
            others = interval_product(others, factor);
    }
    return found < some->count
               ? EVERYTHING
               : interval_product(interval_factor(range, others),
                                  (struct interval){some->constant, some->constant});
}
