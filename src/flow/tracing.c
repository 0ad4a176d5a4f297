#include "flow/tracing.h"

#include <stdlib.h>
#include <string.h>

#include "flow/conversions.h"
#include "flow/device_memory.h"
#include "flow/dim3.h"
#include "flow/expressions.h"
#include "flow/functions.h"
#include "flow/inputs.h"
#include "flow/instances.h"
#include "flow/reading.h"
#include "flow/store.h"
#include "flow/variables.h"

enum { THREAD_INDEX, BLOCK_INDEX, BLOCK_SHAPE, GRID_SHAPE };
static const char *const built_in_names[BUILT_INS] = {"threadIdx", "blockIdx", "blockDim",
                                                      "gridDim"};

const struct datum *device_datum(struct flow *f, const struct code_type *type)
{
    return doubtful(f, type, (struct doubt){device_data, NULL});
}

struct cell *kernel_variable(struct flow *f, struct meaning meaning)
{
    const struct entity *entity = meaning.entity;
    for (int i = 0; is_in_library(entity) && i < BUILT_INS; i++)
        if (strcmp(entity->name->text, built_in_names[i]) == 0)
            return f->tracer->built_ins[i];
    if (!(entity->node->flags & NODE_SHARED))
        return NULL;
    struct cell **cell =
        map_add(&f->tracer->shared, &entity, sizeof(const struct entity *), sizeof(struct cell *));
    if (!*cell) {
        *cell = new_cell(f, resolve_type(&f->scopes, entity->node->a, meaning.scope), NULL,
                         &zero_datum);
        share_cell(f, *cell, entity->node);
    }
    return *cell;
}

void note_occurrence(struct flow *f, struct operand operand, const struct datum *value)
{
    if (!operand.node || value->kind != DATUM_NUMBER || value->number->type > VALUE_U32 ||
        value->number->type == VALUE_BOOL || operand.node->first->flags & IN_LIBRARY ||
        formula_is_whole(value->number))
        return;
    bool is_variable = operand.is_lvalue && operand.datum->kind == DATUM_ADDRESS;
    PUSH(f->tracer->occurrences,
         (struct occurrence){value->number, operand.node,
                             .type = is_variable ? operand.datum->cell->type_node : NULL});
}

void note_conversion(struct flow *f, const struct node *node, const struct code_type *type)
{
    struct tracer *tracer = f->tracer;
    struct occurrence *last =
        tracer->occurrences.count ? &tracer->occurrences.all[tracer->occurrences.count - 1] : NULL;
    if (last && last->node == node && is_integer(type) && type->value >= VALUE_I64)
        last->is_widened = true;
}

static bool takes_pointer(const struct entity *function)
{
    EACH_NODE (parameter, function->node->a->b)
        if (parameter->a && parameter->a->kind == NODE_POINTER)
            return true;
    return false;
}

void note_entry(struct flow *f, const struct entity *function)
{
    if (reach_in(f, function->node) & REACHES_ARCHITECTURE &&
        (function->node->flags & NODE_KERNEL || takes_pointer(function)) &&
        device_code_shares_names(reach_at(f, function->node), function->node))
        f->tracer->is_complete = false;
}

/* In "=r"(x) and "+r"(x). */
static bool is_asm_output(const struct token *constraint)
{
    const char *text = constraint->symbol->text;
    return starts_with(text, "\"=") || starts_with(text, "\"+");
}

void give_up_tracing(struct flow *f, const struct node *node, struct doubt doubt)
{
    bool is_asm = is_word(node->first, W_ASM);
    bool may_write = !is_asm;
    f->tracer->is_complete &= is_asm;
    for (const struct token *at = node->first; at < node->end; at++) {
        if (is_asm && *at->symbol->text == '"')
            may_write = is_asm_output(at);
        struct meaning meaning = is_identifier(at) || is_word(at, W_THIS)
                                     ? look_up_symbol(&f->scopes, at->symbol, at, f->frame->scope)
                                     : (struct meaning){.kind = MEANS_NOTHING};
        if (meaning.kind == MEANS_OBJECT && is_word(at - 1, W_PLUS) &&
            is_arithmetic(meaning.type) && meaning.type->value >= VALUE_I64 &&
            !is_real(meaning.type))
            note_unread_offset(f, node, as_number(f, lvalue(meaning.type, meaning.datum)));
        if (meaning.kind == MEANS_OBJECT)
            hand_over(f, meaning.datum, !may_write || is_const(meaning.type),
                      is_asm ? (struct doubt){0} : doubt);
    }
}

