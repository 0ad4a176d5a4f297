#include "check/path.h"

#include "check/flags.h"

enum { PATH_BUDGET = 200, BRIEF_BUDGET = 4, NEAR_INPUTS = 3 };

static void add_conjuncts(struct conjuncts *list, const struct formula *guard, bool negated)
{
    if (guard->operation == OP_NOT && guard->operand[0]->type == VALUE_BOOL) {
        add_conjuncts(list, guard->operand[0], !negated);
    } else if (guard->operation == (negated ? OP_OR : OP_AND) && list->count < FARTHEST_GUARD) {
        add_conjuncts(list, guard->operand[0], negated);
        add_conjuncts(list, guard->operand[1], negated);
    } else if (list->count < FARTHEST_GUARD) {
        list->all[list->count++] = negated ? negation(guard) : guard;
    }
}

void list_conjuncts(struct conjuncts *list, const struct guard *guard)
{
    for (list->count = 0; guard && list->count < FARTHEST_GUARD; guard = guard->before)
        add_conjuncts(list, guard->condition, false);
}

void copy_conjuncts(struct conjuncts *copy, const struct conjuncts *list)
{
    copy->count = list->count;
    memcpy(copy->all, list->all, list->count * sizeof(const struct formula *));
}

_Static_assert((int)LONGEST_INPUT_LIST > MOST_INPUTS, "a list that is cut does not fit a set");

struct input_set {
    const struct formula *all[MOST_INPUTS];
    size_t count, room;
    uint64_t bits;
};

/* Adds the formula's inputs if they fit, and if it is wanted anyway or has one of the set's. */
static bool join(struct input_set *set, const struct formula *formula, bool is_wanted)
{
    if (!is_wanted && !(formula->input_bits & set->bits))
        return false;
    const struct input_list *inputs = formula_inputs(formula);
    size_t count = set->count;
    bool fits = true;
    for (size_t i = 0; i < inputs->count && fits; i++) {
        size_t place = 0;
        while (place < set->count && set->all[place] != inputs->all[i])
            place++;
        is_wanted |= place < set->count;
        if (place == set->count && (fits = count < set->room))
            set->all[count++] = inputs->all[i];
    }
    if (!is_wanted || !fits)
        return false;
    set->count = count;
    set->bits |= inputs_of(formula);
    return true;
}

/* In the list, a guard that has been used is null. */
static void move_related(struct conjuncts *list, struct input_set *set, struct range_question *form)
{
    for (size_t before = SIZE_MAX; before != set->count;) {
        before = set->count;
        for (size_t i = 0; i < list->count && form->guard_count < MOST_GUARDS; i++) {
            if (list->all[i] && join(set, list->all[i], false)) {
                form->guards[form->guard_count++] = list->all[i];
                list->all[i] = NULL;
            }
        }
    }
}

void path_add_guards(const struct launch_check *check, enum guard_choice choice,
                     struct range_question *form)
{
    struct conjuncts list;
    struct input_set set = {.room = MOST_INPUTS};
    for (size_t i = 0; check->guards->count && i < PARTS + form->hazard_count; i++) {
        const struct formula *own = i < PARTS ? form->launch.part[i] : form->hazards[i - PARTS];
        if (inputs_of(own))
            join(&set, own, true);
    }
    for (size_t i = 0; choice == NEAR_GUARDS && check->guards->count && i < form->guard_count; i++)
        join(&set, form->guards[i], true);
    if (!set.count || choice == NO_GUARDS)
        return;
    set.room =
        choice == NEAR_GUARDS ? (size_t)smaller(set.count + NEAR_INPUTS, set.room) : set.room;
    set.room = choice == DIRECT_GUARDS ? set.count : set.room;
    copy_conjuncts(&list, check->guards);
    move_related(&list, &set, form);
}

static bool has_guard(const struct range_question *form, const struct formula *guard)
{
    for (size_t i = 0; i < form->guard_count; i++)
        if (form->guards[i] == guard)
            return true;
    return false;
}

/* The first lost input that may turn on the inputs with these bits, or with `is_related` any. */
static const struct input *lost_input(const struct formula *guard, uint64_t bits, bool is_related)
{
    struct program program = {0};
    const struct input *found = NULL;
    if (guard->input_bits & LOST_BIT)
        program_add(&program, guard);
    for (size_t i = 0; i < program.inputs.count && !found; i++) {
        const struct input *input = input_of(program.inputs.all[i]);
        bool may_matter =
            is_related || !input->about || input->about == UINT64_MAX || input->about & bits;
        found = input->lost && (is_related || !input->is_status) && may_matter ? input : NULL;
    }
    program_free(&program);
    return found;
}

const struct input *path_doubt(const struct launch_check *check, const struct range *range)
{
    static const struct input unsure = {
        .lost = "whether it is compiled turns on constants that are out of sight"};
    static const struct input crowded = {.lost = "it stands behind more tests than are followed"};
    const struct input *found = NULL;
    const struct conjuncts *list = check->guards;
    uint64_t bits = 0;
    for (size_t i = 0; i < range->program.inputs.count; i++)
        bits |= inputs_of(range->program.inputs.all[i]);
    for (size_t i = 0; i < list->count && !found; i++)
        found = lost_input(list->all[i], bits, has_guard(range->question, list->all[i]));
    for (const struct guard *guard = check->visit->guard; guard && !found; guard = guard->before)
        found = !guard->is_unsure                         ? NULL
                : guard->condition->input_bits & LOST_BIT ? lost_input(guard->condition, 0, true)
                                                          : &unsure;
    bool is_cut = list->count == FARTHEST_GUARD || range->question->guard_count == MOST_GUARDS ||
                  range->program.inputs.count == MOST_INPUTS;
    return found ? found : is_cut ? &crowded : NULL;
}

