/* The functions of triton.language, as far as they make indices, shapes and accesses. */
#include "flow/inputs.h"
#include "formula/program.h"
#include "python/attributes.h"
#include "python/calls.h"
#include "python/containers.h"
#include "python/exceptions.h"
#include "python/expressions.h"
#include "python/natives.h"
#include "python/numbers.h"
#include "python/opens.h"
#include "python/statements.h"
#include "python/tensors.h"
#include "python/tiles.h"
#include "python/truths.h"

static const struct object *program(struct python *p, const struct python_call *call,
                                    const char *name)
{
    const struct object *axis = argument_of(call, 0, "axis");
    const struct formula *number = axis && p->kernel ? python_number(p, axis, call->node) : NULL;
    if (!number || !formula_is_whole(number) || number->outcome.host.whole < X ||
        number->outcome.host.whole >= AXES)
        return NULL;
    int place = (int)number->outcome.host.whole;
    return strcmp(name, "program_id") == 0
               ? number_tile(p, p->kernel->trace.block_index[place], NULL)
               : as_tile(p, number_value(p, p->kernel->visit->triton->programs[place]));
}

static const struct object *arange(struct python *p, const struct python_call *call,
                                   const char *name)
{
    (void)name;
    const struct object *start = argument_of(call, 0, "start");
    const struct object *end = argument_of(call, 1, "end");
    if (!p->kernel || !start || !end)
        return NULL;
    const struct formula *first = python_whole(p, start, call->node);
    const struct formula *length = python_whole(p, end, call->node);
    length = formula_equals(first, 0) ? length : formula_binary(OP_SUBTRACT, length, first);
    const struct tile_shape *shape = shape_of_lengths(p, number_value(p, length), call->node);
    const struct object *lanes = number_tile(p, lane_of(p, 0, *shape->lengths), shape);
    return formula_equals(first, 0)
               ? lanes
               : tile_operation(p, W_PLUS, lanes, number_value(p, first), call->node);
}

static const struct object *filled(struct python *p, const struct python_call *call,
                                   const char *name)
{
    bool is_full = strcmp(name, "full") == 0;
    const struct object *lengths = argument_of(call, 0, "shape");
    const struct object *value = is_full ? argument_of(call, 1, "value") : whole_value(p, 0);
    const struct object *dtype = argument_of(call, is_full ? 2 : 1, "dtype");
    if (!p->kernel || !lengths || !value || !dtype)
        return NULL;
    const struct tile_shape *shape = shape_of_lengths(p, lengths, call->node);
    const struct object *scalar =
        dtype_named(dtype) ? converted_tile(p, value, dtype, call->node) : &none_value;
    return scalar->kind == PY_TILE && scalar->tile->number
               ? number_tile(p, scalar->tile->number, shape)
               : data_tile(p, shape);
}

struct transfer {
    enum access_kind kind;
    const struct object *mask; /* or null */
    const struct node *node;
};

/* Strides from elsewhere may belong to a tensor that is laid out in another way. */
static struct indexed indexed_by(struct python *p, const struct tile *pointer)
{
    struct open *open = pointer->base->open;
    const struct tensor *tensor = open->tensor;
    struct indexed indexed = {BUFFER_GLOBAL,
                              open->name,
                              .identity = open,
                              .is_moved_on = tensor && tensor->extent->whole,
                              .starts_within = tensor && tensor->starts_within,
                              .may_be_padded =
                                  tensor ? tensor->is_made_out_of_sight : open->made_by != NULL,
                              .counts_elements = true};
    if (has_input_where(pointer->offset, is_stride))
        indexed.layout = layout_of(p, open);
    else
        indexed.size = allocated_count(p, open);
    indexed.is_resized = tensor && tensor->is_resized && !indexed.layout;
    return indexed;
}

static const struct object *transfer_through(struct python *p, const struct object *value,
                                             const void *context)
{
    const struct transfer *transfer = context;
    value = as_tile(p, value);
    if (value->kind != PY_TILE || !value->tile->base) {
        p->flow.tracer->is_complete &= value->kind <= PY_ABSENT;
        return data_tile(p, &unknown_shape);
    }
    const struct tile *pointer = value->tile;
    const struct object *mask =
        transfer->mask ? as_tile(p, value_here(p, transfer->mask)) : &none_value;
    struct tile lanes = mask->kind == PY_TILE ? *mask->tile : (struct tile){0};
    const struct tile_shape *shape = broadcast(p, pointer, &lanes, NULL);
    if (pointer->is_block_pointer)
        return data_tile(p, shape);
    /* None stands for no mask. */
    const struct formula *passes =
        mask->kind == PY_TILE
            ? tile_truth(p, tile_value(p, lanes))
            : formula_binary(OP_OR, python_truth(p, mask), python_equal(p, mask, &none_value));
    /* A heuristic that is out of sight drops a mask only where the sizes need none. */
    if (mask->kind == PY_CHOICE && turns_on_config(mask->condition))
        passes = formula_binary(
            OP_AND, passes,
            doubtful_flag(&p->flow,
                          (struct doubt){"a config that is out of sight picks the mask",
                                         transfer->node->first},
                          0));
    note_access(p,
                (struct access){transfer->kind, indexed_by(p, pointer), pointer->offset,
                                .node = transfer->node},
                passes);
    return loaded_tile(p, pointer->base->open, shape, transfer->node);
}

