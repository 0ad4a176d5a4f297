/* The driver's rules, one at a time, over every value of a launch's inputs. */
#include "check/inquiry.h"
#include "core/explain.h"
#include "device/catalog.h"

#define BLOCK_PARTS (SHAPE_BITS(PART_BLOCK) | PART_BIT(PART_LAUNCH_BOUNDS))
#define SMEM_PARTS (PART_BIT(PART_SMEM) | PART_BIT(PART_STATIC_SMEM) | PART_BIT(PART_SMEM_LIMIT))

enum { NO_PART = -1 };

struct limit {
    enum rule rule;
    unsigned parts;
    int part; /* that is limited; with is_volume, the first of a shape */
    bool is_volume;
};

static const struct finding *finding_of(const struct result *result, enum rule rule)
{
    const struct finding *finding = result->verdict.findings;
    while (finding + 1 < result->verdict.findings + result->verdict.count && finding->rule != rule)
        finding++;
    return finding;
}

/* The whole launch at the point; what the question left out is there if it is constant. */
static bool complete(const struct inquiry *inquiry, const struct asking *asking,
                     struct launch_record *record)
{
    bool is_whole = true;
    *record = asking->range.record;
    for (int part = 0; part < PARTS; part++) {
        const struct formula *value = inquiry->launch.part[part];
        if (value && formula_is_whole(value))
            launch_set_part(&record->launch, part, value->outcome.host.whole);
        else if (value && !asking->question.launch.part[part])
            is_whole = false;
    }
    return is_whole;
}

static void describe_fix(const struct result *result, struct text *text)
{
    struct advice advice;
    result_advise(result, &advice);
    const struct launch *launch = &advice.fix.launch;
    if (advice.has_fix) {
        text_add(text, "<<<%s, %s%s%s>>>", shape_code(launch->grid).s, shape_code(launch->block).s,
                 launch->smem ? ", " : "", launch->smem ? decimal(launch->smem).s : "");
        char *rest = advice.steps.s;
        for (const char *step; (step = strsep(&rest, "\n")) && *step;)
            text_add(text, "; %s", step);
    } else if (advice.fit_count) {
        text_add(text, "name a target that it fits, such as -d %s", *advice.fits_on);
    }
}

/* Under `portable`, a condition that was not followed may be what picks the GPU. */
static bool may_pick_its_gpu(const struct inquiry *inquiry, const struct launch_record *record,
                             enum rule rule)
{
    const struct guard *guard = inquiry->visit->guard;
    while (guard && guard->condition->input_bits & STATUS_BIT)
        guard = guard->before;
    struct result result;
    struct error unanswered;
    return guard && inquiry->subject->device->portable &&
           judge_launch(record, &(struct subject){.device = inquiry->roomiest}, &result,
                        &unanswered) &&
           !(result.verdict.failures & RULE_BIT(rule)) &&
           !(result.verdict.failures & RULE_BIT(RULE_SHARED_MEMORY_OPT_IN));
}

static void add_error(const struct inquiry *inquiry, const struct asking *asking, enum rule rule)
{
    struct launch_record record;
    struct result result;
    struct error unanswered;
    struct text message;
    struct text fix = {0};
    bool is_whole = complete(inquiry, asking, &record);
    if (!judge_launch(&record, inquiry->subject, &result, &unanswered) ||
        !verdict_has(&result.verdict, rule)) {
        result = asking->range.result;
        is_whole = false;
    }
    if (rule == RULE_SHARED_MEMORY_OPT_IN && inquiry->opt_in_doubt) {
        inquiry_give_up(inquiry, inquiry->opt_in_doubt, NULL);
    } else if (inquiry->is_kernel_unsure &&
               (rule > RULE_GRID_DIMENSION || rule == RULE_NO_KERNEL_IMAGE)) {
        inquiry_give_up(inquiry, "only some kernels of this name in the compiled file can run it",
                        NULL);
    } else if (may_pick_its_gpu(inquiry, &record, rule)) {
        inquiry_give_up(inquiry, "it runs on some GPUs only; name the target with -d", NULL);
    } else {
        const struct finding *finding = finding_of(&result, rule);
        finding_explain(finding, &result.launch, inquiry->subject->device, &result.verdict.geometry,
                        &message);
        if (is_whole)
            describe_fix(&result, &fix);
        inquiry_add_finding(inquiry, asking,
                            (struct site_finding){rule, SEVERITY_ERROR, message.s, fix.s,
                                                  finding->value, finding->limit});
    }
}

