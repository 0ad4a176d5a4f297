/* The steps of a launch's arithmetic that may leave their type on the host. */
#include "check/inquiry.h"
#include "source/slips.h"

enum { MOST_STEPS = 160, DEEPEST_CHOICE = 8, OVERFLOW_BUDGET = 400 };

struct walk {
    const struct inquiry *inquiry;
    const struct formula *part;
    const struct formula *choices[DEEPEST_CHOICE]; /* true on the way to the step */
    size_t depth;
    const struct formula *seen[MOST_STEPS]; /* that no choice leads to */
    size_t seen_count, steps;
};

static bool is_arithmetic(const struct formula *step)
{
    return step->operation == OP_ADD || step->operation == OP_SUBTRACT ||
           step->operation == OP_MULTIPLY || step->operation == OP_SHIFT_LEFT;
}

static void add_error(const struct inquiry *inquiry, const struct asking *asking,
                      const struct formula *culprit, const struct outcome *outcome,
                      enum severity severity)
{
    struct text code = {0};
    struct text message = {0};
    formula_print(culprit, &code);
    describe_overflow(culprit, outcome, code.s, &message);
    inquiry_add_finding(
        inquiry, asking,
        (struct site_finding){RULE_HOST_OVERFLOW, severity, message.s, NULL, NO_FIGURE, NO_FIGURE});
}

/* The formula at the point that was found, with any other input at its lowest. */
static struct outcome at_point(const struct asking *asking, const struct formula *formula)
{
    const struct program *asked = &asking->range.program;
    struct program program = {0};
    size_t last = program_add(&program, formula);
    signed_wide *point = xcalloc(program.inputs.count, sizeof *point);
    for (size_t i = 0; i < program.inputs.count; i++) {
        point[i] = input_of(program.inputs.all[i])->low;
        for (size_t j = 0; j < asked->inputs.count; j++)
            point[i] = asked->inputs.all[j] == program.inputs.all[i] ? asking->range.search.point[j]
                                                                     : point[i];
    }
    program_run(&program, point);
    struct outcome outcome = program.outcomes[last];
    program_free(&program);
    free(point);
    return outcome;
}

/* Unsigned arithmetic may wrap and come back, so only the whole part can tell. */
static void check_whole_part(const struct walk *walk)
{
    struct inquiry alone = *walk->inquiry;
    struct asking asking = {.question = {.axis = NO_AXIS, .risks = MAY_WRAP},
                            .budget = OVERFLOW_BUDGET};
    alone.launch.part[PART_SMEM] = walk->part;
    if (inquiry_ask(&alone, PART_BIT(PART_SMEM), &asking) != NEVER)
        inquiry_give_up(&alone, "its unsigned arithmetic wraps in ways that were not followed",
                        NULL);
    range_close(&asking.range);
}

/* The step, with the sums and products just under it, in exact arithmetic. */
static const struct formula *unwrapped(const struct formula *step, int depth)
{
    if (!depth || step->is_constant || step->type >= VALUE_EXACT || !is_arithmetic(step))
        return exact(step);
    return formula_binary(step->operation, unwrapped(step->operand[0], depth - 1),
                          unwrapped(step->operand[1], depth - 1));
}

/* True if a condition now keeps the step within this end of its type. */
static bool check_end(const struct walk *walk, const struct formula *step, bool is_upper)
{
    const struct inquiry *inquiry = walk->inquiry;
    const struct formula *value =
        step->operation == OP_CAST ? exact(step->operand[0]) : unwrapped(step, 4);
    signed_wide limit = is_upper ? type_high(step->type) : type_low(step->type);
    const struct formula *end = formula_whole(step->pool, VALUE_EXACT, limit);
    struct asking asking = {
        .question = {.hazards = {is_upper ? formula_binary(OP_LESS, end, value)
                                          : formula_binary(OP_LESS, value, end)},
                     .hazard_count = 1,
                     .guard_count = walk->depth,
                     .axis = NO_AXIS},
        .budget = OVERFLOW_BUDGET};
    memcpy(asking.question.guards, walk->choices, sizeof walk->choices);
    enum answer answer = inquiry_ask(inquiry, 0, &asking);
    /* The condition is enough on any path, so a far one need not be reached to be told. */
    if (answer == UNSURE) {
        range_close(&asking.range);
        asking = (struct asking){
            .question = {.hazards = {*asking.question.hazards}, .hazard_count = 1, .axis = NO_AXIS},
            .budget = OVERFLOW_BUDGET,
            .ignores_path = true};
        answer = inquiry_ask(inquiry, 0, &asking);
        if ((answer == SOMETIMES || answer == ALWAYS) && asking_product(&asking) < FAR_PRODUCT) {
            asking.doubt = "the search for an overflow in it ended on its budget";
            answer = UNSURE;
        }
    }
    bool is_found = answer == SOMETIMES || answer == ALWAYS;
    bool harms = is_found && at_point(&asking, walk->part).culprit;
    bool is_signed = type_low(step->type) < 0;
    if (answer == UNSURE) {
        inquiry_give_up(inquiry, asking.doubt, asking.doubt_place);
    } else if (answer == ALWAYS && harms && !walk->depth) {
        struct outcome outcome = at_point(&asking, step);
        add_error(inquiry, &asking, step, &outcome, SEVERITY_ERROR);
    } else if (harms || (is_found && (is_signed || asking_product(&asking) >= FAR_PRODUCT))) {
        inquiry_add_limit(inquiry, &asking,
                          (struct condition){RULE_HOST_OVERFLOW, .limited = "host-overflow",
                                             .is_upper = is_upper},
                          step, limit);
    } else if (is_found) {
        check_whole_part(walk);
    }
    range_close(&asking.range);
    return is_found;
}

