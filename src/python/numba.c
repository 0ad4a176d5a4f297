#include "python/numba.h"

#include "flow/arithmetic_calls.h"
#include "formula/program.h"
#include "python/calls.h"
#include "python/containers.h"
#include "python/functions.h"
#include "python/launches.h"
#include "python/numbers.h"
#include "python/opens.h"
#include "python/tensors.h"
#include "python/tiles.h"
#include "python/truths.h"

static const struct formula *wide_index(const struct formula *index)
{
    return formula_cast(index, VALUE_I64);
}

const struct object *numba_index(struct python *p, const struct library_name *library,
                                 const struct symbol *name)
{
    static const char *const kinds[] = {"threadIdx", "blockIdx", "blockDim", "gridDim"};
    const struct kernel_run *run = p->kernel;
    const struct formula *const *const values[] = {run->trace.thread_index, run->trace.block_index,
                                                   run->visit->block, run->visit->grid};
    if (run->trace.dialect != DIALECT_NUMBA)
        return NULL;
    if (strcmp(name->text, "warpsize") == 0)
        return whole_value(p, WARP_SIZE);
    for (size_t i = 0; i < COUNT_OF(kinds) && name->word >= W_X && name->word <= W_Z; i++)
        if (strcmp(library->name, kinds[i]) == 0)
            return number_tile(p, wide_index(values[i][name->word - W_X]), NULL);
    return NULL;
}

static const struct object *position(struct python *p, const struct python_call *call,
                                     const char *name)
{
    const struct kernel_run *run = p->kernel;
    const struct object *axes[AXES];
    signed_wide count = run && call->count == 1 && is_whole_value(*call->arguments)
                            ? (*call->arguments)->number->outcome.host.whole
                            : 0;
    if (count < 1 || count > AXES)
        return NULL;
    for (int axis = X; axis < count; axis++) {
        bool is_size = strcmp(name, "gridsize") == 0;
        const struct formula *start = formula_binary(
            OP_MULTIPLY,
            wide_index(is_size ? run->visit->grid[axis] : run->trace.block_index[axis]),
            wide_index(run->visit->block[axis]));
        axes[axis] = number_tile(
            p,
            is_size ? start
                    : formula_binary(OP_ADD, start, wide_index(run->trace.thread_index[axis])),
            NULL);
    }
    return count == 1 ? *axes : items_value(p, PY_TUPLE, axes, (size_t)count);
}

/* A shared array of no elements is the launch's dynamic memory. */
static const struct object *own_array(struct python *p, const struct python_call *call,
                                      const char *name)
{
    (void)name;
    const struct object *shape = p->kernel && call->library ? argument_of(call, 0, "shape") : NULL;
    if (!shape)
        return NULL;
    bool is_shared = !strstr(call->library->path, ".local.");
    const struct object *axes = listed_items(p, shape, MOST_RANK);
    const struct object *array =
        new_tensor(p, axes ? axes : items_value(p, PY_TUPLE, &shape, 1), call->node);
    const struct formula *count = tensor_count(p, array->open, NULL);
    struct tensor *tensor = array->open->tensor;
    const struct dtype *dtype = dtype_named(tensor->dtype = argument_of(call, 1, "dtype"));
    const struct formula **bytes = &p->kernel->facts.static_smem;
    tensor->storage = is_shared && formula_equals(count, 0) ? DYNAMIC_SHARED : SHARED_OR_LOCAL;
    if (is_shared && tensor->storage != DYNAMIC_SHARED &&
        add_to_set(&p->kernel->known_tiles, call->node)) {
        enum { WIDEST_ELEMENT = 16 };
        const struct formula *element =
            dtype
                ? exact_whole(p, dtype->bytes)
                : formula_input(p->flow.pool, VALUE_EXACT,
                                (struct input){"?", 1, WIDEST_ELEMENT,
                                               "the type of its kernel's shared array is not known",
                                               .place = call->node->first});
        count = formula_binary(OP_MULTIPLY, count, element);
        *bytes = *bytes ? formula_binary(OP_ADD, *bytes, count) : count;
    }
    array->open->name = call->node->first[-1].symbol->word == W_ASSIGN
                            ? call->node->first[-2].symbol->text
                            : array->open->name;
    return as_tile(p, array);
}

/* An argument's own length counts only if the launch goes by it: else its caller sees to that. */
static bool goes_by(struct python *p, const struct formula *length, const struct formula *index)
{
    bool does = length->is_constant || share_an_input(length, index);
    for (int axis = X; axis < AXES; axis++)
        does |= share_an_input(length, p->kernel->visit->grid[axis]) ||
                share_an_input(length, p->kernel->visit->block[axis]);
    for (const struct guard *guard = p->flow.now.guard; guard && !does; guard = guard->before)
        does = share_an_input(length, guard->condition);
    return does;
}

