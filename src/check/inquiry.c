#include "check/inquiry.h"

#include "formula/inequality.h"

enum { BREAK_BUDGET = 2000, SOUND_BUDGET = 200, FARTHEST_GUARD = 400, LARGEST_ELEMENT = 64 };

static uint64_t inputs_of(const struct formula *formula)
{
    return formula ? formula->input_bits & ~(uint64_t)MARK_BITS : 0;
}

struct relation {
    const struct formula *inputs[MOST_INPUTS];
    size_t count;
    uint64_t bits;
};

/* Adds the guard's inputs if it has one of those that are known. */
static bool relate(struct relation *relation, const struct formula *guard, bool is_own)
{
    if (!is_own && !(guard->input_bits & relation->bits))
        return false;
    struct program program = {0};
    struct relation wider = *relation;
    wider.bits |= inputs_of(guard);
    bool is_related = is_own;
    bool fits = true;
    program_add(&program, guard);
    for (size_t i = 0; i < program.inputs.count && fits; i++) {
        const struct formula *input = program.inputs.all[i];
        size_t place = 0;
        while (place < relation->count && relation->inputs[place] != input)
            place++;
        is_related |= place < relation->count;
        if (place == relation->count && (fits = wider.count < MOST_INPUTS))
            wider.inputs[wider.count++] = input;
    }
    program_free(&program);
    if (is_related && fits)
        *relation = wider;
    return is_related && fits;
}

static bool tests_target(const struct formula *guard)
{
    struct program program = {0};
    bool tests = guard->input_bits & PINNED_BIT;
    if (tests)
        program_add(&program, guard);
    for (size_t i = 0; i < program.inputs.count; i++)
        tests &= input_of(program.inputs.all[i])->property != NULL;
    program_free(&program);
    return tests;
}

struct guard_choice {
    const struct formula *all[FARTHEST_GUARD];
    size_t count;
};

static void add_conjuncts(struct guard_choice *choice, const struct formula *guard, bool negated)
{
    if (guard->operation == OP_NOT && guard->operand[0]->type == VALUE_BOOL) {
        add_conjuncts(choice, guard->operand[0], !negated);
    } else if (guard->operation == (negated ? OP_OR : OP_AND) && choice->count < FARTHEST_GUARD) {
        add_conjuncts(choice, guard->operand[0], negated);
        add_conjuncts(choice, guard->operand[1], negated);
    } else if (choice->count < FARTHEST_GUARD) {
        choice->all[choice->count++] = negated ? negation(guard) : guard;
    }
}

/* The others are taken to hold for some value of their own inputs. */
static void add_related_guards(const struct inquiry *inquiry, struct asking *asking)
{
    struct range_question *question = &asking->question;
    struct guard_choice choice;
    struct relation relation = {.count = 0};
    uint64_t own = 0;
    choice.count = 0;
    for (const struct guard *guard = inquiry->visit->guard; guard && choice.count < FARTHEST_GUARD;
         guard = guard->before)
        add_conjuncts(&choice, guard->condition, false);
    for (size_t i = 0; choice.count && i < PARTS + question->hazard_count; i++) {
        const struct formula *formula =
            i < PARTS ? question->launch.part[i] : question->hazards[i - PARTS];
        own |= inputs_of(formula);
        if (inputs_of(formula))
            relate(&relation, formula, true);
    }
    for (size_t before = SIZE_MAX; before != relation.count;) {
        before = relation.count;
        for (size_t i = 0; i < choice.count && question->guard_count < MOST_GUARDS; i++) {
            const struct formula *guard = choice.all[i];
            if (guard && guard->input_bits & LOST_BIT) {
                asking->lacks_guards |= (inputs_of(guard) & own) != 0;
            } else if (guard && (question->seeks_sound ? tests_target(guard)
                                                       : relate(&relation, guard, false))) {
                question->guards[question->guard_count++] = guard;
                choice.all[i] = NULL;
            }
        }
    }
}