static const char *name_of(const struct limit *limit, struct word *room)
{
    *room = limit->part == NO_PART              ? word_printf("%s", rule_name(limit->rule))
            : !limit->is_volume                 ? part_name(limit->part)
            : limit->rule == RULE_BLOCK_THREADS ? (struct word){"threads in a block"}
                                                : word_printf("%s", rule_name(limit->rule));
    return room->s;
}

static void add_condition(const struct inquiry *inquiry, const struct asking *asking,
                          const struct limit *limit)
{
    const struct finding *finding = finding_of(&asking->range.result, limit->rule);
    struct word name;
    struct condition condition = {limit->rule, .limited = name_of(limit, &name),
                                  .is_upper = limit->rule != RULE_ZERO_DIMENSION};
    const struct formula *formula = limit->part == NO_PART ? NULL
                                    : limit->is_volume ? volume_of(&inquiry->launch, limit->part)
                                                       : inquiry->launch.part[limit->part];
    signed_wide most = condition.is_upper ? (signed_wide)finding->limit : 1;
    const struct formula *fixed = inquiry->launch.part[PART_STATIC_SMEM];
    if (limit->part == PART_SMEM && fixed && !fixed->is_constant)
        formula = formula_binary(OP_ADD, exact(formula), fixed);
    else if (limit->part == PART_SMEM)
        most -= (signed_wide)finding->value - asking->range.result.launch.smem;
    if (formula && limit->rule != RULE_CLUSTER_DIVISIBILITY &&
        (finding->limit != NO_FIGURE || !condition.is_upper)) {
        inquiry_add_limit(inquiry, asking, condition, formula, most);
        return;
    }
    struct text text = {0};
    if (formula && limit->rule == RULE_CLUSTER_DIVISIBILITY) {
        const struct formula *cluster = inquiry->launch.part[PART_CLUSTER + limit->part];
        formula_print(
            formula_binary(OP_REMAINDER, formula,
                           cluster ? cluster : formula_whole(formula->pool, VALUE_U32, most)),
            &text);
        text_add(&text, " == 0");
    } else {
        text_add(&text, "the inputs give the shape that the kernel requires");
    }
    condition.text = text.s;
    condition.is_upper = false;
    inquiry_add_condition(inquiry, asking, condition);
}

/* CUDA's occupancy functions know the kernel, so their numbers may well fit. */
static bool is_tuned(const struct inquiry *inquiry, const struct limit *limit)
{
    uint64_t bits = 0;
    for (int part = 0; part < PARTS; part++)
        if (limit->parts & PART_BIT(part) && inquiry->launch.part[part])
            bits |= inquiry->launch.part[part]->input_bits;
    return bits & TUNED_BIT && limit->rule != RULE_GRID_DIMENSION;
}

static enum answer check_limit(const struct inquiry *inquiry, struct limit limit)
{
    struct asking asking = {.question = {.rules = RULE_BIT(limit.rule), .axis = NO_AXIS}};
    const struct formula *width = formula_bare(inquiry->launch.part[PART_BLOCK]);
    if (limit.rule == RULE_CLUSTER_DIVISIBILITY)
        asking.question.axis = limit.part;
    enum answer answer = inquiry_ask(inquiry, limit.parts, &asking);
    if (answer == ALWAYS)
        add_error(inquiry, &asking, limit.rule);
    else if (answer == UNSURE)
        inquiry_give_up(inquiry, asking.doubt, asking.doubt_place);
    else if (answer == SOMETIMES && !is_tuned(inquiry, &limit))
        add_condition(inquiry, &asking, &limit);
    else if (answer == SOMETIMES && !(limit.parts == BLOCK_PARTS && input_of(width)))
        inquiry_give_up(inquiry, "it depends on what CUDA's occupancy functions return", NULL);
    range_close(&asking.range);
    return answer;
}

/* A limit that is itself a formula: `amount` must not pass `most`. */
static void check_relation(const struct inquiry *inquiry, enum rule rule,
                           const struct formula *amount, const struct formula *most)
{
    struct asking asking = {.question = {.hazards = {formula_binary(OP_LESS, most, amount)},
                                         .hazard_count = 1,
                                         .axis = NO_AXIS}};
    struct text text = {0};
    formula_print(negation(*asking.question.hazards), &text);
    enum answer answer = inquiry_ask(inquiry, 0, &asking);
    if (answer == UNSURE) {
        inquiry_give_up(inquiry, asking.doubt, asking.doubt_place);
    } else if (answer == SOMETIMES) {
        inquiry_add_condition(inquiry, &asking,
                              (struct condition){rule, text.s, rule_name(rule), .product = 0});
    } else if (answer == ALWAYS) {
        text_add(&text, " is needed, and does not hold");
        inquiry_add_finding(
            inquiry, &asking,
            (struct site_finding){rule, SEVERITY_ERROR, text.s, NULL, NO_FIGURE, NO_FIGURE});
    }
    range_close(&asking.range);
}

