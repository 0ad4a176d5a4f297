#include "judge/range.h"

#include "device/profile.h"
#include "formula/repair.h"

/* They look at a block's threads, and not at its shape. */
#define THREAD_RULES                                                                               \
    (RULE_BIT(RULE_BLOCK_THREADS) | RULE_BIT(RULE_LAUNCH_BOUNDS) | RULE_BIT(RULE_REGISTERS))
#define SMEM_RULES (RULE_BIT(RULE_SHARED_MEMORY) | RULE_BIT(RULE_SHARED_MEMORY_OPT_IN))

static const struct formula *part_or_number(const struct range_question *question, int part,
                                            struct formulas *pool)
{
    const struct formula *formula = question->launch.part[part];
    struct launch plain = question->record.launch;
    return formula ? formula_cast(formula, VALUE_EXACT)
                   : formula_whole(pool, VALUE_EXACT, *launch_part(&plain, part));
}

static void add_shortfalls(struct range *range, struct formulas *pool)
{
    const struct range_question *question = range->question;
    bool is_tiled = shape_given(question->record.launch.per_block);
    const struct formula *one = formula_whole(pool, VALUE_EXACT, 1);
    const struct formula *all_reach = one;
    const struct formula *all_size = one;
    for (int axis = X; axis < AXES; axis++) {
        const struct formula *size = part_or_number(question, PART_SIZE + axis, pool);
        const struct formula *grid = part_or_number(question, PART_GRID + axis, pool);
        const struct formula *share =
            part_or_number(question, (is_tiled ? PART_PER_BLOCK : PART_PER_THREAD) + axis, pool);
        const struct formula *each =
            is_tiled ? share
                     : formula_binary(OP_MULTIPLY,
                                      part_or_number(question, PART_BLOCK + axis, pool), share);
        const struct formula *reach = formula_binary(OP_MULTIPLY, grid, each);
        range->shortfalls[axis] =
            program_add(&range->program, formula_binary(OP_LESS, reach, size));
        if (is_tiled && question->record.launch.size_axes > 1) { /* tiles are counted */
            reach = grid;
            size = formula_binary(
                OP_DIVIDE, formula_binary(OP_SUBTRACT, formula_binary(OP_ADD, size, share), one),
                share);
        }
        all_reach = formula_binary(OP_MULTIPLY, all_reach, reach);
        all_size = formula_binary(OP_MULTIPLY, all_size, size);
    }
    range->shortfalls[AXES] =
        program_add(&range->program, formula_binary(OP_LESS, all_reach, all_size));
}

/* Where one axis shrinks as another grows, the highest corner is far above any real block. */
static size_t add_threads(struct range *range)
{
    const struct range_question *question = range->question;
    const struct formula *const *axes = question->launch.part + PART_BLOCK;
    int varying = 0;
    for (int axis = X; axis < AXES; axis++)
        varying += axes[axis] && !axes[axis]->is_constant;
    if (varying < 2 || !(question->rules & THREAD_RULES))
        return NO_STEP;
    struct formulas *pool = range->program.steps.all->formula->pool;
    const struct formula *threads = part_or_number(question, PART_BLOCK, pool);
    for (int axis = Y; axis < AXES; axis++)
        threads =
            formula_binary(OP_MULTIPLY, threads, part_or_number(question, PART_BLOCK + axis, pool));
    return program_add(&range->program, threads);
}

struct interval range_of_input(const struct input *input, const struct device *device)
{
    uint64_t limit;
    if (input->property && device_property(device, input->property, &limit) && known(limit))
        return (struct interval){limit, limit};
    return (struct interval){input->low, input->high};
}

