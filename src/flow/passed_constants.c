#include "flow/passed_constants.h"

#include "flow/conversions.h"
#include "flow/dim3.h"

static struct shape constant_of(struct flow *f, struct operand argument)
{
    const struct formula *axes[AXES] = {NULL, int_value(f, 1), int_value(f, 1)};
    struct shape shape = NO_SHAPE;
    if (argument.type && argument.type->kind == TY_NUMBER &&
        argument.type->builtin != BUILTIN_BOOL && value_of(f, argument)->kind == DATUM_NUMBER)
        axes[X] = as_number(f, argument);
    else if (argument.type && argument.type->plain == dim3_type(f) &&
             value_of(f, argument)->kind == DATUM_PARTS)
        read_dim3(f, argument, axes);
    for (int axis = X; axis < AXES; axis++) {
        if (!axes[X] || !formula_is_whole(axes[axis]) || axes[axis]->outcome.host.whole < 0)
            return NO_SHAPE;
        shape.axis[axis] = (uint64_t)axes[axis]->outcome.host.whole;
    }
    return shape;
}

const struct passed_constant *constants_passed(struct flow *f, const struct node *parameter,
                                               const struct call *call, size_t place)
{
    if (!parameter || place >= call->count || parameter->flags & NODE_PACK)
        return NULL;
    struct passed_constant own = {declared_name(parameter), constant_of(f, call->arguments[place]),
                                  constants_passed(f, parameter->next, call, place + 1)};
    return own.name && shape_given(own.value) ? arena_copy(&f->pool->arena, &own, sizeof own)
                                              : own.next;
}
