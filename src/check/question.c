#include "check/question.h"

#include "check/flags.h"

enum { BREAK_BUDGET = 2000, SHORT_BUDGET = 200, USUAL_STEPS = 50 };

static bool open_range(const struct launch_check *check, unsigned parts, struct question *question)
{
    struct range_question *form = &question->form;
    const struct formula *fits = check->visit->fits;
    form->record = check->record;
    form->memory = check->memory;
    form->subject = check->subject;
    form->record.launch.cooperative &= (form->rules & RULE_BIT(RULE_COOPERATIVE_SIZE)) != 0;
    for (int part = 0; part < PARTS; part++)
        form->launch.part[part] = parts & PART_BIT(part) ? check->launch.part[part] : NULL;
    /* Where no block fits, the rules of the block have said why. */
    if (fits && !fits->is_constant && !(parts & ~SHAPE_BITS(PART_GRID)) &&
        !(form->rules & RULE_BIT(RULE_SHARED_MEMORY_OPT_IN)) &&
        (parts || form->hazards[0]->input_bits & TUNED_BIT))
        form->guards[form->guard_count++] = fits;
    path_add_guards(check, question->guards, form);
    return range_open(&question->range, form);
}

/* A kernel may get both what a variable held, and what it holds after a call out of sight. */
static bool are_of_one_variable(const struct question *question, const struct formula *a,
                                const struct formula *b)
{
    const char *name = input_of(a)->name;
    return strcmp(name, input_of(b)->name) == 0 ||
           (question->is_of_kernel && b->alias && strcmp(name, b->alias) == 0);
}

static bool find_doubt(struct question *question)
{
    const struct formula *const *inputs = question->range.program.inputs.all;
    for (size_t i = 0; i < question->range.own_inputs && !question->doubt; i++) {
        const struct input *input = input_of(inputs[i]);
        question->doubt = input->lost;
        question->doubt_place = input->place;
        for (size_t j = 0; j < i && !question->doubt; j++)
            if (are_of_one_variable(question, inputs[i], inputs[j]) ||
                are_of_one_variable(question, inputs[j], inputs[i]))
                question->doubt = "a value in it may change between two of its uses";
    }
    return question->doubt != NULL;
}

/* A loop surely gets to a counter's first value, and to the others if no input can stop it. */
static bool is_surely_taken(const struct range *range, size_t index, signed_wide value)
{
    const struct input *input = input_of(range->program.inputs.all[index]);
    if (!input->is_counter || value == input->low)
        return input->is_given || input->is_counter;
    for (size_t i = 0; i < range->program.inputs.count; i++) {
        const struct input *other = input_of(range->program.inputs.all[i]);
        if (!other->is_counter && !other->is_given && !interval_is_point(range->box.of[i]))
            return false;
    }
    return true;
}

/* No input of the point can be lowered, so mostly one step down is sound. */
static bool is_sound_below(struct range *range, const struct box *box, const signed_wide *point)
{
    signed_wide below[MOST_INPUTS];
    memcpy(below, point, range->program.inputs.count * sizeof *point);
    for (size_t i = 0; i < range->own_inputs; below[i] = point[i], i++)
        if (--below[i] >= box->of[i].low && range_holds_at(range, below))
            return true;
    return false;
}

/* Whether it breaks for every value of what is left open, with the rest as at the point. */
static bool always_breaks(struct question *question, const signed_wide *point)
{
    struct range *range = &question->range;
    struct box box = range->box;
    bool is_settled = true;
    for (size_t i = 0; i < range->program.inputs.count; i++) {
        if (is_surely_taken(range, i, point[i]))
            box.of[i] = (struct interval){point[i], point[i]};
        else if (i < range->own_inputs)
            is_settled &= interval_is_point(range->box.of[i]);
    }
    if (is_settled)
        return true;
    question->form.seeks_sound = question->form.takes_any = true;
    bool is_ever_sound = is_sound_below(range, &box, point) ||
                         range_search(range, &box, SHORT_BUDGET) || range->search.gave_up;
    question->form.seeks_sound = question->form.takes_any = false;
    return !is_ever_sound;
}

