/* A call whose constant matches no case of a switch that launches. */
#include "check/entries.h"
#include "check/rules/rules.h"

void check_missed_case(const struct launch_check *check)
{
    const struct visit *visit = check->visit;
    struct text text = {0};
    text_add(&text, "the switch on line %u has no case %s, so nothing is launched",
             visit->missed_switch->line, signed_decimal(visit->missed_value->outcome.host.whole).s);
    struct word fix = word_printf("add case %.40s, or a default",
                                  signed_decimal(visit->missed_value->outcome.host.whole).s);
    report_finding(check, NULL,
                   (struct site_finding){RULE_MISSED_CASE, SEVERITY_WARNING, text.s, fix.s,
                                         NO_FIGURE, .limit = NO_FIGURE});
}
