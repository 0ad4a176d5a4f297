#include "flow/attributes.h"

#include "flow/conversions.h"
#include "flow/expressions.h"
#include "flow/instances.h"
#include "flow/kernel_use.h"
#include "flow/reading.h"

enum { MOST_THREADS = 1024 };

/* What cudaOccupancyMaxActiveBlocksPerMultiprocessor was asked. */
struct occupancy_query {
    const struct instance *instance;
    const struct formula *threads, *smem, *fits, *resident;
    struct occupancy_query *next;
};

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

/* The call that last opted this kernel in to shared memory. */
static const struct token **place_of_opt_in(struct flow *f, const struct instance *instance)
{
    const void *identity[] = {opt_in_of(f, instance, SETS_SMEM), instance, instance};
    return map_add(&f->now.kept, identity, sizeof identity, sizeof(const struct token *));
}

static bool is_same_number(const struct formula *a, const struct formula *b)
{
    return formula_is_whole(a) ? formula_equals(b, a->outcome.host.whole)
                               : formula_bare(a) == formula_bare(b);
}

void recall_attributes(struct flow *f, struct visit *visit)
{
    visit->opt_in = opted_in(f, visit->instance, SETS_SMEM);
    visit->cluster_opt_in = opted_in(f, visit->instance, SETS_LARGE_CLUSTER);
    visit->has_fallback = f->now.succeeded &&
                          f->now.succeeded == *place_of_opt_in(f, visit->instance) &&
                          is_same_number(visit->opt_in, visit->smem);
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

static bool is_never_called(struct flow *f, const struct entity *root)
{
    if (!root || root->kind != ENTITY_FUNCTION || !(root->node->flags & NODE_STATIC) ||
        !root->parent || root->parent->kind != ENTITY_NAMESPACE || root->node->a->c)
        return false;
    const struct mention *each = mentions_of(reach_here(f), root->name);
    while (each && each->entity->name == root->name)
        each = each->next;
    return !each;
}

/* Its function is taken to run before the launches of others, but not with any given arguments. */
static bool may_be_left_out(struct flow *f)
{
    for (const struct guard *guard = f->now.guard; guard; guard = guard->before)
        if (guard->is_test && guard->condition->input_bits & PARAMETER_BIT)
            return true;
    return is_never_called(f, f->now.root);
}

static void allow(struct flow *f, const struct instance *instance, const struct kernel_use *use)
{
    set_cell(f, opt_in_of(f, instance, use->attribute), number_datum(f, use->number));
    if (use->attribute == SETS_SMEM)
        *place_of_opt_in(f, instance) = source_place(f, NULL);
    bool starts_global = f->now.root && f->now.root->kind == ENTITY_VARIABLE;
    if (!f->now.aside && (!f->frame->is_repeated || starts_global))
        PUSH(f->attribute_calls, (struct attribute_call){instance, use->attribute, use->number,
                                                         f->now.root, .is_open = f->frame->is_open,
                                                         .may_be_left_out = may_be_left_out(f)});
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
    if (!(functions->overloads->latest->node->flags & NODE_KERNEL) || f->now.is_dead)
        return;
    for (enum attribute_kind kind = SETS_SMEM; kind <= SETS_LARGE_CLUSTER; kind++)
        use_kernel(f, (struct kernel_use){allow, functions, .attribute = kind,
                                          .number = lost_number(f, VALUE_I64, doubt)});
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
        OP_OR, negation(formula_binary(OP_LESS, int_value(f, MOST_STATIC_SMEM), smem)), has_room);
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
