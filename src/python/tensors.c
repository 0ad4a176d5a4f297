#include "python/tensors.h"

#include "formula/bounds.h"
#include "python/containers.h"
#include "python/natives.h"
#include "python/numbers.h"
#include "python/opens.h"
#include "python/tiles.h"
#include "python/truths.h"

const struct dtype *dtype_named(const struct object *value)
{
    static const struct dtype dtypes[] = {{"int1 bool bool_ boolean", VALUE_BOOL, 1},
                                          {"int8", VALUE_I8, 1},
                                          {"uint8", VALUE_U8, 1},
                                          {"int16 short", VALUE_I16, 2},
                                          {"uint16", VALUE_U16, 2},
                                          {"int32 int intc", VALUE_I32, 4},
                                          {"uint32", VALUE_U32, 4},
                                          {"int64 long intp", VALUE_I64, 8},
                                          {"uint64", VALUE_U64, 8},
                                          {"float16 half", VALUE_FLOAT, 2},
                                          {"bfloat16", VALUE_FLOAT, 2},
                                          {"float32 float", VALUE_FLOAT, 4},
                                          {"float64 double", VALUE_FLOAT, 8},
                                          {"complex64", VALUE_FLOAT, 8},
                                          {"complex128", VALUE_FLOAT, 16},
                                          {"float8e4nv float8_e4m3fn", VALUE_FLOAT, 1},
                                          {"float8e5 float8_e5m2", VALUE_FLOAT, 1}};
    if (!value || value->kind != PY_LIBRARY || starts_with(value->library->path, "builtins"))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(dtypes); i++)
        if (is_library(value, dtypes[i].names))
            return &dtypes[i];
    return NULL;
}

struct tensor *tensor_of(struct python *p, struct open *open)
{
    if (!open->tensor) {
        open->tensor = python_alloc(p, sizeof *open->tensor);
        open->tensor->is_made_out_of_sight = open->made_by;
        open->tensor->extent =
            python_copy(p, &(struct extent){open, .rank = NO_RANK}, sizeof(struct extent));
    }
    return open->tensor;
}

static struct extent *extent_of(struct python *p, struct open *open)
{
    struct extent *extent = tensor_of(p, open)->extent;
    if (extent->length && extent->length->is_number && !extent->count && !extent->open_rank &&
        !extent->axes[MOST_RANK] && !extent->axes[MOST_RANK - 1]) {
        extent->axes[MOST_RANK] = open_as_number(p, extent->length);
        extent->rank = 1;
    }
    return extent;
}

const struct object *new_tensor(struct python *p, const struct object *axes,
                                const struct node *node)
{
    const struct object *value = open_result(p, node);
    struct extent *extent = extent_of(p, value->open);
    value->open->is_some = true;
    for (uint32_t i = 0; axes && axes->count <= MOST_RANK && i < axes->count; i++) {
        const struct formula *axis = python_whole(p, axes->items[i], node);
        /* Any tensor's size is an input, however it came about. */
        extent->axes[MOST_RANK + i] = axis->input_bits & LOST_BIT ? NULL : axis;
    }
    extent->rank = axes && axes->count <= MOST_RANK ? (int)axes->count : NO_RANK;
    return value;
}

const struct object *tensor_like(struct python *p, struct open *open, const struct node *node)
{
    const struct object *value = open_result(p, node);
    struct tensor like = *tensor_of(p, open);
    like.is_contiguous = is_contiguous(p, open) ? truth_constant(p, true) : NULL;
    value->open->tensor = python_copy(p, &like, sizeof like);
    value->open->is_some = true;
    return value;
}

const struct object *tensor_behind(struct python *p, const struct object *number)
{
    const struct object **tensor =
        remembered(p, number->number, &none_value, sizeof(const struct object *));
    if (!*tensor)
        *tensor = open_value(
            p, (struct open){number->number->alias ? number->number->alias : "?", .traits.low = 1});
    return *tensor;
}

