/* The comma operator for a dim3, and ceil of a whole-number division. */
#include "flow/pitfalls.h"
#include "check/rules/rules.h"

void check_pitfalls(const struct launch_check *check)
{
    const struct pitfall *pitfalls[MOST_HAZARDS];
    size_t count = launch_formula_pitfalls(&check->launch, pitfalls, COUNT_OF(pitfalls));
    for (size_t i = 0; i < count; i++) {
        struct question question = {
            .form = {.hazards = {pitfalls[i]->when}, .hazard_count = 1, .axis = NO_AXIS}};
        struct text text = {0};
        enum answer answer = ask(check, 0, &question);
        describe_pitfall(pitfalls[i], &text);
        text_add(&text, pitfalls[i]->rule == RULE_COMMA_OPERATOR ? "; write dim3 before it"
                        : check->visit->dialect == DIALECT_CUDA  ? "; write (a + b - 1) / b"
                                                                 : "; write / in place of //");
        if (can_break(answer))
            warn(check, pitfalls[i]->rule, text.s);
        else if (answer == UNSURE)
            report_unchecked(check, pitfalls[i]->rule);
        range_close(&question.range);
    }
}
