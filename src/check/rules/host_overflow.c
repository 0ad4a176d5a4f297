/* The steps of a launch's arithmetic that may leave their type on the host. */
#include "check/asked.h"
#include "check/rules/rules.h"
#include "flow/pitfalls.h"
#include "formula/inequality.h"
#include "formula/step.h"

enum { MOST_QUESTIONS = 400, SEPARATE_CHOICES = 12, EXACT_DEPTH = 4, OVERFLOW_BUDGET = 400 };

/* The choices that lead to a step, the latest first. Null has none. */
struct route {
    const struct route *before;
    const struct formula *choice;
    const struct formula *all; /* this and those before, as far as a formula can hold them */
    size_t length;
};

/* How a part uses a step. Each flag is set if it holds of every use. */
struct use {
    const struct formula *part; /* null if there is no use */
    const struct route *route;
    bool is_bounded;  /* a condition on a larger sum or product keeps it in bounds too */
    bool is_compared; /* it is an operand of a comparison */
    int sums_left; /* so many unsigned sums, from this down, are asked about as part of one above */
};

/* A step may lead to a part's value, or only to a choice between values. */
enum role { FOR_VALUE, FOR_CHOICE, ROLES };

struct walk {
    const struct launch_check *check;
    struct program program;
    struct bounds bounds; /* over all inputs, with no guard */
    struct use (*uses)[ROLES];
    struct arena routes;
    size_t questions;
};

static bool can_overflow(const struct formula *step)
{
    return step->operation == OP_ADD || step->operation == OP_SUBTRACT ||
           step->operation == OP_MULTIPLY || step->operation == OP_SHIFT_LEFT;
}

static void add_error(const struct launch_check *check, const struct question *question,
                      const struct formula *culprit, const struct outcome *outcome,
                      enum severity severity)
{
    struct text code = {0};
    struct text message = {0};
    formula_print(culprit, &code);
    describe_overflow(type_in_words(culprit->type), outcome, code.s, &message);
    report_finding(check, question,
                   (struct site_finding){RULE_HOST_OVERFLOW, severity, message.s, NULL, NO_FIGURE,
                                         .limit = NO_FIGURE});
}

/* The step, with the sums and products just under it, in exact arithmetic. */
static const struct formula *unwrapped(const struct formula *step, int depth)
{
    if (!depth || step->is_constant || step->type >= VALUE_EXACT || !can_overflow(step))
        return exact(step);
    return formula_binary(step->operation, unwrapped(step->operand[0], depth - 1),
                          unwrapped(step->operand[1], depth - 1));
}

static void add_limit(const struct launch_check *check, const struct question *question,
                      const struct formula *step, bool is_upper)
{
    report_limit(
        check, question,
        (struct condition){RULE_HOST_OVERFLOW, .limited = "host-overflow", .is_upper = is_upper},
        step, is_upper ? type_high(step->type) : type_low(step->type));
}

/* True where the step passes this end of its type. */
static const struct formula *passing(const struct formula *step, bool is_upper)
{
    const struct formula *value =
        step->operation == OP_CAST ? exact(step->operand[0]) : unwrapped(step, EXACT_DEPTH);
    const struct formula *end = formula_whole(
        step->pool, VALUE_EXACT, is_upper ? type_high(step->type) : type_low(step->type));
    return is_upper ? formula_binary(OP_LESS, end, value) : formula_binary(OP_LESS, value, end);
}

/*
 * Unsigned arithmetic may wrap and yet end right, so only the whole part can tell where it harms.
 * If nowhere, the launch is still in doubt: the search for its limits has skipped those points.
 */
static void check_whole_part(const struct launch_check *check, const struct formula *part,
                             const struct formula *step, bool is_upper)
{
    struct launch_check alone = *check;
    struct question question = {.form = {.guards = {passing(step, is_upper)},
                                         .guard_count = 1,
                                         .axis = NO_AXIS,
                                         .risks = MAY_WRAP},
                                .budget = OVERFLOW_BUDGET};
    alone.launch.part[PART_SMEM] = part;
    enum answer answer = ask(&alone, PART_BIT(PART_SMEM), &question);
    if (can_break(answer))
        add_limit(check, &question, step, is_upper);
    else
        report_unknown(check, "its unsigned arithmetic wraps in ways that were not followed", NULL);
    range_close(&question.range);
}

