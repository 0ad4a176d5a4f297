#include "check/visit_judge.h"

#include "check/kernel_attributes.h"
#include "check/kernel_judge.h"
#include "check/path.h"
#include "check/rules/rules.h"

enum {
    ROOMIEST_CC = 90,
    FIRST_CLUSTER_CC = 90,
    MOST_SPLITS = 3,
    DEEPEST_TEST = 8,
    MOST_LATE_VISITS = 32
};

static const unsigned newer[] = {80, 86, 89, ROOMIEST_CC, 100, 120};

void resolve_judged_architectures(struct resolver *resolver)
{
    for (size_t i = 0; i < COUNT_OF(newer); i++)
        resolve_architecture(resolver, newer[i], 0);
}

static struct shape constant_shape(const struct launch_formula *launch, int part)
{
    struct shape shape;
    for (int axis = X; axis < AXES; axis++) {
        const struct formula *value = launch->part[part + axis];
        if (!value->is_constant || value->outcome.problem)
            return NO_SHAPE;
        shape.axis[axis] = (uint64_t)value->outcome.host.whole;
    }
    return shape;
}

static void describe_site(const struct launch_check *check)
{
    const struct launch_formula *launch = &check->launch;
    const struct formula *bytes = launch->part[PART_SMEM];
    struct site *site = check->site;
    struct shape grid = constant_shape(launch, PART_GRID);
    struct shape block = constant_shape(launch, PART_BLOCK);
    uint64_t smem = formula_is_whole(bytes) ? (uint64_t)bytes->outcome.host.whole : UNKNOWN;
    if (!site->is_described) {
        struct text name = {0};
        spell_tokens(check->visit->kernel, check->visit->kernel_end, &name);
        site->kernel = sites_text(check->sites, name.s);
    }
    site_describe(site, grid, block, smem);
    struct program program = {0};
    for (int part = 0; part <= PART_SMEM; part++)
        if (launch->part[part])
            program_add(&program, launch->part[part]);
    for (size_t i = 0; i < program.inputs.count; i++) {
        const struct input *input = input_of(program.inputs.all[i]);
        if (!input->lost && !input->is_status)
            site_add_input(check->sites, site, input->name);
    }
    program_free(&program);
}

static void prepare(struct launch_check *check)
{
    const struct kernel_facts *facts = check->facts;
    struct launch *launch = &check->record.launch;
    const struct formula **part = check->launch.part;
    check->record = (struct launch_record){.launch = launch_empty()};
    visit_parts(check->visit, &check->launch);
    launch->grid = launch->block = SHAPE(1, 1, 1);
    launch->cluster = part[PART_CLUSTER] ? SHAPE(1, 1, 1) : NO_SHAPE;
    launch->smem = 0;
    launch->dialect = check->visit->dialect;
    launch->takes_empty_grid = check->visit->takes_empty_grid;
    bool is_constant = true;
    for (int i = 0; i <= PART_SMEM; i++)
        is_constant &= !part[i] || part[i]->is_constant;
    launch->ignored = is_constant ? check->site->ignored & RULE_BIT(RULE_HOST_OVERFLOW) : 0;
    if (!check->subject->kernel) {
        launch->kernel.required_cluster = facts->required_cluster;
        if (facts->launch_bounds && formula_is_whole(facts->launch_bounds))
            part[PART_LAUNCH_BOUNDS] = facts->launch_bounds;
        /* By itself it is the compiler's to refuse, which Python runs only at the launch. */
        if (!formula_equals(part[PART_SMEM], 0) || check->visit->dialect != DIALECT_CUDA)
            part[PART_STATIC_SMEM] = facts->static_smem;
    }
    take_kernel_attributes(check);
}

