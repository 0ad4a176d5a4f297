/* What a compiled file leaves open. */
#include "check/rules/rules.h"
#include "core/explain.h"

void check_compiled_kernel(const struct launch_check *check)
{
    const rule_set rules =
        RULE_BIT(RULE_UNKNOWN_RESOURCES) | RULE_BIT(RULE_UNREAD_CODE) | RULE_BIT(RULE_LOCAL_MEMORY);
    struct result result;
    struct error unanswered;
    if (!check->subject->kernel ||
        !judge_launch(&check->record, check->subject, &result, &unanswered))
        return;
    for (size_t i = 0; i < result.verdict.count; i++) {
        const struct finding *finding = &result.verdict.findings[i];
        struct text text;
        finding_explain(finding, &result.launch, check->subject->device, &result.verdict.geometry,
                        &text);
        if (rules & RULE_BIT(finding->rule) && finding->severity == SEVERITY_WARNING)
            warn(check, finding->rule, text.s);
    }
}