const struct object *either_tensor(struct python *p, const struct formula *condition,
                                   const struct object *a, const struct object *b)
{
    const struct tensor *first = a->open->tensor;
    const struct tensor *second = b->open->tensor;
    if (!first || !second || first->extent != second->extent)
        return NULL;
    const struct object *value = open_value(p, *a->open);
    bool are_contiguous =
        first->is_contiguous && second->is_contiguous &&
        (first->is_contiguous == condition || formula_equals(first->is_contiguous, true)) &&
        formula_equals(second->is_contiguous, true);
    struct tensor both = {first->extent,
                          .is_contiguous = are_contiguous ? truth_constant(p, true) : NULL,
                          .is_resized = first->is_resized || second->is_resized,
                          .starts_within = first->starts_within || second->starts_within,
                          .dtype = first->dtype == second->dtype ? first->dtype : NULL,
                          .storage =
                              first->storage == second->storage ? first->storage : IN_ANY_MEMORY};
    value->open->tensor = python_copy(p, &both, sizeof both);
    value->open->fields = NULL;
    value->open->is_some &= b->open->is_some;
    return value;
}

void forget_shape(struct python *p, const struct object *value)
{
    if (value->kind != PY_OPEN)
        return;
    value->open->tensor = NULL;
    tensor_of(p, value->open);
}

const struct formula *allocated_count(struct python *p, struct open *open)
{
    const struct extent *extent = open->tensor ? extent_of(p, open) : NULL;
    const struct open *whole = extent && extent->whole ? extent->whole : open;
    int rank = extent ? known_rank(p, open) : NO_RANK;
    /* Of any other, code that asks only for the count takes it to be flat. */
    bool is_flat = extent && whole == open && rank == NO_RANK && extent->owner == open;
    if (!extent || (whole->tensor->storage != ALLOCATED && !is_flat))
        return NULL;
    /* Without a rank, nothing ties the count to the axes. */
    for (size_t i = 0; rank == NO_RANK && i < COUNT_OF(extent->axes); i++)
        if (extent->axes[i] || !extent->count)
            return NULL;
    return whole == open || rank == 1 ? tensor_count(p, open, NULL) : NULL;
}

bool has_own_shape(const struct open *open)
{
    return open->tensor && open->tensor->extent->rank != NO_RANK;
}

/* In a kernel, the host's guards hold too. */
static const struct guard *host_guard(const struct python *p)
{
    return p->kernel ? p->kernel->visit->guard : p->flow.now.guard;
}

bool is_contiguous(struct python *p, struct open *open)
{
    enum { NEAREST = 100 };
    const struct formula *flag = tensor_of(p, open)->is_contiguous;
    const struct guard *guard = flag && !flag->is_constant ? host_guard(p) : NULL;
    for (int i = 0; guard && guard->condition != flag; i++)
        guard = i < NEAREST ? guard->before : NULL;
    return guard || (flag && formula_equals(flag, true));
}

int known_rank(struct python *p, struct open *open)
{
    enum { NEAREST = 100 };
    const struct extent *extent = extent_of(p, open);
    if (extent->whole)
        return known_rank(p, extent->whole);
    const struct guard *guard = extent->open_rank ? host_guard(p) : NULL;
    for (int i = 0; guard && i < NEAREST; i++, guard = guard->before) {
        const struct formula *test = guard->condition;
        if (test->operation == OP_EQUAL && test->operand[0] == extent->open_rank &&
            formula_is_whole(test->operand[1]))
            return test->operand[1]->outcome.host.whole <= MOST_RANK
                       ? (int)test->operand[1]->outcome.host.whole
                       : NO_RANK;
    }
    return extent->rank;
}

static const struct formula *size_input(struct python *p, const struct formula **slot,
                                        const char *name, struct input traits,
                                        const struct node *node)
{
    if (!*slot) {
        traits.name = node && !p->now->depth ? source_text(p, node) : name;
        traits.low = 1;
    }
    return input_in(p, slot, traits);
}

