#include "check/flags.h"

struct uses {
    bool is_size;
    bool meets_zero, meets_negative; /* some test tells these from 1 */
};

/* The highest value that a test against a constant parts from all that are higher. */
static signed_wide edge_of(const struct formula *test, int side)
{
    const struct formula *other = test->operand[1] ? test->operand[!side] : NULL;
    if (!other)
        return 0;
    return formula_is_whole(other)
               ? other->outcome.host.whole - (test->operation == OP_LESS && !side)
               : HUGE_WHOLE;
}

static void note_test(struct uses *uses, const struct formula *test, int side)
{
    signed_wide edge = edge_of(test, side);
    uses->meets_zero |= edge == 0 || test->operation != OP_LESS;
    uses->meets_negative |= edge < 0;
}

static struct uses uses_in(const struct program *program, const struct formula *input)
{
    struct uses uses = {0};
    for (size_t i = 0; i < program->steps.count && !uses.is_size; i++) {
        const struct formula *user = program->steps.all[i].formula;
        if (!(user->input_bits & inputs_of(input)))
            continue;
        for (int side = 0; side < 3 && user->operand[side]; side++) {
            if (user->operand[side]->type == VALUE_BOOL ||
                formula_bare(user->operand[side]) != input)
                continue;
            if (user->type == VALUE_BOOL)
                note_test(&uses, user, side);
            else
                uses.is_size |= formula_bare(user) != input;
        }
    }
    return uses;
}

/* By a walk of its own, as one program must be finished before the next is begun. */
static bool is_computed_with(const struct formula *formula, const struct formula *input,
                             int *budget)
{
    if (!formula || formula->type == VALUE_BOOL || !(formula->input_bits & inputs_of(input)) ||
        --*budget < 0)
        return false;
    bool is = formula == input;
    for (int i = 0; i < 3 && !is; i++)
        is = is_computed_with(formula->operand[i], input, budget);
    return is;
}

static bool sizes_launch(const struct launch_formula *launch, const struct formula *input)
{
    int budget = 2000;
    bool does = false;
    for (int part = 0; part <= PART_SMEM && !does; part++)
        does = is_computed_with(launch->part[part], input, &budget);
    return does;
}

uint32_t let_flags_be_zero(const struct launch_check *check, struct range *range)
{
    uint32_t negative = 0;
    for (size_t i = 0; i < range->program.inputs.count; i++) {
        const struct formula *input = range->program.inputs.all[i];
        if (!is_free_size(input_of(input)))
            continue;
        struct uses uses = uses_in(&range->program, input);
        if (uses.is_size || !(uses.meets_zero || uses.meets_negative) ||
            sizes_launch(&check->launch, input))
            continue;
        range->box.of[i].low = 0;
        negative |= (uint32_t)(uses.meets_negative && type_low(input->type) < 0) << i;
    }
    return negative;
}

void let_flags_be_negative(struct range *range, uint32_t flags)
{
    for (size_t i = 0; i < range->program.inputs.count; i++)
        if (flags >> i & 1)
            range->box.of[i].low = lowest_of(range->program.inputs.all[i]);
}

bool let_tested_sizes_fall(const struct range *range, struct box *box)
{
    bool has_fallen = false;
    for (size_t i = 0; i < range->program.steps.count; i++) {
        const struct formula *test = range->program.steps.all[i].formula;
        for (int side = 0; side < 2 && test->type == VALUE_BOOL && test->operand[side]; side++) {
            const struct formula *input = formula_bare(test->operand[side]);
            if (!input_of(input) || input->type == VALUE_BOOL || !is_free_size(input_of(input)) ||
                edge_of(test, side) > 0)
                continue;
            size_t place = 0;
            while (range->program.inputs.all[place] != input)
                place++;
            signed_wide low = edge_of(test, side) ? lowest_of(input) : 0;
            has_fallen |= low < box->of[place].low;
            box->of[place].low = low < box->of[place].low ? low : box->of[place].low;
        }
    }
    return has_fallen;
}
