/* What PyTorch and NumPy offer for checking sizes. */
#include "python/attributes.h"
#include "python/exceptions.h"
#include "python/natives.h"
#include "python/opens.h"
#include "python/tensors.h"
#include "python/truths.h"

static const struct object *integer_limits(struct python *p, const struct python_call *call,
                                           const char *name)
{
    const struct dtype *dtype = call->count == 1 ? dtype_named(*call->arguments) : NULL;
    (void)name;
    if (!dtype || dtype->type == VALUE_FLOAT)
        return NULL;
    const struct object *limits = open_result(p, call->node);
    store_attribute(p, limits, python_symbol(p, "min"), whole_value(p, type_low(dtype->type)));
    store_attribute(p, limits, python_symbol(p, "max"), whole_value(p, type_high(dtype->type)));
    return limits;
}

static const struct object *assertion(struct python *p, const struct python_call *call,
                                      const char *name)
{
    (void)name;
    if (!call->count)
        return NULL;
    raise_unless(p, python_truth(p, *call->arguments));
    return &none_value;
}

const struct native check_natives[] = {
    {"iinfo", integer_limits}, {"_check _check_value _check_index _assert", assertion}, {0}};
