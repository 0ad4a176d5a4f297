#include "flow/launches.h"

#include "flow/attributes.h"
#include "flow/callers.h"
#include "flow/conversions.h"
#include "flow/dim3.h"
#include "flow/effects.h"
#include "flow/expressions.h"
#include "flow/instances.h"
#include "flow/kernel_use.h"
#include "flow/literals.h"
#include "flow/members.h"
#include "flow/objects.h"
#include "flow/reading.h"
#include "flow/sequels.h"
#include "flow/trace_budget.h"
#include "source/launch_marks.h"

enum { ARGUMENTS_BEFORE_SMEM = 4 };

void note_origin(const struct flow *f, struct visit *visit)
{
    const struct entity *root = f->now.root;
    visit->call = f->frame->outermost_call;
    visit->passed = f->frame->passed;
    visit->root = root;
    visit->root_name = root && root->name ? root->name->text : NULL;
    visit->root_code = root ? code_id_of(root) : 0;
    visit->callee = f->frame->callee ? code_id_of(f->frame->callee) : 0;
}

static void add_visit(struct flow *f, const struct instance *instance, const struct kernel_use *use)
{
    const struct frame *frame = f->frame;
    struct visit visit = *use->visit;
    visit.instance = instance;

    visit.choice = with_guards_since(f, frame->entry_guard, visit.guard);
    visit.guard = f->now.guard;
    note_origin(f, &visit);
    visit.is_open = frame->is_open;

    visit.is_repeated = frame->is_repeated;
    if (has_attribute(&visit, IS_COOPERATIVE))
        visit.multiprocessors = property_input(f, "multiProcessorCount", "multiProcessorCount");
    recall_attributes(f, &visit);
    note_instance_addressed(f, instance);
    note_other_launches(frame, &visit);
    if ((use->arguments || use->addresses) && !f->is_pasted)
        trace_kernel(f, &visit, use->arguments, use->addresses);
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

/* The name of the one kernel or template that every arm of a choice means; or null. */
static const struct node *common_name(const struct datum *kernel, int depth)
{
    if (kernel->kind != DATUM_CHOICE || !depth)
        return kernel->kind == DATUM_FUNCTIONS ? kernel->name : NULL;
    const struct node *first = common_name(kernel->arms[0], depth - 1);
    const struct node *second = first ? common_name(kernel->arms[1], depth - 1) : NULL;
    return second && first->kind == NODE_NAME && first->symbol == second->symbol ? first : NULL;
}

/* A kernel that its own function keeps in a variable goes by its name, not by the variable's. */
static void name_kept_kernel(struct flow *f, struct visit *visit, const struct datum *kernel)
{
    enum { DEEPEST_CHOICE = 6 };
    const struct node *name = common_name(kernel, DEEPEST_CHOICE);
    const struct function *function = f->frame->function;
    for (const struct frame *frame = f->frame; function && is_in_library(function->definition);) {
        frame = frame->caller;
        function = frame->function;
    }
    const struct node *around = function ? function->definition->node : NULL;
    if (!name || (around && (name->first < around->first || name->first >= around->end)))
        return;
    name_kernel(visit, name);
    /* The arms differ in their template's arguments. */
    if (kernel->kind == DATUM_CHOICE)
        visit->kernel_end = name->token + 1;
}

static void add_visits(struct flow *f, struct visit visit, struct operand kernel,
                       const struct call *arguments, const struct operand *addresses)
{
    if (f->now.is_dead && !f->now.aside && !f->frame->is_repeated)
        PUSH(f->visits, (struct visit){visit.mark, .is_dead = true});
    if (f->now.is_dead || f->now.aside || f->search)
        return;
    const struct datum *value = kernel.type ? value_of(f, kernel) : &zero_datum;
    name_kept_kernel(f, &visit, value);
    use_kernel(f, (struct kernel_use){add_visit, value, arguments, .visit = &visit,
                                      .addresses = addresses});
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
    note_kernel_name(f, node->a);
    if (settings.count <= BLOCK || settings.count > STREAM + 1) {
        visit.lost = settings.count <= BLOCK
                         ? "a launch needs a grid and a block"
                         : "a launch has at most grid, block, shared memory and stream";
        if (!f->frame->is_repeated)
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
    add_visits(f, visit, kernel, node->c ? &arguments : NULL, NULL);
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
    bool are_listed = formula_equals(as_truth(f, call->arguments[PASSES_ARGUMENTS]), true);
    add_visits(f, launch.visit, call->arguments[KERNEL], are_listed ? &arguments : NULL,
               are_listed ? NULL : arguments.arguments);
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
    bool has_config = takes_config(next.visit.mark);
    next.visit.omits_smem = !has_config && chain_length(kernel) <= ARGUMENTS_BEFORE_SMEM;
    name_kernel(&next.visit, has_config && kernel->next ? kernel->next : kernel);
    read_dim3(f, call->arguments[GRID], next.visit.grid);
    read_dim3(f, call->arguments[BLOCK], next.visit.block);
    next.visit.guard = f->now.guard;
    settle_attributes(f, next);
    run_on_device(f, call->arguments + ARGUMENTS, call->count - ARGUMENTS, next.visit.mark);
    return no_value(f);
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
