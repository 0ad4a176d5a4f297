/* What PyTorch, NumPy, CuPy and Numba do to a tensor's shape. */
#include "formula/bounds.h"
#include "python/calls.h"
#include "python/containers.h"
#include "python/natives.h"
#include "python/numbers.h"
#include "python/opens.h"
#include "python/tensors.h"

static const struct object *made_contiguous(struct python *p, const struct object *tensor)
{
    tensor->open->tensor->is_contiguous = truth_constant(p, true);
    return tensor;
}

/* It has the memory of its source. */
static const struct object *as_view(const struct object *view, const struct open *source)
{
    struct tensor *tensor = view->open->tensor;
    if (source && source->tensor) {
        tensor->starts_within |= source->tensor->starts_within;
        tensor->is_resized |= source->tensor->is_resized;
    }
    return view;
}

static bool is_size_argument(const struct object *value)
{
    return value && value->kind != PY_LIBRARY && is_numeric(value);
}

/* f(2, 3) and f((2, 3)) give the same. */
static const struct object *shape_in(struct python *p, const struct python_call *call, size_t first)
{
    const struct object *given =
        first < call->count ? call->arguments[first] : keyword_of(call, "size");
    given = given ? given : keyword_of(call, "shape");
    if (!given || call->has_more_arguments)
        return NULL;
    size_t count = 0;
    while (first + count < call->count && is_size_argument(call->arguments[first + count]))
        count++;
    /* An open value by itself may be a whole shape. */
    if (count <= 1 && given->kind != PY_NUMBER &&
        !(given->kind == PY_OPEN && given->open->is_number))
        return contents_of(p, given);
    return items_value(p, PY_TUPLE, count ? call->arguments + first : &given,
                       (size_t)larger(count, 1));
}

static const struct object *tensor_shaped(struct python *p, const struct object *shape,
                                          const struct node *node)
{
    const struct object *tensor =
        new_tensor(p, shape && shape->kind == PY_TUPLE ? shape : NULL, node);
    if (shape && shape->kind == PY_SHAPE)
        tensor->open->tensor->extent = tensor_of(p, shape->open)->extent;
    return tensor;
}

static const struct object *dtype_in(const struct python_call *call)
{
    const struct object *dtype = keyword_of(call, "dtype");
    for (size_t i = 0; i < call->count && !dtype; i++)
        dtype = dtype_named(call->arguments[i]) ? call->arguments[i] : NULL;
    return dtype_named(dtype) ? dtype : NULL;
}

static const struct object *allocation(struct python *p, const struct python_call *call,
                                       const char *name)
{
    struct python_call sizes = *call;
    size_t first = starts_with(name, "new_");
    /* After the shape comes the value that fills it. */
    sizes.count = strstr(name, "full") ? (size_t)smaller(call->count, first + 1) : call->count;
    const struct object *shape = shape_in(p, &sizes, first);
    const struct object *tensor = made_contiguous(p, tensor_shaped(p, shape, call->node));
    tensor->open->tensor->dtype = dtype_in(call);
    if (shape && shape->kind == PY_OPEN && !shape->open->doubt.why)
        tensor->open->tensor->extent->length = shape->open;
    if (shape && (shape->kind == PY_TUPLE || shape->kind == PY_SHAPE || shape->kind == PY_OPEN))
        tensor->open->tensor->storage = ALLOCATED;
    tensor->open->tensor->is_resized = !shape || shape->kind != PY_SHAPE;
    if (keyword_of(call, "order") || keyword_of(call, "memory_format"))
        tensor->open->tensor->is_contiguous = NULL;
    return tensor;
}

static const struct object *allocation_of(struct python *p, const struct python_call *call,
                                          const struct object *shape)
{
    struct python_call own = {call->node, &shape, call->keywords, 1,
                              .keyword_count = call->keyword_count};
    return shape ? allocation(p, &own, "") : NULL;
}

static const struct object *counting(struct python *p, const struct python_call *call,
                                     const char *name)
{
    size_t count = call->count - (call->count > 1 && dtype_named(call->arguments[call->count - 1]));
    bool is_from_0 = count == 2 && is_whole_value(*call->arguments) &&
                     formula_equals((*call->arguments)->number, 0);
    const struct object *end = count == 1 || is_from_0 ? call->arguments[count - 1] : NULL;
    (void)name;
    if (!end || !is_numeric(end) || keyword_of(call, "step") ||
        is_real_type(python_number(p, end, call->node)->type))
        return NULL;
    return allocation_of(p, call, end);
}

