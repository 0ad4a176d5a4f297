#include "check/kernel_check.h"

#include "check/path.h"
#include "formula/program.h"
#include "formula/proof.h"
#include "formula/triton_limits.h"

bool is_new_pair(struct kernel_check *kernel, const void *a, const void *b)
{
    const uintptr_t key[] = {(uintptr_t)a, (uintptr_t)b, kernel->check->tally->in_hand};
    return map_add_key(&kernel->seen, key, sizeof key);
}

int block_axis_of(const struct kernel_check *kernel, const struct formula *formula)
{
    for (int axis = X; axis < AXES; axis++)
        if (has_input(formula, kernel->trace->block_index[axis]))
            return axis;
    return NO_AXIS;
}

/* False if it never holds. */
static bool accept(struct kernel_check *kernel, const struct formula *condition)
{
    if (condition->is_constant)
        return formula_equals(condition, true);
    bool is_new = !(condition->input_bits & LOST_BIT);
    for (size_t i = 0; i < kernel->accepted_count; i++)
        is_new &= kernel->accepted[i] != condition;
    if (is_new && kernel->accepted_count < MOST_LAUNCH_GUARDS)
        kernel->accepted[kernel->accepted_count++] = condition;
    return true;
}

static bool accept_between(struct kernel_check *kernel, const struct formula *value,
                           signed_wide low, signed_wide high)
{
    struct algebra *algebra = &kernel->algebra;
    struct interval range = polynomial_range(algebra, meant_value(algebra, value));
    const struct formula *meant = meant_formula(algebra, value);
    const struct formula *least = exact_number(kernel, low);
    const struct formula *most = exact_number(kernel, high);
    return (range.low >= low || accept(kernel, negation(formula_binary(OP_LESS, meant, least)))) &&
           (range.high <= high || accept(kernel, negation(formula_binary(OP_LESS, most, meant))));
}

/* A step within a sum or a product of its own type is kept in bounds by that. */
static void accept_arithmetic(struct kernel_check *kernel, const struct formula *step,
                              bool is_bounded)
{
    if (step->is_constant || !step->operand[0] || !is_new_pair(kernel, step, NULL))
        return;
    bool is_narrow = step->type > VALUE_BOOL && step->type <= VALUE_U32 && !step->is_assumed;
    if (is_narrow && !is_bounded)
        accept_between(kernel, step, -HUGE_WHOLE, type_high(step->type));
    bool grows = step->operation == OP_ADD || step->operation == OP_MULTIPLY;
    /* The arms of a choice are each computed only where they are chosen. */
    for (int i = 0; i < 2 && step->operand[i] && step->operation < OP_AND; i++)
        accept_arithmetic(kernel, step->operand[i],
                          is_narrow && grows && step->operand[i]->type == step->type);
}

static bool accept_launch(struct kernel_check *kernel)
{
    const struct launch_check *check = kernel->check;
    const struct formula *const *part = check->launch.part;
    const struct limits *limits = &check->subject->device->limits;
    const struct formula *bounds = part[PART_LAUNCH_BOUNDS];
    bool has_opt_in = check->record.launch.smem_opt_in || part[PART_SMEM_LIMIT];
    bool can = accept_between(
                   kernel, volume_of(&check->launch, PART_BLOCK), 1,
                   (signed_wide)smaller(limits->max_threads_per_block,
                                        bounds ? (wide)bounds->outcome.host.whole : WIDE_MAX)) &&
               accept_between(kernel, part[PART_SMEM], 0,
                              has_opt_in ? check->roomiest->limits.smem_per_block_optin
                                         : limits->smem_per_block);
    for (int axis = X; axis < AXES && can; axis++)
        can = accept_between(kernel, part[PART_GRID + axis], 1, limits->max_grid.axis[axis]) &&
              accept_between(kernel, part[PART_BLOCK + axis], 1, limits->max_block.axis[axis]);
    if (check->visit->triton &&
        !formula_equals(is_skipped_by_overflow(check->visit->triton->programs), false))
        can = can && accept_between(kernel, count_of_programs(check->visit->triton->programs),
                                    -HUGE_WHOLE, INT32_MAX);
    for (int i = 0; i <= PART_SMEM && can; i++) {
        can = !part[i] || !part[i]->is_constant || formula_is_whole(part[i]);
        if (part[i])
            accept_arithmetic(kernel, part[i], true);
    }
    return can;
}