static void note_axis(struct python *p, struct open *open, struct access access, int axis,
                      int count)
{
    const struct tensor *tensor = tensor_of(p, open);
    /* What has one index, and is measured only by its size, has one axis. */
    bool is_flat = count == 1 && tensor->extent->count && known_rank(p, open) == NO_RANK &&
                   !tensor->extent->axes[MOST_RANK];
    const struct formula *length =
        is_flat ? tensor->extent->count : tensor_axis(p, open, axis, NULL);
    const struct dtype *dtype = dtype_named(tensor->dtype);
    access.indexed = (struct indexed){
        tensor->storage == SHARED_OR_LOCAL ? BUFFER_ARRAY : BUFFER_GLOBAL,
        count > 1 ? keep_text(&p->flow, "axis %d of %s", axis, open->name) : open->name,
        tensor->storage != IN_ANY_MEMORY || goes_by(p, length, access.offset) ? length : NULL,
        &tensor->strides[axis],
        .is_moved_on = tensor->extent->whole,
        .counts_elements = true,
        .wraps_round = true};
    if (tensor->storage == DYNAMIC_SHARED) {
        access.indexed =
            (struct indexed){BUFFER_DYNAMIC, open->name, dtype ? p->kernel->visit->smem : NULL,
                             open, .wraps_round = true};
        access.unit = dtype ? dtype->bytes : 1;
    }
    note_access(p, access, NULL);
}

const struct object *array_element(struct python *p, const struct object *array,
                                   const struct object *key, const struct node *node,
                                   enum access_kind kind)
{
    const struct object *const *keys = key->kind == PY_TUPLE ? key->items : &key;
    int count = key->kind == PY_TUPLE ? (int)key->count : 1;
    bool is_plain = array->kind == PY_TILE && array->tile->base && count <= MOST_RANK;
    if (p->kernel->trace.dialect == DIALECT_TRITON || key->kind == PY_STRING)
        return data_tile(p, NULL);
    for (int axis = 0; axis < count && is_plain; axis++) {
        const struct object *index = as_tile(p, keys[axis]);
        if ((is_plain = index->kind == PY_TILE))
            note_axis(p, array->tile->base->open,
                      (struct access){kind,
                                      .offset = formula_cast(tile_number(p, index), VALUE_EXACT),
                                      .node = node},
                      axis, count);
    }
    p->flow.tracer->has_unplaced |= !is_plain;
    return is_plain ? loaded_tile(p, array->tile->base->open, NULL, node) : data_tile(p, NULL);
}

static const struct object *atomic(struct python *p, const struct python_call *call,
                                   const char *name)
{
    (void)name;
    if (!p->kernel || call->count < 3)
        return NULL;
    return array_element(p, as_tile(p, *call->arguments), call->arguments[1], call->node,
                         ACCESS_WRITE);
}

/* Numba makes the launch of such a kernel cooperative. */
static const struct object *whole_grid(struct python *p, const struct python_call *call,
                                       const char *name)
{
    (void)name;
    if (p->kernel)
        p->kernel->facts.grid_sync = call->node->first;
    return lost_value(p, call->node, device_data);
}

static const struct object *jit(struct python *p, const struct python_call *call, const char *name)
{
    const struct object *function = call->count ? call->arguments[call->count - 1] : &none_value;
    const struct object *is_device = keyword_of(call, "device");
    bool is_numba = strcmp(name, "jit") == 0;
    if (function->kind != PY_FUNCTION)
        return partial_value(
            p, library_named(p, is_numba ? "numba.cuda.jit" : "cupyx.jit.rawkernel"), call);
    if (is_device && formula_equals(python_truth(p, is_device), true))
        return function;
    struct object *plain = python_copy(p, function, sizeof *function);
    plain->is_plain = true;
    return kernel_value(p, (struct python_kernel){is_numba ? DIALECT_NUMBA : DIALECT_CUPY,
                                                  is_numba ? plain : NULL,
                                                  .options = python_copy(p, call, sizeof *call)});
}

const struct native numba_natives[] = {
    {"jit rawkernel", jit},
    {"grid gridsize", position},
    {"array", own_array},
    {"add sub max min nanmax nanmin exch cas inc dec and_ or_ xor", atomic},
    {"this_grid", whole_grid},
    {0}};