/* The shape comes after two bounds. */
static const struct object *between_bounds(struct python *p, const struct python_call *call,
                                           const char *name)
{
    return allocation_of(p, call,
                         argument_of(call, 2, strcmp(name, "linspace") == 0 ? "num" : "size"));
}

static const struct object *of_listed_numbers(struct python *p, const struct python_call *call,
                                              const char *name)
{
    const struct object *all = call->count ? listed_items(p, *call->arguments, MOST_ITEMS) : NULL;
    (void)name;
    return all && all->count && (*all->items)->kind == PY_NUMBER
               ? allocation_of(p, call, whole_value(p, all->count))
               : NULL;
}

static struct open *tensor_in(struct python *p, const struct python_call *call)
{
    const struct object *value = call->count ? *call->arguments : &none_value;
    value =
        value->kind == PY_NUMBER && !value->number->is_constant ? tensor_behind(p, value) : value;
    return value->kind == PY_OPEN ? value->open : NULL;
}

static const struct object *same_shape(struct python *p, const struct python_call *call,
                                       const char *name)
{
    struct open *source = tensor_in(p, call);
    if (!source)
        return NULL;
    const struct object *copy = tensor_like(p, source, call->node);
    struct tensor *tensor = copy->open->tensor;
    bool is_new = strstr(name, "_like") || is_word_in(name, "clone copy");
    if (is_word_in(name, "to astype type type_as float half bfloat16 double int long bool") ||
        dtype_in(call))
        tensor->dtype = dtype_in(call);
    if (is_new)
        memset(tensor->strides, 0, sizeof tensor->strides);
    tensor->storage = is_new ? ALLOCATED : tensor->storage;
    tensor->starts_within &= !is_new;
    if (keyword_of(call, "memory_format")) {
        tensor->is_contiguous = NULL;
        return copy;
    }
    return strstr(name, "contiguous") ? made_contiguous(p, copy) : copy;
}

/* The axes that the others leave of the source's. Null if they are not plainly among them. */
static const struct formula *axes_left(struct python *p, struct open *source,
                                       const struct object *shape)
{
    const struct formula *left = exact_whole(p, 1);
    unsigned used = 0;
    int rank = known_rank(p, source);
    for (int axis = 0; axis < rank; axis++) {
        const struct formula *own = tensor_axis(p, source, axis, NULL);
        uint32_t i = 0;
        while (i < shape->count &&
               (used >> i & 1 || python_number(p, shape->items[i], NULL) != own))
            i++;
        used |= i < shape->count ? 1U << i : 0;
        left = i < shape->count ? left : product_with(left, own);
    }
    return rank != NO_RANK && __builtin_popcount(used) + 1 == (int)shape->count ? left : NULL;
}

/* For the -1 in a shape. */
static void infer_axis(struct python *p, struct open *source, const struct object *shape,
                       struct open *view, int axis)
{
    const struct formula **slot = &view->tensor->extent->axes[MOST_RANK + axis];
    const struct formula *others = exact_whole(p, 1);
    for (uint32_t i = 0; i < shape->count; i++)
        others =
            (int)i == axis ? others : product_with(others, python_whole(p, shape->items[i], NULL));
    *slot = axes_left(p, source, shape);
    if (*slot || others->input_bits & LOST_BIT)
        return;
    if (shape->count == 1)
        *slot = tensor_count(p, source, NULL);
    else if (known_rank(p, source) != NO_RANK || tensor_of(p, source)->extent->count)
        *slot = python_arithmetic(W_FLOOR_SLASH, tensor_count(p, source, NULL), others);
}

static const struct object *reshaped(struct python *p, const struct python_call *call,
                                     const char *name)
{
    struct open *source = tensor_in(p, call);
    const struct object *all = whole_value(p, -1);
    bool flattens = is_word_in(name, "flatten ravel");
    const struct object *shape = !flattens ? shape_in(p, call, 1)
                                 : call->count + call->keyword_count == 1
                                     ? items_value(p, PY_TUPLE, &all, 1)
                                     : NULL;
    if (!source)
        return NULL;
    const struct object *view = tensor_shaped(p, shape, call->node);
    struct tensor *tensor = view->open->tensor;
    bool expands = is_word_in(name, "expand broadcast_to");
    for (int axis = 0; shape && shape->kind == PY_TUPLE && axis < tensor->extent->rank; axis++) {
        const struct formula **slot = &tensor->extent->axes[MOST_RANK + axis];
        if (*slot && formula_equals(*slot, -1) && expands)
            *slot = NULL;
        else if (*slot && formula_equals(*slot, -1))
            infer_axis(p, source, shape, view->open, axis);
    }
    tensor->dtype = dtype_in(call) ? NULL : tensor_of(p, source)->dtype;
    tensor->is_made_out_of_sight = tensor_of(p, source)->is_made_out_of_sight;
    tensor->is_resized = expands || dtype_in(call);
    as_view(view, source);
    if (expands || !is_contiguous(p, source))
        return view;
    if (tensor->dtype == source->tensor->dtype && !dtype_in(call))
        tensor->storage = source->tensor->storage;
    return made_contiguous(p, view);
}