static const struct object *transfer(struct python *p, const struct python_call *call,
                                     const char *name)
{
    bool loads = strcmp(name, "load") == 0;
    const struct object *pointer = argument_of(call, 0, "pointer");
    struct transfer own = {
        loads ? ACCESS_READ : ACCESS_WRITE,
        strcmp(name, "atomic_cas") == 0 ? NULL : argument_of(call, loads ? 1 : 2, "mask"),
        call->node};
    return p->kernel && pointer ? for_each_arm(p, pointer, transfer_through, &own) : NULL;
}

/* Triton checks its bounds, and computes within it in 64 bits. Only its start is the kernel's work.
 */
static const struct object *block_pointer(struct python *p, const struct python_call *call,
                                          const char *name)
{
    bool is_block = strstr(name, "block");
    const struct object *base = p->kernel ? argument_of(call, 0, "base") : NULL;
    const struct object *lengths = argument_of(call, is_block ? 4 : 3, "block_shape");
    const struct object *offsets = is_block ? argument_of(call, 3, "offsets") : NULL;
    if (!base || !lengths || (base = as_tile(p, base))->kind != PY_TILE || !base->tile->base)
        return NULL;
    struct tile tile = {NULL, base->tile->base, base->tile->offset,
                        shape_of_lengths(p, lengths, call->node), true};
    struct access access = {ACCESS_HANDOVER,
                            {BUFFER_GLOBAL, tile.base->open->name, .identity = tile.base->open},
                            tile.offset,
                            .node = call->node};
    offsets = offsets ? listed_items(p, offsets, MOST_TILE_AXES) : NULL;
    for (uint32_t i = 0; offsets && i < offsets->count; i++)
        access.offset =
            formula_binary(OP_ADD, access.offset, python_whole(p, offsets->items[i], call->node));
    note_access(p, access, NULL);
    p->flow.tracer->has_unplaced = true;
    return tile_value(p, tile);
}

static const struct object *unchanged(struct python *p, const struct python_call *call,
                                      const char *name)
{
    (void)p;
    (void)name;
    return call->count ? *call->arguments : NULL;
}

static const struct object *no_effect(struct python *p, const struct python_call *call,
                                      const char *name)
{
    const struct formula *holds = call->count && is_word_in(name, "static_assert assume")
                                      ? python_truth(p, *call->arguments)
                                      : NULL;
    if (holds && p->kernel && !(holds->input_bits & LOST_BIT)) {
        p->kernel->fails_assertion |= formula_equals(holds, false) && !p->flow.now.guard &&
                                      strcmp(name, "static_assert") == 0;
        raise_unless(p, holds);
    }
    return &none_value;
}

static const struct object *cast(struct python *p, const struct python_call *call, const char *name)
{
    (void)name;
    const struct object *dtype = argument_of(call, 1, "dtype");
    if (!p->kernel || !call->count || !dtype)
        return NULL;
    const struct object *value = converted_tile(p, *call->arguments, dtype, call->node);
    return keyword_of(call, "bitcast") && value->kind == PY_TILE && !value->tile->base
               ? data_tile(p, value->tile->shape)
               : value;
}

static const struct object *of_two(struct python *p, const struct python_call *call,
                                   const char *name)
{
    if (call->count < 2)
        return NULL;
    const struct object *a = call->arguments[0];
    const struct object *b = call->arguments[1];
    if (is_word_in(name, "minimum maximum"))
        return p->kernel ? tile_extreme(p, strcmp(name, "minimum") == 0 ? OP_MIN : OP_MAX, a, b,
                                        call->node)
                         : NULL;
    if (is_numeric(a) && is_numeric(b))
        return native_in(triton_natives, name)(p, call, name);
    const struct object *less = apply_operator(p, W_MINUS, b, whole_value(p, 1), call->node);
    const struct object *sum = apply_operator(p, W_PLUS, a, less, call->node);
    if (p->kernel)
        note_tile(p, sum, call->node);
    return apply_operator(p, W_FLOOR_SLASH, sum, b, call->node);
}

static const struct object *where(struct python *p, const struct python_call *call,
                                  const char *name)
{
    (void)name;
    return p->kernel && call->count == 3 ? selected_tile(p, call->arguments, call->node) : NULL;
}

static const struct tile *tile_in(struct python *p, const struct python_call *call)
{
    const struct object *value =
        p->kernel && call->count ? as_tile(p, *call->arguments) : &none_value;
    return value->kind == PY_TILE && value->tile->shape != &unknown_shape ? value->tile : NULL;
}

