/* A kernel that waits for its whole grid, under a launch that does not make that possible. */
#include "check/rules/rules.h"

void check_cooperative_launch(const struct launch_check *check)
{
    const struct kernel_facts *facts = check->facts;
    if (!facts->grid_sync || is_surely_cooperative(check->visit) || check->visit->is_repeated ||
        check->site->ignored & RULE_BIT(RULE_COOPERATIVE_LAUNCH))
        return;
    if (facts->may_skip_grid_sync || check->visit->is_cooperation_unsure) {
        report_unknown(check,
                       "its kernel may call grid.sync() under a launch that is not cooperative",
                       facts->grid_sync);
        return;
    }
    struct text text = {0};
    struct question question = certain_fault(check);
    enum answer answer = ask(check, 0, &question);
    text_add(&text,
             "%.200s calls grid.sync() on line %u, which fails unless the launch is cooperative",
             check->site->kernel, facts->grid_sync->line);
    if (answer == ALWAYS)
        report_finding(check, NULL,
                       (struct site_finding){RULE_COOPERATIVE_LAUNCH, SEVERITY_ERROR, text.s,
                                             check->visit->dialect == DIALECT_CUPY
                                                 ? "make it with enable_cooperative_groups=True"
                                                 : "launch it with cudaLaunchCooperativeKernel",
                                             NO_FIGURE, .limit = NO_FIGURE});
    report_uncertain(check, &question, answer, RULE_COOPERATIVE_LAUNCH);
    range_close(&question.range);
}
