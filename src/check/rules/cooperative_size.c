/* A cooperative grid that must fit at once, where the judge cannot simply be asked. */
#include "check/rules/rules.h"
#include "core/occupancy.h"

enum { BRIEF_BUDGET = 50 };

static struct question exceeding(const struct launch_check *check, const struct formula *blocks)
{
    return (struct question){
        .form = {.hazards = {formula_binary(OP_LESS, exact(blocks),
                                            volume_of(&check->launch, PART_GRID))},
                 .hazard_count = 1,
                 .axis = NO_AXIS}};
}

/* Whether CUDA's occupancy functions have said that the whole grid fits. */
static bool is_surely_resident(const struct launch_check *check)
{
    if (!check->visit->resident)
        return false;
    struct question question = exceeding(check, check->visit->resident);
    question.budget = check->site->has_hard_grid ? BRIEF_BUDGET : 0;
    enum answer answer = ask(check, 0, &question);
    check->site->has_hard_grid |= answer == UNSURE;
    range_close(&question.range);
    return answer == NEVER;
}

/* 0 unless all that it turns on is constant. */
static uint64_t blocks_on_each_sm(const struct launch_check *check)
{
    struct launch_record record = check->record;
    struct device device = *check->subject->device;
    struct subject subject = *check->subject;
    struct result result;
    struct error unanswered;
    for (int part = PART_BLOCK; part < PARTS; part++) {
        const struct formula *value = check->launch.part[part];
        if (value && !formula_is_whole(value))
            return 0;
        if (value)
            launch_set_part(&record.launch, part, value->outcome.host.whole);
    }
    device.limits.sm_count = 1;
    subject.device = &device;
    return judge_launch(&record, &subject, &result, &unanswered)
               ? resident_blocks(&result.launch, &device)
               : 0;
}

/* "n <= 8 * SMs / 4", so that the conditions of a template's instances can be compared. */
static struct condition spell_residence(const struct formula *blocks, uint64_t each,
                                        const struct formula *sms, struct text *text)
{
    enum { PRECISION = 1024 };
    signed_wide factor = 1;
    blocks = formula_bare(blocks);
    for (int side = 0; side < 2 && blocks->operation == OP_MULTIPLY && factor == 1; side++) {
        if (!formula_is_whole(blocks->operand[side]) ||
            blocks->operand[side]->outcome.host.whole < 2)
            continue;
        factor = blocks->operand[side]->outcome.host.whole;
        blocks = blocks->operand[!side];
    }
    formula_print_side(blocks, text);
    size_t left_length = text->length;
    text_add(text, " <= %s%s%s", each > 1 ? decimal(each).s : "", each > 1 ? " * " : "",
             printed_name(sms));
    if (factor > 1)
        text_add(text, " / %s", signed_decimal(factor).s);
    return (struct condition){RULE_COOPERATIVE_SIZE,
                              text->s,
                              rule_name(RULE_COOPERATIVE_SIZE),
                              .product = 1,
                              .left_length = left_length,
                              .bound = (signed_wide)larger(each, 1) * PRECISION / factor,
                              .bounds_above = true};
}

/* Where the block is open, one on each SM is enough to fit, and no threshold is known. */
static void check_against_sm_count(const struct launch_check *check, const char *why_unknown)
{
    const struct formula *sms = check->visit->multiprocessors;
    uint64_t each = blocks_on_each_sm(check);
    struct question question =
        exceeding(check, each > 1 ? formula_binary(OP_MULTIPLY,
                                                   formula_whole(sms->pool, VALUE_EXACT, each), sms)
                                  : sms);
    enum answer answer = ask(check, 0, &question);
    struct text text = {0};
    struct condition condition =
        spell_residence(volume_of(&check->launch, PART_GRID), each, sms, &text);
    if (answer == UNSURE)
        report_uncertain(check, &question, answer, RULE_COOPERATIVE_SIZE);
    else if (answer != NEVER &&
             (volume_of(&check->launch, PART_GRID)->is_constant || (answer != SOMETIMES && each)))
        report_unknown(check, why_unknown, NULL);
    else if (answer != NEVER && each)
        report_condition(check, &question, condition);
    else if (answer != NEVER)
        report_bare_condition(check, condition);
    range_close(&question.range);
}

bool settle_cooperative_size(const struct launch_check *check)
{
    struct launch_record record = check->record;
    struct result result;
    struct error unanswered;
    if (check->subject->device->limits.cooperative && is_surely_resident(check))
        return true;
    record.launch.cooperative = true;
    if (judge_launch(&record, check->subject, &result, &unanswered))
        return false;
    check_against_sm_count(check, unanswered.message.s);
    return true;
}