/* Null unless the rank is known, and each argument is an axis. With none, they are reversed. */
static const struct object *axes_in_order(struct python *p, const struct python_call *call,
                                          const char *name)
{
    struct open *source = tensor_in(p, call);
    const struct object *axes =
        source ? listed_axes(p, axes_value(p, PY_SHAPE, source)) : &none_value;
    const struct object *order =
        call->count > 1 ? shape_in(p, call, 1) : items_value(p, PY_TUPLE, NULL, 0);
    bool swaps = call->count == 3 && strcmp(name, "permute") != 0;
    const struct object *items[MOST_RANK];
    /* For transpose(0, 1) Torch swaps the two, and NumPy keeps them. Triton's tensors are Torch's.
     */
    bool is_ambiguous = swaps && strcmp(name, "transpose") == 0 &&
                        place_in(axes, call->arguments[1]) == 0 && axes->count == 2 &&
                        !(p->now->scope->module->libraries & USES_TRITON);
    if (is_ambiguous || axes->kind != PY_TUPLE || !order || order->kind != PY_TUPLE ||
        call->keyword_count || (order->count && order->count != (swaps ? 2 : axes->count)))
        return NULL;
    for (uint32_t i = 0; i < axes->count; i++)
        items[i] = axes->items[order->count ? i : axes->count - 1 - i];
    for (uint32_t i = 0; i < order->count; i++) {
        size_t from = place_in(axes, order->items[i]);
        size_t to = swaps ? place_in(axes, order->items[!i]) : i;
        if (from == SIZE_MAX || to == SIZE_MAX)
            return NULL;
        items[to] = axes->items[from];
    }
    return items_value(p, PY_TUPLE, items, axes->count);
}

static const struct object *transposed(struct python *p, const struct python_call *call,
                                       const char *name)
{
    return as_view(new_tensor(p, axes_in_order(p, call, name), call->node), tensor_in(p, call));
}

static const struct object *strided(struct python *p, const struct python_call *call,
                                    const char *name)
{
    const struct object *shape = argument_of(call, 1, "size");
    const struct object *strides = argument_of(call, 2, "stride");
    const struct object *view = tensor_shaped(p, shape ? contents_of(p, shape) : NULL, call->node);
    struct tensor *tensor = view->open->tensor;
    (void)name;
    strides = strides ? contents_of(p, strides) : &none_value;
    for (uint32_t i = 0; strides->kind == PY_TUPLE && i < strides->count && i < MOST_RANK; i++) {
        const struct formula *stride = python_whole(p, strides->items[i], call->node);
        tensor->strides[MOST_RANK + i] = stride->input_bits & LOST_BIT ? NULL : stride;
    }
    tensor->is_resized = tensor->starts_within = true;
    return view;
}

static const struct object *measure(struct python *p, const struct python_call *call,
                                    const char *name)
{
    struct open *open = tensor_in(p, call);
    if (!open)
        return NULL;
    if (is_word_in(name, "numel nelement"))
        return number_value(p, tensor_count(p, open, call->node));
    if (is_word_in(name, "dim ndimension"))
        return number_value(p, tensor_rank(p, open));
    const struct object *axes =
        axes_value(p, strcmp(name, "stride") == 0 ? PY_STRIDES : PY_SHAPE, open);
    const struct object *axis = argument_of(call, 1, "dim");
    return axis ? axis_item(p, axes, axis, call->node) : axes;
}

static const struct object *element_bytes(struct python *p, struct open *open)
{
    enum { WIDEST_ELEMENT = 16 };
    const struct dtype *dtype = dtype_named(tensor_of(p, open)->dtype);
    const struct formula **slot = remembered(p, open->tensor, open, sizeof(const struct formula *));
    return dtype
               ? whole_value(p, dtype->bytes)
               : number_value(
                     p, input_in(p, slot,
                                 (struct input){word_printf("%.100s.element_size()", open->name).s,
                                                1, WIDEST_ELEMENT, .is_size_of_type = true}));
}

