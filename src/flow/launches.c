#include "flow/launches.h"

#include "flow/conversions.h"
#include "flow/dim3.h"
#include "flow/effects.h"
#include "flow/expressions.h"
#include "flow/instances.h"
#include "flow/literals.h"
#include "flow/members.h"
#include "flow/objects.h"
#include "flow/reading.h"
#include "flow/textbook.h"
#include "source/launch_marks.h"

enum { MOST_THREADS = 1024, PLAIN_SMEM = 49152, ARGUMENTS_BEFORE_SMEM = 4 };

/* What cudaOccupancyMaxActiveBlocksPerMultiprocessor was asked. */
struct occupancy_query {
    const struct instance *instance;
    const struct formula *threads, *smem, *fits, *resident;
    struct occupancy_query *next;
};

/* Something to do for the kernel that a value stands for. */
struct kernel_use {
    void (*use)(struct flow *f, const struct instance *instance, const struct kernel_use *use);
    const struct datum *kernel;
    const struct call *arguments; /* that choose among overloads, or null */
    const struct instance *const *choices;
    size_t choice_count;

    const struct visit *visit;
    enum attribute_kind attribute;
    const struct formula *number;
};

static struct operand use_kernel(struct flow *f, struct kernel_use use);

static struct operand kernel_arm(struct flow *f, int which, const void *context)
{
    struct kernel_use use = *(const struct kernel_use *)context;
    if (use.choices) {
        use.choices += which;
        use.choice_count = which ? use.choice_count - 1 : 1;
    } else {
        use.kernel = use.kernel->arms[which];
    }
    return use_kernel(f, use);
}

static struct operand use_kernel(struct flow *f, struct kernel_use use)
{
    const struct instance *instances[MOST_RIVALS];
    if (use.kernel->kind == DATUM_CHOICE)
        return branch(f, use.kernel->condition, kernel_arm, &use);
    if (!use.choices) {
        use.choice_count = instances_named(f, use.kernel, use.arguments, instances);
        use.choices = instances;
    }
    if (use.choice_count > 1) {
        struct doubt doubt = {
            "which kernel of its name is meant turns on types that are out of sight",
            source_place(f, NULL)};
        return branch_unsure(f, doubtful_flag(f, doubt, 0), kernel_arm, &use);
    }
    if (!f->now.is_dead)
        use.use(f, *use.choices, &use);
    return no_value(f);
}

static struct cell *opt_in_of(struct flow *f, const struct instance *instance,
                              enum attribute_kind kind)
{
    const uintptr_t identity[] = {(uintptr_t)instance, kind};
    struct cell **cell = map_add(&f->now.kept, identity, sizeof identity, sizeof(struct cell *));
    if (!*cell) {
        *cell = new_cell(f, builtin(f, BUILTIN_LONG), "the opt-in",
                         number_datum(f, formula_whole(f->pool, VALUE_I64, -1)));
        (*cell)->kind = CELL_OWN;
        (*cell)->serial = 0;
        PUSH(f->now.opt_ins, *cell);
    }
    return *cell;
}

static const struct formula *opted_in(struct flow *f, const struct instance *instance,
                                      enum attribute_kind kind)
{
    const struct cell *cell = opt_in_of(f, instance, kind);
    return number_of(f, cell->value, cell->type);
}

static bool is_same_number(const struct formula *a, const struct formula *b)
{
    return formula_is_whole(a) ? formula_equals(b, a->outcome.host.whole)
                               : formula_bare(a) == formula_bare(b);
}

static void match_queries(struct flow *f, struct visit *visit)
{
    const struct formula *threads = visit->block[X];
    for (int axis = Y; axis < AXES; axis++)
        threads = formula_equals(visit->block[axis], 1)
                      ? threads
                      : formula_binary(OP_MULTIPLY, threads, visit->block[axis]);
    for (const struct occupancy_query *query = f->now.queries; query && !visit->fits;
         query = query->next) {
        if (query->instance == visit->instance && is_same_number(query->threads, threads) &&
            is_same_number(query->smem, visit->smem)) {
            visit->fits = query->fits;
            visit->resident = query->resident;
        }
    }
}

