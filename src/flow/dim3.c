#include "flow/dim3.h"

#include "flow/conversions.h"

const struct code_type *dim3_type(struct flow *f)
{
    if (!f->dim3) {
        const struct entities *library = f->scopes.entities->library;
        f->dim3 = type_of_entity(&f->scopes,
                                 entities_find(library, library->global, word_symbol(f, W_DIM3)),
                                 namespace_scope(&f->scopes, library->global));
    }
    return f->dim3;
}

static struct key axis_key(struct flow *f, int axis)
{
    return field_key(word_symbol(f, (enum word_id)(W_X + axis)));
}

static const struct formula *as_axis(const struct formula *number)
{
    return number->is_assumed ? formula_assumed(number, VALUE_U32)
                              : formula_cast(number, VALUE_U32);
}

/* A value of a type that is out of sight is a number, unless it has shown that it has parts. */
static bool has_axes(struct flow *f, const struct datum *datum)
{
    if (datum->kind == DATUM_CHOICE)
        return has_axes(f, datum->arms[0]) || has_axes(f, datum->arms[1]);
    return datum->kind == DATUM_PARTS ||
           (datum->kind == DATUM_OPEN &&
            (is_record(datum->open->type) || is_given_shape(f, datum->open) ||
             (!datum->open->number && (datum->open->first_part || datum->open->doubt.why))));
}

const struct datum *make_dim3(struct flow *f, const struct call *call)
{
    const struct operand *first = call->arguments;
    if (call->count == 1 && !first->type)
        return convert(f, *first, dim3_type(f));
    if (call->count == 1 && !is_arithmetic(first->type) && has_axes(f, value_of(f, *first)) &&
        !look_up_member(&f->scopes, first->type, word_symbol(f, W_CONVERSION)).kind)
        return value_of(f, *first);
    if (call->count == 1 && first->type->plain == dim3_type(f))
        return value_of(f, *first);
    struct datum *datum = new_datum(f, DATUM_PARTS);
    struct component *parts = scratch(f, AXES * sizeof *parts);
    for (int axis = X; axis < AXES; axis++) {
        const struct formula *number =
            (size_t)axis < call->count ? as_number(f, call->arguments[axis]) : int_value(f, 1);
        /* A fix may change a pasted block, and what is computed from it. */
        if (f->is_pasted && (size_t)axis < call->count && number->is_constant)
            number =
                formula_wrap(OP_NAMED, keep_text(f, "%c", AXIS_NAMES[axis]), number, NULL, NULL);
        parts[axis] = (struct component){axis_key(f, axis), builtin(f, BUILTIN_UNSIGNED),
                                         number_datum(f, as_axis(number))};
    }
    datum->count = AXES;
    datum->base = &zero_datum;
    datum->parts = parts;
    return datum;
}

void read_dim3(struct flow *f, struct operand operand, const struct formula *axes[AXES])
{
    const struct code_type *type = builtin(f, BUILTIN_UNSIGNED);
    const struct datum *value = convert(f, operand, dim3_type(f));
    for (int axis = X; axis < AXES; axis++)
        axes[axis] = as_axis(
            number_of(f, component_of(f, value, dim3_type(f), axis_key(f, axis), type), type));
}