static const struct object *layout(struct python *p, const struct python_call *call,
                                   const char *name)
{
    struct open *open = tensor_in(p, call);
    if (!open || call->count + call->keyword_count > 1)
        return NULL;
    if (strcmp(name, "element_size") == 0)
        return element_bytes(p, open);
    struct tensor *tensor = tensor_of(p, open);
    if (!tensor->is_contiguous)
        tensor->is_contiguous = open_flag(p, open_result(p, NULL)->open, NULL,
                                          word_printf("%.100s.is_contiguous()", open->name).s);
    return number_value(p, tensor->is_contiguous);
}

/* A number that is read from the GPU is an input, unless the code has had it computed there. */
static const struct object *read_back(struct python *p, const struct python_call *call,
                                      const char *name)
{
    const struct object *source = call->count ? *call->arguments : &none_value;
    const struct tensor *tensor = source->kind == PY_OPEN ? source->open->tensor : NULL;
    (void)name;
    if (tensor && tensor->storage == ALLOCATED)
        return lost_value(p, call->node, "it is read back from a kernel's result");
    return source->kind == PY_NUMBER ? source : open_result(p, call->node);
}

static const struct object *other_shape(struct python *p, const struct python_call *call,
                                        const char *name)
{
    struct open *source = tensor_in(p, call);
    if (!source)
        return NULL;
    if (name[strlen(name) - 1] != '_' && (call->library || strcmp(name, "resize") != 0))
        return tensor_of(p, source) ? as_view(new_tensor(p, NULL, call->node), source) : NULL;
    forget_shape(p, *call->arguments);
    return *call->arguments;
}

static const struct object *unsqueezed(struct python *p, const struct python_call *call,
                                       const char *name)
{
    struct open *source = tensor_in(p, call);
    const struct object *axis = argument_of(call, 1, "dim");
    /* After a test of the rank, the two paths would give one axis different names. */
    int rank = source && has_own_shape(source) ? known_rank(p, source) : NO_RANK;
    signed_wide place = axis && is_whole_value(axis) ? axis->number->outcome.host.whole : MOST_RANK;
    place += place < 0 ? rank + 1 : 0;
    if (rank == NO_RANK || rank == MOST_RANK || place < 0 || place > rank)
        return other_shape(p, call, name);
    const struct object *axes[MOST_RANK];
    for (int i = 0; i <= rank; i++)
        axes[i] = i == place ? whole_value(p, 1)
                             : number_value(p, tensor_axis(p, source, i - (i > place), NULL));
    const struct object *view = as_view(
        new_tensor(p, items_value(p, PY_TUPLE, axes, (size_t)rank + 1), call->node), source);
    return is_contiguous(p, source) ? made_contiguous(p, view) : view;
}

const struct native array_natives[] = {
    {"empty zeros ones full rand randn random device_array managed_array pinned_array mapped_array "
     "new_empty new_zeros new_ones new_full",
     allocation},
    {"arange", counting},
    {"linspace randint uniform normal", between_bounds},
    {"array tensor", of_listed_numbers},
    {"empty_like zeros_like ones_like full_like rand_like randn_like device_array_like to_device "
     "asarray "
     "ascontiguousarray as_cuda_array contiguous clone copy detach to cuda cpu astype type_as "
     "float half bfloat16 double "
     "long zero_ fill_ copy_ requires_grad_ copy_to_host resolve_conj resolve_neg",
     same_shape},
    {"view reshape flatten ravel expand broadcast_to", reshaped},
    {"transpose permute t swapaxes", transposed},
    {"as_strided", strided},
    {"numel nelement dim ndimension size stride", measure},
    {"is_contiguous element_size", layout},
    {"item tolist", read_back},
    {"unsqueeze", unsqueezed},
    {"squeeze view_as reshape_as expand_as narrow repeat repeat_interleave movedim "
     "unflatten "
     "resize squeeze_ unsqueeze_ resize_ resize_as_ transpose_ t_ set_ as_strided_",
     other_shape},
    {0}};

const struct object *tensor_method(struct python *p, const struct object *tensor, const char *name,
                                   const struct python_call *call)
{
    if (tensor->kind == PY_SHAPE)
        return strcmp(name, "numel") == 0 ? number_value(p, tensor_count(p, tensor->open, NULL))
                                          : NULL;
    native_call *method = is_word_in(name, "empty zeros ones full rand randn random arange "
                                           "linspace randint uniform normal array tensor")
                              ? NULL
                              : native_in(array_natives, name);
    struct python_call own = with_first(p, tensor, call);
    const struct object *result = method ? method(p, &own, name) : NULL;
    bool is_tensor = tensor->kind == PY_NUMBER || tensor->open->tensor;
    return result || !is_tensor || is_word_in(name, changing_methods) ? result
                                                                      : open_result(p, call->node);
}

