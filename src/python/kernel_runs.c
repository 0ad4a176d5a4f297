/* Runs a kernel of Triton or Numba for its launch, and makes the trace that a C++ kernel would. */
#include "flow/repetition.h"
#include "formula/program.h"
#include "python/functions.h"
#include "python/numbers.h"
#include "python/opens.h"
#include "python/tensors.h"
#include "python/tiles.h"

enum { TRACE_STEPS = 30000, MOST_ACCESSES = 2000, MOST_RETYPINGS = 2 };

void note_tile(struct python *p, const struct object *value, const struct node *node)
{
    const struct formula *number = value->kind == PY_TILE ? value->tile->number : NULL;
    if (number && number->type != VALUE_BOOL && !formula_is_whole(number) && !number->is_assumed)
        PUSH(p->flow.tracer->occurrences, (struct occurrence){number, .node = node});
}

void note_access(struct python *p, struct access access, const struct formula *mask)
{
    struct flow *f = &p->flow;
    struct tracer *tracer = f->tracer;
    const struct guard *outer = f->now.guard;
    tracer->is_complete &= tracer->accesses.count < MOST_ACCESSES;
    if (f->now.is_dead || (mask && formula_equals(mask, false)) ||
        tracer->accesses.count == MOST_ACCESSES)
        return;
    if (mask)
        assume(f, mask);
    access.guard = f->now.guard;
    access.occurrences = tracer->occurrences.count;
    access.unit = access.unit ? access.unit : 1;
    access.width = access.unit;
    f->now.guard = outer;
    PUSH(tracer->accesses, access);
}

/* An index that is loaded is an input. Which type it has may be the caller's choice. */
const struct object *loaded_tile(struct python *p, struct open *tensor,
                                 const struct tile_shape *shape, const struct node *node)
{
    const struct dtype *dtype = tensor->tensor ? dtype_named(tensor->tensor->dtype) : NULL;
    bool is_typed = dtype || p->kernel->index_type == VALUE_I64;
    if ((dtype && dtype->type == VALUE_FLOAT) ||
        (tensor->tensor && tensor->tensor->storage > ALLOCATED))
        return data_tile(p, shape);
    enum value_type type = dtype ? dtype->type : VALUE_I64;
    const char *name = source_text(p, node);
    unsigned *count = map_add_text(&p->flow.tracer->loaded, name, sizeof *count);
    const struct formula *number =
        formula_input(p->flow.pool, type,
                      (struct input){keep_text(&p->flow, "%.200s%s", name,
                                               ++*count > 1 ? word_printf("#%u", *count).s : ""),
                                     0, type_high(dtype ? type : VALUE_I32), .is_loaded = true});
    return number_tile(p, is_typed ? number : formula_assumed(number, VALUE_I32), shape);
}

static bool holds_index(struct python *p, const struct object *value, const struct node *node)
{
    bool holds = false;
    for (uint32_t i = 0; value->kind == PY_TUPLE && i < value->count; i++)
        holds |= value->items[i]->kind != PY_TUPLE && holds_index(p, value->items[i], node);
    for (int arm = 0; value->kind == PY_CHOICE && arm < 2; arm++)
        holds |= holds_index(p, value->arms[arm], node);
    const struct tile *tile = value->kind == PY_TILE ? value->tile : NULL;
    if (tile && tile->base && (!tile->number || !tile->offset->is_constant)) {
        note_access(
            p,
            (struct access){ACCESS_HANDOVER,
                            {BUFFER_GLOBAL, tile->base->open->name, .identity = tile->base->open},
                            tile->offset,
                            .node = node},
            NULL);
        p->flow.tracer->is_complete &= !is_address(tile) && tile->offset->input_bits & LOST_BIT;
    }
    return holds || (tile && tile->number && !tile->number->is_assumed &&
                     has_input_where(tile->number, is_of_thread));
}

const struct object *unseen_in_kernel(struct python *p, const struct python_call *call)
{
    bool takes_index = false;
    bool takes_tile = false;
    for (size_t i = 0; i < call->count + call->keyword_count; i++) {
        const struct object *argument =
            i < call->count ? call->arguments[i] : call->keywords[i - call->count].value;
        takes_index |= holds_index(p, argument, call->node);
        takes_tile |= argument->kind == PY_TILE || argument->kind == PY_TUPLE;
    }
    if (takes_tile && !takes_index)
        return data_tile(p, &unknown_shape);
    const struct object *result = lost_value(p, call->node, "this call was not followed");
    result->open->made_by = python_copy(p, call, sizeof *call);
    return result;
}

static const struct formula *index_below(struct python *p, const char *name, int axis,
                                         const struct formula *count, signed_wide most)
{
    bool is_triton = starts_with(name, "tl.");
    signed_wide high = formula_is_whole(count) ? clamped(count->outcome.host.whole, 1, most) : most;
    const struct formula **index =
        remembered(p, name + axis, exact_whole(p, high), sizeof(const struct formula *));
    if (!*index)
        *index = formula_input(
            p->flow.pool, VALUE_I32,
            (struct input){is_triton ? keep_text(&p->flow, "%s(%d)", name, axis)
                                     : keep_text(&p->flow, "%s.%c", name, AXIS_NAMES[axis]),
                           0, high - 1, .is_of_thread = true});
    return *index;
}

static void make_indices(struct python *p, struct kernel_run *run)
{
    static const signed_wide most[][AXES] = {{1024, 1024, 64}, {INT32_MAX, 65535, 65535}};
    const struct visit *visit = run->visit;
    for (int axis = X; axis < AXES; axis++) {
        run->trace.thread_index[axis] =
            index_below(p, "cuda.threadIdx", axis,
                        visit->dialect == DIALECT_TRITON ? exact_whole(p, 1) : visit->block[axis],
                        most[0][axis]);
        run->trace.block_index[axis] =
            index_below(p, visit->dialect == DIALECT_TRITON ? "tl.program_id" : "cuda.blockIdx",
                        axis, visit->grid[axis], most[1][axis]);
    }
}

