/* What Triton refuses or skips before it calls the driver. */
#include "check/rules/rules.h"
#include "formula/program.h"
#include "formula/triton_limits.h"

static enum answer ask_about(const struct launch_check *check, const struct formula *hazard,
                             struct question *question)
{
    enum { BRIEF_BUDGET = 200 };
    *question = (struct question){
        .form = {.hazards = {hazard}, .hazard_count = 1, .axis = NO_AXIS, .hint = hazard},
        .budget = BRIEF_BUDGET};
    return formula_equals(hazard, false) ? NEVER : ask(check, 0, question);
}

const struct formula *arm_that_breaks(const struct question *question, const struct formula *whole)
{
    const struct formula *value = formula_bare(whole);
    while (value->operation == OP_SELECT)
        value = formula_bare(
            value->operand[outcome_at(question, value->operand[0]).host.whole ? 1 : 2]);
    return value->is_constant ? whole : formula_cast(value, VALUE_EXACT);
}

static bool is_setting_of_caller(const struct input *input)
{
    return input->high > 1 && input->role == ROLE_SIZE && !input->is_given;
}

static bool is_picked(const struct formula *value, int depth)
{
    value = formula_bare(value);
    bool has_arms = value->operation == OP_SELECT;
    if (value->is_constant || !value->operand[0])
        return value->is_constant || has_input_where(value, is_setting_of_caller);
    return depth && (has_arms || value->operation == OP_MULTIPLY) &&
           is_picked(value->operand[has_arms], depth - 1) &&
           is_picked(value->operand[has_arms + 1], depth - 1);
}

bool is_handed_in_setting(const struct formula *value)
{
    enum { DEEPEST_SETTING = 6 };
    return has_input_where(value, is_setting_of_caller) && is_picked(value, DEEPEST_SETTING);
}

void check_triton_warps(const struct launch_check *check)
{
    if (!check->visit->triton)
        return;
    const struct formula *warps = check->visit->triton->warps;
    if (has_input_where(warps, is_config) || check->visit->triton->is_for_other_maker) {
        report_unchecked(check, RULE_TRITON_WARPS);
        report_unchecked(check, RULE_BLOCK_THREADS);
        return;
    }
    struct question question;
    struct text text = {0};
    enum answer answer = ask_about(check, is_no_power_of_two(warps), &question);
    if (answer == ALWAYS) {
        signed_wide count = outcome_at(&question, warps).host.whole;
        signed_wide power = outcome_at(&question, formula_unary(OP_NEXT_POWER, warps)).host.whole;
        describe_warps(count, &text);
        report_finding(check, &question,
                       (struct site_finding){
                           RULE_TRITON_WARPS, SEVERITY_ERROR, text.s,
                           word_printf("use num_warps=%d", (int)clamped(power, 1, WARP_SIZE)).s,
                           NO_FIGURE, .limit = NO_FIGURE});
    } else if (answer == SOMETIMES) {
        warps = arm_that_breaks(&question, warps);
        formula_print(warps, &text);
        text_add(&text, " is a power of two");
        report_condition(check, &question,
                         (struct condition){RULE_TRITON_WARPS, text.s, rule_name(RULE_TRITON_WARPS),
                                            .is_unlikely = is_handed_in_setting(warps)});
    }
    report_uncertain(check, &question, answer, RULE_TRITON_WARPS);
    range_close(&question.range);
}

void check_triton_programs(const struct launch_check *check)
{
    const struct visit *visit = check->visit;
    if (!visit->triton || check->site->reason)
        return;
    const struct formula *count = count_of_programs(visit->triton->programs);
    struct question question;
    struct text text = {0};
    enum answer answer =
        ask_about(check, is_skipped_by_overflow(visit->triton->programs), &question);
    signed_wide programs = answer == ALWAYS ? outcome_at(&question, count).host.whole : 0;
    if (answer == ALWAYS && (int32_t)programs <= 0) {
        describe_skipped_grid(programs, &text);
        report_finding(check, &question,
                       (struct site_finding){RULE_HOST_OVERFLOW, SEVERITY_ERROR, text.s,
                                             "give each program more to do, or launch in parts",
                                             (wide)programs, .limit = INT32_MAX});
    } else if (can_break(answer)) {
        report_limit(
            check, &question,
            (struct condition){RULE_HOST_OVERFLOW, .limited = "host-overflow", .is_upper = true},
            count, INT32_MAX);
    } else if (answer == UNSURE) {
        report_unchecked(check, RULE_HOST_OVERFLOW);
    }
    range_close(&question.range);
}
