#include "input/typed_case.h"

#include "judge/range.h"
#include "parse/scanner.h"

#include <string.h>

enum { RANGE_BUDGET = 200000 };

static void take_record(struct typed_case *own, const struct typed_launch *typed)
{
    own->record = (struct launch_record){.launch = typed->options.launch};
    if (typed->blocks.count)
        own->record.launch.block = typed->blocks.all[own->block];
    typed_launch_describe(typed, &own->record, &own->intended);
}

static bool read_again(struct typed_case *own, const struct launch_texts *texts,
                       struct error *error)
{
    typed_launch_free(&own->typed);
    if (!typed_launch_read(texts, &own->typed, error) ||
        !launch_options_finish(&own->typed.options, error))
        return false;
    take_record(own, &own->typed);
    return true;
}

static void pose(const struct typed_case *own, struct range_question *question)
{
    const struct launch *launch = &own->record.launch;
    const struct pitfall *pitfalls[MOST_HAZARDS];
    *question =
        (struct range_question){own->record,         own->typed.formulas, own->subject,
                                .rules = EVERY_RULE, .axis = NO_AXIS,     .risks = MAY_FAIL};
    if (!(launch->ignored & RULE_BIT(RULE_HOST_OVERFLOW)))
        question->risks |= MAY_WRAP | (launch->strict ? MAY_BE_SUSPECT : 0);
    const struct triton_parts *triton = &own->typed.triton;
    if (triton->warps && !(launch->ignored & RULE_BIT(RULE_TRITON_WARPS)))
        question->hazards[question->hazard_count++] = triton->has_bad_warps;
    if (triton->warps && !(launch->ignored & RULE_BIT(RULE_HOST_OVERFLOW)))
        question->hazards[question->hazard_count++] = triton->is_skipped;
    size_t count = launch->strict ? launch_formula_pitfalls(&question->launch, pitfalls,
                                                            MOST_HAZARDS - question->hazard_count)
                                  : 0;
    for (size_t i = 0; i < count; i++)
        if (!(launch->ignored & RULE_BIT(pitfalls[i]->rule)))
            question->hazards[question->hazard_count++] = pitfalls[i]->when;
}

static void take_point(struct typed_case *own, const struct launch_texts *texts,
                       const struct range *range)
{
    own->answer.values = own->values;
    for (size_t i = 0; i < texts->definitions.count; i++) {
        const struct name *name = own->typed.definitions;
        while (name->text != texts->definitions.all[i])
            name++;
        if (!name->is_range)
            continue;
        own->point[i] = own->answer.breaks ? name->low : name->high;
        for (size_t j = 0; own->answer.breaks && j < range->program.inputs.count; j++)
            if (range->program.inputs.all[j] == name->axis[X].formula)
                own->point[i] = (uint64_t)range->search.point[j];
        if (names_find(&own->typed.names, name->text, name->length) == name)
            own->values[own->answer.count++] =
                (struct named_value){word_printf("%.*s", (int)name->length, name->text),
                                     own->point[i], name->low, name->high};
    }
}

static bool search(struct typed_case *own, const struct launch_texts *texts, struct error *error)
{
    struct range_question question;
    struct range range;
    pose(own, &question);
    bool is_open = range_open(&range, &question);
    if (is_open) {
        own->answer =
            (struct range_answer){.breaks = range_search(&range, &range.box, RANGE_BUDGET)};
        own->answer.is_proved = !range.search.gave_up;
        take_point(own, texts, &range);
    }
    range_close(&range);
    return is_open || bad_input(error, "a launch may use at most %d ranges", MOST_INPUTS);
}

static void add_unproven(struct typed_case *own)
{
    struct launch *launch = &own->record.launch;
    for (size_t i = 0; i < launch->remark_count; i++)
        own->remarks[i] = launch->remarks[i];
    struct remark *remark = &own->remarks[launch->remark_count++];
    *remark = (struct remark){RULE_UNPROVEN, SEVERITY_WARNING, {0}};
    text_add(&remark->message, "the search ended on its budget, and %s; try a narrower range",
             own->answer.breaks ? "a lower value may fail too" : "a value that it left may fail");
    launch->remarks = own->remarks;
}

static bool read_range(struct typed_case *own, struct launch_texts *texts, struct error *error)
{
    if (!own->point) {
        own->point = xcalloc(texts->definitions.count, sizeof *own->point);
        own->values = xcalloc(texts->definitions.count, sizeof *own->values);
    }
    if (!search(own, texts, error))
        return false;
    texts->point = own->point;
    struct result result;
    if (!read_again(own, texts, error) ||
        !judge_launch(&own->record, own->subject, &result, error)) {
        struct text point = {0};
        describe_point(own->values, own->answer.count, &point);
        return failed_at(error, "at %s: ", point.s);
    }
    own->answer.is_proved &= own->answer.breaks != result.verdict.valid;
    own->answer.breaks = !result.verdict.valid;
    own->record.range = &own->answer;
    if (!own->answer.is_proved)
        add_unproven(own);
    return true;
}

bool typed_case_read(struct typed_case *own, const struct launch_texts *texts,
                     const struct typed_launch *common, const struct subject *subject, size_t block,
                     struct error *error)
{
    if (own->subject == subject && own->block == block)
        return true;
    own->subject = subject;
    own->block = block;
    if (!common->has_range && !common->uses_device) {
        take_record(own, common);
        return true;
    }
    struct launch_texts for_subject = *texts;
    for_subject.device = subject->device;
    for_subject.block = block;
    return read_again(own, &for_subject, error) &&
           (!common->has_range || read_range(own, &for_subject, error));
}

void typed_case_free(struct typed_case *own)
{
    typed_launch_free(&own->typed);
    free(own->point);
    free(own->values);
}