bool range_open(struct range *range, const struct range_question *question)
{
    const struct launch *launch = &question->record.launch;
    struct program *program = &range->program;
    range->question = question;
    *program = (struct program){0};
    range->shortfalls[X] = NO_STEP;
    for (int part = 0; part < PARTS; part++)
        range->parts[part] = question->launch.part[part]
                                 ? program_add(program, question->launch.part[part])
                                 : NO_STEP;
    for (size_t i = 0; i < question->hazard_count; i++)
        range->hazards[i] = program_add(program, question->hazards[i]);
    if (question->rules & RULE_BIT(RULE_COVERAGE) && shape_given(launch->size) &&
        shape_given(launch->grid) && !launch->grid_stride && program->steps.count)
        add_shortfalls(range, program->steps.all->formula->pool);
    range->threads = add_threads(range);
    range->hint = question->hint ? program_add(program, question->hint) : NO_STEP;
    range->own_inputs = program->inputs.count;
    range->own_steps = program->steps.count;
    for (size_t i = 0; i < question->guard_count; i++)
        range->guards[i] = program_add(program, question->guards[i]);
    range->bounds = (struct bounds){0};
    for (size_t i = 0; i < program->inputs.count && i < MOST_INPUTS; i++)
        range->box.of[i] =
            range_of_input(input_of(program->inputs.all[i]), question->subject->device);
    return program->inputs.count <= MOST_INPUTS;
}

void range_close(struct range *range)
{
    bounds_close(&range->bounds);
    program_free(&range->program);
}

/* The rules that range->record fails; all of them if the target cannot say. */
static rule_set failures(struct range *range)
{
    struct error unanswered;
    if (!judge_launch(&range->record, range->question->subject, &range->result, &unanswered))
        return EVERY_RULE;
    const struct verdict *verdict = &range->result.verdict;
    if (range->question->axis == NO_AXIS)
        return verdict->failures;
    rule_set rules = 0;
    for (size_t i = 0; i < verdict->count; i++)
        if (verdict->findings[i].axis == range->question->axis)
            rules |= RULE_BIT(verdict->findings[i].rule);
    return rules & verdict->failures;
}

bool range_holds_at(struct range *range, const signed_wide *point)
{
    const struct range_question *question = range->question;
    program_run(&range->program, point);
    const struct outcome *outcomes = range->program.outcomes;
    const struct formula *slipped_past = NULL;
    for (size_t i = 0; i < question->guard_count; i++) {
        const struct outcome *guard = &outcomes[range->guards[i]];
        if (guard->problem || !guard->host.whole)
            return false;
        if (guard->culprit && !(question->wrapping_guards >> i & 1))
            slipped_past = guard->culprit;
    }
    unsigned risks = 0;
    range->record = question->record;
    range->culprit = slipped_past;
    for (int part = PARTS; part--;) {
        const struct outcome *outcome =
            range->parts[part] == NO_STEP ? NULL : &outcomes[range->parts[part]];
        if (!outcome)
            continue;
        launch_set_part(&range->record.launch, part, outcome->host.whole);
        risks |= risks_of(outcome);
        range->culprit = outcome->culprit ? outcome->culprit : range->culprit;
    }
    bool breaks = risks & question->risks;
    if (!breaks && slipped_past && question->risks & MAY_WRAP)
        breaks = failures(range) & DRIVER_RULES;
    /* What follows from wrapping is no other rule's fault. */
    if (!breaks && (risks & MAY_FAIL || (range->culprit && !(question->record.launch.ignored &
                                                             RULE_BIT(RULE_HOST_OVERFLOW)))))
        return false;
    for (size_t i = 0; i < question->hazard_count && !breaks; i++)
        breaks = outcomes[range->hazards[i]].host.whole &&
                 !(risks_of(&outcomes[range->hazards[i]]) & ~(unsigned)MAY_BE_SUSPECT);
    return (breaks || (question->rules && failures(range) & question->rules)) !=
           question->seeks_sound;
}