/* A value that is only tested, as a flag or a mode is, may be 0. */
static bool is_only_tested(const struct range *range, const struct formula *input)
{
    for (int part = 0; part < PARTS; part++)
        if (range->question->launch.part[part] &&
            formula_bare(range->question->launch.part[part]) == input)
            return false;
    for (size_t i = 0; i < range->program.steps.count; i++) {
        const struct formula *user = range->program.steps.all[i].formula;
        bool tests = user->operation == OP_EQUAL || user->operation == OP_NOT ||
                     (user->operation == OP_CAST && !is_real_type(user->type));
        for (int j = 0; j < 3 && user->operand[j] && !tests && !user->is_constant; j++)
            if (user->operand[j]->type != VALUE_BOOL && formula_bare(user->operand[j]) == input)
                return false;
    }
    return true;
}

static bool open_range(const struct inquiry *inquiry, unsigned parts, struct asking *asking)
{
    struct range_question *question = &asking->question;
    struct range *range = &asking->range;
    question->record = inquiry->record;
    question->memory = inquiry->memory;
    question->subject = inquiry->subject;
    question->record.launch.cooperative &= (question->rules & RULE_BIT(RULE_COOPERATIVE_SIZE)) != 0;
    for (int part = 0; part < PARTS; part++)
        question->launch.part[part] = parts & PART_BIT(part) ? inquiry->launch.part[part] : NULL;
    if (!asking->ignores_path)
        add_related_guards(inquiry, asking);
    if (!range_open(range, question))
        return false;
    for (size_t i = 0; i < range->program.inputs.count; i++) {
        const struct input *input = input_of(range->program.inputs.all[i]);
        if (input->low == 1 && !input->is_given && !input->property && !input->is_tuned &&
            is_only_tested(range, range->program.inputs.all[i]))
            range->box.of[i].low = 0;
    }
    return true;
}

bool inquiry_is_reached(const struct inquiry *inquiry)
{
    const struct guard *guard = inquiry->visit->guard;
    while (guard && !(guard->condition->input_bits & PINNED_BIT))
        guard = guard->before;
    if (!guard)
        return true;
    struct asking asking = {.question = {.axis = NO_AXIS, .seeks_sound = true}};
    bool is_reached = !open_range(inquiry, 0, &asking) ||
                      range_search(&asking.range, &asking.range.box, SOUND_BUDGET) ||
                      asking.range.search.gave_up;
    range_close(&asking.range);
    return is_reached;
}

static bool has_doubt(struct asking *asking)
{
    const struct range *range = &asking->range;
    for (size_t i = 0; i < range->own_inputs && !asking->doubt; i++) {
        const struct input *input = input_of(range->program.inputs.all[i]);
        asking->doubt = input->is_blank ? "a variable in it may have no value" : input->lost;
        asking->doubt_place = input->place;
        for (size_t j = 0; j < i && !asking->doubt; j++)
            if (strcmp(input->name, input_of(range->program.inputs.all[j])->name) == 0)
                asking->doubt = "a value in it may change between two of its uses";
    }
    return asking->doubt != NULL;
}

/* Whether it breaks for every value of what -D leaves open, with the rest as at the point. */
static bool always_breaks(struct asking *asking, const signed_wide *point)
{
    struct range *range = &asking->range;
    struct box box = range->box;
    bool has_given = false;
    bool is_settled = true;
    for (size_t i = 0; i < range->program.inputs.count; i++) {
        if (input_of(range->program.inputs.all[i])->is_given) {
            box.of[i] = (struct interval){point[i], point[i]};
            has_given = true;
        } else if (i < range->own_inputs) {
            is_settled &= interval_is_point(range->box.of[i]);
        }
    }
    if (is_settled || (has_given && asking->lacks_guards))
        return is_settled && !(has_given && asking->lacks_guards);
    asking->question.seeks_sound = true;
    bool is_ever_sound = range_search(range, &box, SOUND_BUDGET) || range->search.gave_up;
    asking->question.seeks_sound = false;
    return !is_ever_sound;
}