static const struct formula *index_input(struct flow *f, int which, int axis)
{
    static const signed_wide most[][AXES] = {{1024, 1024, 64}, {INT32_MAX, 65535, 65535}};
    const struct visit *visit = f->tracer->visit;
    const struct formula *count = (which == THREAD_INDEX ? visit->block : visit->grid)[axis];
    signed_wide high = formula_is_whole(count) ? count->outcome.host.whole : most[which][axis];
    high = clamped(high, 1, most[which][axis]) - 1;
    const uint64_t key[] = {(uint64_t)which, (uint64_t)axis, (uint64_t)high};
    const struct formula **index =
        map_add(&f->indices, key, sizeof key, sizeof(const struct formula *));
    if (!*index)
        *index = formula_input(
            f->pool, VALUE_U32,
            (struct input){keep_text(f, "%s.%c", built_in_names[which], AXIS_NAMES[axis]), 0, high,
                           .is_of_thread = true});
    return *index;
}

static void make_built_ins(struct flow *f, struct trace *trace)
{
    const struct visit *visit = f->tracer->visit;
    for (int axis = X; axis < AXES; axis++) {
        trace->thread_index[axis] = index_input(f, THREAD_INDEX, axis);
        trace->block_index[axis] = index_input(f, BLOCK_INDEX, axis);
    }
    const struct formula *const *values[BUILT_INS] = {trace->thread_index, trace->block_index,
                                                      visit->block, visit->grid};
    for (int i = 0; i < BUILT_INS; i++) {
        struct operand axes[AXES];
        for (int axis = X; axis < AXES; axis++)
            axes[axis] = number_operand(f, formula_cast(values[i][axis], VALUE_U32));
        f->tracer->built_ins[i] =
            new_cell(f, with_const(&f->scopes, dim3_type(f)), built_in_names[i],
                     make_dim3(f, &(struct call){.arguments = axes, .count = AXES}));
    }
}

static void list_arguments(struct flow *f, const struct call *call, struct trace *trace)
{
    const struct formula **numbers =
        arena_alloc(&f->pool->arena, call->count * sizeof(const struct formula *));
    for (size_t i = 0; i < call->count; i++)
        if (is_integer(call->arguments[i].type))
            numbers[trace->argument_count++] = as_number(f, call->arguments[i]);
    trace->arguments = numbers;
}

static void run_kernel(struct flow *f, const struct function *kernel, const struct call *call)
{
    const struct node *node = kernel->definition->node;
    size_t cleanups = f->now.cleanups.count;
    struct frame frame;
    body_of(f, kernel->definition);
    frame_open(f, &frame, kernel->scope, NULL);
    frame.function = kernel;
    note_entry(f, kernel->definition);
    bind_arguments(f, node->a, kernel, call);
    f->tracer->last_parameter = f->now.serial;
    run_frame(f, node, cleanups);
}

#define TRIMMED(vector) xreallocarray((vector).all, (vector).count, sizeof *(vector).all)

struct trace *close_tracer(struct tracer *tracer, struct trace trace)
{
    trace.accesses = TRIMMED(tracer->accesses);
    trace.occurrences = TRIMMED(tracer->occurrences);
    trace.halvings = tracer->halvings.all;
    trace.access_count = tracer->accesses.count;
    trace.occurrence_count = tracer->occurrences.count;
    trace.halving_count = tracer->halvings.count;
    trace.is_complete = tracer->is_complete;
    trace.has_unplaced = tracer->has_unplaced;
    map_free(&tracer->spots);
    map_free(&tracer->loaded);
    map_free(&tracer->shared);
    map_free(&tracer->written);
    map_free(&tracer->unrolled);
    return memcpy(xmalloc(sizeof trace), &trace, sizeof trace);
}

struct trace *run_traced(struct flow *f, const struct visit *visit, const struct call *call)
{
    struct function kernel = function_of_instance(f, visit->instance);
    struct trace trace = {.name = kernel.definition->node->c->first, .holders = 1};
    struct aside aside;
    step_aside(f, &aside, kernel.scope);
    list_arguments(f, call, &trace);
    struct tracer tracer = {visit, .serial = f->now.serial, .is_complete = true};
    f->tracer = &tracer;
    make_built_ins(f, &trace);
    run_kernel(f, &kernel, call);
    step_back(f, &aside);
    return close_tracer(&tracer, trace);
}