static bool can_pass(const struct formula *step, bool is_upper)
{
    enum operation operation = step->operation;
    if (step->type == VALUE_BOOL || step->type >= VALUE_EXACT)
        return false;
    if (step->is_assumed)
        return operation == OP_CAST && step->type == VALUE_U32 && !is_upper;
    enum value_type from = step->operand[0]->type;
    if (operation == OP_CAST)
        return from > VALUE_EXACT || step->operand[0]->is_assumed ||
               (is_upper ? type_high(from) > type_high(step->type)
                         : type_low(from) < type_low(step->type));
    bool is_unsigned = type_low(step->type) == 0;
    if (operation == OP_SUBTRACT && is_upper)
        return !is_unsigned &&
               !(formula_is_whole(step->operand[1]) && step->operand[1]->outcome.host.whole >= 0);
    return is_arithmetic(step) && (is_upper || !is_unsigned || operation == OP_SUBTRACT);
}

static void check_step(struct walk *walk, const struct formula *step, bool is_bounded);

static void check_choice(struct walk *walk, const struct formula *step, const struct formula *when)
{
    if (walk->depth == DEEPEST_CHOICE) {
        walk->steps = MOST_STEPS + 1;
        return;
    }
    walk->choices[walk->depth++] = when;
    check_step(walk, step, false);
    walk->depth--;
}

/* With `is_bounded`, a condition on a larger sum or product keeps this step in bounds too. */
static void check_step(struct walk *walk, const struct formula *step, bool is_bounded)
{
    for (size_t i = 0; i < walk->seen_count; i++)
        if (walk->seen[i] == step)
            return;
    if (step->is_constant || !step->operand[0] || ++walk->steps > MOST_STEPS)
        return;
    if (!walk->depth)
        walk->seen[walk->seen_count++] = step;
    if (step->operation == OP_SELECT) {
        check_choice(walk, step->operand[1], step->operand[0]);
        check_choice(walk, step->operand[2], negation(step->operand[0]));
        return;
    }
    is_bounded = is_bounded || (can_pass(step, true) && check_end(walk, step, true));
    if (can_pass(step, false))
        check_end(walk, step, false);
    bool grows = step->operation == OP_ADD || step->operation == OP_MULTIPLY;
    for (int i = 0; i < 2 && step->operand[i]; i++)
        check_step(walk, step->operand[i],
                   is_bounded && grows && step->operand[i]->type == step->type);
}

static bool is_limited(const struct site *site, int part)
{
    for (size_t i = 0; i < site->conditions.count; i++)
        if (site->conditions.all[i].rule == RULE_GRID_DIMENSION &&
            strcmp(site->conditions.all[i].limited, part_name(part).s) == 0)
            return true;
    return false;
}

void check_overflow(const struct inquiry *inquiry)
{
    struct walk walk = {.inquiry = inquiry};
    for (int part = 0; part <= PART_SMEM; part++) {
        const struct formula *value = walk.part = inquiry->launch.part[part];
        if (!value)
            continue;
        const struct formula *fault =
            value->outcome.culprit ? value->outcome.culprit : value->outcome.suspect;
        if (value->is_constant && fault)
            add_error(inquiry, NULL, fault, &fault->outcome,
                      value->outcome.culprit ? SEVERITY_ERROR : SEVERITY_WARNING);
        if (!inquiry->adds_nothing_unknown)
            check_step(&walk, value,
                       is_limited(inquiry->site, part) && value->operation == OP_CAST);
    }
    if (walk.steps > MOST_STEPS)
        inquiry_give_up(inquiry, "its arithmetic has over 160 steps, or over 8 nested choices",
                        NULL);
}