static void add_visit(struct flow *f, const struct instance *instance, const struct kernel_use *use)
{
    const struct frame *frame = f->frame;
    struct visit visit = *use->visit;
    visit.instance = instance;
    visit.call = frame->outermost_call;
    visit.opt_in = opted_in(f, instance, SETS_SMEM);
    visit.cluster_opt_in = opted_in(f, instance, SETS_LARGE_CLUSTER);
    visit.choice = with_guards_since(f, frame->entry_guard, visit.guard);
    visit.guard = f->now.guard;
    visit.root = f->now.root;
    visit.is_open = frame->is_open;
    visit.is_repeated = frame->is_repeated;
    if (has_attribute(&visit, IS_COOPERATIVE))
        visit.multiprocessors = property_input(f, "multiProcessorCount", "multiProcessorCount");
    match_queries(f, &visit);
    note_instance_addressed(f, instance);
    if (instance->definition && use->arguments && !f->is_pasted)
        read_textbook_guard(f, instance, use->arguments, &visit);
    PUSH(f->visits, visit);
}

/* The kernel may write what its arguments lead to, and managed variables. */
static void run_on_device(struct flow *f, const struct operand *arguments, size_t count,
                          const struct token *mark)
{
    struct doubt doubt = {"a kernel may have written it", mark};
    for (size_t i = 0; i < count; i++)
        if (arguments[i].type && !is_arithmetic(arguments[i].type))
            affect(f, value_of(f, arguments[i]),
                   arguments[i].type->kind == TY_POINTER && is_const(arguments[i].type->inner),
                   EFFECT_ON_DEVICE, doubt);
    for (size_t i = 0; i < f->now.managed.count; i++)
        affect(f, address_of(f, f->now.managed.all[i]), false, EFFECT_READS_INPUT, doubt);
}

static void name_kernel(struct visit *visit, const struct node *kernel)
{
    while (kernel->kind == NODE_CAST ||
           (kernel->kind == NODE_PREFIX && operator_of(kernel) == W_AMPERSAND))
        kernel = kernel->kind == NODE_CAST ? kernel->b : kernel->a;
    visit->kernel = kernel->first;
    visit->kernel_end = kernel->end;
}

static void add_visits(struct flow *f, const struct visit *visit, struct operand kernel,
                       const struct call *arguments)
{
    if (f->now.is_dead && !f->now.aside)
        PUSH(f->visits, (struct visit){visit->mark, .is_dead = true});
    else if (!f->now.aside && !f->search)
        use_kernel(f,
                   (struct kernel_use){add_visit, kernel.type ? value_of(f, kernel) : &zero_datum,
                                       arguments, .visit = visit});
}

static struct operand setting(struct flow *f, const struct call *settings, size_t place,
                              bool is_bytes)
{
    struct operand operand = as_calculated(f, settings->arguments[place], is_bytes);
    note_place(
        f, (struct place){PLACE_CONVERSION, operand.node->first, operand.node->end, NULL, NULL});
    return operand;
}

struct operand evaluate_launch(struct flow *f, const struct node *node)
{
    enum { GRID, BLOCK, SMEM, STREAM };
    struct visit visit = {node->token, node->b->end, .smem = formula_whole(f->pool, VALUE_U64, 0)};
    struct operand kernel = evaluate(f, node->a);
    struct call settings = evaluate_arguments(f, node, node->b);
    name_kernel(&visit, node->a);
    if (settings.count <= BLOCK || settings.count > STREAM + 1) {
        visit.lost = settings.count <= BLOCK
                         ? "a launch needs a grid and a block"
                         : "a launch has at most grid, block, shared memory and stream";
        PUSH(f->visits, visit);
        return no_value(f);
    }
    read_dim3(f, setting(f, &settings, GRID, false), visit.grid);
    read_dim3(f, setting(f, &settings, BLOCK, false), visit.block);
    visit.omits_smem = settings.count <= SMEM;
    if (!visit.omits_smem)
        visit.smem = formula_cast(as_number(f, setting(f, &settings, SMEM, true)), VALUE_U64);
    struct call arguments = evaluate_arguments(f, node, node->c);
    visit.guard = f->now.guard;
    add_visits(f, &visit, kernel, node->c ? &arguments : NULL);
    run_on_device(f, arguments.arguments, arguments.count, node->token);
    return no_value(f);
}