/* Of a count that is lost, only the first index surely is one. */
static void add_index(struct kernel_check *kernel, const struct formula *index,
                      const struct formula *count)
{
    struct algebra *algebra = &kernel->algebra;
    const struct polynomial *own = meant_value(algebra, index);
    if (is_constant_polynomial(own))
        return;
    /* But a grid's x goes as far as the kernel's own guards let it, and without those has no end.
     */
    if (count->input_bits & LOST_BIT && index == kernel->trace->block_index[X]) {
        algebra->atoms.all[*own->terms->atoms].range.high = HUGE_WHOLE;
        return;
    }
    struct clause clause = {OF_THREADS, .before = kernel->launch};
    clause.meant = formula_binary(OP_LESS, exact(index), meant_formula(algebra, count));
    clause.facts = with_facts_of(algebra, facts_of(kernel->launch), clause.meant);
    if (count->input_bits & LOST_BIT)
        clause.meant = formula_binary(OP_LESS, exact(index), exact_number(kernel, 1));
    clause.written = clause.meant;
    kernel->launch = arena_copy(&algebra->arena, &clause, sizeof clause);
}

bool kernel_check_open(struct kernel_check *kernel, const struct launch_check *check)
{
    const struct visit *visit = check->visit;
    *kernel =
        (struct kernel_check){check, visit->trace, {.pool = visit->smem->pool}, .launch = NULL};
    for (int axis = X; axis < AXES; axis++)
        add_index(kernel, visit->trace->thread_index[axis], visit->block[axis]);
    for (int axis = X; axis < AXES; axis++)
        add_index(kernel, visit->trace->block_index[axis], visit->grid[axis]);
    for (size_t i = 0; i < visit->trace->lane_count; i++)
        if (!visit->trace->lanes[i].count->is_constant)
            add_index(kernel, visit->trace->lanes[i].index, visit->trace->lanes[i].count);
    if (accept_launch(kernel))
        return true;
    kernel_check_close(kernel);
    return false;
}

static const struct fact *facts_of_sizes(struct kernel_check *kernel)
{
    enum { DEEPEST_GUARD = 12, MOST_HOST_GUARDS = 40 };
    struct algebra *algebra = &kernel->algebra;
    const struct conjuncts *guards = kernel->check->guards;
    const struct fact *facts = NULL;
    for (size_t i = 0; i < guards->count && i < MOST_HOST_GUARDS; i++) {
        const struct formula *guard = guards->all[i];
        const struct formula *test = guard->operation == OP_NOT ? guard->operand[0] : guard;
        if (!(guard->input_bits & (LOST_BIT | STATUS_BIT)) && guard->depth <= DEEPEST_GUARD &&
            (test->operation == OP_LESS || guard->operation == OP_EQUAL))
            facts = with_facts_of(algebra, facts, meant_truth(algebra, guard));
    }
    for (size_t i = 0; i < kernel->accepted_count; i++)
        facts = with_facts_of(algebra, facts, kernel->accepted[i]);
    return facts;
}

void take_for_granted(struct kernel_check *kernel, const struct polynomial *excess)
{
    struct algebra *algebra = &kernel->algebra;
    if (!excess || is_constant_polynomial(excess))
        return;
    signed_wide most = -constant_term(excess);
    accept_between(kernel, polynomial_formula(algebra, polynomial_plus(algebra, excess, most)),
                   -HUGE_WHOLE, most);
    kernel->has_sizes = false;
}

bool stays_at_most_zero(struct kernel_check *kernel, const struct clause *way,
                        const struct polynomial *value)
{
    if (!kernel->has_sizes)
        kernel->sizes = facts_of_sizes(kernel);
    kernel->has_sizes = true;
    return is_never_positive(&kernel->algebra,
                             (const struct fact *[]){facts_of(way), kernel->sizes}, value);
}

void kernel_check_close(struct kernel_check *kernel)
{
    algebra_free(&kernel->algebra);
    map_free(&kernel->ways);
    map_free(&kernel->seen);
}