static enum answer ask_on_route(const struct launch_check *check, const struct formula *hazard,
                                const struct route *route, bool guards_may_wrap,
                                struct question *question)
{
    struct range_question *form = &question->form;
    *question = (struct question){.form = {.hazards = {hazard},
                                           .hazard_count = 1,
                                           .axis = NO_AXIS,
                                           .wrapping_guards = guards_may_wrap ? EVERY_GUARD : 0},
                                  .budget = OVERFLOW_BUDGET};
    for (; route && form->guard_count < SEPARATE_CHOICES; route = route->before)
        form->guards[form->guard_count++] = route->choice;
    if (route)
        form->guards[form->guard_count++] = route->all;
    return ask(check, 0, question);
}

/* The condition is enough on any path, so a far one need not be reached to be told. */
static enum answer ask_on_any_path(const struct launch_check *check, struct question *question)
{
    range_close(&question->range);
    *question = (struct question){
        .form = {.hazards = {*question->form.hazards}, .hazard_count = 1, .axis = NO_AXIS},
        .budget = OVERFLOW_BUDGET,
        .guards = NO_GUARDS};
    enum answer answer = ask(check, 0, question);
    if (answer == NEVER || answer == UNSURE || question_product(question) >= FAR_PRODUCT)
        return answer;
    question->doubt = "the search for an overflow in it ended on its budget";
    return UNSURE;
}

/* The instances of a template mostly compute alike, and a site has each condition once. */
static bool is_already_said(const struct launch_check *check, const struct formula *step,
                            bool is_upper)
{
    struct text text;
    text_clear(&text);
    if (!check->site->conditions.count || step->input_bits & (GIVEN_BIT | LOST_BIT))
        return false;
    print_inequality(
        solve_inequality(step, is_upper, is_upper ? type_high(step->type) : type_low(step->type)),
        &text);
    for (size_t i = 0; i < check->site->conditions.count && !check->visit->is_repeated; i++) {
        const struct condition *other = &check->site->conditions.all[i];
        if (other->rule == RULE_HOST_OVERFLOW && strcmp(other->text, text.s) == 0) {
            report_bare_condition(check, *other);
            return true;
        }
    }
    return false;
}

/* True if the step passes this end of its type, and the site now says so. */
static bool check_end(const struct launch_check *check, const struct formula *step,
                      const struct use *use, enum role role, bool is_upper)
{
    struct question question;
    const struct formula *hazard = passing(step, is_upper);
    if (is_already_said(check, step, is_upper))
        return true;
    enum answer answer = ask_on_route(check, hazard, use->route, false, &question);
    /* A guard such as a * b <= 65535 lets through the very products that wrap. */
    if (answer == NEVER && question.form.guard_count) {
        range_close(&question.range);
        answer = ask_on_route(check, hazard, use->route, true, &question);
    }
    if (answer == UNSURE)
        answer = ask_on_any_path(check, &question);
    bool is_found = can_break(answer);
    bool is_far = is_found && question_product(&question) >= FAR_PRODUCT;
    bool harms = is_found && outcome_at(&question, use->part).culprit;
    if (answer == UNSURE) {
        report_unknown(check, question.doubt, question.doubt_place);
    } else if (answer == ALWAYS && harms && !use->route) {
        struct outcome outcome = outcome_at(&question, step);
        add_error(check, &question, step, &outcome, SEVERITY_ERROR);
    } else if (is_far && role == FOR_CHOICE) {
        is_found = false; /* each arm is judged anyway, so this would be noise */
    } else if (harms || is_far || (is_found && type_low(step->type) < 0)) {
        add_limit(check, &question, step, is_upper);
    } else if (is_found) {
        check_whole_part(check, use->part, step, is_upper);
    }
    range_close(&question.range);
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
    return can_overflow(step);
}

static bool is_read_as_unsigned(const struct formula *step, const struct use *use)
{
    return use->is_compared && is_compared_as_unsigned(step);
}

/* In an unsigned a - b + c, it is no fault that a - b is negative if the whole is not. */
static int sums_left_for(const struct formula *step, const struct use *use, int operand)
{
    if (!is_unsigned_sum(step) || !is_unsigned_sum(step->operand[operand]) ||
        is_read_as_unsigned(step, use))
        return 0;
    return (use->sums_left ? use->sums_left : EXACT_DEPTH) - 1;
}