static rule_set failures_at_corner(struct range *range, bool high)
{
    range->record = range->question->record;
    for (int part = 0; part < PARTS; part++) {
        if (range->parts[part] == NO_STEP)
            continue;
        struct interval values = range->bounds.of[range->parts[part]].range;
        launch_set_part(&range->record.launch, part, high ? values.high : values.low);
    }
    return failures(range);
}

static bool varies(const struct range *range, int part)
{
    return range->parts[part] != NO_STEP &&
           !interval_is_point(range->bounds.of[range->parts[part]].range);
}

static bool may_leave_rest(const struct range *range, int part, uint64_t unit)
{
    return varies(range, part) && unit && range->bounds.of[range->parts[part]].multiple % unit;
}

/* Whether the rules may fail within the box and yet pass at its highest corner. */
static bool must_be_settled(const struct range *range, int part)
{
    const struct launch *launch = &range->result.launch;
    const struct range_question *question = range->question;
    if (part < PART_BLOCK)
        return question->rules & RULE_BIT(RULE_CLUSTER_DIVISIBILITY) &&
               shape_given(launch_cluster(launch)) &&
               may_leave_rest(range, part, launch_cluster(launch).axis[part]);
    if (part < PART_CLUSTER)
        return (!shape_given(launch->grid) && shape_given(launch->size)) ||
               (question->rules & RULE_BIT(RULE_REQUIRED_BLOCK) &&
                shape_given(launch->kernel.required_block)) ||
               (question->rules & RULE_BIT(RULE_PARTIAL_WARP) && launch->strict &&
                may_leave_rest(range, part, WARP_SIZE));
    if (part < PART_SIZE)
        return question->rules & ~(RULE_BIT(RULE_CLUSTER_SIZE) | RULE_BIT(RULE_ZERO_DIMENSION));
    return (part >= PART_PER_THREAD && part < PART_SMEM) || part >= PART_LAUNCH_BOUNDS;
}

/* Of the rules that fail at the highest corner, those that the block's threads cannot fail. */
static rule_set passed_by_threads(struct range *range, rule_set failed)
{
    if (range->threads == NO_STEP || !(failed & THREAD_RULES))
        return 0;
    range->record.launch.block = SHAPE(1, 1, 1);
    launch_set_part(&range->record.launch, PART_BLOCK, range->bounds.of[range->threads].range.high);
    rule_set passed = THREAD_RULES & ~failures(range);
    failures_at_corner(range, true);
    return passed;
}

static bool may_fall_short(const struct range *range)
{
    const struct bound *of = range->bounds.of;
    if (range->shortfalls[X] == NO_STEP || range->result.launch.ignored & RULE_BIT(RULE_COVERAGE))
        return false;
    bool on_an_axis = false;
    for (int axis = X; axis < AXES; axis++)
        on_an_axis |= of[range->shortfalls[axis]].range.high != 0;
    return on_an_axis &&
           (!range->result.verdict.geometry.flat || of[range->shortfalls[AXES]].range.high);
}

static bool may_fail(struct range *range, rule_set rules, uint32_t *split_first)
{
    rule_set lowest = failures_at_corner(range, false);
    rule_set possible = failures_at_corner(range, true);
    if (possible == EVERY_RULE)
        return true;
    possible &= ~passed_by_threads(range, possible);
    /* These two give way to another rule where that fails too. */
    if (possible & SMEM_RULES && !(lowest & RULE_BIT(RULE_SHARED_MEMORY)) &&
        !range->result.launch.smem_opt_in)
        possible |= RULE_BIT(RULE_SHARED_MEMORY_OPT_IN);
    if (possible & DRIVER_RULES && range->result.launch.cooperative &&
        !(lowest & DRIVER_RULES & ~RULE_BIT(RULE_COOPERATIVE_SIZE)))
        possible |= RULE_BIT(RULE_COOPERATIVE_SIZE);
    bool may = (possible | lowest) & rules || may_fall_short(range);
    for (int part = 0; part < PARTS; part++) {
        bool is_open = varies(range, part) && must_be_settled(range, part);
        if (is_open || (may && varies(range, part) && part / AXES == PART_BLOCK / AXES &&
                        rules & RULE_BIT(RULE_COVERAGE)))
            *split_first |= focus_on(&range->bounds, &range->parts[part], 1, 0).inputs;
        may |= is_open;
    }
    return may;
}

