#include "check/visit_judge.h"

enum { ROOMIEST_CC = 90 };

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

static void describe_site(const struct inquiry *inquiry)
{
    const struct launch_formula *launch = &inquiry->launch;
    const struct formula *bytes = launch->part[PART_SMEM];
    struct site *site = inquiry->site;
    struct shape grid = constant_shape(launch, PART_GRID);
    struct shape block = constant_shape(launch, PART_BLOCK);
    uint64_t smem = formula_is_whole(bytes) ? (uint64_t)bytes->outcome.host.whole : UNKNOWN;
    site->grid = !site->is_reached || shape_equal(grid, site->grid) ? grid : NO_SHAPE;
    site->block = !site->is_reached || shape_equal(block, site->block) ? block : NO_SHAPE;
    site->smem = !site->is_reached || smem == site->smem ? smem : UNKNOWN;
    site->is_reached = true;
    struct program program = {0};
    for (int part = 0; part <= PART_SMEM; part++)
        if (launch->part[part])
            program_add(&program, launch->part[part]);
    for (size_t i = 0; i < program.inputs.count; i++) {
        const struct input *input = input_of(program.inputs.all[i]);
        if (!input->lost && !input->is_status)
            site_add_input(inquiry->sites, site, input->name);
    }
    program_free(&program);
}

/* Template arguments that are not known may be the same. */
static bool may_be_same_kernel(const char *a, const char *b)
{
    size_t length = strcspn(b, "<");
    return !a || strcmp(a, b) == 0 ||
           (strcspn(a, "<") == length && strncmp(a, b, length) == 0 &&
            (strchr(a, '?') || strchr(b, '?') || !a[length] || !b[length]));
}

/* An opt-in that is made once, behind a static flag, has been made. */
static const struct formula *without_once(const struct formula *opt_in)
{
    while (opt_in->operation == OP_SELECT &&
           opt_in->operand[0]->input_bits & (LOST_BIT | STATUS_BIT | VOLATILE_BIT) &&
           (formula_equals(opt_in->operand[1], -1) || formula_equals(opt_in->operand[2], -1)))
        opt_in = opt_in->operand[formula_equals(opt_in->operand[1], -1) ? 2 : 1];
    return opt_in;
}

/* The most dynamic shared memory that each path allows. */
static const struct formula *allowed_by(const struct formula *opt_in, const struct formula *plain,
                                        int depth)
{
    if (opt_in->operation == OP_SELECT && depth)
        return formula_select(opt_in->operand[0], allowed_by(opt_in->operand[1], plain, depth - 1),
                              allowed_by(opt_in->operand[2], plain, depth - 1));
    return formula_equals(opt_in, -1) ? plain : exact(opt_in);
}

static void take_attribute_calls(struct inquiry *inquiry, bool has_own)
{
    const struct visit *visit = inquiry->visit;
    struct launch *launch = &inquiry->record.launch;
    for (size_t i = 0; i < inquiry->reader->attribute_calls.count; i++) {
        const struct attribute_call *call = &inquiry->reader->attribute_calls.all[i];
        if (!may_be_same_kernel(call->instance, visit->instance))
            continue;
        launch->non_portable_cluster |= !call->smem;
        bool is_named = call->instance && strcmp(call->instance, visit->instance) == 0;
        if (!call->smem || has_own || (is_named && call->root == visit->root))
            continue;
        if (call->instance && formula_is_whole(call->smem) && call->smem->outcome.host.whole >= 0)
            launch->smem_limit = (uint64_t)larger(known_or(launch->smem_limit, 0),
                                                  (wide)call->smem->outcome.host.whole);
        else
            inquiry->opt_in_doubt = "the kernel's opt-in to shared memory could not be followed";
    }
}

static void take_opt_in(struct inquiry *inquiry)
{
    const struct visit *visit = inquiry->visit;
    const struct formula *opt_in = without_once(visit->opt_in);
    const struct formula *fixed = inquiry->launch.part[PART_STATIC_SMEM];
    bool has_own = !formula_equals(opt_in, -1);
    take_attribute_calls(inquiry, has_own);
    if (has_own && opt_in->is_constant) {
        inquiry->launch.part[PART_SMEM_LIMIT] = opt_in;
    } else if (has_own) {
        const struct formula *plain = formula_whole(
            opt_in->pool, VALUE_EXACT, inquiry->subject->device->limits.smem_per_block);
        inquiry->record.launch.smem_opt_in = true;
        inquiry->opted_in =
            allowed_by(opt_in, fixed ? formula_binary(OP_SUBTRACT, plain, fixed) : plain, 8);
    } else if (!visit->facts.declaration || !visit->facts.declaration->body) {
        inquiry->opt_in_doubt =
            "it needs an opt-in to shared memory, and its kernel is out of sight";
    }
}