const struct formula *tensor_rank(struct python *p, struct open *open)
{
    enum { HIGHEST_RANK = 64 };
    struct extent *extent = extent_of(p, open);
    if (known_rank(p, open) != NO_RANK)
        return exact_whole(p, known_rank(p, open));
    if (extent->whole)
        return tensor_rank(p, extent->whole);
    return input_in(p, &extent->open_rank,
                    (struct input){word_printf("%.100s.ndim", extent->owner->name).s, 0,
                                   HIGHEST_RANK, .role = ROLE_RANK});
}

static const struct formula *product_of_axes(struct python *p, struct open *open, int first,
                                             int end)
{
    const struct formula *product = exact_whole(p, 1);
    for (int axis = first; axis < end; axis++)
        product = product_with(product, tensor_axis(p, open, axis, NULL));
    return product;
}

/* A count that was asked for before a test told the rank is the product of the axes from then on.
 */
static void tie_count(struct python *p, struct open *open, struct extent *extent)
{
    int rank =
        extent->count && !extent->is_being_tied && !p->kernel ? known_rank(p, open) : NO_RANK;
    if (rank == NO_RANK)
        return;
    extent->is_being_tied = true;
    const struct formula *product = product_of_axes(p, open, 0, rank);
    if (product != extent->count)
        require(&p->flow, formula_binary(OP_EQUAL, extent->count, product));
    extent->is_being_tied = false;
}

/* The rank is a guard, so that each path has its own. It ties the inputs that were made before. */
void learn_rank(struct python *p, struct open *open, size_t count)
{
    struct extent *extent = extent_of(p, open);
    const struct formula **axes = extent->axes + MOST_RANK;
    int rank = (int)count;
    if (known_rank(p, open) != NO_RANK || count > MOST_RANK || p->kernel)
        return;
    require(&p->flow, formula_binary(OP_EQUAL, tensor_rank(p, open), exact_whole(p, rank)));
    for (int axis = 0; axis < rank; axis++)
        if (axes[axis] && axes[axis - rank])
            require(&p->flow, formula_binary(OP_EQUAL, axes[axis], axes[axis - rank]));
    if (extent->count && rank == 1 && !*axes && !axes[-1])
        axes[-1] = extent->count;
    else
        tie_count(p, open, extent);
}

/* Where the rank is known, of the two ways to count the axis the one that has a value. */
static const struct formula **slot_of(const struct formula **slots, int *axis, int rank)
{
    slots += MOST_RANK;
    if (rank != NO_RANK && *axis < rank && *axis >= -rank) {
        *axis += *axis < 0 ? rank : 0;
        *axis -= !slots[*axis] && slots[*axis - rank] ? rank : 0;
    }
    return &slots[*axis];
}

const struct tensor_layout *layout_of(struct python *p, struct open *open)
{
    struct tensor_layout layout = {.rank = open->tensor ? known_rank(p, open) : NO_RANK};
    for (int axis = 0; axis < layout.rank; axis++) {
        layout.axes[axis] = *slot_of(open->tensor->extent->axes, &(int){axis}, layout.rank);
        layout.strides[axis] = *slot_of(open->tensor->strides, &(int){axis}, layout.rank);
    }
    if (!*layout.strides)
        return NULL;
    const struct tensor_layout **last =
        remembered(p, open, open->tensor, sizeof(const struct tensor_layout *));
    if (!*last || (*last)->rank != layout.rank ||
        memcmp((*last)->axes, layout.axes, sizeof layout.axes) != 0 ||
        memcmp((*last)->strides, layout.strides, sizeof layout.strides) != 0)
        *last = python_copy(p, &layout, sizeof layout);
    return *last;
}

const struct formula *tensor_axis(struct python *p, struct open *open, int axis,
                                  const struct node *node)
{
    struct extent *extent = extent_of(p, open);
    tie_count(p, open, extent);
    const struct formula **slot = slot_of(extent->axes, &axis, known_rank(p, open));
    if (!*slot && extent->whole && axis >= 0)
        return tensor_axis(p, extent->whole, axis, NULL);
    return size_input(p, slot, word_printf("%.100s.shape[%d]", extent->owner->name, axis).s,
                      (struct input){.owner = extent, .role = ROLE_EXTENT}, node);
}

