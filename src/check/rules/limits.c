/* The driver's rules, one at a time, over every value of a launch's inputs. */
#include "check/asked.h"
#include "check/rules/rules.h"
#include "core/explain.h"
#include "device/catalog.h"

#define BLOCK_PARTS (SHAPE_BITS(PART_BLOCK) | PART_BIT(PART_LAUNCH_BOUNDS))
#define SMEM_PARTS (PART_BIT(PART_SMEM) | PART_BIT(PART_STATIC_SMEM) | PART_BIT(PART_SMEM_LIMIT))

enum { NO_PART = -1, SEPARATE_CASES = 3 };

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
static bool complete(const struct launch_check *check, const struct question *question,
                     struct launch_record *record)
{
    bool is_whole = true;
    *record = question->range.record;
    for (int part = 0; part < PARTS; part++) {
        const struct formula *value = check->launch.part[part];
        if (value && formula_is_whole(value))
            launch_set_part(&record->launch, part, value->outcome.host.whole);
        else if (value && !question->form.launch.part[part])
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
        spell_launch(launch->dialect, launch->grid, launch->block, launch->smem, text);
        char *rest = advice.steps.s;
        for (const char *step; (step = strsep(&rest, "\n")) && *step;)
            text_add(text, "; %s", step);
    } else if (advice.fit_count) {
        text_add(text, "name a target that it fits, such as -d %s", *advice.fits_on);
    }
}

/* Under `portable`, a condition that was not followed may be what picks the GPU. */
static bool may_pick_its_gpu(const struct launch_check *check, const struct launch_record *record,
                             enum rule rule)
{
    const struct guard *guard = check->visit->guard;
    while (guard && guard->condition->input_bits & STATUS_BIT)
        guard = guard->before;
    struct result result;
    struct error unanswered;
    return guard && check->is_for_any_gpu &&
           judge_launch(record, &(struct subject){.device = check->roomiest}, &result,
                        &unanswered) &&
           !(result.verdict.failures & RULE_BIT(rule)) &&
           !(result.verdict.failures & RULE_BIT(RULE_SHARED_MEMORY_OPT_IN));
}

static void ask_for_clusters(const struct launch_check *check)
{
    report_bare_condition(check,
                          (struct condition){RULE_CLUSTER_UNSUPPORTED,
                                             "the GPU has compute capability 9.0 or more",
                                             rule_name(RULE_CLUSTER_UNSUPPORTED), .product = 1});
}

static void add_error(const struct launch_check *check, const struct question *question,
                      enum rule rule)
{
    struct launch_record record;
    struct result result;
    struct error unanswered;
    struct text message;
    struct text fix = {0};
    bool is_whole = complete(check, question, &record);
    if (!judge_launch(&record, check->subject, &result, &unanswered) ||
        !verdict_has(&result.verdict, rule)) {
        result = question->range.result;
        is_whole = false;
    }
    if (rule == RULE_SHARED_MEMORY_OPT_IN && check->opt_in_doubt) {
        site_give_up(check->sites, check->site, check->opt_in_doubt);
    } else if (rule == RULE_COOPERATIVE_SIZE && check->visit->is_cooperation_unsure) {
        report_unknown(check, "whether it is cooperative could not be followed", NULL);
    } else if (check->is_kernel_unsure &&
               (rule > RULE_GRID_DIMENSION || rule == RULE_NO_KERNEL_IMAGE)) {
        report_unknown(check, "only some kernels of this name in the compiled file can run it",
                       NULL);
    } else if (rule == RULE_CLUSTER_UNSUPPORTED && may_pick_its_gpu(check, &record, rule)) {
        ask_for_clusters(check);
    } else if (may_pick_its_gpu(check, &record, rule)) {
        report_unknown(check, "it runs on some GPUs only; name the target with -d", NULL);
    } else {
        const struct finding *finding = finding_of(&result, rule);
        finding_explain(finding, &result.launch, check->subject->device, &result.verdict.geometry,
                        &message);
        if (is_whole)
            describe_fix(&result, &fix);
        report_finding(check, question,
                       (struct site_finding){rule, SEVERITY_ERROR, message.s, fix.s, finding->value,
                                             .limit = finding->limit});
    }
}

