#include "judge/range_answer.h"

void describe_point(const struct named_value *values, size_t count, struct text *text)
{
    for (size_t i = 0; i < count; i++)
        text_add(text, "%s%s = %s", i ? ", " : "", values[i].name.s, decimal(values[i].value).s);
}

static void describe_break(const struct named_value *only, const struct verdict *verdict,
                           struct text *text)
{
    const struct finding *finding = verdict->findings;
    while (finding + 1 < verdict->findings + verdict->count &&
           !(verdict->failures & RULE_BIT(finding->rule)))
        finding++;
    text_add(text, "valid up to %s = %s; ", only->name.s, decimal(only->value - 1).s);
    if (finding->rule == RULE_GRID_DIMENSION || finding->rule == RULE_BLOCK_DIMENSION)
        text_add(text, "from %s, %s.%c passes %s", decimal(only->value).s,
                 finding->rule == RULE_GRID_DIMENSION ? "grid" : "block", AXIS_NAMES[finding->axis],
                 decimal(finding->limit).s);
    else
        text_add(text, "%s is the first to break the rule %s", decimal(only->value).s,
                 rule_name(finding->rule));
}

void describe_range(const struct range_answer *answer, const struct verdict *verdict,
                    struct text *text)
{
    const struct named_value *values = answer->values;
    if (answer->breaks && answer->is_proved && answer->count == 1 && values->value > values->low) {
        describe_break(values, verdict, text);
    } else if (answer->breaks) {
        text_add(text, "invalid at ");
        describe_point(values, answer->count, text);
        if (answer->is_proved)
            text_add(text, answer->count > 1 ? ", where no one name can be lowered"
                                             : ", where the range starts");
    } else {
        text_add(text, answer->is_proved ? "valid for every" : "no invalid value was found for");
        for (size_t i = 0; i < answer->count; i++)
            text_add(text, "%s %s from %s to %s", i ? " and" : "", values[i].name.s,
                     decimal(values[i].low).s, decimal(values[i].high).s);
        text_add(text, "; this is the top");
    }
}
