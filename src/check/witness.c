#include "check/witness.h"

#include <string.h>

enum { WITNESS_BUDGET = 40, FURTHER = 4096, MOST_LOWERINGS = 24 };

/* Most indices grow with the thread, so trying points finds the last thread sooner than bounds do.
 */
struct climb {
    const struct kernel_check *kernel;
    const struct question *sizes;
    struct range *range;
    const struct formula *excess;
    size_t value;      /* its step, or NO_STEP for a constant */
    size_t limit_step; /* of the excess */
    signed_wide point[MOST_INPUTS];
};

static signed_wide value_here(const struct climb *climb)
{
    return climb->value == NO_STEP ? 0 : climb->range->program.outcomes[climb->value].exact.whole;
}

static bool reaches_access(struct climb *climb)
{
    const struct range *range = climb->range;
    program_run(&climb->range->program, climb->point);
    for (size_t i = 0; i < range->question->guard_count; i++) {
        const struct outcome *guard = &range->program.outcomes[range->guards[i]];
        if (range->question->guards[i] != climb->excess && (guard->problem || !guard->host.whole))
            return false;
    }
    return true;
}

static bool passes_limit(struct climb *climb)
{
    return reaches_access(climb) && (climb->limit_step == NO_STEP ||
                                     climb->range->program.outcomes[climb->limit_step].host.whole);
}

static bool goes_wrong(struct climb *climb)
{
    return range_holds_at(climb->range, climb->point);
}

/* Moves the input from where the test holds towards `end`, as far as it does. */
static void move(struct climb *climb, size_t input, signed_wide end, bool (*holds)(struct climb *),
                 bool ends_near_start)
{
    signed_wide *at = &climb->point[input];
    signed_wide good = *at;
    signed_wide bad = *at = end;
    if (good == end || holds(climb))
        return;
    signed_wide sign = end > good ? 1 : -1;
    for (signed_wide leap = 1; (bad - good) * sign > 1; leap *= leap < HUGE_WHOLE / 16 ? 16 : 1) {
        signed_wide half = (bad - good) * sign / 2;
        signed_wide step = leap < half ? leap : half;
        *at = ends_near_start ? good + sign * step : bad - sign * step;
        *(holds(climb) ? &good : &bad) = *at;
    }
    *at = good;
}

static signed_wide last_index(const struct climb *climb, const struct formula *input)
{
    const struct visit *visit = climb->kernel->check->visit;
    for (int axis = X; axis < AXES; axis++) {
        const struct formula *count =
            input == climb->kernel->trace->thread_index[axis]  ? visit->block[axis]
            : input == climb->kernel->trace->block_index[axis] ? visit->grid[axis]
                                                               : NULL;
        if (count && !(count->input_bits & LOST_BIT))
            return outcome_at(climb->sizes, count).exact.whole - 1;
    }
    return input_of(input)->high;
}

/* The inputs of the threads, from the one that raises the value most. None that lowers it. */
static size_t order_by_weight(struct climb *climb, size_t order[MOST_INPUTS])
{
    const struct program *program = &climb->range->program;
    signed_wide weights[MOST_INPUTS];
    signed_wide start = value_here(climb);
    size_t count = 0;
    for (size_t i = 0; i < program->inputs.count; i++) {
        if (!input_of(program->inputs.all[i])->is_of_thread ||
            interval_is_point(climb->range->box.of[i]))
            continue;
        climb->point[i]++;
        program_run(&climb->range->program, climb->point);
        climb->point[i]--;
        signed_wide weight = value_here(climb) - start;
        if (weight < 0)
            continue;
        size_t place = count++;
        for (; place && weights[place - 1] < weight; place--) {
            weights[place] = weights[place - 1];
            order[place] = order[place - 1];
        }
        weights[place] = weight;
        order[place] = i;
    }
    return count;
}

/* A quotient or a remainder has no weight to go by, but mostly is highest in the last thread. */
static size_t order_by_rank(struct climb *climb, size_t order[MOST_INPUTS])
{
    const struct program *program = &climb->range->program;
    size_t count = 0;
    for (int rank = 2 * AXES; rank >= 0; rank--)
        for (size_t i = 0; i < program->inputs.count; i++) {
            const struct formula *input = program->inputs.all[i];
            if (rank == 2 * AXES
                    ? is_pass(input_of(input))
                    : input == (rank < AXES ? climb->kernel->trace->thread_index
                                            : climb->kernel->trace->block_index)[rank % AXES])
                order[count++] = i;
        }
    for (size_t lane = 0; lane < climb->kernel->trace->lane_count; lane++)
        for (size_t i = 0; i < program->inputs.count; i++)
            if (program->inputs.all[i] == climb->kernel->trace->lanes[lane].index)
                order[count++] = i;
    return count;
}

/* The first thread may be kept out, as by x > 0 or by a test for the last lane. */
static bool find_start(struct climb *climb)
{
    enum { FIRST, SECOND, LAST_OF_BLOCK, STARTS };
    const struct program *program = &climb->range->program;
    for (int start = FIRST; start < STARTS; start++) {
        for (size_t i = 0; i < program->inputs.count; i++)
            for (int axis = X; axis < AXES; axis++)
                if (program->inputs.all[i] == climb->kernel->trace->thread_index[axis])
                    climb->point[i] =
                        clamped(last_index(climb, program->inputs.all[i]), 0,
                                start == LAST_OF_BLOCK ? climb->range->box.of[i].high : start);
        if (reaches_access(climb))
            return true;
    }
    return false;
}