/* The highest values that -D allows may break it whatever the other inputs are. */
static bool breaks_at_top(struct question *question, signed_wide *point)
{
    struct range *range = &question->range;
    signed_wide top[MOST_INPUTS] = {0};
    bool differs = false;
    for (size_t i = 0; i < range->program.inputs.count; i++) {
        bool is_given = input_of(range->program.inputs.all[i])->is_given;
        top[i] = is_given ? range->box.of[i].high : range->box.of[i].low;
        differs |= is_given && top[i] != point[i];
    }
    if (!differs || !range_holds_at(range, top) || !always_breaks(question, top))
        return false;
    memcpy(point, top, range->program.inputs.count * sizeof *top);
    return true;
}

bool callers_matter(const struct launch_check *check)
{
    const struct site *site = check->site;
    limit_set limit = check->tally->in_hand;
    if (check->tally->unstated & limit)
        return false;
    /* Another file's unit has its conditions. Those of its arithmetic cost most, and are far. */
    bool does = site->basis == NOT_VISITED && limit != limit_bit(RULE_HOST_OVERFLOW, NO_AXIS);
    for (size_t i = 0; i < site->conditions.count && !does; i++)
        does =
            site->conditions.all[i].limit == limit && site->conditions.all[i].product < FAR_PRODUCT;
    return does;
}

/*
 * A function's own reading has covered all its sizes. A caller adds its constants, -D's values,
 * a size that it lets fall below 1, and what it does for a condition that would be shown.
 */
static bool caller_adds_to(const struct launch_check *check, unsigned parts,
                           const struct range_question *form)
{
    uint64_t bits = form->hazard_count ? (*form->hazards)->input_bits : 0;
    for (int part = 0; part < PARTS; part++)
        if (parts & PART_BIT(part) && check->launch.part[part])
            bits |= check->launch.part[part]->input_bits;
    return !(bits & ~(uint64_t)MARK_BITS) || bits & GIVEN_BIT ||
           (!(bits & LOST_BIT) &&
            (form->rules & RULE_BIT(RULE_ZERO_DIMENSION) ||
             (check->visit->is_repeated ? callers_matter(check) : !(bits & PARAMETER_BIT))));
}

/* A region costs as much as the program is long. */
static long budget_for(const struct launch_check *check, const struct question *question,
                       bool is_doubtful)
{
    long budget = question->budget ? question->budget : BREAK_BUDGET;
    long steps = (long)question->range.program.steps.count;
    if (budget > SHORT_BUDGET &&
        (is_doubtful || check->visit->is_repeated ||
         (check->site->has_hard_guards && question->guards == RELATED_GUARDS &&
          question->form.guard_count)))
        budget = SHORT_BUDGET;
    return steps > USUAL_STEPS ? budget * USUAL_STEPS / steps + 1 : budget;
}

static enum answer search(const struct launch_check *check, struct question *question)
{
    struct range *range = &question->range;
    uint32_t signed_flags = let_flags_be_zero(check, range);
    bool is_doubtful = find_doubt(question);
    long budget = budget_for(check, question, is_doubtful);
    bool is_found = range_search(range, &range->box, budget);
    if (!is_found && !range->search.gave_up && signed_flags) {
        let_flags_be_negative(range, signed_flags);
        is_found = range_search(range, &range->box, budget);
    }
    /* Where only an empty size leads to the launch, no other size has anything to say. */
    struct box wider = range->box;
    if (!is_found && !range->search.gave_up && question->form.guard_count &&
        let_tested_sizes_fall(range, &wider) && guards_exclude_box(check, range)) {
        range->box = wider;
        is_found = range_search(range, &range->box, budget);
    }
    if (!is_found && !range->search.gave_up)
        return NEVER;
    if (question->form.takes_any)
        return SOMETIMES;
    bool is_lowest = !range->search.gave_up;
    question->may_break_sooner = !is_lowest;
    signed_wide point[MOST_INPUTS] = {0};
    memcpy(point, range->search.point, sizeof point);
    bool always = is_found && !(question->is_of_kernel && !is_lowest) &&
                  (always_breaks(question, point) || breaks_at_top(question, point));
    memcpy(range->search.point, point, sizeof point);
    if (is_found)
        range_holds_at(range, point);
    question->is_past_budget = !is_doubtful && !is_lowest && !(is_found && question->is_of_kernel);
    if (question->is_past_budget)
        question->doubt = "the search for its limit ended on its budget";
    return always ? ALWAYS : question->doubt ? UNSURE : SOMETIMES;
}