const struct object *tensor_attribute(struct python *p, const struct object *tensor,
                                      const char *name, const struct node *node)
{
    struct open *open = tensor->open;
    if (strcmp(name, "shape") == 0)
        return axes_value(p, PY_SHAPE, open);
    if (is_word_in(name, "size ndim"))
        return number_value(p, strcmp(name, "size") == 0 ? tensor_count(p, open, node)
                                                         : tensor_rank(p, open));
    if (strcmp(name, "itemsize") == 0)
        return element_bytes(p, open);
    if (strcmp(name, "nbytes") == 0)
        return number_value(
            p, product_with(tensor_count(p, open, NULL), element_bytes(p, open)->number));
    if (strcmp(name, "T") == 0 && open->tensor)
        return transposed(p, &(struct python_call){node, &tensor, .count = 1}, "t");
    return strcmp(name, "dtype") == 0 && open->tensor ? open->tensor->dtype : NULL;
}

/* Null unless its bounds are sizes. */
static const struct formula *slice_length(struct python *p, const struct formula *whole,
                                          const struct object *slice)
{
    const struct formula *bounds[] = {exact_whole(p, 0), whole};
    for (int i = 0; i < 2; i++) {
        if (slice->items[i]->kind == PY_NONE)
            continue;
        bounds[i] = python_whole(p, slice->items[i], NULL);
        if (formula_range(bounds[i]).low < 0)
            return NULL;
    }
    const struct formula *end =
        bounds[1] == whole ? whole : formula_binary(OP_MIN, bounds[1], whole);
    return slice->items[2]->kind != PY_NONE ? NULL
           : formula_equals(*bounds, 0)
               ? end
               : formula_binary(OP_MAX, formula_binary(OP_SUBTRACT, end, *bounds),
                                exact_whole(p, 0));
}

/* x[i : i + k] has at most k items, whatever i is. */
static const struct formula *within_span(struct python *p, const struct formula *length,
                                         const struct object *slice)
{
    const struct formula *end = slice->items[1]->kind == PY_NUMBER ? slice->items[1]->number : NULL;
    bool has_span = end && end->operation == OP_ADD && is_numeric(*slice->items) &&
                    end->operand[0] == python_number(p, *slice->items, NULL) &&
                    formula_range(end->operand[1]).low > 0;
    return has_span ? formula_binary(OP_MIN, length, end->operand[1]) : length;
}

static bool starts_at_0(const struct object *key)
{
    const struct object *start = key->kind == PY_SLICE ? *key->items : key;
    return start->kind == PY_NONE || (start->kind == PY_NUMBER && formula_equals(start->number, 0));
}

const struct object *sliced_tensor(struct python *p, struct open *open, const struct object *key,
                                   const struct node *node)
{
    const struct object *const *slices = key->kind == PY_TUPLE ? key->items : &key;
    uint32_t count = key->kind == PY_TUPLE ? key->count : 1;
    const struct object *view = as_view(new_tensor(p, NULL, node), open);
    struct extent *extent = view->open->tensor->extent;
    view->open->doubt = open->doubt;
    view->open->tensor->is_resized = true;
    for (uint32_t i = 0; i < count; i++)
        view->open->tensor->starts_within |= !starts_at_0(slices[i]);
    for (uint32_t i = 0; i < count; i++)
        if (slices[i]->kind != PY_SLICE || count > MOST_RANK)
            return view;
    for (uint32_t i = 0; i < count; i++) {
        const struct formula **axis = &extent->axes[MOST_RANK + i];
        if (!(*axis = slice_length(p, tensor_axis(p, open, (int)i, NULL), slices[i])))
            *axis = within_span(p, tensor_axis(p, view->open, (int)i, NULL), slices[i]);
    }
    extent->whole = tensor_of(p, open)->extent->whole ? NULL : open;
    return view;
}

const struct object *device_property_named(struct python *p, const struct open *open,
                                           const char *name)
{
    static const char spellings[] =
        "multi_processor_count multiprocessor_count MULTIPROCESSOR_COUNT "
        "MultiProcessorCount multiProcessorCount";
    if (p->flow.is_pasted || open->class || !is_word_in(name, spellings))
        return NULL;
    return number_value(
        p, formula_cast(property_input(&p->flow, "multi_processor_count", "multiProcessorCount"),
                        VALUE_EXACT));
}
