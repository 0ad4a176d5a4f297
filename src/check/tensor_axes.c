#include "check/tensor_axes.h"

#include "check/bounds_entries.h"

/* Other sizes fit the tensor's only as their caller sees to it. */
static bool is_of_own_axes(const struct formula *formula, const struct tensor_layout *layout)
{
    const struct input_list *inputs = formula_inputs(formula);
    bool is = true;
    for (size_t i = 0; i < inputs->count && is; i++) {
        is = false;
        for (int axis = 0; axis < layout->rank; axis++)
            is |= layout->axes[axis] && has_input(layout->axes[axis], inputs->all[i]);
    }
    return is;
}

static bool check_axis(struct kernel_check *kernel, const struct access *access,
                       const struct clause *way, const struct polynomial *place, int axis)
{
    struct algebra *algebra = &kernel->algebra;
    const struct tensor_layout *layout = access->indexed.layout;
    const struct formula *length = layout->axes[axis];
    struct access own = *access;
    own.offset = polynomial_formula(algebra, place);
    const struct formula *end = formula_binary(OP_ADD, own.offset, exact_number(kernel, 1));
    if (!length || own.offset->input_bits & LOST_BIT || has_input_where(own.offset, is_loaded) ||
        !is_new_pair(kernel, formula_binary(OP_SUBTRACT, end, exact(length)), way))
        return false;
    struct ceilings tops = ceilings_of(algebra, facts_of(way), place, -1);
    /* A caller's constant stands for a size that may be another tensor's. */
    bool may_be_others = kernel->check->visit->is_repeated && !length->is_constant;
    for (size_t i = 0; i < tops.count; i++)
        if (!is_of_own_axes(polynomial_formula(algebra, tops.all[i]), layout) ||
            (may_be_others && is_constant_polynomial(tops.all[i])))
            return false;

    struct overrun overrun;
    overrun.suspicion =
        (struct suspicion){way, end, length, .node = access->node, .is_unsure = access->is_unsure};
    if (!tops.count || !find_overrun(kernel, &own, &overrun))
        return false;
    text_add(&overrun.note, " on axis %d, which has %s", axis,
             counted((wide)value_at_witness(&overrun.fault, length), "element").s);
    describe_mask(length, &overrun.fix);
    report_overrun(kernel, &overrun, NULL, false);
    return true;
}

/* Where no stride of the last axis is used, the kernel takes it to be 1. May be null. */
static const struct polynomial *place_on_axis(struct algebra *algebra,
                                              const struct polynomial *rest,
                                              const struct polynomial *stride, bool is_last)
{
    if (stride && (stride->count != 1 || stride->terms->degree != 1))
        return NULL;
    if (stride && has_atom(rest, *stride->terms->atoms))
        return coefficient_of(algebra, rest, *stride->terms->atoms);
    return is_last && !has_input_where(polynomial_formula(algebra, rest), is_stride) ? rest : NULL;
}

/* As the axes of a sliding window do. */
static bool shares_stride(const struct tensor_layout *layout, int axis)
{
    bool does = false;
    for (int later = axis + 1; later < layout->rank; later++)
        does |= layout->strides[later] == layout->strides[axis];
    return does;
}

bool check_tensor_axes(struct kernel_check *kernel, const struct access *access,
                       const struct clause *way)
{
    struct algebra *algebra = &kernel->algebra;
    const struct tensor_layout *layout = access->indexed.layout;
    const struct polynomial *rest = layout ? meant_value(algebra, access->offset) : NULL;
    /* An axis with no place of its own may be merged with the next, so the walk ends there. */
    for (int axis = 0; rest && axis < layout->rank; axis++) {
        const struct formula *stride = layout->strides[axis];
        const struct polynomial *step = stride ? meant_value(algebra, stride) : NULL;
        const struct polynomial *place =
            place_on_axis(algebra, rest, step, axis == layout->rank - 1);
        if (!place || !place->count || shares_stride(layout, axis))
            return false;
        if (check_axis(kernel, access, way, place, axis))
            return true;
        rest = polynomial_sum(algebra, rest, -1, polynomial_product(algebra, place, step));
    }
    return false;
}
