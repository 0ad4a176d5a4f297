#include "check/by_value.h"

enum { MOST_STEPS = 40 };

struct fitting {
    struct kernel_check *kernel;
    const struct formula *tests[MOST_STEPS];
    size_t count;
    int steps;
};

static void add_test(struct fitting *all, const struct formula *value)
{
    const struct formula *fits =
        negation(formula_binary(OP_LESS, exact_number(all->kernel, INT32_MAX), value));
    if (!formula_equals(meant_truth(&all->kernel->algebra, fits), true))
        all->tests[all->count++] = fits;
}

static void gather_tests(struct fitting *all, const struct formula *step);

static void gather_from_bound(struct fitting *all, const struct formula *bound)
{
    bool is_narrow = bound->operation == OP_CAST && bound->operand[0]->type == VALUE_I32;
    if (!(bound->input_bits & LOST_BIT))
        gather_tests(all, is_narrow ? bound->operand[0] : formula_cast(bound, VALUE_I32));
}

/* A loop's variable has the widest type of its range. */
static void gather_from_loops(struct fitting *all, const struct formula *value)
{
    const struct input_list *inputs = formula_inputs(value);
    for (size_t i = 0; i < inputs->count; i++) {
        const struct input *input = input_of(inputs->all[i]);
        if (!is_pass(input) || !input->range || input->range->counter != value)
            continue;
        gather_from_bound(all, input->range->start);
        gather_from_bound(all, input->range->end);
        gather_from_bound(all, input->range->step);
    }
}

static void gather_tests(struct fitting *all, const struct formula *step)
{
    if (step->type != VALUE_I32 || step->is_constant || !step->operand[0] ||
        ++all->steps > MOST_STEPS)
        return;
    if (step->operation == OP_CAST && step->operand[0]->type == VALUE_EXACT) {
        add_test(all, step->operand[0]);
        gather_from_loops(all, step->operand[0]);
        return;
    }
    for (int i = step->operation == OP_SELECT; i < 3 && step->operand[i]; i++)
        gather_tests(all, step->operand[i]);
}

const struct clause *where_arguments_fit(struct kernel_check *kernel, const struct clause *way,
                                         const struct formula *part)
{
    struct fitting all = {.kernel = kernel};
    if (kernel->trace->dialect == DIALECT_TRITON)
        gather_tests(&all, part);
    for (size_t i = 0; i < all.count; i++)
        way = with_clause(kernel, way, all.tests[i]);
    return way;
}

const struct clause *where_widened_by_value(struct kernel_check *kernel, const struct clause *way,
                                            const struct formula *user, const struct formula *step)
{
    struct fitting all = {.kernel = kernel};
    const struct formula *fit = NULL;
    if (kernel->trace->dialect == DIALECT_TRITON && user->operation == OP_SUBTRACT)
        gather_tests(&all, user->operand[user->operand[0] == step]);
    for (size_t i = 0; i < all.count; i++)
        fit = conjoined(fit, all.tests[i]);
    return fit ? with_clause(kernel, way, negation(fit)) : NULL;
}

bool has_wide_constexpr(const struct kernel_check *kernel, const struct question *witness)
{
    const struct trace *trace = kernel->trace;
    bool has = false;
    for (size_t i = 0; i < trace->argument_count && trace->dialect == DIALECT_TRITON; i++)
        has |= trace->arguments[i]->type == VALUE_EXACT &&
               outcome_at(witness, trace->arguments[i]).host.whole > INT32_MAX;
    return has;
}