/* The highest values that -D allows may break it whatever the other inputs are. */
static bool breaks_at_top(struct asking *asking, signed_wide *point)
{
    struct range *range = &asking->range;
    signed_wide top[MOST_INPUTS];
    bool differs = false;
    for (size_t i = 0; i < range->program.inputs.count; i++) {
        bool is_given = input_of(range->program.inputs.all[i])->is_given;
        top[i] = is_given ? range->box.of[i].high : range->box.of[i].low;
        differs |= is_given && top[i] != point[i];
    }
    if (!differs || !range_holds_at(range, top) || !always_breaks(asking, top))
        return false;
    memcpy(point, top, range->program.inputs.count * sizeof *top);
    return true;
}

/* A caller adds only its constants, -D's values, and the formulas of a whole dim3 or smem. */
static bool may_be_news(const struct inquiry *inquiry, unsigned parts,
                        const struct range_question *question)
{
    uint64_t bits = question->hazard_count ? (*question->hazards)->input_bits : 0;
    for (int part = 0; part < PARTS; part++)
        if (parts & PART_BIT(part) && inquiry->launch.part[part])
            bits |= inquiry->launch.part[part]->input_bits;
    bool is_news =
        !(bits & ~(uint64_t)MARK_BITS) || (bits & PINNED_BIT && inquiry->reader->names->count);
    for (size_t i = 0; i < inquiry->site->conditions.count; i++) {
        const struct condition *condition = &inquiry->site->conditions.all[i];
        is_news |= condition->is_relayed && !condition->is_from_call &&
                   condition->product < FAR_PRODUCT && RULE_BIT(condition->rule) & question->rules;
    }
    return is_news;
}

enum answer inquiry_ask(const struct inquiry *inquiry, unsigned parts, struct asking *asking)
{
    struct range *range = &asking->range;
    bool is_full = inquiry->site->reason && inquiry->site->conditions.count >= MOST_CONDITIONS / 4;
    if ((inquiry->adds_nothing_unknown || is_full) &&
        !may_be_news(inquiry, parts, &asking->question))
        return NEVER;
    if (!open_range(inquiry, parts, asking)) {
        asking->doubt = "it depends on over 32 inputs";
        return UNSURE;
    }
    bool is_doubtful = has_doubt(asking);
    bool is_found = range_search(range, &range->box,
                                 is_doubtful || inquiry->adds_nothing_unknown ? SOUND_BUDGET
                                 : asking->budget                             ? asking->budget
                                                                              : BREAK_BUDGET);
    if (!is_found && !range->search.gave_up)
        return NEVER;
    bool is_lowest = !range->search.gave_up;
    signed_wide point[MOST_INPUTS];
    memcpy(point, range->search.point, sizeof point);
    bool always = is_found && (always_breaks(asking, point) || breaks_at_top(asking, point));
    memcpy(range->search.point, point, sizeof point);
    if (is_found)
        range_holds_at(range, point);
    if (!is_doubtful && !is_lowest)
        asking->doubt = "the search for its limit ended on its budget";
    return always ? ALWAYS : asking->doubt ? UNSURE : SOMETIMES;
}

size_t asking_point(const struct asking *asking, struct named_value *values)
{
    const struct range *range = &asking->range;
    size_t count = 0;
    for (size_t i = 0; i < range->program.inputs.count; i++) {
        const struct input *input = input_of(range->program.inputs.all[i]);
        struct interval all = range->box.of[i];
        signed_wide value = range->search.point[i];
        bool is_repeated = false;
        for (size_t j = 0; j < count; j++)
            is_repeated |= strcmp(values[j].name.s, input->name) == 0;
        if (!is_repeated && !input->is_status && !input->lost && value >= 0 &&
            !(input->property && interval_is_point(all)) &&
            (i < range->own_inputs || value != all.low))
            values[count++] = (struct named_value){word_printf("%s", input->name), (uint64_t)value,
                                                   (uint64_t)all.low, (uint64_t)all.high};
    }
    return count;
}

