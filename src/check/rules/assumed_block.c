/* A reduction that halves the block, and so drops an element wherever the count is odd. */
#include "check/entries.h"
#include "check/kernel_entries.h"
#include "check/rules/rules.h"

/* Whether a pass adds the element that lies `distance` further to a thread's own. */
static bool folds_by(struct kernel_check *kernel, const struct halving *halving,
                     const struct polynomial *distance, const struct access **read)
{
    struct algebra *algebra = &kernel->algebra;
    const struct access *first = kernel->trace->accesses + halving->first;
    const struct access *end = kernel->trace->accesses + halving->end;
    for (const struct access *write = first; write < end; write++)
        for (*read = first; *read < end && write->kind == ACCESS_WRITE; ++*read)
            if ((*read)->kind == ACCESS_READ &&
                (*read)->indexed.identity == write->indexed.identity &&
                polynomials_equal(distance,
                                  polynomial_sum(algebra, meant_value(algebra, (*read)->offset), -1,
                                                 meant_value(algebra, write->offset))))
                return true;
    return false;
}

/* The access of the upper half, if the loop halves this many threads. Else null. */
static const struct access *halves(struct kernel_check *kernel, const struct halving *halving,
                                   const struct formula *threads)
{
    struct algebra *algebra = &kernel->algebra;
    const struct polynomial *two = constant_polynomial(algebra, 2);
    const struct polynomial *all = meant_value(algebra, threads);
    const struct polynomial *start = meant_value(algebra, halving->start);
    const struct polynomial *distance = meant_value(algebra, halving->counter);
    const struct access *read;
    if (polynomials_equal(start, all))
        distance = meant_operation(algebra, OP_DIVIDE, distance, two);
    else if (!polynomials_equal(start, meant_operation(algebra, OP_DIVIDE, all, two)))
        return NULL;
    return folds_by(kernel, halving, distance, &read) ? read : NULL;
}

/* It may see to an odd count itself. */
static bool tests_parity(const struct node *loop)
{
    for (const struct token *at = loop->first; at + 1 < loop->end; at++)
        if (is_word(at, W_PERCENT) || (is_word(at, W_AMPERSAND) && is_word(at + 1, W_ONE)))
            return true;
    return false;
}

/* The thread whose element is the first to be left behind. */
static struct shape dropped_thread(const struct question *question, const struct visit *visit,
                                   signed_wide count, int axis)
{
    struct shape thread = {0};
    while (count % 2 == 0)
        count /= 2;
    count--;
    for (int each = axis == NO_AXIS ? X : axis; each < AXES && count; each++) {
        signed_wide width = outcome_at(question, visit->block[each]).host.whole;
        thread.axis[each] = (uint64_t)(count % width);
        count /= width;
    }
    return thread;
}

static void check_threads(struct kernel_check *kernel, const struct halving *halving,
                          const struct access *read, const struct formula *threads, int axis)
{
    const struct launch_check *check = kernel->check;
    const struct formula *count = meant_formula(&kernel->algebra, threads);
    const struct formula *hazard =
        formula_binary(OP_LESS, count, formula_unary(OP_NEXT_POWER, count));
    if (!has_input_where(halving->runs, is_of_thread) && !(halving->runs->input_bits & LOST_BIT))
        hazard = formula_binary(OP_AND, hazard, meant_truth(&kernel->algebra, halving->runs));
    struct fault fault = {0};
    enum answer answer = ask_of_sizes(kernel, hazard, &fault.question);
    /* It is only a warning, so the way to a constant block need not be sure. */
    answer = answer == UNSURE && hazard->is_constant ? ALWAYS : answer;
    if (answer == UNSURE)
        report_unchecked(check, RULE_ASSUMED_BLOCK);
    if (can_break(answer)) {
        signed_wide value = outcome_at(&fault.question, count).host.whole;
        signed_wide power =
            outcome_at(&fault.question, formula_unary(OP_NEXT_POWER, count)).host.whole;
        struct in_kernel place = place_in_kernel(kernel, read->node, NULL);
        struct text note = {0};
        struct text text = {0};
        struct word fix = answer == ALWAYS
                              ? word_printf("use %s or %s threads", decimal((wide)power / 2).s,
                                            decimal((wide)power).s)
                              : (struct word){"round the block to a power of two"};
        place.has_witness = true;
        place.thread = dropped_thread(&fault.question, check->visit, value, axis);
        place.fix = fix.s;
        text_add(&note, "halving %s threads drops the element of %s", decimal((wide)value).s,
                 witness_name(kernel, &place).s);
        formula_print(count, &text);
        text_add(&text, " is a power of two");
        if (answer == ALWAYS) {
            report_finding(check, &fault.question,
                           (struct site_finding){RULE_ASSUMED_BLOCK, SEVERITY_WARNING, note.s,
                                                 fix.s, NO_FIGURE, NO_FIGURE, .in_kernel = place});
        } else {
            place.note = note.s;
            report_kernel_condition(
                kernel, &fault, (struct condition){RULE_ASSUMED_BLOCK, text.s, .in_kernel = place},
                NULL, "the block is a power of two");
        }
    }
    fault_close(&fault);
}

void check_assumed_block(struct kernel_check *kernel)
{
    const struct launch_check *check = kernel->check;
    for (size_t i = 0; i < kernel->trace->halving_count; i++) {
        const struct halving *halving = &kernel->trace->halvings[i];
        const struct access *read = NULL;
        for (int axis = NO_AXIS; axis < AXES && !read && !tests_parity(halving->loop); axis++) {
            const struct formula *threads =
                axis == NO_AXIS ? volume_of(&check->launch, PART_BLOCK) : check->visit->block[axis];
            if ((read = halves(kernel, halving, threads)))
                check_threads(kernel, halving, read, threads, axis);
        }
    }
}