static const struct object *moved_axes(struct python *p, const struct python_call *call,
                                       const char *name)
{
    const struct tile *tile = tile_in(p, call);
    int rank = tile && tile->shape ? tile->shape->rank : 0;
    const struct object *axis = argument_of(call, 1, "axis");
    int order[MOST_TILE_AXES] = {1, 0};
    if (strcmp(name, "expand_dims") != 0)
        return rank == 2 && call->count == 1 ? with_axes(p, tile, order, rank) : NULL;
    if (!tile || !axis || !is_whole_value(axis) || rank == MOST_TILE_AXES)
        return NULL;
    signed_wide place = axis->number->outcome.host.whole;
    place = place < 0 ? -1 - place : rank - place;
    for (int i = 0; i <= rank; i++)
        order[i] = i == place ? NO_AXIS : i - (i > place);
    return place >= 0 && place <= rank ? with_axes(p, tile, order, rank + 1) : NULL;
}

static const struct object *reshaped(struct python *p, const struct python_call *call,
                                     const char *name)
{
    const struct tile *tile = tile_in(p, call);
    const struct object *lengths =
        call->count > 2 ? items_value(p, PY_TUPLE, call->arguments + 1, call->count - 1)
                        : argument_of(call, 1, "shape");
    if (!p->kernel || !lengths)
        return NULL;
    struct tile target = {.shape = shape_of_lengths(p, lengths, call->node)};
    if (!tile || strcmp(name, "broadcast_to") != 0)
        return unseen_in_kernel(p, call)->kind == PY_TILE ? data_tile(p, target.shape) : NULL;
    struct tile own = *tile;
    own.shape = broadcast(p, &target, &own, NULL);
    return tile_value(p, own);
}

static const struct object *like(struct python *p, const struct python_call *call, const char *name)
{
    const struct tile *tile = tile_in(p, call);
    if (!tile)
        return NULL;
    return strcmp(name, "zeros_like") == 0 && tile->number && !tile->number->is_assumed
               ? number_tile(p, formula_whole(p->flow.pool, tile->number->type, 0), tile->shape)
               : data_tile(p, tile->shape);
}

static const struct object *dot(struct python *p, const struct python_call *call, const char *name)
{
    (void)name;
    const struct tile *left = tile_in(p, call);
    const struct tile *right =
        call->count > 1
            ? tile_in(p, &(struct python_call){.arguments = call->arguments + 1, .count = 1})
            : NULL;
    if (!left || !right || !left->shape || !right->shape || left->shape->rank != 2 ||
        right->shape->rank != 2)
        return NULL;
    const struct object *lengths[] = {number_value(p, left->shape->lengths[1]),
                                      number_value(p, *right->shape->lengths)};
    return data_tile(p, shape_of_lengths(p, items_value(p, PY_TUPLE, lengths, 2), call->node));
}

const struct native tile_natives[] = {
    {"program_id num_programs", program},
    {"arange", arange},
    {"zeros full", filled},
    {"load store atomic_add atomic_max atomic_min atomic_and atomic_or atomic_xor atomic_xchg "
     "atomic_cas",
     transfer},
    {"make_block_ptr make_tensor_descriptor _experimental_make_tensor_descriptor", block_pointer},
    {"constexpr multiple_of max_contiguous max_constancy advance", unchanged},
    {"static_assert assume device_assert static_print device_print debug_barrier", no_effect},
    {"cast to", cast},
    {"minimum maximum cdiv", of_two},
    {"where", where},
    {"range static_range", range_of_call},
    {"expand_dims trans", moved_axes},
    {"broadcast_to reshape view", reshaped},
    {"zeros_like exp exp2 log log2 sqrt rsqrt sigmoid sin cos tanh erf floor ceil rand randn",
     like},
    {"dot", dot},
    {0}};

const struct object *tile_method(struct python *p, const struct object *value, const char *name,
                                 const struct python_call *call)
{
    if (!p->kernel)
        return lost_value(p, call->node, device_data);
    struct python_call own = with_first(p, value, call);
    if (value->tile->is_block_pointer && is_word_in(name, "load store"))
        return data_tile(p, value->tile->shape);
    native_call *method =
        p->kernel->trace.dialect == DIALECT_TRITON ? native_in(tile_natives, name) : NULL;
    const struct object *result = method ? method(p, &own, name) : NULL;
    return result ? result : unseen_in_kernel(p, &own);
}

const struct object *tile_attribute(struct python *p, const struct object *value,
                                    const struct symbol *name, const struct node *node)
{
    const struct tile *tile = value->tile;
    bool is_triton = p->kernel && p->kernel->trace.dialect == DIALECT_TRITON;
    value_list lengths = {0};
    if (p->kernel && !is_triton && tile->base && is_word_in(name->text, "shape size ndim"))
        return attribute_of(p, tile->base, name, node);
    if (is_triton && strcmp(name->text, "T") == 0)
        return or_else(p, moved_axes(p, &(struct python_call){node, &value, .count = 1}, "trans"),
                       unseen_in_kernel(p, &(struct python_call){node, &value, .count = 1}));
    if (is_triton && strcmp(name->text, "value") == 0)
        return value;
    if (!is_triton || strcmp(name->text, "shape") != 0 || tile->shape == &unknown_shape)
        return lost_value(p, node, device_data);
    for (int axis = tile->shape ? tile->shape->rank : 0; axis--;)
        PUSH(lengths, number_value(p, tile->shape->lengths[axis]));
    return take_items(p, PY_TUPLE, &lengths);
}
