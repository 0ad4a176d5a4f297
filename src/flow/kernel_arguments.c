#include "flow/kernel_arguments.h"

#include "flow/conversions.h"
#include "flow/instances.h"
#include "flow/members.h"
#include "flow/store.h"
#include "names/deduction.h"

struct call listed_arguments(struct flow *f, const struct call *call)
{
    struct call own = *call;
    own.arguments = scratch(f, call->count * sizeof *own.arguments);
    for (size_t i = 0; i < call->count; i++) {
        struct operand each = call->arguments[i];
        own.arguments[i] = each.type && each.is_lvalue
                               ? rvalue(decayed(&f->scopes, each.type), value_of(f, each))
                               : (struct operand){each.type, each.datum, .node = NULL};
    }
    return own;
}

/* Its bytes are copied, so only a number of the parameter's own width keeps its value. */
static struct operand copied_from(struct flow *f, const struct datum *address,
                                  const struct code_type *type)
{
    const struct cell *cell = address->kind == DATUM_ADDRESS ? address->cell : NULL;
    if (cell && (!is_arithmetic(type) || !is_arithmetic(cell->type) ||
                 size_of(&f->scopes, cell->type->plain) == size_of(&f->scopes, type->plain)))
        return rvalue(cell->type->plain, load(f, address, cell->type));
    return rvalue(
        type, doubtful(f, type,
                       (struct doubt){"it is passed by an address that was not followed", NULL}));
}

struct call addressed_arguments(struct flow *f, const struct instance *kernel, struct operand array)
{
    struct function function = function_of_instance(f, kernel);
    const struct arguments *types =
        parameter_types(&f->scopes, function.declaration, function.declaration_scope);
    struct call call = {.count = types ? types->count : 0};
    const struct code_type *slot = pointer_to(&f->scopes, builtin(f, BUILTIN_VOID));
    const struct datum *first = value_of(f, array);
    call.arguments = scratch(f, call.count * sizeof *call.arguments);
    for (size_t i = 0; i < call.count; i++) {
        const struct datum *address =
            first->kind == DATUM_ADDRESS
                ? load(f, offset_address(f, first, slot, int_value(f, i)), slot)
                : first;
        call.arguments[i] = copied_from(f, address, without_reference(types->all[i].type));
    }
    return call;
}