/* What is loaded only for a guard, as the end of a range of blocks is, must not hold threads back.
 */
static void move_free_inputs(struct climb *climb, bool is_up, bool (*holds)(struct climb *))
{
    const struct range *range = climb->range;
    for (size_t i = 0; i < range->program.inputs.count; i++) {
        const struct formula *input = range->program.inputs.all[i];
        if (is_loaded(input_of(input)) && !has_input(climb->excess, input) &&
            program_find(&climb->sizes->range.program, input) == NO_STEP)
            move(climb, i, is_up ? range->box.of[i].high : range->box.of[i].low, holds, !is_up);
    }
}

typedef size_t order_maker(struct climb *climb, size_t order[MOST_INPUTS]);

static bool climb_to_witness(struct climb *climb, order_maker *make_order)
{
    const struct formula *const *inputs = climb->range->program.inputs.all;
    size_t order[MOST_INPUTS];
    if (!find_start(climb))
        return false;
    move_free_inputs(climb, true, reaches_access);
    size_t count = make_order(climb, order);
    size_t raised = 0;
    for (; raised < count && !goes_wrong(climb); raised++) {
        const struct formula *input = inputs[order[raised]];
        move(climb, order[raised],
             clamped(last_index(climb, input), 0, climb->range->box.of[order[raised]].high),
             reaches_access, is_pass(input_of(input)));
    }
    /* A guard that has wrapped may give the right answer by chance, but not for the first thread.
     */
    bool (*holds)(struct climb *) = goes_wrong(climb) ? goes_wrong : passes_limit;
    if (!holds(climb))
        return false;
    for (size_t i = 0; i < raised; i++)
        move(climb, order[i], 0, holds, true);
    if (!goes_wrong(climb))
        return false;
    move_free_inputs(climb, false, goes_wrong);
    memcpy(climb->range->search.point, climb->point, sizeof climb->point);
    return true;
}

/* The witness's box, with the first of the sizes as they were found, or from there on. */
static struct box around(const struct range *witness, const struct range *sizes, size_t count,
                         bool goes_further)
{
    struct box box = witness->box;
    for (size_t i = 0; i < witness->program.inputs.count; i++)
        for (size_t j = 0; j < count; j++)
            if (witness->program.inputs.all[i] == sizes->program.inputs.all[j]) {
                signed_wide value = sizes->search.point[j];
                signed_wide end = goes_further && value < box.of[i].high ? value + FURTHER : value;
                box.of[i] = (struct interval){
                    value, end > value && end > box.of[i].high ? box.of[i].high : end};
            }
    return box;
}

/* A lower size may have another witness, which lowering one input at a time does not find. */
static bool lower_sizes(struct range *range, struct box box)
{
    signed_wide point[MOST_INPUTS];
    int searches = 0;
    memcpy(point, range->search.point, sizeof point);
    for (size_t i = 0; i < range->program.inputs.count; i++) {
        if (input_of(range->program.inputs.all[i])->is_of_thread)
            continue;
        for (; box.of[i].low < point[i]; memcpy(point, range->search.point, sizeof point)) {
            box.of[i].high = point[i] - 1;
            if (++searches > MOST_LOWERINGS)
                return false;
            if (!range_search(range, &box, WITNESS_BUDGET))
                break;
        }
        if (box.of[i].low < point[i] && range->search.gave_up)
            return false;
        box.of[i] = (struct interval){point[i], point[i]};
    }
    memcpy(range->search.point, point, sizeof point);
    return true;
}

enum witness find_witness(const struct kernel_check *kernel, const struct question *sizes,
                          struct question *witness, const struct formula *value,
                          const struct formula *excess, bool takes_first_pass)
{
    struct range *range = &witness->range;
    struct climb climb = {kernel, sizes, range, excess, .value = NO_STEP, .limit_step = NO_STEP};
    bool is_cut = false;
    for (size_t i = 0; i < range->program.inputs.count && takes_first_pass; i++)
        if (is_pass(input_of(range->program.inputs.all[i]))) {
            range->box.of[i].high = 0;
            is_cut = true;
        }
    struct box box = around(range, &sizes->range, sizes->range.program.inputs.count, false);
    for (size_t i = 0; i < range->program.steps.count; i++) {
        climb.value = range->program.steps.all[i].formula == value ? i : climb.value;
        climb.limit_step = range->program.steps.all[i].formula == excess ? i : climb.limit_step;
    }
    for (size_t i = 0; i < range->program.inputs.count; i++)
        climb.point[i] = box.of[i].low;
    struct climb second = climb;
    if (climb_to_witness(&climb, order_by_weight) || climb_to_witness(&second, order_by_rank))
        return A_WITNESS;
    if (witness->form.risks && (is_given_up(kernel) || sizes->range.own_inputs > 1))
        return MAYBE_A_WITNESS;
    if (range_search(range, &box, WITNESS_BUDGET))
        return A_WITNESS;
    if (range->search.gave_up || is_cut)
        return MAYBE_A_WITNESS;
    box = around(range, &sizes->range, sizes->range.own_inputs, true);
    if (!range_search(range, &box, WITNESS_BUDGET))
        return range->search.gave_up ? MAYBE_A_WITNESS : NO_WITNESS;
    return lower_sizes(range, box) ? A_WITNESS : MAYBE_A_WITNESS;
}