static bool is_worth_asking(struct walk *walk, size_t index, enum role role, bool is_upper)
{
    const struct formula *step = walk->program.steps.all[index].formula;
    const struct use *use = &walk->uses[index][role];
    struct interval values = bounds_of(&walk->bounds, index)->natural;
    bool passes =
        is_upper ? values.high > type_high(step->type) : values.low < type_low(step->type);
    bool is_no_fault =
        is_upper ? use->is_bounded : use->sums_left || is_read_as_unsigned(step, use);
    bool is_either_way = role == FOR_CHOICE && step->input_bits & LOST_BIT;
    return passes && !is_no_fault && !is_either_way && can_pass(step, is_upper) &&
           ++walk->questions <= MOST_QUESTIONS;
}

/* To leave a choice out only makes more points count. */
static bool can_grow(const struct formula *formula)
{
    return formula->depth < DEEPEST_FORMULA - 2;
}

static const struct formula *both(const struct formula *a, const struct formula *b)
{
    return a && can_grow(a) && can_grow(b) ? formula_binary(OP_AND, a, b) : b;
}

static const struct route *route_after(struct walk *walk, const struct route *before,
                                       const struct formula *choice)
{
    if (!can_grow(choice) || formula_equals(choice, 1))
        return before;
    struct route route = {before, choice, both(before ? before->all : NULL, choice),
                          before ? before->length + 1 : 1};
    return arena_copy(&walk->routes, &route, sizeof route);
}

/* What the two share, and then the rest of one or of the other. */
static const struct route *either_route(struct walk *walk, const struct route *a,
                                        const struct route *b)
{
    const struct route *routes[] = {a, b};
    const struct formula *rests[2] = {0};
    while (routes[0] != routes[1]) {
        int longer = !routes[0] || (routes[1] && routes[1]->length > routes[0]->length);
        rests[longer] = both(rests[longer], routes[longer]->choice);
        routes[longer] = routes[longer]->before;
    }
    return rests[0] && rests[1] && can_grow(rests[0]) && can_grow(rests[1])
               ? route_after(walk, routes[0], formula_binary(OP_OR, rests[0], rests[1]))
               : routes[0];
}

/* Nothing under a step that cannot wrap needs a look. */
static bool may_wrap(struct walk *walk, size_t index)
{
    return walk->program.steps.all[index].operand[0] != NO_STEP &&
           bounds_of(&walk->bounds, index)->risks & MAY_WRAP;
}

static void add_use(struct walk *walk, size_t index, enum role role, struct use use)
{
    struct use *all = &walk->uses[index][role];
    if (all->part)
        use = (struct use){all->part, either_route(walk, all->route, use.route),
                           all->is_bounded && use.is_bounded, all->is_compared && use.is_compared,
                           all->sums_left < use.sums_left ? all->sums_left : use.sums_left};
    *all = use;
}

/* The condition on which an operand is evaluated, or null. */
static const struct formula *choice_for(const struct formula *step, int operand)
{
    enum operation operation = step->operation;
    if (!operand || (operation != OP_SELECT && operation != OP_AND && operation != OP_OR))
        return NULL;
    return operand == 2 || operation == OP_OR ? negation(step->operand[0]) : step->operand[0];
}

static void check_step(struct walk *walk, size_t index, enum role role)
{
    const struct step *step = &walk->program.steps.all[index];
    const struct formula *formula = step->formula;
    enum operation operation = formula->operation;
    const struct use *use = &walk->uses[index][role];
    bool is_bounded = use->is_bounded || (is_worth_asking(walk, index, role, true) &&
                                          check_end(walk->check, formula, use, role, true));
    if (is_worth_asking(walk, index, role, false))
        check_end(walk->check, formula, use, role, false);
    bool grows = operation == OP_ADD || operation == OP_MULTIPLY;
    for (int i = 0; i < 3 && step->operand[i] != NO_STEP; i++) {
        if (!may_wrap(walk, step->operand[i]))
            continue;
        const struct formula *choice = choice_for(formula, i);
        add_use(walk, step->operand[i], operation == OP_SELECT && !i ? FOR_CHOICE : role,
                (struct use){use->part, choice ? route_after(walk, use->route, choice) : use->route,
                             is_bounded && grows && formula->operand[i]->type == formula->type,
                             operation == OP_LESS || operation == OP_EQUAL,
                             sums_left_for(formula, use, i)});
    }
}