/* forall leaves the block to CUDA's occupancy functions, unless it is given one. */
static void read_forall(struct python *p, const struct launcher *launcher, struct visit *visit)
{
    enum { USUAL_BLOCK = 256, LARGEST_BLOCK = 1024 };
    const struct object *const *settings = launcher->settings->items;
    const struct formula **picked =
        remembered(p, launcher->node, launcher, sizeof(const struct formula *));
    visit->block[X] = python_whole(p, settings[1], launcher->node);
    if (formula_equals(visit->block[X], 0) && p->flow.is_pasted) {
        visit->block[X] = exact_whole(p, USUAL_BLOCK);
        note_assumption(&p->flow.assumptions, "the block that forall picks", "256");
    } else if (formula_equals(visit->block[X], 0)) {
        visit->block[X] = input_in(
            p, picked, (struct input){"tpb", WARP_SIZE, LARGEST_BLOCK, .role = ROLE_CONFIG});
    }
    visit->grid[X] =
        rounded_up_division(python_whole(p, *settings, launcher->node), visit->block[X]);
    skip_empty_grid(p, visit);
}

static void trace_numba(struct python *p, const struct python_kernel *kernel,
                        const struct python_call *call, struct visit *visit)
{
    const struct node *function = kernel->function->function->node;
    const struct object **values = match_arguments(p, function, call);
    const struct object *bounds = keyword_of(kernel->options, "launch_bounds");
    struct kernel_facts facts = *visit->facts;
    for (size_t i = chain_length(function->a->b); i--;)
        values[i] = values[i]
                        ? values[i]
                        : lost_value(p, call->node, "it is passed by a * that was not followed");
    facts.has_head = true;
    if (bounds && bounds->kind != PY_NONE)
        facts.launch_bounds = python_whole(
            p, bounds->kind == PY_TUPLE && bounds->count ? *bounds->items : bounds, call->node);
    visit->facts = &facts;
    trace_python_kernel(p, visit, kernel->function, values);
    visit->attributes |= (unsigned)(visit->facts->grid_sync != NULL) << IS_COOPERATIVE;
}

static bool has_second_axis(const struct node *kernel)
{
    bool has = false;
    for (const struct token *at = kernel->first; at < kernel->end && !has; at++)
        has = (is_word(at, W_DOT) && is_any(at + 1, "y z")) ||
              (is_any(at, "grid gridsize") && is_any(at + 2, "2 3"));
    return has;
}

/* A value that is open may be a number or a tuple. Its kernel tells which. */
static void read_shape(struct python *p, const struct launcher *launcher,
                       const struct object *shape, const struct formula *axes[AXES])
{
    const struct object *kernel = launcher->kernel->function;
    const struct node *node = launcher->node;
    if (shape->kind == PY_OPEN && !(kernel && has_second_axis(kernel->function->node)))
        shape->open->is_number = true;
    read_axes(p, shape, node->kind == NODE_INDEX ? node->b : node, axes);
}

void launch_numba(struct python *p, const struct launcher *launcher, const struct python_call *call)
{
    enum { GRID, BLOCK, STREAM, SMEM };
    const struct node *node = launcher->node;
    const struct node *place = node->kind == NODE_INDEX ? node->b : node;
    struct visit visit = begin_visit(p, launcher->kernel->dialect, node, call->node);
    struct junction before = junction_open(&p->flow);
    const struct object *settings = contents_of(p, launcher->settings);
    const struct object *smem = settings->kind == PY_TUPLE && settings->count > SMEM
                                    ? settings->items[SMEM]
                                    : keyword_of(call, "shared_mem");
    if (launcher->is_forall) {
        read_forall(p, launcher, &visit);
    } else {
        if (settings->kind == PY_NUMBER || (settings->kind == PY_TUPLE && settings->count <= BLOCK))
            settings = lost_value(p, place, "a launch needs a grid and a block");
        read_shape(p, launcher, item_of(p, settings, whole_value(p, GRID), NULL), visit.grid);
        read_shape(p, launcher, item_of(p, settings, whole_value(p, BLOCK), NULL), visit.block);
    }
    if (visit.dialect == DIALECT_CUPY)
        fill_empty_axes(p, &visit);
    if (smem) {
        visit.smem = python_whole(p, smem, place);
        visit.omits_smem = launcher->is_forall && formula_equals(visit.smem, 0);
    }
    if (p->flow.is_pasted && !launcher->is_forall)
        note_assumption(&p->flow.assumptions, NULL,
                        visit.dialect == DIALECT_NUMBA
                            ? "it is read as Numba's [grid, block, stream, smem]"
                            : "it is read as cupyx.jit");
    visit.guard = p->flow.now.guard;
    if (launcher->kernel->function && !p->flow.is_pasted && !p->flow.now.is_dead)
        trace_numba(p, launcher->kernel, call, &visit);
    add_python_visit(p, visit);
    junction_restart(&p->flow, &before);
}