static void prepare(struct inquiry *inquiry)
{
    const struct visit *visit = inquiry->visit;
    const struct kernel_facts *facts = &visit->facts;
    struct launch *launch = &inquiry->record.launch;
    const struct formula **part = inquiry->launch.part;
    inquiry->record = (struct launch_record){.launch = launch_empty()};
    inquiry->launch = visit->launch;
    inquiry->opted_in = NULL;
    inquiry->opt_in_doubt = NULL;
    launch->grid = launch->block = SHAPE(1, 1, 1);
    launch->cluster = part[PART_CLUSTER] ? SHAPE(1, 1, 1) : NO_SHAPE;
    launch->smem = 0;
    launch->cooperative = visit->is_cooperative;
    if (!part[PART_SMEM])
        part[PART_SMEM] = formula_whole(inquiry->reader->pool, VALUE_U64, 0);
    bool is_constant = true;
    for (int i = 0; i <= PART_SMEM; i++)
        is_constant &= !part[i] || part[i]->is_constant;
    launch->ignored = is_constant ? inquiry->site->ignored & RULE_BIT(RULE_HOST_OVERFLOW) : 0;
    if (!inquiry->subject->kernel) {
        launch->kernel.required_cluster = facts->required_cluster;
        if (facts->launch_bounds && formula_is_whole(facts->launch_bounds))
            part[PART_LAUNCH_BOUNDS] = facts->launch_bounds;
        /* By itself it is the compiler's to refuse. */
        if (facts->static_smem && !(facts->static_smem->input_bits & LOST_BIT) &&
            !formula_equals(part[PART_SMEM], 0))
            part[PART_STATIC_SMEM] = facts->static_smem;
    }
    take_opt_in(inquiry);
}

static void judge_on_subject(struct inquiry *inquiry)
{
    const struct visit *visit = inquiry->visit;
    struct result result;
    struct error unanswered;
    prepare(inquiry);
    if (visit->lost || (visit->facts.lost && !inquiry->subject->kernel))
        inquiry_give_up(inquiry, visit->lost ? visit->lost : visit->facts.lost, NULL);
    for (int part = 0; part <= PART_SMEM; part++) {
        const struct formula *value = inquiry->launch.part[part];
        if (value && value->is_constant && value->outcome.problem)
            inquiry_give_up(inquiry, value->outcome.problem, NULL);
    }
    if (!judge_launch(&inquiry->record, inquiry->subject, &result, &unanswered)) {
        inquiry_give_up(inquiry, unanswered.message.s, NULL);
        inquiry->record.launch.cooperative = false;
    }
    check_limits(inquiry);
    check_overflow(inquiry);
    check_warnings(inquiry);
}

/* Code that asks for a newer GPU is judged for the first that it accepts. */
static void judge_where_reached(struct inquiry *inquiry, struct resolver *resolver,
                                const struct subject *subject)
{
    static const unsigned newer[] = {80, 86, 89, 90, 100, 120};
    struct subject other = {0};
    inquiry->subject = subject;
    for (size_t i = 0;; i++) {
        inquiry->record = (struct launch_record){.launch = launch_empty()};
        if (inquiry_is_reached(inquiry))
            break;
        if (!subject->device->portable || i == COUNT_OF(newer))
            return;
        other.device = resolve_architecture(resolver, newer[i], 0);
        inquiry->subject = &other;
    }
    judge_on_subject(inquiry);
    inquiry->subject = NULL;
}

static const struct subjects *subjects_of(struct inquiry *inquiry, struct resolver *resolver,
                                          struct selector selector, struct error *error)
{
    const char *instance = inquiry->visit->instance;
    struct word name = word_printf("%s", instance);
    name.s[strcspn(name.s, "<")] = '\0';
    const char *const hints[] = {strchr(instance, '?') ? name.s : instance, name.s};
    selector.kernel_is_hint = true;
    for (size_t i = 0; selector.binary && i < COUNT_OF(hints); i++) {
        selector.kernel = hints[i];
        const struct subjects *subjects = resolve_subjects(resolver, &selector, error);
        if (!subjects || !subjects->hint_failed)
            return subjects;
    }
    if (selector.binary)
        inquiry_add_finding(
            inquiry, NULL,
            (struct site_finding){RULE_UNKNOWN_RESOURCES, SEVERITY_WARNING,
                                  word_printf("the compiled file has no kernel %.90s", name.s).s,
                                  NULL, NO_FIGURE, NO_FIGURE});
    return resolve_subjects(
        resolver, &(struct selector){.targets = selector.targets, .sms = selector.sms}, error);
}

bool judge_visit(struct inquiry *inquiry, struct resolver *resolver,
                 const struct selector *selector, struct error *error)
{
    inquiry->adds_nothing_unknown = inquiry->visit->call && inquiry->site->has_own_visit;
    inquiry->site->has_own_visit |= !inquiry->visit->call;
    inquiry->roomiest = resolve_architecture(resolver, ROOMIEST_CC, 0);
    inquiry->launch = inquiry->visit->launch;
    if (!inquiry->launch.part[PART_SMEM])
        inquiry->launch.part[PART_SMEM] = formula_whole(inquiry->reader->pool, VALUE_U64, 0);
    if (!inquiry->adds_nothing_unknown)
        describe_site(inquiry);
    const struct subjects *subjects = subjects_of(inquiry, resolver, *selector, error);
    for (size_t i = 0; subjects && i < subjects->count; i++) {
        inquiry->names_target = subjects->targets.count > 1 || subjects->all[i].device->portable;
        inquiry->is_kernel_unsure = subjects->count > subjects->targets.count;
        judge_where_reached(inquiry, resolver, &subjects->all[i]);
    }
    return subjects != NULL;
}