/* What divides one axis divides the count, whatever the rank is. */
static void take_divisors(struct python *p, const struct extent *extent)
{
    enum { NEAREST = 20 };
    const struct guard *guard = p->kernel ? NULL : p->flow.now.guard;
    for (int i = 0; guard && i < NEAREST; i++, guard = guard->before) {
        const struct formula *test = guard->condition;
        const struct formula *rest =
            test->operation == OP_EQUAL && formula_equals(test->operand[1], 0) ? test->operand[0]
                                                                               : NULL;
        const struct input *axis = rest && rest->operation == OP_REMAINDER
                                       ? input_of(formula_bare(rest->operand[0]))
                                       : NULL;
        if (axis && axis->owner == extent && axis->role == ROLE_EXTENT)
            require(&p->flow,
                    formula_binary(OP_EQUAL,
                                   formula_binary(OP_REMAINDER, extent->count, rest->operand[1]),
                                   test->operand[1]));
    }
}

const struct formula *tensor_count(struct python *p, struct open *open, const struct node *node)
{
    struct extent *extent = extent_of(p, open);
    int rank = known_rank(p, open);
    if (rank != NO_RANK)
        return product_of_axes(p, open, 0, rank);
    bool is_new = !extent->count;
    size_input(p, &extent->count, word_printf("%.100s.numel()", extent->owner->name).s,
               (struct input){.owner = extent, .role = ROLE_EXTENT}, node);
    if (is_new)
        take_divisors(p, extent);
    return extent->count;
}

/* A tensor with no gaps reaches no further than its count, where the code has fixed or asked that.
 */
static void tie_stride(struct python *p, struct open *open, int axis, const struct formula *stride)
{
    bool has_no_gaps = is_contiguous(p, open) || open->tensor->storage == ALLOCATED;
    if (!has_no_gaps || p->kernel || p->flow.lets_sizes_be_empty)
        return;
    int rank = known_rank(p, open);
    bool is_fixed = rank != NO_RANK;
    for (int i = 0; i < rank; i++) {
        const struct formula *each = *slot_of(open->tensor->extent->axes, &(int){i}, rank);
        is_fixed &= each && formula_range(each).high <= INT32_MAX;
    }
    const struct formula *length = *slot_of(open->tensor->extent->axes, &axis, rank);
    if (is_fixed || open->tensor->extent->count)
        require(&p->flow, python_order(W_AT_MOST, length ? product_with(stride, length) : stride,
                                       tensor_count(p, open, NULL)));
}

static const struct formula *tensor_stride(struct python *p, struct open *open, int axis,
                                           const struct node *node)
{
    int rank = known_rank(p, open);
    if (is_contiguous(p, open) && (axis < 0 || rank != NO_RANK))
        return product_of_axes(p, open, axis + 1, axis < 0 ? 0 : rank);
    const struct formula **slot = slot_of(open->tensor->strides, &axis, rank);
    bool is_new = !*slot;
    size_input(p, slot, word_printf("%.100s.stride(%d)", open->name, axis).s,
               (struct input){.owner = open->tensor->extent, .role = ROLE_STRIDE}, node);
    if (is_new)
        tie_stride(p, open, axis, *slot);
    return *slot;
}

const struct object *axes_value(struct python *p, enum object_kind kind, struct open *open)
{
    struct object *value = new_value(p, kind);
    value->open = open;
    tensor_of(p, open);
    return value;
}

static const struct object *axis_value(struct python *p, const struct object *axes, int axis,
                                       const struct node *node)
{
    return number_value(
        p, (axes->kind == PY_SHAPE ? tensor_axis : tensor_stride)(p, axes->open, axis, node));
}

