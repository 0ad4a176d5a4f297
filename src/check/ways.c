/* The guards of a trace, taken apart into clauses with their facts. */
#include "check/kernel_check.h"

enum { MOST_CONJUNCTIONS = 2000 };

bool share_thread(const struct formula *a, const struct formula *b)
{
    const struct input_list *left = formula_inputs(a);
    const struct input_list *right = formula_inputs(b);
    for (size_t i = 0; i < left->count; i++) {
        const struct input *input = input_of(left->all[i]);
        for (size_t j = 0; j < right->count && (input->is_of_thread || input->is_loaded); j++)
            if (left->all[i] == right->all[j])
                return true;
    }
    return false;
}

static bool is_no_data(const struct input *input)
{
    return input->lost != device_data && !input->is_loaded && !input->is_status;
}

static enum clause_kind kind_of(const struct formula *condition)
{
    if (condition->input_bits & LOST_BIT)
        return has_input_where(condition, is_no_data) ? IN_DOUBT_CLAUSE : OF_DATA;
    return has_input_where(condition, is_of_thread) ? OF_THREADS : OF_SIZES;
}

static const struct clause *with_conjuncts(struct kernel_check *kernel, const struct clause *way,
                                           const struct formula *condition, bool holds)
{
    if (condition->operation == OP_NOT)
        return with_conjuncts(kernel, way, condition->operand[0], !holds);
    if (condition->operation == (holds ? OP_AND : OP_OR) && kernel->splits++ < MOST_CONJUNCTIONS)
        return with_conjuncts(kernel, with_conjuncts(kernel, way, condition->operand[0], holds),
                              condition->operand[1], holds);
    if (input_of(condition) && input_of(condition)->is_status)
        return way;
    struct algebra *algebra = &kernel->algebra;
    struct clause clause = {.written = holds ? condition : negation(condition), .before = way};
    clause.meant = meant_truth(algebra, clause.written);
    clause.kind = kind_of(clause.meant);
    clause.facts = with_facts_of(algebra, facts_of(way), clause.meant);
    return arena_copy(&algebra->arena, &clause, sizeof clause);
}

const struct clause *with_clause(struct kernel_check *kernel, const struct clause *way,
                                 const struct formula *condition)
{
    const void *key[] = {way, condition};
    const struct clause **kept =
        map_add(&kernel->ways, key, sizeof key, sizeof(const struct clause *));
    return *kept = *kept ? *kept : with_conjuncts(kernel, way, condition, true);
}

const struct clause *way_to(struct kernel_check *kernel, const struct guard *guard)
{
    if (!guard)
        return kernel->launch;
    const struct clause **way =
        map_add(&kernel->ways, &guard, sizeof(const struct guard *), sizeof(const struct clause *));
    if (*way)
        return *way;
    /* The compiler settles such a test, by constants that are out of sight. */
    const struct formula *condition =
        guard->is_unsure && !(guard->condition->input_bits & LOST_BIT)
            ? formula_lost(kernel->algebra.pool, VALUE_BOOL, "it may not be compiled", NULL)
            : guard->condition;
    return *way = with_clause(kernel, way_to(kernel, guard->before), condition);
}