/* Whether every input of it is a property of the target or, if those count, a call's status. */
static bool is_beyond_user(const struct formula *guard, bool counts_status)
{
    struct program program = {0};
    bool is = guard->input_bits & (PINNED_BIT | (counts_status ? STATUS_BIT : 0));
    if (is)
        program_add(&program, guard);
    for (size_t i = 0; i < program.inputs.count; i++) {
        const struct input *input = input_of(program.inputs.all[i]);
        is &= input->property || (counts_status && input->is_status);
    }
    program_free(&program);
    return is;
}

const struct formula *path_choice(const struct visit *visit)
{
    enum { MOST_TESTS = 8 };
    const struct formula *choice = NULL;
    int count = 0;
    for (const struct guard *guard = visit->choice; guard && count < MOST_TESTS;
         guard = guard->before) {
        const struct formula *test = guard->condition;
        if (!guard->is_test || test->input_bits & LOST_BIT || is_beyond_user(test, true))
            continue;
        choice = choice ? formula_binary(OP_AND, test, choice) : test;
        count++;
    }
    return choice;
}

static bool is_value_of(const struct formula *side, const struct launch_formula *launch)
{
    for (int part = 0; part <= PART_SMEM && formula_is_whole(side) && side->outcome.host.whole > 1;
         part++)
        if (launch->part[part] && formula_equals(launch->part[part], side->outcome.host.whole))
            return true;
    return false;
}

const struct formula *path_open_limit(const struct launch_check *check,
                                      const struct launch_formula *launch)
{
    for (size_t i = 0; i < check->guards->count; i++) {
        const struct formula *guard = check->guards->all[i];
        const struct formula *test = guard->operation == OP_NOT ? guard->operand[0] : guard;
        if (test->operation == OP_LESS && !is_beyond_user(test, true) &&
            is_value_of(test->operand[test == guard ? 0 : 1], launch))
            return guard;
    }
    return NULL;
}

static struct range_question plain_form(const struct launch_check *check)
{
    struct range_question form = {.record.launch = launch_empty(),
                                  .subject = check->subject,
                                  .axis = NO_AXIS,
                                  .seeks_sound = true,
                                  .wrapping_guards = EVERY_GUARD,
                                  .memory = check->memory};
    return form;
}

/* Here a size may be anything, so that no launch is called valid for want of a way to it. */
static enum reachability can_all_hold(const struct range_question *form, long budget)
{
    struct range range;
    enum reachability answer = MAYBE_REACHABLE;
    if (range_open(&range, form)) {
        bool holds = range_search(&range, &range.box, budget);
        for (size_t i = 0; i < range.program.inputs.count && !holds; i++) {
            const struct formula *input = range.program.inputs.all[i];
            if (is_free_size(input_of(input)))
                range.box.of[i].low = lowest_of(input);
        }
        holds = holds || range_search(&range, &range.box, budget);
        answer = holds ? REACHABLE : range.search.gave_up ? MAYBE_REACHABLE : UNREACHABLE;
    }
    range_close(&range);
    return answer;
}

static enum reachability reachability_within(const struct launch_check *check, long budget)
{
    struct conjuncts list;
    enum reachability answer = REACHABLE;
    copy_conjuncts(&list, check->guards);
    for (size_t i = 0; i < list.count && answer != UNREACHABLE; i++) {
        struct range_question form = plain_form(check);
        struct input_set set = {.room = MOST_INPUTS};
        if (!list.all[i] || !join(&set, list.all[i], true))
            continue;
        move_related(&list, &set, &form);
        enum reachability own = can_all_hold(&form, budget);
        answer = own == REACHABLE ? answer : own;
    }
    return answer;
}

enum reachability path_reachability(const struct launch_check *check)
{
    return reachability_within(check, PATH_BUDGET);
}

bool path_contradicts_itself(const struct launch_check *check)
{
    if (*check->way == NOT_ASKED)
        *check->way = reachability_within(check, BRIEF_BUDGET);
    return *check->way == UNREACHABLE;
}

bool guards_exclude_box(const struct launch_check *check, const struct range *range)
{
    struct range_question form = plain_form(check);
    struct range guards;
    form.guard_count = range->question->guard_count;
    memcpy(form.guards, range->question->guards, sizeof form.guards);
    bool excludes = range_open(&guards, &form);
    for (size_t i = 0; excludes && i < guards.program.inputs.count; i++)
        for (size_t j = 0; j < range->program.inputs.count; j++)
            if (guards.program.inputs.all[i] == range->program.inputs.all[j])
                guards.box.of[i] = range->box.of[j];
    excludes =
        excludes && !range_search(&guards, &guards.box, BRIEF_BUDGET) && !guards.search.gave_up;
    range_close(&guards);
    return excludes;
}

bool path_admits_target(const struct launch_check *check)
{
    const struct guard *guard = check->visit->guard;
    while (guard && !(guard->condition->input_bits & PINNED_BIT))
        guard = guard->before;
    if (!guard)
        return true;
    struct conjuncts list;
    struct range_question form = plain_form(check);
    list_conjuncts(&list, guard);
    for (size_t i = 0; i < list.count && form.guard_count < MOST_GUARDS; i++)
        if (is_beyond_user(list.all[i], false))
            form.guards[form.guard_count++] = list.all[i];
    return can_all_hold(&form, PATH_BUDGET) != UNREACHABLE;
}
