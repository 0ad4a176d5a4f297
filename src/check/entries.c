#include "check/entries.h"

#include "check/unlikely_points.h"
#include "formula/inequality.h"

enum { LONGEST_CONDITION = 100 };

static const char *path_of(const struct launch_check *check, const struct token *token)
{
    return check->source->files->all.all[token->file]->path;
}

struct source_place place_of_token(const struct launch_check *check, const struct token *token)
{
    if (!token)
        return (struct source_place){0};
    return (struct source_place){path_of(check, token), token->line, token->column};
}

void report_bare_condition(const struct launch_check *check, struct condition condition)
{
    struct tally *tally = check->tally;
    condition.is_from_call = check->visit->is_repeated;
    condition.limit = tally->in_hand;
    condition.roots = &(struct root_link){tally->root, NULL};
    condition.callee = tally->callee;
    if (condition.is_from_call)
        condition.call = place_of_token(check, check->visit->call);
    leave_unmet(check);
    if (site_add_condition(check->sites, check->site, condition))
        tally->stated |= tally->in_hand;
    else
        check->site->crowded |= tally->in_hand;
}

/* A text that is too long to read gives way to words, and a case that breaks it. */
static void abridge(const struct condition *condition, struct text *text)
{
    struct text point = {0};
    describe_point(condition->breaks_at, condition->input_count, &point);
    if (condition->is_choice)
        text_add(text, "the inputs pick no case that passes the limit");
    else if (condition->rule == RULE_ZERO_DIMENSION)
        text_add(text, "%s >= 1", condition->limited);
    else
        text_add(text, "a long formula stays within the limit");
    if (point.length && text->length + point.length < LONGEST_CONDITION)
        text_add(text, ", unlike %s", point.s);
}

void report_condition(const struct launch_check *check, const struct question *question,
                      struct condition condition)
{
    struct named_value values[MOST_INPUTS];
    struct text brief = {0};
    condition.breaks_at = values;
    condition.input_count = question_point(question, values);
    condition.product = question_product(question);
    condition.is_unlikely |= question_is_unlikely(check, question);
    condition.is_upper &= condition.input_count == 1;
    if (strlen(condition.text) > LONGEST_CONDITION) {
        if (check->visit->is_repeated && !condition.is_choice)
            return;
        abridge(&condition, &brief);
        condition.text = brief.s;
        condition.left_length = 0;
    }
    report_bare_condition(check, condition);
}

/* Null unless just one input is open, and it breaks above its lowest value. */
static const struct formula *only_input(const struct range *range, signed_wide *value)
{
    const struct formula *only = NULL;
    size_t open = 0;
    for (size_t i = 0; i < range->program.inputs.count; i++) {
        if (interval_is_point(range->box.of[i]))
            continue;
        open++;
        *value = range->search.point[i];
        only = *value > range->box.of[i].low && *value > 0 ? range->program.inputs.all[i] : NULL;
    }
    return open == 1 && only && !input_of(only)->lost && !input_of(only)->is_status ? only : NULL;
}

static wide largest_divisor(struct inequality inequality)
{
    struct program program = {0};
    signed_wide largest = inequality.bound > 1 ? inequality.bound : 1;
    program_add(&program, inequality.left);
    if (inequality.right)
        program_add(&program, inequality.right);
    for (size_t i = 0; i < program.steps.count; i++) {
        const struct formula *step = program.steps.all[i].formula;
        if (!step->is_constant &&
            (step->operation == OP_DIVIDE || step->operation == OP_SUBTRACT) &&
            formula_is_whole(step->operand[1]) && step->operand[1]->outcome.host.whole > largest)
            largest = step->operand[1]->outcome.host.whole;
    }
    program_free(&program);
    return (wide)largest;
}

void report_limit(const struct launch_check *check, const struct question *question,
                  struct condition condition, const struct formula *formula, signed_wide limit)
{
    struct text text = {0};
    signed_wide breaks_at = 0;
    struct inequality solved = solve_inequality(formula, condition.is_upper, limit);
    const struct formula *only = only_input(&question->range, &breaks_at);
    if (only && condition.is_upper && !input_of(solved.left))
        solved = (struct inequality){only, NULL, breaks_at - 1, true};
    size_t left_length = print_inequality(solved, &text);
    const struct input *input = input_of(formula_bare(formula));
    condition.text = text.s;
    condition.left_length = solved.right ? 0 : left_length;
    condition.bound = solved.is_upper ? solved.bound : -solved.bound;
    condition.at_least = solved.is_upper ? 0 : largest_divisor(solved);
    condition.bounds_above = solved.is_upper;
    condition.is_upper &= input_of(solved.left) != NULL;
    condition.is_relayed |= input && input->is_parameter;
    condition.is_unlikely |= solved.left->is_constant && !solved.right;
    report_condition(check, question, condition);
}