static rule_set unchecked_rules(const struct launch_check *check)
{
    bool is_cooperative = has_attribute(check->visit, IS_COOPERATIVE);
    /* Its compiler picks these. */
    if (check->visit->dialect == DIALECT_TRITON)
        return RULE_BIT(RULE_REGISTERS) | RULE_BIT(RULE_SHARED_MEMORY) |
               (is_cooperative ? RULE_BIT(RULE_COOPERATIVE_SIZE) : 0);
    rule_set rules =
        check->facts->has_body || is_cooperative ? 0 : RULE_BIT(RULE_COOPERATIVE_LAUNCH);
    if (is_cooperative && check->launch.part[PART_CLUSTER])
        rules |= RULE_BIT(RULE_COOPERATIVE_SIZE);
    if (check->subject->kernel)
        return rules;
    if (!check->facts->has_head)
        rules |= RULE_BIT(RULE_LAUNCH_BOUNDS) | RULE_BIT(RULE_REQUIRED_CLUSTER);
    if (!check->facts->has_body && !formula_equals(check->visit->smem, 0))
        rules |= RULE_BIT(RULE_SHARED_MEMORY);
    return rules | RULE_BIT(RULE_REGISTERS);
}

static const struct {
    enum rule rule; /* of any conditions that it makes */
    void (*check)(const struct launch_check *check);
} other_rules[] = {
    {RULE_COOPERATIVE_LAUNCH, check_cooperative_launch},
    {RULE_HOST_OVERFLOW, check_host_overflow},
    {RULE_HOST_OVERFLOW, check_triton_programs},
    {RULE_TRITON_WARPS, check_triton_warps},
    {RULE_SWAPPED_ARGUMENTS, check_swapped_arguments},
    {RULE_MISSING_SMEM, check_missing_smem},
    {RULE_INTEGER_CEIL, check_pitfalls},
    {RULE_UNKNOWN_RESOURCES, check_compiled_kernel},
};

/* A kernel's indices are the same on each architecture that stands for one target. */
static void judge_on_subject(struct launch_check *check, bool is_first)
{
    check->facts = check->visit->facts ? check->visit->facts
                                       : facts_of_kernel(check->code, check->visit,
                                                         check->subject->device->cc * 10);
    enum reachability way = NOT_ASKED;
    check->way = &way;
    check->tally->in_hand = EVERY_LIMIT;
    prepare(check);
    check->site->unchecked |= check->visit->is_repeated ? 0 : unchecked_rules(check);
    if (check->facts->lost && !check->subject->kernel)
        report_unknown(check, check->facts->lost, NULL);
    for (int part = 0; part <= PART_SMEM; part++) {
        const struct formula *value = check->launch.part[part];
        if (value && value->is_constant && value->outcome.problem)
            report_unknown(check, value->outcome.problem, NULL);
    }
    turn_to(check, RULE_COOPERATIVE_SIZE, NO_AXIS);
    check->record.launch.cooperative =
        has_attribute(check->visit, IS_COOPERATIVE) && !settle_cooperative_size(check);
    check_limits(check);
    for (size_t i = 0; i < COUNT_OF(other_rules); i++) {
        turn_to(check, other_rules[i].rule, NO_AXIS);
        other_rules[i].check(check);
    }
    if (is_first)
        judge_kernel(check);
    check->way = NULL;
}

/* Whether an #if tells the newer architecture from the older. */
static bool parts_architectures(const struct launch_check *check, unsigned older, unsigned later)
{
    if (!check->code)
        return false;
    const struct omissions *omissions =
        &translation_at(&check->code->host->flow,
                        check->visit->instance->definition
                            ? check->visit->instance->definition->node->first
                            : NULL)
             ->omissions;
    for (size_t i = 0; i < omissions->architectures.count; i++)
        if (omissions->architectures.all[i] > older * 10 &&
            omissions->architectures.all[i] <= later * 10)
            return differs_by_architecture(check->code, check->visit);
    return false;
}

/*
 * Under `portable`, code that asks for a newer GPU is judged for the first that it accepts, and a
 * kernel that changes with __CUDA_ARCH__ wherever it does.
 */