wide asking_product(const struct asking *asking)
{
    struct named_value values[MOST_INPUTS];
    wide product = 1;
    for (size_t i = asking_point(asking, values); i--;)
        product = times(product, larger(values[i].value, 1));
    return product;
}

void inquiry_add_condition(const struct inquiry *inquiry, const struct asking *asking,
                           struct condition condition)
{
    struct named_value values[MOST_INPUTS];
    condition.breaks_at = values;
    condition.input_count = asking_point(asking, values);
    condition.product = asking_product(asking);
    /* No element that a kernel is instantiated for is so large. */
    if (condition.input_count == 1 && strncmp(values->name.s, "sizeof(", strlen("sizeof(")) == 0 &&
        values->value > LARGEST_ELEMENT)
        condition.product = FAR_PRODUCT;
    condition.is_upper &= condition.input_count == 1;
    condition.is_from_call = inquiry->adds_nothing_unknown;
    site_add_condition(inquiry->sites, inquiry->site, condition);
}

void inquiry_add_limit(const struct inquiry *inquiry, const struct asking *asking,
                       struct condition condition, const struct formula *formula, signed_wide limit)
{
    struct named_value values[MOST_INPUTS];
    struct text text = {0};
    size_t count = asking_point(asking, values);
    size_t open = 0;
    for (size_t i = 0; i < asking->range.program.inputs.count; i++)
        open += !interval_is_point(asking->range.box.of[i]);
    bool is_solved = print_inequality(formula, condition.is_upper, limit, &text);
    if (!is_solved && condition.is_upper && open == 1 && count == 1 &&
        values->value > values->low) {
        text_clear(&text);
        text_add(&text, "%s <= %s", values->name.s, decimal(values->value - 1).s);
        is_solved = true;
    }
    const struct input *input = input_of(formula_bare(formula));
    condition.text = text.s;
    condition.is_upper &= is_solved;
    condition.is_relayed = (input && input->is_parameter) || strstr(text.s, ".x * ");
    inquiry_add_condition(inquiry, asking, condition);
}

static void add_place(const struct inquiry *inquiry, const struct token *place, struct text *text)
{
    const char *path = inquiry->files->all.all[place->file]->path;
    if (strcmp(path, inquiry->site->file) == 0)
        text_add(text, "line %u", place->line);
    else
        text_add(text, "%s:%u", path, place->line);
}

void inquiry_add_finding(const struct inquiry *inquiry, const struct asking *asking,
                         struct site_finding finding)
{
    struct named_value values[MOST_INPUTS];
    struct text text = {0};
    size_t count = asking ? asking_point(asking, values) : 0;
    if (count) {
        text_add(&text, "at ");
        describe_point(values, count, &text);
        text_add(&text, ", ");
    }
    text_add(&text, "%s", finding.message);
    if (strchr(inquiry->visit->instance, '<') && !strchr(inquiry->visit->instance, '?') &&
        finding.severity == SEVERITY_ERROR)
        text_add(&text, " (for %.200s)", inquiry->visit->instance);
    if (inquiry->visit->call) {
        text_add(&text, " (by the call at ");
        add_place(inquiry, inquiry->visit->call, &text);
        text_add(&text, ")");
    }
    if (inquiry->names_target && finding.severity == SEVERITY_ERROR &&
        finding.rule != RULE_HOST_OVERFLOW &&
        (finding.rule > RULE_REQUIRED_BLOCK || finding.rule == RULE_NO_KERNEL_IMAGE))
        text_add(&text, " (on %s)", inquiry->subject->device->name);
    finding.message = text.s;
    site_add_finding(inquiry->sites, inquiry->site, finding);
}

void inquiry_give_up(const struct inquiry *inquiry, const char *why, const struct token *place)
{
    struct text text = {0};
    text_add(&text, "%s", why);
    if (place && place->line) {
        text_add(&text, ", at ");
        add_place(inquiry, place, &text);
    }
    if (!inquiry->adds_nothing_unknown)
        site_give_up(inquiry->sites, inquiry->site, text.s);
}