static enum answer open_and_search(const struct launch_check *check, unsigned parts,
                                   struct question *question)
{
    if (open_range(check, parts, question))
        return search(check, question);
    question->doubt = "it depends on over 32 inputs";
    return UNSURE;
}

/* Guards that the search cannot decide are as those that could not be followed: they may hold. */
static enum answer search_with_fewer_guards(const struct launch_check *check, unsigned parts,
                                            struct question *question)
{
    size_t own = question->form.guard_count;
    enum answer answer = open_and_search(check, parts, question);
    while (answer == UNSURE && question->is_past_budget && question->guards != NO_GUARDS &&
           question->form.guard_count > own && !check->visit->is_repeated &&
           !question->is_of_kernel) {
        check->site->has_hard_guards = true;
        range_close(&question->range);
        question->form.guard_count = own;
        question->guards++;
        question->doubt = NULL;
        answer = open_and_search(check, parts, question);
    }
    return answer;
}

/* Narrowing and unsigned arithmetic are defined, so a guard with them may let much through. */
static bool is_lossy(const struct formula *step)
{
    enum operation operation = step->operation;
    if (step->is_constant || step->is_assumed || step->type == VALUE_BOOL || step->type > VALUE_U32)
        return false;
    if (operation == OP_CAST)
        return step->operand[0]->type <= VALUE_U64 &&
               type_high(step->operand[0]->type) > type_high(step->type);
    return step->type == VALUE_U32 &&
           (operation == OP_SHIFT_LEFT || (operation >= OP_ADD && operation <= OP_MULTIPLY));
}

/* A bit for each guard with such a step of its own. The launch's steps are host-overflow's. */
static uint64_t lossy_guards(const struct range *range)
{
    bool *loses = xcalloc(range->program.steps.count, sizeof *loses);
    uint64_t guards = 0;
    for (size_t i = range->own_steps; i < range->program.steps.count; i++) {
        const struct step *step = &range->program.steps.all[i];
        loses[i] = is_lossy(step->formula);
        for (int j = 0; j < 3 && step->operand[j] != NO_STEP; j++)
            loses[i] |= loses[step->operand[j]];
    }
    for (size_t i = 0; i < range->question->guard_count; i++)
        guards |= (uint64_t)loses[range->guards[i]] << i;
    free(loses);
    return guards;
}

static enum answer search_past_wrapping(const struct launch_check *check, unsigned parts,
                                        struct question *question)
{
    struct range_question *form = &question->form;
    enum answer answer = search_with_fewer_guards(check, parts, question);
    if (answer != NEVER || !form->rules || !form->guard_count)
        return answer;
    form->wrapping_guards = lossy_guards(&question->range);
    answer = form->wrapping_guards ? search(check, question) : NEVER;
    if (answer != UNSURE || !question->is_past_budget)
        return answer;
    size_t kept = 0;
    for (size_t i = 0; i < form->guard_count; i++)
        if (!(form->wrapping_guards >> i & 1))
            form->guards[kept++] = form->guards[i];
    form->guard_count = kept;
    form->wrapping_guards = 0;
    question->guards = NO_GUARDS;
    question->doubt = NULL;
    range_close(&question->range);
    range_open(&question->range, form);
    return search(check, question);
}

static bool has_open_input(const struct range *range)
{
    for (size_t i = 0; i < range->own_inputs; i++)
        if (!interval_is_point(range->box.of[i]))
            return true;
    return false;
}

static bool can_be_avoided(const struct launch_check *check, const struct formula *choice)
{
    struct question question = {.form = {.hazards = {choice}, .hazard_count = 1, .axis = NO_AXIS},
                                .guards = NO_GUARDS};
    enum answer answer = open_and_search(check, 0, &question);
    range_close(&question.range);
    return answer != ALWAYS;
}

