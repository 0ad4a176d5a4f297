#include "check/large_sizes.h"

#include "check/widening.h"

/* An int variable that only meets a wider operand has not been widened on purpose. */
bool is_widened_too_late(const struct kernel_check *kernel, const struct access *access,
                         const struct formula *step, const struct formula *user)
{
    if (!user || user->operation != OP_CAST || user->type < VALUE_I64 || user->type > VALUE_U64 ||
        !is_wrapping_step(step) || formula_bare(step)->operation < OP_ADD)
        return false;
    bool is_held = false;
    for (size_t i = 0; i < access->occurrences; i++) {
        const struct occurrence *each = &kernel->trace->occurrences[i];
        if (each->value == step && each->is_widened)
            return true;
        is_held |= each->value == step && each->node->kind == NODE_NAME;
    }
    return !is_held;
}

static bool is_made_of(const struct formula *carrier, const struct formula *sizes)
{
    const struct input_list *inputs = formula_inputs(carrier);
    bool is = inputs->count;
    for (size_t i = 0; i < inputs->count && is; i++)
        is = has_input(sizes, inputs->all[i]);
    return is;
}

carrier_set carriers_of(const struct kernel_check *kernel, const struct formula *sizes)
{
    carrier_set carriers = 0;
    for (size_t i = 0; i < kernel->trace->argument_count; i++)
        carriers |= is_made_of(kernel->trace->arguments[i], sizes) ? argument_carrier(i) : 0;
    for (int axis = X; axis < AXES; axis++)
        carriers |= is_made_of(kernel->check->visit->grid[axis], sizes) ? grid_carrier(axis) : 0;
    return carriers;
}