static void judge_where_reached(struct launch_check *check, struct resolver *resolver,
                                const struct subject *subject)
{
    struct subject other = {0};
    struct conjuncts guards;
    list_conjuncts(&guards, check->visit->guard);
    check->guards = &guards;
    check->subject = subject;
    check->is_for_any_gpu = subject->device->portable || check->is_built_for_several;
    bool is_judged = path_admits_target(check);
    if (is_judged)
        judge_on_subject(check, true);
    for (size_t i = 0; i < COUNT_OF(newer) && subject->device->portable; i++) {
        bool brings_clusters = newer[i] == FIRST_CLUSTER_CC &&
                               (check->visit->cluster[X] ||
                                (is_judged && shape_given(check->facts->required_cluster)));
        if (is_judged && !brings_clusters &&
            (subject->kernel ||
             !parts_architectures(check, i ? newer[i - 1] : subject->device->cc, newer[i])))
            continue;
        other.device = resolve_architecture(resolver, newer[i], 0);
        check->subject = &other;
        if (path_admits_target(check)) {
            judge_on_subject(check, !is_judged);
            is_judged = true;
        }
    }
    check->subject = NULL;
    check->guards = NULL;
}

/* Whether it compares a lost value with one of these inputs, and so may bound that anywhere. */
static bool bounds_in_doubt(const struct formula *test, uint64_t inputs, int depth)
{
    if (!(test->input_bits & LOST_BIT) || !(inputs_of(test) & inputs) || !test->operand[0])
        return false;
    bool does = !depth || (test->operation == OP_LESS && test->operand[0]->type != VALUE_BOOL);
    for (int i = 0; i < 3 && test->operand[i] && !does; i++)
        does = test->operand[i]->type == VALUE_BOOL &&
               bounds_in_doubt(test->operand[i], inputs, depth - 1);
    return does;
}

/* The outermost test that was not followed and that picks between values, but for an exception. */
static const struct formula *doubtful_choice(const struct launch_formula *launch)
{
    struct program program = {0};
    const struct formula *test = NULL;
    for (int part = 0; part <= PART_SMEM; part++)
        if (launch->part[part] && launch->part[part]->input_bits & LOST_BIT)
            program_add(&program, launch->part[part]);
    for (size_t i = program.steps.count; i-- && !test;) {
        const struct formula *step = program.steps.all[i].formula;
        uint64_t marks = step->operation == OP_SELECT ? step->operand[0]->input_bits : 0;
        if (marks & LOST_BIT && !(marks & STATUS_BIT) &&
            !bounds_in_doubt(step->operand[0],
                             inputs_of(step->operand[1]) | inputs_of(step->operand[2]),
                             DEEPEST_TEST))
            test = step->operand[0];
    }
    program_free(&program);
    return test;
}

/* Where only such a test leaves it unknown, its conditions are those of both ways. */
static void judge_each_way(const struct launch_check *whole, struct resolver *resolver,
                           const struct subject *subject, int splits)
{
    struct launch_check check = *whole;
    struct site *site = check.site;
    struct site before = *site;
    judge_where_reached(&check, resolver, subject);
    visit_parts(check.visit, &check.launch);
    const struct formula *test =
        site->reason && !before.reason && splits ? doubtful_choice(&check.launch) : NULL;
    if (!test)
        return;
    site->reason = site->cause = NULL;
    site->edition++;
    /* The kernel's conditions are of both ways, and are not asked for again. */
    size_t kept = before.conditions.count;
    for (size_t i = kept; i < site->conditions.count; i++)
        if (site->conditions.all[i].in_kernel.at.line)
            site->conditions.all[kept++] = site->conditions.all[i];
    site->conditions.count = kept;
    for (int truth = 0; truth < 2; truth++) {
        struct visit way = *whole->visit;
        struct triton_settings triton = way.triton ? *way.triton : (struct triton_settings){0};
        struct guard guard = {truth ? test : negation(test), way.guard, .is_test = true,
                              .is_unsure = true};
        for (int axis = X; axis < AXES; axis++) {
            way.grid[axis] = formula_settled(way.grid[axis], test, truth);
            triton.programs[axis] = formula_settled(triton.programs[axis], test, truth);
            way.block[axis] = formula_settled(way.block[axis], test, truth);
            way.cluster[axis] = formula_settled(way.cluster[axis], test, truth);
        }
        triton.warps = formula_settled(triton.warps, test, truth);
        way.triton = way.triton ? &triton : NULL;
        way.smem = formula_settled(way.smem, test, truth);
        way.opt_in = formula_settled(way.opt_in, test, truth);
        way.guard = &guard;

        check.visit = &way;
        judge_each_way(&check, resolver, subject, splits - 1);
    }
}

