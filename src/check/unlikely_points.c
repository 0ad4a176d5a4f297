#include "check/unlikely_points.h"

#include "flow/trace.h"
#include "formula/bounds.h"

enum { MOST_REAL_SMS = 512 };

/* A constant that Python gets from out of sight, and puts in a grid, is mostly a count of cores. */
static bool needs_huge_machine(const struct launch_check *check, const struct range *range)
{
    bool does = false;
    for (size_t i = 0; i < range->program.inputs.count && check->visit->dialect != DIALECT_CUDA;
         i++) {
        const struct formula *input = range->program.inputs.all[i];
        does |=
            input_of(input)->is_fixed && range->search.point[i] > MOST_REAL_SMS &&
            (has_input(check->visit->grid[X], input) || has_input(check->visit->grid[Y], input));
    }
    return does;
}

/* NVIDIA's Triton would not run it at these sizes, and another maker's limits are not known. */
static bool needs_other_compiler(const struct launch_check *check, const struct question *question)
{
    const struct triton_settings *triton = check->visit->triton;
    const struct trace *trace = check->visit->trace;
    if (!triton || !triton->is_for_other_maker)
        return false;
    bool does = triton->has_foreign_option;
    for (size_t i = 0; trace && i < trace->tile_count && !does; i++)
        for (int axis = 0; axis < trace->tiles[i].rank; axis++) {
            const struct formula *length = trace->tiles[i].lengths[axis];
            signed_wide cap = formula_range(length).high;
            does |= cap <= LARGEST_TILE && (cap & (cap - 1)) &&
                    outcome_at(question, length).host.whole == cap;
        }
    return does;
}

/* A GPU that does not exist, a setting that was never made, or one that is in the millions. */
static bool is_unlikely_value(const struct launch_check *check, const struct input *input,
                              signed_wide value)
{
    enum { LARGE_SETTING = 1 << 20 };
    limit_set wide_limits =
        limit_bit(RULE_HOST_OVERFLOW, NO_AXIS) | limit_bit(RULE_GRID_DIMENSION, PART_GRID + X);
    if (input->property)
        return input->high == MOST_SMS && value > MOST_REAL_SMS;
    return input->is_setting && !input->is_given &&
           (value ? value > LARGE_SETTING && check->tally->in_hand & wide_limits
                  : input->high > 1 && !check->source->lets_sizes_be_empty);
}

bool question_is_unlikely(const struct launch_check *check, const struct question *question)
{
    const struct range *range = &question->range;
    bool has_constant = false;
    bool has_size = false;
    for (size_t i = 0; i < range->own_inputs; i++) {
        const struct input *input = input_of(range->program.inputs.all[i]);
        if (interval_is_point(range->box.of[i]) || input->is_of_thread)
            continue;
        if (!question->is_of_choice && is_unlikely_value(check, input, range->search.point[i]))
            return true;
        has_constant |= input->is_fixed;
        has_size |= !input->is_fixed && input->high > 1;
    }
    return (has_constant && !has_size) || needs_huge_machine(check, range) ||
           needs_other_compiler(check, question);
}
