#include "check/by_value.h"

enum { MOST_STEPS = 40 };

static const struct clause *with_fitting(struct kernel_check *kernel, const struct clause *way,
                                         const struct formula *step, int *steps)
{
    if (step->type != VALUE_I32 || step->is_constant || !step->operand[0] || ++*steps > MOST_STEPS)
        return way;
    if (step->operation == OP_CAST && step->operand[0]->type == VALUE_EXACT) {
        const struct formula *fits =
            negation(formula_binary(OP_LESS, exact_number(kernel, INT32_MAX), step->operand[0]));
        return formula_equals(meant_truth(&kernel->algebra, fits), true)
                   ? way
                   : with_clause(kernel, way, fits);
    }
    for (int i = step->operation == OP_SELECT; i < 3 && step->operand[i]; i++)
        way = with_fitting(kernel, way, step->operand[i], steps);
    return way;
}

const struct clause *where_arguments_fit(struct kernel_check *kernel, const struct clause *way,
                                         const struct formula *part)
{
    int steps = 0;
    return kernel->trace->dialect == DIALECT_TRITON ? with_fitting(kernel, way, part, &steps) : way;
}