static const struct object *as_parameter(struct python *p, const struct node *parameter,
                                         const struct object *value)
{
    const struct token *type = parameter->a ? parameter->a->end - 1 : &end_token;
    if (is_constexpr(parameter))
        return value;
    if (value->kind == PY_TUPLE) {
        struct object *copy = (struct object *)items_value(p, PY_TUPLE, value->items, value->count);
        for (uint32_t i = 0; i < copy->count; i++)
            ((const struct object **)copy->items)[i] = as_tile(p, value->items[i]);
        return copy;
    }
    const struct object *tile = as_tile(p, value);
    if (tile->kind != PY_TILE || !tile->tile->number)
        return tile;
    struct tile own = *tile->tile;
    /* Arithmetic on tensors looks like that on numbers. */
    if (value->kind == PY_NUMBER && !value->number->is_constant &&
        !input_of(formula_bare(value->number)) && !has_input_where(value->number, is_of_tensor)) {
        own.base = tensor_behind(p, value);
        own.offset = exact_whole(p, 0);
    }
    if (is_any(type, "int64 uint64"))
        own = (struct tile){.number = formula_cast(python_number(p, value, NULL), VALUE_I64)};
    return tile_value(p, own);
}

/* Once for each way that a constexpr test gives the indices another type. */
static void run_each_typing(struct python *p, struct python_function *function,
                            const struct object *const *values, int depth)
{
    struct flow *f = &p->flow;
    struct trial trial = open_trial(f);
    p->kernel->retyping = NULL;
    run_python_function(p, function, values, (struct activation){.depth = 1, .is_repeated = true});
    const struct formula *test = p->kernel->retyping;
    f->tracer->is_complete &= !test || depth < MOST_RETYPINGS;
    if (!test || depth == MOST_RETYPINGS) {
        junction_undo(f, &trial.junction);
        return;
    }
    undo_trial(f, &trial);
    for (int truth = 0; truth < 2; truth++) {
        follow(f, truth ? test : negation(test));
        run_each_typing(p, function, values, depth + 1);
        junction_undo(f, &trial.junction);
    }
}

static void list_integers(struct python *p, struct trace *trace, const struct object *const *values,
                          size_t count)
{
    enum { MOST_SIZES = 2 * MOST_RANK + 2 };
    const struct formula **numbers = arena_alloc(
        &p->flow.pool->arena, (count * MOST_SIZES + 1) * sizeof(const struct formula *));
    for (size_t i = 0; i < count; i++) {
        const struct tile *tile = values[i]->kind == PY_TILE ? values[i]->tile : NULL;
        if (tile && tile->number && (!tile->base || tile->base->open->is_number))
            numbers[trace->argument_count++] = tile->number;
        else if (values[i]->kind == PY_NUMBER && !is_real_type(values[i]->number->type))
            numbers[trace->argument_count++] = values[i]->number;
        else if (values[i]->kind == PY_OPEN && values[i]->open->number)
            numbers[trace->argument_count++] = values[i]->open->number;
        /* An array of Numba brings its shape along. */
        const struct tensor *array =
            tile && tile->base && trace->dialect == DIALECT_NUMBA ? tile->base->open->tensor : NULL;
        for (size_t j = 0; array && j <= COUNT_OF(array->extent->axes); j++) {
            const struct formula *size = j ? array->extent->axes[j - 1] : array->extent->count;
            if (size)
                numbers[trace->argument_count++] = size;
        }
    }
    trace->arguments = numbers;
}

bool trace_python_kernel(struct python *p, struct visit *visit, const struct object *function,
                         const struct object *const *arguments)
{
    struct flow *f = &p->flow;
    const struct node *node = function->function->node;
    struct tracer tracer = {visit, .is_complete = true};
    struct kernel_run run = {
        visit,
        {.name = node->c ? node->c->first : node->first, .dialect = visit->dialect, .holders = 1},
        visit->dialect == DIALECT_TRITON ? VALUE_I32 : VALUE_I64,
        .facts = *visit->facts};
    const struct object **values =
        python_alloc(p, (chain_length(node->a->b) + 1) * sizeof(const struct object *));
    struct junction host = junction_open(f);
    long steps = f->scopes.steps;
    long last_step = p->last_step;
    size_t count = 0;
    p->kernel = &run;
    f->tracer = &tracer;
    f->now.guard = NULL;
    p->last_step = steps + TRACE_STEPS;
    make_indices(p, &run);
    EACH_NODE (parameter, node->a->b) {
        values[count] = as_parameter(p, parameter, arguments[count]);
        count++;
    }
    run_each_typing(p, function->function, values, 0);
    tracer.is_complete &= !is_spent(p);
    list_integers(p, &run.trace, values, count);
    run.trace.lanes = run.lanes.all;
    run.trace.lane_count = (unsigned)run.lanes.count;
    run.trace.tiles = run.tiles.all;
    run.trace.tile_count = (unsigned)run.tiles.count;
    run.facts.has_body = !is_spent(p);
    visit->trace = close_tracer(&tracer, run.trace);
    visit->facts = python_copy(p, &run.facts, sizeof run.facts);
    map_free(&run.known_tiles);
    junction_undo(f, &host);
    p->kernel = NULL;
    f->tracer = NULL;
    p->kernel_steps += f->scopes.steps - steps;
    f->scopes.steps = steps;
    p->last_step = last_step;
    return !run.fails_assertion;
}
