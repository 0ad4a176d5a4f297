#include "check/entries.h"

#include "formula/inequality.h"

enum { LARGEST_ELEMENT = 64 };

static struct source_place place_of_call(const struct launch_check *check)
{
    const struct token *call = check->visit->call;
    if (!call)
        return (struct source_place){0};
    return (struct source_place){check->code->host->source.files->all.all[call->file]->path,
                                 call->line, call->column};
}

void report_bare_condition(const struct launch_check *check, struct condition condition)
{
    struct tally *tally = check->tally;
    condition.is_from_call = check->visit->is_repeated;
    condition.limit = tally->in_hand;
    condition.roots = &(struct root_link){tally->root, NULL};
    condition.callee = tally->callee;
    if (condition.is_from_call)
        condition.call = place_of_call(check);
    leave_unmet(check);
    if (site_add_condition(check->sites, check->site, condition))
        tally->stated |= tally->in_hand;
    else
        check->site->crowded |= tally->in_hand;
}

void report_condition(const struct launch_check *check, const struct question *question,
                      struct condition condition)
{
    struct named_value values[MOST_INPUTS];
    condition.breaks_at = values;
    condition.input_count = question_point(question, values);
    condition.product = question_product(question);
    /* No element that a kernel is instantiated for is so large. */
    if (condition.input_count == 1 && strncmp(values->name.s, "sizeof(", strlen("sizeof(")) == 0 &&
        values->value > LARGEST_ELEMENT)
        condition.product = FAR_PRODUCT;
    condition.is_upper &= condition.input_count == 1;
    report_bare_condition(check, condition);
}

void report_limit(const struct launch_check *check, const struct question *question,
                  struct condition condition, const struct formula *formula, signed_wide limit)
{
    struct named_value values[MOST_INPUTS];
    struct text text = {0};
    size_t count = question_point(question, values);
    size_t open = 0;
    for (size_t i = 0; i < question->range.program.inputs.count; i++)
        open += !interval_is_point(question->range.box.of[i]);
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
    report_condition(check, question, condition);
}

void report_choice(const struct launch_check *check, const struct question *question,
                   struct condition condition)
{
    struct question choice = {
        .form = {.hazards = {question->choice}, .hazard_count = 1, .axis = NO_AXIS}};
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
    const char *path = check->code->host->source.files->all.all[place->file]->path;
    if (strcmp(path, check->site->file) == 0)
        text_add(text, "line %u", place->line);
    else
        text_add(text, "%s:%u", path, place->line);
}

void report_finding(const struct launch_check *check, const struct question *question,
                    struct site_finding finding)
{
    struct named_value values[MOST_INPUTS];
    struct text text = {0};
    size_t count = question ? question_point(question, values) : 0;
    if (count) {
        text_add(&text, "at ");
        describe_point(values, count, &text);
        text_add(&text, ", ");
    }
    text_add(&text, "%s", finding.message);
    const struct arguments *arguments = check->visit->instance->arguments;
    if (arguments && !uncertainty_of(arguments) && finding.severity == SEVERITY_ERROR) {
        struct text instance = {0};
        spell_instance(check->visit->instance, &instance);
        text_add(&text, " (for %.200s)", instance.s);
    }
    if (check->visit->call) {
        text_add(&text, " (by the call at ");
        add_place(check, check->visit->call, &text);
        text_add(&text, ")");
    }
    if (check->names_target && finding.severity == SEVERITY_ERROR &&
        finding.rule != RULE_HOST_OVERFLOW &&
        (finding.rule > RULE_REQUIRED_BLOCK || finding.rule == RULE_NO_KERNEL_IMAGE))
        text_add(&text, " (on %s)", check->subject->device->name);
    finding.message = text.s;
    finding.call = place_of_call(check);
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
    if (!check->visit->is_repeated)
        site_give_up(check->sites, check->site, text.s);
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