static const struct subjects *subjects_of(struct launch_check *check, const struct judged_on *on,
                                          struct error *error)
{
    struct selector selector = on->selector;
    if (!selector.binary)
        return on->plain;
    const struct instance *instance = check->visit->instance;
    const char *name = instance->name ? instance->name->text : check->site->kernel;
    struct text whole;
    text_clear(&whole);
    spell_instance(instance, &whole);
    const char *const hints[] = {
        instance->name && !uncertainty_of(instance->arguments) ? whole.s : name, name};
    selector.kernel_is_hint = true;
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        selector.kernel = hints[i];
        const struct subjects *subjects = resolve_subjects(on->resolver, &selector, error);
        if (!subjects || !subjects->hint_failed)
            return subjects;
    }
    warn(check, RULE_UNKNOWN_RESOURCES,
         word_printf("the compiled file has no kernel %.90s", name).s);
    return resolve_subjects(
        on->resolver, &(struct selector){.targets = selector.targets, .sms = selector.sms}, error);
}

/* It stays unknown unless a visit is an error, which few are but those with constants. */
static bool is_past_judging(const struct launch_check *check)
{
    bool is_constant = check->launch.part[PART_SMEM]->is_constant &&
                       shape_given(constant_shape(&check->launch, PART_BLOCK));
    return check->site->reason && !is_constant && ++check->site->late_visits > MOST_LATE_VISITS;
}

static bool judge_on_targets(struct launch_check *check, const struct judged_on *on,
                             struct error *error)
{
    check->roomiest = resolve_architecture(on->resolver, ROOMIEST_CC, 0);
    visit_parts(check->visit, &check->launch);
    if (!check->visit->is_repeated)
        describe_site(check);
    if (is_past_judging(check)) {
        leave_unmet(check);
        return true;
    }
    const struct subjects *subjects = subjects_of(check, on, error);
    for (size_t i = 0; subjects && i < subjects->count; i++) {
        check->names_target = subjects->targets.count > 1 || subjects->all[i].device->portable;
        check->is_kernel_unsure = subjects->count > subjects->targets.count;
        judge_each_way(check, on->resolver, &subjects->all[i], MOST_SPLITS);
    }
    return subjects != NULL;
}

bool judge_visit(const struct launch_check *given, const struct judged_on *on, struct error *error)
{
    const struct visit *visit = given->visit;
    if (visit->is_dead ||
        (!visit->is_repeated &&
         !site_take_basis(given->site, visit->is_open ? OPEN_TEMPLATE : REAL_CODE))) {
        site_take_basis(given->site, NEVER_RUN);
        return true;
    }
    struct tally tally = {visit->root_code, visit->callee, .in_hand = EVERY_LIMIT};
    struct launch_check check = *given;
    struct call_outcome *outcome =
        visit->is_repeated
            ? sites_outcome(check.sites, (struct call_key){check.site, tally.root, tally.callee})
            : &(struct call_outcome){0};
    bool can_go_on = true;
    check.tally = &tally;
    tally.unstated = outcome->unstated | (outcome->unmet & check.site->crowded);
    if (visit->missed_switch)
        check_missed_case(&check);
    else if (visit->lost)
        report_unknown(&check, visit->lost, visit->instance ? NULL : visit->call);
    else
        can_go_on = judge_on_targets(&check, on, error);
    outcome->unmet |= tally.unmet;
    outcome->unstated |= tally.unmet & ~tally.stated;
    return can_go_on;
}
