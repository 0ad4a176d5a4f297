#include "check/tensor_sizes.h"

#include <string.h>

#include "check/path.h"

/* What follows the tensor in "t.size(0)" or "t.contiguous().size(0)". Null for another's. */
static const char *method_of(const struct input *input, const char *tensor, size_t length)
{
    static const char copy[] = ".contiguous()";
    if (!input->name || strncmp(input->name, tensor, length) != 0)
        return NULL;
    return input->name + length + (starts_with(input->name + length, copy) ? strlen(copy) : 0);
}

/* NO_AXIS for any other method, and for size(-1), which may be the same as another. */
static int axis_asked(const char *method)
{
    static const char start[] = ".size(";
    const char *axis = starts_with(method, start) ? method + strlen(start) : "";
    return *axis >= '0' && *axis <= '9' && strcmp(axis + 1, ")") == 0 ? *axis - '0' : NO_AXIS;
}

static void relate(struct kernel_check *kernel, const struct program *used,
                   const struct formula *count)
{
    const char *name = input_of(count)->name;
    struct algebra *algebra = &kernel->algebra;
    const struct polynomial *product = constant_polynomial(algebra, 1);
    const char *end = name ? strrchr(name, '.') : NULL;
    unsigned axes = 0;
    if (!end || !is_word_in(end, ".numel() .nbytes()"))
        return;
    for (size_t i = 0; i < used->inputs.count; i++) {
        const struct formula *size = used->inputs.all[i];
        const char *method = method_of(input_of(size), name, (size_t)(end - name));
        int axis = method ? axis_asked(method) : NO_AXIS;
        if (method && strcmp(method, ".numel()") == 0)
            take_for_granted(kernel, meant_difference(algebra, size, count));
        if (axis == NO_AXIS || axes >> axis & 1)
            continue;
        axes |= 1U << axis;
        product = polynomial_product(algebra, product, meant_value(algebra, size));
    }
    if (product && axes)
        take_for_granted(kernel, polynomial_sum(algebra, product, -1, meant_value(algebra, count)));
}

static void list_sizes(const struct kernel_check *kernel, struct program *used)
{
    for (int axis = X; axis < AXES; axis++)
        program_add(used, kernel->check->visit->grid[axis]);
    for (size_t i = 0; i < kernel->trace->argument_count; i++)
        program_add(used, kernel->trace->arguments[i]);
}

void relate_tensor_sizes(struct kernel_check *kernel)
{
    const struct conjuncts *guards = kernel->check->guards;
    struct program used = {0};
    for (size_t i = 0; i < guards->count; i++) {
        struct comparison order = comparison_of(guards->all[i]);
        const struct formula *count = order.low ? formula_bare(order.low) : NULL;
        if (!count || !input_of(count) || !order.high->is_constant ||
            input_of(count)->high <= INT32_MAX)
            continue;
        if (!used.number)
            list_sizes(kernel, &used);
        relate(kernel, &used, count);
    }
    program_free(&used);
}