static bool is_limited(const struct site *site, int part)
{
    for (size_t i = 0; i < site->conditions.count; i++)
        if (site->conditions.all[i].rule == RULE_GRID_DIMENSION &&
            strcmp(site->conditions.all[i].limited, part_name(part).s) == 0)
            return true;
    return false;
}

static void open_bounds(struct walk *walk)
{
    const struct program *program = &walk->program;
    bounds_open(&walk->bounds, program);
    struct interval *box = xcalloc(program->inputs.count, sizeof *box);
    for (size_t i = 0; i < program->inputs.count; i++)
        box[i] = range_of_input(input_of(program->inputs.all[i]), walk->check->subject->device);
    /* A size starts at 1, but a question lets one that is only tested be 0. */
    for (size_t i = 0; i < program->steps.count; i++) {
        const struct step *step = &program->steps.all[i];
        for (int j = 0;
             j < 2 && step->formula->operation == OP_EQUAL && step->operand[j] != NO_STEP; j++) {
            size_t input = program->steps.all[bare_step(&walk->bounds, step->operand[j])].input;
            if (input != NO_STEP && box[input].low == 1)
                box[input].low = 0;
        }
    }
    bounds_start(&walk->bounds, box);
    free(box);
}

/* Every user of a step comes after it, so going backwards meets it once, with all its uses known.
 */
static void check_steps(const struct launch_check *check)
{
    const struct formula *const *parts = check->launch.part;
    struct walk walk = {.check = check};
    size_t roots[PART_SMEM + 1];
    for (int part = PART_SMEM; part >= 0; part--)
        roots[part] = parts[part] && !parts[part]->is_constant
                          ? program_add(&walk.program, parts[part])
                          : NO_STEP;
    struct asked *asked =
        asked_before(check, PART_BIT(PART_SMEM) | SHAPE_BITS(PART_GRID) | SHAPE_BITS(PART_BLOCK) |
                                SHAPE_BITS(PART_CLUSTER));
    if (!walk.program.steps.count || asked->is_settled) {
        program_free(&walk.program);
        return;
    }
    open_bounds(&walk);
    walk.uses = xcalloc(walk.program.steps.count, sizeof *walk.uses);
    for (int part = 0; part <= PART_SMEM; part++)
        if (roots[part] != NO_STEP && may_wrap(&walk, roots[part]))
            add_use(&walk, roots[part], FOR_VALUE,
                    (struct use){parts[part], .is_bounded = is_limited(check->site, part) &&
                                                            parts[part]->operation == OP_CAST});
    for (size_t i = walk.program.steps.count; i-- && !check->site->reason;)
        for (enum role role = FOR_VALUE; role < ROLES; role++)
            if (walk.uses[i][role].part)
                check_step(&walk, i, role);
    if (walk.questions > MOST_QUESTIONS)
        report_unknown(check, "over 400 steps of its arithmetic may overflow", NULL);
    asked->is_settled = *check->way != UNREACHABLE;
    free(walk.uses);
    arena_free(&walk.routes);
    bounds_close(&walk.bounds);
    program_free(&walk.program);
}

static void check_constant(const struct launch_check *check, const struct formula *fault,
                           enum severity severity)
{
    struct question question = certain_fault(check);
    enum answer answer = ask(check, 0, &question);
    if (answer == ALWAYS || (answer != NEVER && severity != SEVERITY_ERROR))
        add_error(check, NULL, fault, &fault->outcome, severity);
    else
        report_uncertain(check, &question, answer, RULE_HOST_OVERFLOW);
    range_close(&question.range);
}

void check_host_overflow(const struct launch_check *check)
{
    bool is_constant = true;
    for (int part = 0; part <= PART_SMEM; part++) {
        const struct formula *value = check->launch.part[part];
        is_constant &= !value || value->is_constant;
        if (!value || !value->is_constant)
            continue;
        const struct formula *fault =
            value->outcome.culprit ? value->outcome.culprit : value->outcome.suspect;
        if (fault)
            check_constant(check, fault,
                           value->outcome.culprit ? SEVERITY_ERROR : SEVERITY_WARNING);
    }
    /* To a launch that is unknown anyway, these many questions would add little. */
    if (!check->site->reason && (!check->visit->is_repeated || callers_matter(check)))
        check_steps(check);
    else if (!is_constant)
        leave_unmet(check);
}