/* An error is earned too: some path must surely lead to it. */
static enum answer confirm(const struct launch_check *check, struct question *question,
                           const struct input *doubt)
{
    enum reachability way = path_reachability(check);
    if (way == UNREACHABLE)
        return NEVER;
    if ((doubt || way == MAYBE_REACHABLE) && !question->doubt && has_open_input(&question->range))
        return SOMETIMES;
    if (doubt || way == MAYBE_REACHABLE) {
        question->doubt = doubt ? doubt->lost : "the search for a way to it ended on its budget";
        question->doubt_place = doubt ? doubt->place : NULL;
        return UNSURE;
    }
    question->choice = path_choice(check->visit);
    if (!question->choice && check->visit->is_repeated)
        question->choice = path_open_limit(check, &question->form.launch);
    return question->choice && can_be_avoided(check, question->choice) ? IF_CHOSEN : ALWAYS;
}

static enum answer find_answer(const struct launch_check *check, unsigned parts,
                               struct question *question)
{
    bool is_full = check->site->reason && check->site->conditions.count >= MOST_CONDITIONS / 4;
    if ((check->visit->is_repeated || is_full) && !question->is_of_kernel &&
        !caller_adds_to(check, parts, &question->form)) {
        leave_unmet(check);
        return NEVER;
    }
    static const struct input undecided = {.lost =
                                               "the search for a way to it ended on its budget"};
    enum guard_choice wanted = question->guards;
    enum answer answer = search_past_wrapping(check, parts, question);
    if (answer != SOMETIMES && answer != ALWAYS)
        return answer;
    question->turns_on_the_way = answer == ALWAYS || path_contradicts_itself(check);
    if (path_contradicts_itself(check))
        return NEVER;
    const struct input *doubt =
        question->guards == wanted ? path_doubt(check, &question->range) : &undecided;
    question->has_doubtful_path = doubt;
    return answer == ALWAYS ? confirm(check, question, doubt) : answer;
}

enum answer ask(const struct launch_check *check, unsigned parts, struct question *question)
{
    enum answer answer = find_answer(check, parts, question);
    if (answer != NEVER)
        leave_unmet(check);
    return answer;
}

size_t question_point(const struct question *question, struct named_value *values)
{
    const struct range *range = &question->range;
    size_t count = 0;
    for (size_t i = 0; i < range->program.inputs.count; i++) {
        const struct input *input = input_of(range->program.inputs.all[i]);
        struct interval all = range->box.of[i];
        signed_wide value = range->search.point[i];
        bool is_repeated = false;
        for (size_t j = 0; j < count; j++)
            is_repeated |= strcmp(values[j].name.s, input->name) == 0;
        if (!is_repeated && !input->is_of_thread && !input->is_status && !input->lost &&
            value >= 0 && !(input->property && interval_is_point(all)) &&
            (i < range->own_inputs || value != all.low))
            values[count++] =
                (struct named_value){word_printf("%s", input->name), (uint64_t)value,
                                     all.low < 0 ? 0 : (uint64_t)all.low, (uint64_t)all.high};
    }
    return count;
}

wide question_product(const struct question *question)
{
    struct named_value values[MOST_INPUTS];
    wide product = 1;
    for (size_t i = question_point(question, values); i--;)
        product = times(product, larger(values[i].value, 1));
    return product;
}

struct outcome outcome_at(const struct question *question, const struct formula *formula)
{
    const struct program *asked = &question->range.program;
    struct program program = {0};
    size_t last = program_add(&program, formula);
    signed_wide *point = xcalloc(program.inputs.count, sizeof *point);
    for (size_t i = 0; i < program.inputs.count; i++) {
        point[i] = input_of(program.inputs.all[i])->low;
        for (size_t j = 0; j < asked->inputs.count; j++)
            point[i] = asked->inputs.all[j] == program.inputs.all[i]
                           ? question->range.search.point[j]
                           : point[i];
    }
    program_run(&program, point);
    struct outcome outcome = program.outcomes[last];
    program_free(&program);
    free(point);
    return outcome;
}