void report_choice(const struct launch_check *check, const struct question *question,
                   struct condition condition)
{
    struct question choice = {
        .form = {.hazards = {question->choice}, .hazard_count = 1, .axis = NO_AXIS},
        .is_of_choice = true};
    struct visit own = *check->visit;
    struct launch_check asked = *check;
    struct text text = {0};
    own.is_repeated = false;
    own.choice = NULL;
    asked.visit = &own;
    formula_print(negation(question->choice), &text);
    condition.text = text.s;
    condition.is_upper = false;
    condition.is_choice = true;
    enum answer answer = ask(&asked, 0, &choice);
    if (answer == UNSURE)
        report_unknown(&asked, choice.doubt, choice.doubt_place);
    else if (answer != NEVER)
        report_condition(check, &choice, condition);
    range_close(&choice.range);
}

static void add_place(const struct launch_check *check, const struct token *place,
                      struct text *text)
{
    const char *path = path_of(check, place);
    if (strcmp(path, check->site->file) == 0)
        text_add(text, "line %u", place->line);
    else
        text_add(text, "%s:%u", path, place->line);
}

static bool is_in_launch(const struct visit *visit, const struct symbol *name)
{
    return mentions_name(&(struct node){.first = visit->mark, .end = visit->end}, name);
}

/* Those that the launch itself names, if there are any. */
static const char *spell_passed(const struct visit *visit, struct text *text)
{
    enum { LONGEST = 60 };
    for (int all = 0; all < 2 && !text->length; all++)
        for (const struct passed_constant *each = visit->passed; each && text->length < LONGEST;
             each = each->next)
            if (all || is_in_launch(visit, each->name))
                text_list(text,
                          word_printf("%.40s = %s", each->name->text, shape_code(each->value).s).s);
    return text->s;
}

void report_finding(const struct launch_check *check, const struct question *question,
                    struct site_finding finding)
{
    struct named_value values[MOST_INPUTS];
    struct text text = {0};
    struct text passed = {0};
    size_t count = question ? question_point(question, values) : 0;
    if (count) {
        text_add(&text, "at ");
        describe_point(values, count, &text);
        text_add(&text, ", ");
    }
    text_add(&text, "%s", finding.message);
    const struct arguments *arguments =
        check->visit->instance ? check->visit->instance->arguments : NULL;
    if (arguments && !uncertainty_of(arguments) && finding.severity == SEVERITY_ERROR) {
        struct text instance = {0};
        spell_instance(check->visit->instance, &instance);
        text_add(&text, " (for %.200s)", instance.s);
    }
    if (check->names_target && finding.severity == SEVERITY_ERROR &&
        finding.rule != RULE_HOST_OVERFLOW && !finding.in_kernel.at.line &&
        (finding.rule > RULE_REQUIRED_BLOCK || finding.rule == RULE_NO_KERNEL_IMAGE))
        text_add(&text, " (on %s)", check->subject->device->name);
    finding.message = text.s;
    finding.call = place_of_token(check, check->visit->call);
    finding.is_from_call = check->visit->is_repeated;

    finding.caller = finding.is_from_call ? check->visit->root_name : NULL;
    finding.function = check->tally->root;
    finding.callee = check->tally->callee;
    finding.arguments = spell_passed(check->visit, &passed);
    site_add_finding(check->sites, check->site, finding);
}

void report_unknown(const struct launch_check *check, const char *why, const struct token *place)
{
    struct text text = {0};
    text_add(&text, "%s", why);
    if (place && place->line) {
        text_add(&text, ", at ");
        add_place(check, place, &text);
    }
    leave_unmet(check);
    if (check->visit->is_repeated || check->site->reason)
        return;
    site_give_up(check->sites, check->site, text.s);
    check->site->cause = text.length > strlen(why) ? sites_text(check->sites, why) : NULL;
}

void report_unchecked(const struct launch_check *check, enum rule rule)
{
    leave_unmet(check);
    if (!check->visit->is_repeated)
        check->site->unchecked |= RULE_BIT(rule) & ~check->site->waived;
}

void report_uncertain(const struct launch_check *check, const struct question *question,
                      enum answer answer, enum rule rule)
{
    if (answer == IF_CHOSEN)
        report_choice(check, question, (struct condition){rule, .limited = rule_name(rule)});
    else if (answer == UNSURE)
        report_unknown(check, question->doubt, question->doubt_place);
}
