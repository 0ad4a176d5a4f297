#include "check/tensor_sizes.h"

#include <string.h>

#include "check/path.h"

/* Whether it is t.size(k) of the tensor. size(-1) may be the same as another. */
static bool is_size_of(const struct input *input, const char *tensor, size_t length)
{
    static const char method[] = "size(";
    if (!input->name || strncmp(input->name, tensor, length) != 0 ||
        !starts_with(input->name + length, method))
        return false;
    const char *axis = input->name + length + strlen(method);
    return *axis >= '0' && *axis <= '9' && strcmp(axis + 1, ")") == 0;
}

static void relate(struct kernel_check *kernel, const struct program *used,
                   const struct formula *count)
{
    const char *name = input_of(count)->name;
    struct algebra *algebra = &kernel->algebra;
    const struct polynomial *product = constant_polynomial(algebra, 1);
    const char *method = name ? strrchr(name, '.') : NULL;
    if (!method || strcmp(method, ".numel()") != 0)
        return;
    for (size_t i = 0; i < used->inputs.count; i++)
        if (is_size_of(input_of(used->inputs.all[i]), name, (size_t)(method + 1 - name)))
            product =
                polynomial_product(algebra, product, meant_value(algebra, used->inputs.all[i]));
    if (product && !is_constant_polynomial(product))
        take_for_granted(kernel, polynomial_sum(algebra, product, -1, meant_value(algebra, count)));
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
        for (int axis = X; axis < AXES; axis++)
            program_add(&used, kernel->check->visit->grid[axis]);
        for (size_t j = 0; j < kernel->trace->argument_count; j++)
            program_add(&used, kernel->trace->arguments[j]);
        relate(kernel, &used, count);
    }
    program_free(&used);
}