static void check_shapes(const struct inquiry *inquiry)
{
    for (int part = PART_GRID; part < PART_CLUSTER; part++)
        if (!formula_equals(inquiry->launch.part[part], 1))
            check_limit(inquiry, (struct limit){RULE_ZERO_DIMENSION, PART_BIT(part), part, false});
    enum answer threads = check_limit(
        inquiry, (struct limit){RULE_BLOCK_THREADS, SHAPE_BITS(PART_BLOCK), PART_BLOCK, true});
    for (int part = PART_GRID; part < PART_CLUSTER; part++) {
        bool is_grid = part < PART_BLOCK;
        if (!formula_equals(inquiry->launch.part[part], 1) &&
            (is_grid || part == PART_BLOCK + Z || threads == NEVER))
            check_limit(inquiry,
                        (struct limit){is_grid ? RULE_GRID_DIMENSION : RULE_BLOCK_DIMENSION,
                                       PART_BIT(part), part, false});
    }
}

static void check_clusters(const struct inquiry *inquiry)
{
    const unsigned parts = SHAPE_BITS(PART_CLUSTER);
    bool is_given = inquiry->launch.part[PART_CLUSTER];
    if (check_limit(inquiry, (struct limit){RULE_CLUSTER_UNSUPPORTED, parts, NO_PART, false}))
        return;
    check_limit(inquiry, (struct limit){RULE_REQUIRED_CLUSTER, parts, NO_PART, false});
    check_limit(inquiry,
                (struct limit){RULE_CLUSTER_SIZE, parts, is_given ? PART_CLUSTER : NO_PART, true});
    for (int axis = X; axis < AXES; axis++)
        check_limit(inquiry, (struct limit){RULE_CLUSTER_DIVISIBILITY,
                                            PART_BIT(PART_GRID + axis) | parts, axis, false});
}

void check_limits(const struct inquiry *inquiry)
{
    const struct launch_formula *launch = &inquiry->launch;
    const struct formula *bounds = inquiry->visit->facts.launch_bounds;
    bool has_kernel = inquiry->subject->kernel;
    check_shapes(inquiry);
    if (has_kernel || launch->part[PART_LAUNCH_BOUNDS])
        check_limit(inquiry, (struct limit){RULE_LAUNCH_BOUNDS, BLOCK_PARTS, PART_BLOCK, true});
    else if (bounds)
        check_relation(inquiry, RULE_LAUNCH_BOUNDS, volume_of(launch, PART_BLOCK), bounds);
    if (!formula_equals(launch->part[PART_SMEM], 0)) {
        check_limit(inquiry,
                    (struct limit){RULE_SHARED_MEMORY_OPT_IN, SMEM_PARTS, PART_SMEM, false});
        check_limit(inquiry, (struct limit){RULE_SHARED_MEMORY, SMEM_PARTS, PART_SMEM, false});
    }
    if (inquiry->opted_in)
        check_relation(inquiry, RULE_SHARED_MEMORY_OPT_IN, exact(launch->part[PART_SMEM]),
                       inquiry->opted_in);
    if (has_kernel) {
        check_limit(inquiry, (struct limit){RULE_NO_KERNEL_IMAGE, 0, NO_PART, false});
        check_limit(inquiry, (struct limit){RULE_REGISTERS, BLOCK_PARTS, PART_BLOCK, true});
        check_limit(inquiry, (struct limit){RULE_REQUIRED_BLOCK, BLOCK_PARTS, NO_PART, false});
        check_limit(inquiry, (struct limit){RULE_LOCAL_MEMORY, 0, NO_PART, false});
    }
    if (has_kernel || launch->part[PART_CLUSTER] ||
        shape_given(inquiry->record.launch.kernel.required_cluster))
        check_clusters(inquiry);
    if (inquiry->record.launch.cooperative)
        check_limit(inquiry, (struct limit){RULE_COOPERATIVE_SIZE, EVERY_PART, PART_GRID, true});
}