/* The parameters of the library's __launch. */
enum { KERNEL, GRID, BLOCK, SMEM, ATTRIBUTES, PASSES_ARGUMENTS, ARGUMENTS };

struct attributed_launch {
    const struct call *call;
    struct visit visit;
    enum launch_attribute next; /* to be settled */
};

static struct operand attribute_of(struct flow *f, const struct call *call,
                                   enum launch_attribute place)
{
    struct operand all = as_lvalue(f, call->arguments[ATTRIBUTES]);
    const struct entity *field = NULL;
    for (unsigned i = 0; i <= place; i++)
        field = next_field(record_of(&f->scopes, all.type), field);
    return member_of(f, all, field->name);
}

static void settle_attributes(struct flow *f, struct attributed_launch launch);

static struct operand attribute_arm(struct flow *f, int which, const void *context)
{
    struct attributed_launch launch = *(const struct attributed_launch *)context;
    if (!which && launch.next == HAS_CLUSTER)
        read_dim3(f, attribute_of(f, launch.call, LAUNCH_ATTRIBUTES), launch.visit.cluster);
    launch.visit.attributes |= (unsigned)!which << launch.next++;
    settle_attributes(f, launch);
    return no_value(f);
}

static void settle_attributes(struct flow *f, struct attributed_launch launch)
{
    const struct call *call = launch.call;
    struct call arguments = {f->frame->call, NULL, call->arguments + ARGUMENTS,
                             .count = call->count - ARGUMENTS};
    const struct formula *flag =
        launch.next < LAUNCH_ATTRIBUTES ? as_truth(f, attribute_of(f, call, launch.next)) : NULL;
    if (flag && flag->input_bits & LOST_BIT && launch.next == IS_COOPERATIVE) {
        launch.visit.is_cooperation_unsure = true;
        flag = formula_whole(f->pool, VALUE_BOOL, true);
    }
    if (flag && !(flag->input_bits & LOST_BIT)) {
        branch(f, flag, attribute_arm, &launch);
        return;
    }
    launch.visit.lost = flag ? "its attributes could not be followed" : NULL;
    add_visits(f, &launch.visit, call->arguments[KERNEL],
               formula_equals(as_truth(f, call->arguments[PASSES_ARGUMENTS]), true) ? &arguments
                                                                                    : NULL);
}

struct operand launch_by_call(struct flow *f, const struct call *call)
{
    const struct node *node = f->frame->call;
    if (!node || node->kind != NODE_CALL || !node->b->a)
        return no_value(f);
    const struct node *kernel = node->b->a;
    struct attributed_launch next = {
        call,
        {node->a->token, node->end,
         .smem = formula_cast(as_number(f, call->arguments[SMEM]), VALUE_U64)},
        .next = HAS_CLUSTER};
    bool has_config = is_between(next.visit.mark, W_LAUNCH_EX, W_LAUNCH_EX_C) ||
                      is_word(next.visit.mark, W_CU_LAUNCH_EX);
    next.visit.omits_smem = !has_config && chain_length(kernel) <= ARGUMENTS_BEFORE_SMEM;
    name_kernel(&next.visit, has_config && kernel->next ? kernel->next : kernel);
    read_dim3(f, call->arguments[GRID], next.visit.grid);
    read_dim3(f, call->arguments[BLOCK], next.visit.block);
    next.visit.guard = f->now.guard;
    settle_attributes(f, next);
    run_on_device(f, call->arguments + ARGUMENTS, call->count - ARGUMENTS, next.visit.mark);
    return no_value(f);
}