static const char *limited_name(const struct launch_check *check, const struct limit *limit,
                                struct word *room)
{
    bool is_of_grid = !limit->is_volume && limit->part >= PART_GRID && limit->part < PART_BLOCK;
    *room = limit->part == NO_PART              ? word_printf("%s", rule_name(limit->rule))
            : is_of_grid                        ? grid_axis_name(check->visit->dialect, limit->part)
            : !limit->is_volume                 ? part_name(limit->part)
            : limit->rule == RULE_BLOCK_THREADS ? (struct word){"threads in a block"}
                                                : word_printf("%s", rule_name(limit->rule));
    return room->s;
}

/* The whole shape is a parameter's. */
static bool is_handed_in(const struct launch_formula *launch, int part)
{
    bool is = true;
    for (int axis = X; axis < AXES; axis++) {
        const struct input *input = input_of(formula_bare(launch->part[part + axis]));
        is &= input && input->is_parameter;
    }
    return is;
}

static void add_condition(const struct launch_check *check, const struct question *question,
                          const struct limit *limit)
{
    const struct finding *finding = finding_of(&question->range.result, limit->rule);
    struct word name;
    struct condition condition = {limit->rule, .limited = limited_name(check, limit, &name),
                                  .is_upper = limit->rule != RULE_ZERO_DIMENSION};
    const struct formula *formula = limit->part == NO_PART ? NULL
                                    : limit->is_volume     ? volume_of(&check->launch, limit->part)
                                                           : check->launch.part[limit->part];
    condition.is_of_given_shape = formula && limit->part < PART_SMEM &&
                                  is_handed_in(&check->launch, limit->part - limit->part % AXES);
    condition.is_relayed = condition.is_of_given_shape;
    condition.is_unlikely = limit->rule == RULE_BLOCK_THREADS && check->visit->triton &&
                            is_handed_in_setting(check->visit->triton->warps);
    signed_wide most = condition.is_upper ? (signed_wide)finding->limit : 1;
    const struct formula *fixed = check->launch.part[PART_STATIC_SMEM];
    if (limit->part == PART_SMEM && fixed && !fixed->is_constant)
        formula = formula_binary(OP_ADD, exact(formula), fixed);
    else if (limit->part == PART_SMEM)
        most -= (signed_wide)finding->value - question->range.result.launch.smem;
    if (formula && limit->rule != RULE_CLUSTER_DIVISIBILITY &&
        (finding->limit != NO_FIGURE || !condition.is_upper)) {
        report_limit(check, question, condition, formula, most);
        return;
    }
    struct text text = {0};
    if (formula && limit->rule == RULE_CLUSTER_DIVISIBILITY) {
        const struct formula *cluster = check->launch.part[PART_CLUSTER + limit->part];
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
    report_condition(check, question, condition);
}

/* CUDA's occupancy functions know the kernel, so their numbers may well fit. */
static bool is_tuned(const struct launch_check *check, const struct limit *limit)
{
    uint64_t bits = 0;
    for (int part = 0; part < PARTS; part++)
        if (limit->parts & PART_BIT(part) && check->launch.part[part])
            bits |= check->launch.part[part]->input_bits;
    return bits & TUNED_BIT && limit->rule != RULE_GRID_DIMENSION;
}

static bool is_tuned_block(const struct launch_check *check)
{
    const struct formula *const *block = check->launch.part + PART_BLOCK;
    const struct input *width = input_of(formula_bare(block[X]));
    return width && width->tuned_for == check->visit->instance && formula_equals(block[Y], 1) &&
           formula_equals(block[Z], 1);
}

static const struct formula *passes_longest_axis(const struct launch_check *check, int part)
{
    const struct formula *count = exact(check->launch.part[part]);
    uint64_t most = check->subject->device->limits.max_grid.axis[part - PART_GRID];
    return formula_binary(OP_LESS, formula_whole(count->pool, VALUE_EXACT, most), count);
}

static enum answer check_limit(const struct launch_check *check, struct limit limit)
{
    struct question question = {.form = {.rules = RULE_BIT(limit.rule), .axis = NO_AXIS}};
    struct word name;
    turn_to(check, limit.rule, limit.part);
    if (limit.rule == RULE_CLUSTER_DIVISIBILITY)
        question.form.axis = limit.part;
    if (limit.rule == RULE_GRID_DIMENSION && check->site->is_python)
        question.form.hint = passes_longest_axis(check, limit.part);
    struct asked *asked = asked_before(check, limit.parts);
    if (asked->is_settled)
        return asked->answer;
    enum answer answer = ask(check, limit.parts, &question);
    *asked = (struct asked){!question.turns_on_the_way, answer};
    if (answer == ALWAYS)
        add_error(check, &question, limit.rule);
    else if (answer == IF_CHOSEN && limit.rule == RULE_SHARED_MEMORY_OPT_IN && check->opt_in_doubt)
        site_give_up(check->sites, check->site, check->opt_in_doubt);
    else if (answer == IF_CHOSEN && limit.rule == RULE_CLUSTER_UNSUPPORTED && check->is_for_any_gpu)
        ask_for_clusters(check);
    else if (answer == IF_CHOSEN)
        report_choice(
            check, &question,
            (struct condition){limit.rule, .limited = limited_name(check, &limit, &name)});
    else if (answer == UNSURE)
        report_unknown(check, question.doubt, question.doubt_place);
    else if (answer == SOMETIMES && !is_tuned(check, &limit))
        add_condition(check, &question, &limit);
    else if (answer == SOMETIMES && !(limit.parts == BLOCK_PARTS && is_tuned_block(check)))
        report_unknown(check, "it depends on what CUDA's occupancy functions return", NULL);
    range_close(&question.range);
    return answer;
}

/* For a limit that is itself a formula. `needed` is how the condition reads. */
static void check_relation(const struct launch_check *check, enum rule rule,
                           const struct formula *hazard, const struct formula *needed)
{
    if (formula_equals(hazard, false))
        return;
    turn_to(check, rule, NO_AXIS);
    struct question question = {.form = {.hazards = {hazard}, .hazard_count = 1, .axis = NO_AXIS}};
    struct text text = {0};
    enum answer answer = ask(check, 0, &question);
    if (answer != NEVER)
        formula_print(needed, &text);
    if ((answer == ALWAYS || answer == IF_CHOSEN) && rule == RULE_SHARED_MEMORY_OPT_IN &&
        check->opt_in_doubt) {
        site_give_up(check->sites, check->site, check->opt_in_doubt);
    } else if (answer == SOMETIMES) {
        report_condition(check, &question,
                         (struct condition){rule, text.s, rule_name(rule), .product = 0});
    } else if (answer == ALWAYS) {
        text_add(&text, " is needed, and does not hold");
        report_finding(check, &question,
                       (struct site_finding){rule, SEVERITY_ERROR, text.s, NULL, NO_FIGURE,
                                             .limit = NO_FIGURE});
    } else {
        report_uncertain(check, &question, answer, rule);
    }
    range_close(&question.range);
}

/* Each case apart, as the amount is mostly its own limit in one of them. */
static const struct formula *exceeds(const struct formula *amount, const struct formula *most,
                                     int depth)
{
    const struct formula *bare = formula_bare(most);
    if (formula_bare(amount) == bare)
        return formula_whole(most->pool, VALUE_BOOL, false);
    if (bare->operation != OP_SELECT || !depth)
        return formula_binary(OP_LESS, exact(most), exact(amount));
    return formula_select(bare->operand[0], exceeds(amount, bare->operand[1], depth - 1),
                          exceeds(amount, bare->operand[2], depth - 1));
}

/* "amount <= most". Where it is its own limit in one case, only the other case is spelled. */
static const struct formula *keeps_within(const struct formula *amount, const struct formula *most)
{
    const struct formula *bare = formula_bare(most);
    for (int arm = 1; arm <= 2 && bare->operation == OP_SELECT; arm++)
        if (formula_bare(bare->operand[arm]) == formula_bare(amount))
            return formula_binary(OP_OR, keeps_within(amount, bare->operand[3 - arm]),
                                  arm == 1 ? bare->operand[0] : negation(bare->operand[0]));
    return negation(formula_binary(OP_LESS, most, amount));
}

static void check_amount(const struct launch_check *check, enum rule rule,
                         const struct formula *amount, const struct formula *most)
{
    check_relation(check, rule, exceeds(amount, most, SEPARATE_CASES), keeps_within(amount, most));
}

static bool tests_division(const struct formula *test, const struct formula *grid,
                           const struct formula *cluster)
{
    const struct formula *rest =
        test->operation == OP_EQUAL ? formula_bare(test->operand[0]) : test;
    return rest->operation == OP_REMAINDER && formula_equals(test->operand[1], 0) &&
           formula_bare(rest->operand[0]) == formula_bare(grid) &&
           formula_bare(rest->operand[1]) == formula_bare(cluster);
}

/* Code that picks its cluster by the grid has mostly made the test itself. */
static const struct formula *leaves_rest(const struct formula *grid, const struct formula *cluster,
                                         int depth)
{
    const struct formula *bare = formula_bare(cluster);
    const struct formula *no = formula_whole(grid->pool, VALUE_BOOL, false);
    if (formula_equals(cluster, 1))
        return no;
    if (bare->operation != OP_SELECT || !depth)
        return formula_cast(formula_binary(OP_REMAINDER, grid, cluster), VALUE_BOOL);
    return formula_select(
        bare->operand[0],
        tests_division(bare->operand[0], grid, bare->operand[1])
            ? no
            : leaves_rest(formula_settled(grid, bare->operand[0], true), bare->operand[1],
                          depth - 1),
        leaves_rest(formula_settled(grid, bare->operand[0], false), bare->operand[2], depth - 1));
}

static void check_shapes(const struct launch_check *check)
{
    for (int part = PART_GRID; part < PART_CLUSTER; part++)
        if (!formula_equals(check->launch.part[part], 1) &&
            (part >= PART_BLOCK || !check->visit->takes_empty_grid) && !check->visit->triton)
            check_limit(check, (struct limit){RULE_ZERO_DIMENSION, PART_BIT(part), part, false});
    enum answer threads = check_limit(
        check, (struct limit){RULE_BLOCK_THREADS, SHAPE_BITS(PART_BLOCK), PART_BLOCK, true});
    for (int part = PART_GRID; part < PART_CLUSTER; part++) {
        bool is_grid = part < PART_BLOCK;
        if (!formula_equals(check->launch.part[part], 1) &&
            (is_grid || part == PART_BLOCK + Z || threads == NEVER))
            check_limit(check, (struct limit){is_grid ? RULE_GRID_DIMENSION : RULE_BLOCK_DIMENSION,
                                              PART_BIT(part), part, false});
    }
}

static void check_cluster_axis(const struct launch_check *check, int axis)
{
    const struct formula *grid = check->launch.part[PART_GRID + axis];
    const struct formula *cluster = check->launch.part[PART_CLUSTER + axis];
    unsigned own = PART_BIT(PART_CLUSTER + axis);
    if (cluster && !formula_equals(cluster, 1))
        check_limit(check, (struct limit){RULE_ZERO_DIMENSION, own, PART_CLUSTER + axis, false});
    if (!cluster || cluster->is_constant)
        check_limit(check, (struct limit){RULE_CLUSTER_DIVISIBILITY,
                                          PART_BIT(PART_GRID + axis) | own, axis, false});
    else
        check_relation(check, RULE_CLUSTER_DIVISIBILITY, leaves_rest(grid, cluster, SEPARATE_CASES),
                       negation(formula_binary(OP_REMAINDER, grid, cluster)));
}

static const struct formula *cluster_volume(const struct launch_check *check)
{
    struct shape required = check->record.launch.kernel.required_cluster;
    if (check->launch.part[PART_CLUSTER])
        return volume_of(&check->launch, PART_CLUSTER);
    return formula_whole(check->allowed_cluster->pool, VALUE_EXACT,
                         shape_given(required) ? (signed_wide)shape_volume(required) : 1);
}

static void check_clusters(const struct launch_check *check)
{
    const unsigned parts = SHAPE_BITS(PART_CLUSTER);
    bool is_given = check->launch.part[PART_CLUSTER];
    if (check_limit(check, (struct limit){RULE_CLUSTER_UNSUPPORTED, 0, NO_PART, false}))
        return;
    if (check->subject->kernel || shape_given(check->record.launch.kernel.required_cluster))
        check_limit(check, (struct limit){RULE_REQUIRED_CLUSTER, parts, NO_PART, false});
    check_limit(check,
                (struct limit){RULE_CLUSTER_SIZE, parts, is_given ? PART_CLUSTER : NO_PART, true});
    if (check->allowed_cluster)
        check_amount(check, RULE_CLUSTER_SIZE, cluster_volume(check), check->allowed_cluster);
    for (int axis = X; axis < AXES; axis++)
        check_cluster_axis(check, axis);
}

void check_limits(const struct launch_check *check)
{
    const struct launch_formula *launch = &check->launch;
    const struct formula *bounds = check->facts->launch_bounds;
    bool has_kernel = check->subject->kernel;
    check_shapes(check);
    if (has_kernel || launch->part[PART_LAUNCH_BOUNDS])
        check_limit(check, (struct limit){RULE_LAUNCH_BOUNDS, BLOCK_PARTS, PART_BLOCK, true});
    else if (bounds)
        check_amount(check, RULE_LAUNCH_BOUNDS, volume_of(launch, PART_BLOCK), bounds);
    if ((!formula_equals(launch->part[PART_SMEM], 0) || launch->part[PART_STATIC_SMEM]) &&
        !check->visit->has_fallback) {
        check_limit(check, (struct limit){RULE_SHARED_MEMORY_OPT_IN, SMEM_PARTS, PART_SMEM, false});
        check_limit(check, (struct limit){RULE_SHARED_MEMORY, SMEM_PARTS, PART_SMEM, false});
        if (check->opted_in)
            check_amount(check, RULE_SHARED_MEMORY_OPT_IN, exact(launch->part[PART_SMEM]),
                         check->opted_in);
    }
    if (has_kernel) {
        check_limit(check, (struct limit){RULE_NO_KERNEL_IMAGE, 0, NO_PART, false});
        check_limit(check, (struct limit){RULE_REGISTERS, BLOCK_PARTS, PART_BLOCK, true});
        check_limit(check, (struct limit){RULE_REQUIRED_BLOCK, BLOCK_PARTS, NO_PART, false});
        check_limit(check, (struct limit){RULE_LOCAL_MEMORY, 0, NO_PART, false});
    }
    if (has_kernel || launch->part[PART_CLUSTER] ||
        shape_given(check->record.launch.kernel.required_cluster))
        check_clusters(check);
    if (check->record.launch.cooperative)
        check_limit(check, (struct limit){RULE_COOPERATIVE_SIZE, EVERY_PART, PART_GRID, true});
}