/* More of any part only makes these worse. */
static bool always_fails(struct range *range)
{
    const rule_set monotonic = RULE_BIT(RULE_BLOCK_THREADS) | RULE_BIT(RULE_BLOCK_DIMENSION) |
                               RULE_BIT(RULE_GRID_DIMENSION) | RULE_BIT(RULE_SHARED_MEMORY) |
                               RULE_BIT(RULE_SHARED_MEMORY_OPT_IN) | RULE_BIT(RULE_REGISTERS) |
                               RULE_BIT(RULE_NO_KERNEL_IMAGE) | RULE_BIT(RULE_CLUSTER_UNSUPPORTED) |
                               RULE_BIT(RULE_CLUSTER_SIZE) | RULE_BIT(RULE_COOPERATIVE_SIZE) |
                               RULE_BIT(RULE_LOCAL_MEMORY);
    rule_set certain =
        monotonic | (varies(range, PART_LAUNCH_BOUNDS) ? 0 : RULE_BIT(RULE_LAUNCH_BOUNDS));
    rule_set asked =
        range->question->rules | (range->question->rules & SMEM_RULES ? SMEM_RULES : 0);
    rule_set lowest = failures_at_corner(range, false);
    return lowest != EVERY_RULE &&
           (lowest & certain & asked ||
            failures_at_corner(range, true) & asked & RULE_BIT(RULE_ZERO_DIMENSION));
}

static bool judges_wrapped(const struct range_question *question)
{
    return question->record.launch.ignored & RULE_BIT(RULE_HOST_OVERFLOW);
}

/* Then it is as good as a guard, and narrows the box too. */
static bool has_only_a_hazard(const struct range_question *question)
{
    return question->hazard_count == 1 && !question->rules && !question->risks &&
           !question->seeks_sound && !judges_wrapped(question);
}

/* A guard that may itself wrap tells nothing of the points at which something wraps. */
static bool assume_guards(struct range *range, const struct region *region, bool *left_out)
{
    const struct range_question *question = range->question;
    uint64_t wrapping = question->risks & MAY_WRAP ? EVERY_GUARD : question->wrapping_guards;
    struct choice choices[MOST_CHOICES + MOST_GUARDS];
    bool is_taken[MOST_GUARDS] = {0};
    size_t count = 0;
    for (; count < region->choice_count; count++)
        choices[count] = region->choices[count];
    bounds_start(&range->bounds, region->box);
    /* One guard may keep another from wrapping. */
    for (size_t before = 0;; before = count) {
        for (size_t i = 0; i < question->guard_count; i++) {
            if (is_taken[i] || (wrapping >> i & 1 &&
                                bounds_of(&range->bounds, range->guards[i])->risks & MAY_WRAP))
                continue;
            is_taken[i] = true;
            choices[count++] = (struct choice){range->guards[i], true};
        }
        *left_out = count < region->choice_count + question->guard_count;
        if (count > before && !bounds_choose(&range->bounds, choices, count))
            return false;
        if (!*left_out || count == before)
            return true;
    }
}

static bool may_meet_hazard(struct range *range, const struct region *region)
{
    bool left_out;
    for (size_t i = 0; i < range->question->hazard_count; i++)
        if ((i == 0 || assume_guards(range, region, &left_out)) &&
            bounds_assume(&range->bounds, range->hazards[i]))
            return true;
    return false;
}

static bool narrow_box(struct range *range, struct region *region)
{
    for (size_t i = 0; i < range->program.steps.count; i++) {
        size_t input = range->program.steps.all[i].input;
        if (input == NO_STEP)
            continue;
        region->box[input] = interval_meet(region->box[input], bounds_of(&range->bounds, i)->range);
        if (region->box[input].low > region->box[input].high)
            return false;
    }
    return true;
}