static const struct object *axes_between(struct python *p, const struct object *axes, int first,
                                         int end)
{
    value_list items = {0};
    for (int axis = first; axis < end; axis++)
        PUSH(items, axis_value(p, axes, axis, NULL));
    return take_items(p, PY_TUPLE, &items);
}

const struct object *listed_axes(struct python *p, const struct object *axes)
{
    int rank = known_rank(p, axes->open);
    return rank == NO_RANK ? axes : axes_between(p, axes, 0, rank);
}

/* HUGE_WHOLE unless it is a constant that an axis may have. */
static signed_wide axis_in(const struct object *key)
{
    signed_wide axis = is_whole_value(key) ? key->number->outcome.host.whole : HUGE_WHOLE;
    return axis >= -MOST_RANK && axis < MOST_RANK ? axis : HUGE_WHOLE;
}

/* A variable that holds a copy of the shape may have changed by the launch. */
static const char *name_of_any_axis(struct python *p, const struct object *axes,
                                    const struct node *node)
{
    if (!node || node->kind != NODE_INDEX || node->a->kind != NODE_NAME || axes->kind != PY_SHAPE)
        return source_text(p, node);
    return keep_text(&p->flow, "%.100s.shape[%.100s]", axes->open->name, source_text(p, node->b));
}

const struct object *axis_item(struct python *p, const struct object *axes,
                               const struct object *key, const struct node *node)
{
    if (axis_in(key) != HUGE_WHOLE)
        return axis_value(p, axes, (int)axis_in(key), node);
    if (key->kind != PY_SLICE) {
        const struct formula **slot = remembered(
            p,
            axes->kind == PY_SHAPE ? (void *)extent_of(p, axes->open) : axes->open->tensor->strides,
            python_number(p, key, node), sizeof(const struct formula *));
        const struct formula *size =
            size_input(p, slot, name_of_any_axis(p, axes, node),
                       (struct input){.role = axes->kind == PY_SHAPE ? ROLE_EXTENT : ROLE_STRIDE,
                                      .is_element = true},
                       NULL);
        return number_value(p, size);
    }
    signed_wide first = key->items[0]->kind == PY_NONE ? 0 : axis_in(key->items[0]);
    signed_wide end = key->items[1]->kind == PY_NONE ? 0 : axis_in(key->items[1]);
    if (key->items[2]->kind == PY_NONE && first < end && end != HUGE_WHOLE &&
        (first >= 0 || end <= 0))
        return axes_between(p, axes, (int)first, (int)end);
    return open_result(p, node);
}

const struct formula *equals_shape(struct python *p, const struct object *shape,
                                   const struct object *other)
{
    struct open *open = shape->open;
    if (other->kind == PY_NONE)
        return truth_constant(p, false);
    if (other->kind == PY_TUPLE && other->count <= MOST_RANK) {
        const struct formula *has_rank =
            formula_binary(OP_EQUAL, tensor_rank(p, open), exact_whole(p, other->count));
        const struct formula *same = formula_binary(
            OP_AND, has_rank, python_equal(p, axes_between(p, shape, 0, (int)other->count), other));
        const struct formula *count =
            known_rank(p, open) == NO_RANK ? extent_of(p, open)->count : NULL;
        return count
                   ? formula_binary(OP_AND, same,
                                    formula_binary(OP_EQUAL, count,
                                                   product_of_axes(p, open, 0, (int)other->count)))
                   : same;
    }
    if (other->kind != PY_SHAPE)
        return NULL;
    if (extent_of(p, open) == extent_of(p, other->open))
        return truth_constant(p, true);
    const struct formula *same =
        open_flag(p, extent_of(p, open)->owner, extent_of(p, other->open),
                  word_printf("%.50s.shape == %.50s.shape", open->name, other->open->name).s);
    const struct formula *count = tensor_count(p, open, NULL);
    return formula_binary(OP_AND, same,
                          formula_binary(OP_EQUAL, count, tensor_count(p, other->open, NULL)));
}