static void allow(struct flow *f, const struct instance *instance, const struct kernel_use *use)
{
    set_cell(f, opt_in_of(f, instance, use->attribute), number_datum(f, use->number));
    bool starts_global = f->now.root && f->now.root->kind == ENTITY_VARIABLE;
    if (!f->now.aside && (!f->frame->is_repeated || starts_global))
        PUSH(f->attribute_calls,
             (struct attribute_call){instance, use->attribute, use->number, f->now.root,
                                     .is_open = f->frame->is_open});
}

struct operand set_attribute(struct flow *f, const struct call *call)
{
    enum { SET_KERNEL, SET_WHAT, SET_VALUE };
    return use_kernel(
        f, (struct kernel_use){
               allow, value_of(f, call->arguments[SET_KERNEL]),
               .attribute =
                   (enum attribute_kind)as_number(f, call->arguments[SET_WHAT])->outcome.host.whole,
               .number = as_number(f, call->arguments[SET_VALUE])});
}

void leave_device(struct flow *f)
{
    struct doubt doubt = {"its kernel's opt-in may have been made on another device",
                          source_place(f, NULL)};
    const struct datum *none = number_datum(f, formula_whole(f->pool, VALUE_I64, -1));
    for (size_t i = 0; i < f->now.opt_ins.count; i++) {
        struct cell *cell = f->now.opt_ins.all[i];
        if (!formula_equals(number_of(f, cell->value, cell->type), -1))
            set_cell(f, cell, merged(f, doubtful_flag(f, doubt, 0), cell->value, none));
    }
}

void hand_over_functions(struct flow *f, const struct datum *functions, struct doubt doubt)
{
    if (functions->overloads->latest->node->flags & NODE_KERNEL && !f->now.is_dead)
        use_kernel(
            f, (struct kernel_use){allow, functions, .number = lost_number(f, VALUE_I64, doubt)});
}

/* Registers aside, a block fits if its launch would be accepted. */
struct operand ask_occupancy(struct flow *f, const struct call *call)
{
    enum { ASKED_KERNEL, ASKED_THREADS, ASKED_SMEM, BLOCKS, MULTIPROCESSORS };
    const struct instance *instances[MOST_RIVALS];
    const struct datum *kernel = value_of(f, call->arguments[ASKED_KERNEL]);
    const struct formula *blocks = as_number(f, call->arguments[BLOCKS]);
    const struct formula *smem =
        formula_cast(as_number(f, call->arguments[ASKED_SMEM]), VALUE_EXACT);
    const struct formula *threads = as_number(f, call->arguments[ASKED_THREADS]);
    instances_named(f, kernel, NULL, instances);
    const struct formula *opt_in = opted_in(f, *instances, SETS_SMEM);
    const struct formula *has_room =
        formula_equals(opt_in, -1)
            ? doubtful_flag(f,
                            (struct doubt){"no block may fit, with so much shared memory",
                                           source_place(f, NULL)},
                            0)
            : negation(formula_binary(OP_LESS, opt_in, smem));
    has_room = formula_binary(
        OP_OR, negation(formula_binary(OP_LESS, int_value(f, PLAIN_SMEM), smem)), has_room);
    struct occupancy_query query = {
        *instances, threads, smem,
        formula_binary(OP_AND,
                       negation(formula_binary(OP_LESS, int_value(f, MOST_THREADS), threads)),
                       has_room),
        .next = f->now.queries};
    blocks = formula_select(query.fits, blocks, int_value(f, 0));
    query.resident =
        formula_binary(OP_MULTIPLY, blocks, as_number(f, call->arguments[MULTIPROCESSORS]));
    f->now.queries = arena_copy(&f->scopes.scratch, &query, sizeof query);
    return number_operand(f, blocks);
}

void visit_parts(const struct visit *visit, struct launch_formula *launch)
{
    *launch = (struct launch_formula){0};
    for (int axis = X; axis < AXES; axis++) {
        launch->part[PART_GRID + axis] = visit->grid[axis];
        launch->part[PART_BLOCK + axis] = visit->block[axis];
        launch->part[PART_CLUSTER + axis] = visit->cluster[axis];
    }
    launch->part[PART_SMEM] = visit->smem;
}
