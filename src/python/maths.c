/* The functions of numbers in math and NumPy. */
#include "python/containers.h"
#include "python/natives.h"
#include "python/numbers.h"
#include "python/opens.h"
#include "python/tensors.h"
#include "python/tiles.h"

static const struct formula *only_number(struct python *p, const struct python_call *call)
{
    return call->count == 1 && is_numeric(*call->arguments)
               ? python_number(p, *call->arguments, call->node)
               : NULL;
}

static const struct object *rounding(struct python *p, const struct python_call *call,
                                     const char *name)
{
    const struct formula *number = only_number(p, call);
    if (!number)
        return NULL;
    number = rounded_whole(strcmp(name, "ceil") == 0 ? OP_CEIL : OP_FLOOR, number, call->node);
    /* NumPy rounds to a float; math does to an int. */
    bool is_real = !starts_with(call->library->path, "math");
    return number_value(p, is_real ? formula_cast(number, VALUE_DOUBLE) : number);
}

static const struct object *real_function(struct python *p, const struct python_call *call,
                                          const char *name)
{
    const struct formula *number = only_number(p, call);
    if (!number)
        return NULL;
    number = formula_unary(strstr(name, "sqrt") ? OP_SQRT : name[3] ? OP_LOG2 : OP_LOG, number);
    return number_value(p, strcmp(name, "isqrt") == 0 ? formula_cast(number, VALUE_EXACT) : number);
}

const struct object *product_of_items(struct python *p, const struct object *value,
                                      const void *node)
{
    const struct object *all = contents_of(p, value);
    const struct formula *product = exact_whole(p, 1);
    if (all->kind == PY_CHOICE)
        return for_each_arm(p, all, product_of_items, node);
    if (all->kind == PY_SHAPE)
        return number_value(p, tensor_count(p, all->open, node));
    if (all->kind == PY_OPEN)
        return open_part(p, all->open, &no_entries, source_text(p, node));
    for (uint32_t i = 0; all->kind == PY_TUPLE && i < all->count; i++)
        product = product_with(product, python_number(p, all->items[i], node));
    return all->kind == PY_TUPLE ? number_value(p, product)
                                 : lost_value(p, node, "its factors were not followed");
}

static const struct object *product(struct python *p, const struct python_call *call,
                                    const char *name)
{
    (void)name;
    const struct object *result =
        call->count == 1 ? product_of_items(p, *call->arguments, call->node) : NULL;
    if (result && result->kind == PY_OPEN && !result->open->number)
        result->open->is_nameless = result->open->is_number = true;
    return result;
}

/* A value that does not fit is refused, or is narrowed as it is passed to a kernel. */
static const struct object *scalar(struct python *p, const struct python_call *call,
                                   const char *name)
{
    if (call->count == 1 && p->kernel)
        return converted_tile(p, *call->arguments,
                              library_named(p, word_printf("numpy.%s", name).s), call->node);
    const struct formula *number = only_number(p, call);
    return number ? number_value(p, is_word_in(name, "float32 float64")
                                        ? formula_cast(number, VALUE_DOUBLE)
                                        : truncated_whole(number))
                  : NULL;
}

const struct native math_natives[] = {
    {"ceil floor", rounding},
    {"sqrt isqrt log log2", real_function},
    {"prod", product},
    {"int16 uint16 int32 uint32 int64 uint64 intp intc float32 float64", scalar},
    {0}};