static bool may_hold(void *context, struct region *region)
{
    struct range *range = context;
    const struct range_question *question = range->question;
    bool left_out = false;
    if (!range->bounds.program)
        bounds_open(&range->bounds, &range->program);
    if (!assume_guards(range, region, &left_out) ||
        (has_only_a_hazard(question) && !may_meet_hazard(range, region)) ||
        !narrow_box(range, region))
        return false;
    unsigned risks = 0;
    bool is_empty = false;
    for (int part = 0; part < PARTS; part++) {
        const struct bound *bound =
            range->parts[part] == NO_STEP ? NULL : bounds_of(&range->bounds, range->parts[part]);
        risks |= bound ? bound->risks : 0;
        is_empty |= bound && bound_is_empty(bound);
    }
    if (question->seeks_sound)
        return !is_empty && !(question->rules && always_fails(range));
    if (risks & question->risks || (judges_wrapped(question) && risks & MAY_WRAP))
        return true;
    rule_set rules = question->rules | (left_out && !question->wrapping_guards ? DRIVER_RULES : 0);
    if (is_empty || (rules && may_fail(range, rules, &region->split_first)))
        return !is_empty;
    return has_only_a_hazard(question) || may_meet_hazard(range, region);
}

static struct focus focus(void *context)
{
    struct range *range = context;
    const struct range_question *question = range->question;
    bool seeks_risks = question->risks || question->wrapping_guards || judges_wrapped(question);
    unsigned risks = seeks_risks ? MAY_WRAP | MAY_BE_SUSPECT | MAY_FAIL : 0;
    size_t roots[PARTS + MOST_HAZARDS];
    memcpy(roots, range->parts, sizeof range->parts);
    memcpy(roots + PARTS, range->hazards, question->hazard_count * sizeof *roots);
    struct focus own = focus_on(&range->bounds, roots, PARTS + question->hazard_count, risks);
    for (size_t i = 0; i < question->guard_count && own.choice == NO_STEP; i++) {
        struct focus guard = focus_on(&range->bounds, &range->guards[i], 1, risks);
        if (guard.inputs & own.inputs)
            own.choice = guard.choice;
    }
    return own;
}

static bool holds(void *context, const signed_wide *point)
{
    return range_holds_at(context, point);
}

static bool guess(void *context, signed_wide *point)
{
    struct range *range = context;
    size_t goals[MOST_GUARDS + 1] = {range->hint};
    size_t count = range->question->guard_count;
    memcpy(goals + 1, range->guards, count * sizeof *goals);
    return repair_point(&range->program, &range->bounds, goals, count + 1, point);
}

bool range_search(struct range *range, const struct box *box, long budget)
{
    struct search *search = &range->search;
    const struct range_question *question = range->question;
    struct range_memory *memory = question->memory;
    size_t inputs = range->program.inputs.count;
    bool guesses = question->hint && !question->seeks_sound;
    *search = (struct search){inputs,
                              may_hold,
                              focus,
                              holds,
                              guesses ? guess : NULL,
                              range,
                              budget,
                              question->takes_any,
                              .is_brief = guesses && question->is_brief};
    /* Constants are judged sooner than they are looked up. */
    struct kept_answer *kept =
        memory && inputs ? range_memory_find(memory, range, box, budget) : NULL;
    if (kept && kept->is_known) {
        memcpy(search->point, kept->point, inputs * sizeof *kept->point);
        search->gave_up = kept->gave_up;
        return kept->is_found;
    }
    bool is_found = search_lowest(search, box);
    if (kept) {
        *kept = (struct kept_answer){true, is_found, search->gave_up};
        memcpy(kept->point, search->point, inputs * sizeof *kept->point);
    }
    return is_found;
}
