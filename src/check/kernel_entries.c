#include "check/kernel_entries.h"

#include "check/entries.h"
#include "check/site_finder.h"
#include "formula/inequality.h"

struct in_kernel place_in_kernel(const struct kernel_check *kernel, const struct node *node,
                                 const struct question *witness)
{
    const struct trace *trace = kernel->trace;
    const struct token *first = node->first + !!(node->flags & NODE_BRACKETED);
    struct in_kernel place = {place_of_token(kernel->check, first),
                              place_of_token(kernel->check, trace->name),
                              .has_witness = witness != NULL};
    place.waived =
        waived_rules(kernel->check->sites, kernel->check->source->files->all.all[first->file],
                     first->line, first->line);
    for (int axis = X; axis < AXES && witness; axis++) {
        place.block.axis[axis] = (uint64_t)outcome_at(witness, trace->block_index[axis]).host.whole;
        place.thread.axis[axis] =
            (uint64_t)outcome_at(witness, trace->thread_index[axis]).host.whole;
    }
    for (size_t i = 0; i < trace->lane_count && witness; i++)
        if (trace->lanes[i].axis < AXES)
            place.thread.axis[trace->lanes[i].axis] |=
                (uint64_t)outcome_at(witness, trace->lanes[i].index).host.whole;
    return place;
}

static struct word index_name(struct shape index, const struct formula *const counts[AXES])
{
    int axes = !formula_equals(counts[Z], 1) ? 3 : !formula_equals(counts[Y], 1) ? 2 : 1;
    struct text text = {0};
    for (int axis = X; axis < axes; axis++)
        text_list(&text, decimal(index.axis[axis]).s);
    return word_printf(axes > 1 ? "(%.60s)" : "%.60s", text.s);
}

struct word witness_name(const struct kernel_check *kernel, const struct in_kernel *place)
{
    const struct visit *visit = kernel->check->visit;
    struct word thread = index_name(place->thread, visit->block);
    if (kernel->trace->dialect == DIALECT_TRITON)
        return word_printf("program %.60s", index_name(place->block, visit->grid).s);
    if (!(place->block.axis[X] | place->block.axis[Y] | place->block.axis[Z]))
        return word_printf("thread %.40s", thread.s);
    return word_printf("thread %.40s of block %.60s", thread.s,
                       index_name(place->block, visit->grid).s);
}

struct word code_of(const struct node *node)
{
    enum { LONGEST_CODE = 100 };
    struct text text = {0};
    bool has_brackets = node->flags & NODE_BRACKETED;
    spell_tokens(node->first + has_brackets, node->end - has_brackets, &text);
    int length = (int)smaller(text.length, LONGEST_CODE);
    while (continues_character(text.s[length]))
        length--;
    return word_printf("%.*s%s", length, text.s, text.s[length] ? "..." : "");
}

/* rows * cols - cols is (rows - 1) * cols. */
static const struct formula *factored(struct algebra *algebra, const struct polynomial *a)
{
    for (int i = 0; a->count > 1 && i < a->terms->degree; i++) {
        const struct polynomial *atom = atom_polynomial(algebra, a->terms->atoms[i]);
        const struct polynomial *rest = polynomial_ratio(algebra, a, atom);
        if (rest)
            return formula_binary(OP_MULTIPLY, factored(algebra, rest),
                                  polynomial_formula(algebra, atom));
    }
    return polynomial_formula(algebra, a);
}

/* Whether it is written as "left <= bound", with sizes on the left alone. */
static bool split_bound(struct algebra *algebra, const struct polynomial *excess,
                        struct inequality *inequality)
{
    const struct polynomial *left = polynomial_plus(algebra, excess, -constant_term(excess));
    uint64_t unit = common_factor(left);
    if (!unit || left->terms->factor < 0 || constant_term(excess) > 0)
        return false;
    left = polynomial_ratio(algebra, left, constant_polynomial(algebra, unit));
    *inequality = solve_inequality(factored(algebra, left), true,
                                   floor_quotient(-constant_term(excess), unit));
    return constant_term(excess) < 0;
}

static struct inequality split_sides(struct algebra *algebra, const struct polynomial *excess)
{
    const struct polynomial *right = polynomial_losses(algebra, excess);
    const struct polynomial *left = polynomial_sum(algebra, excess, 1, right);
    if (is_constant_polynomial(left))
        return solve_inequality(polynomial_formula(algebra, right), false, constant_term(left));
    return (struct inequality){polynomial_formula(algebra, left),
                               polynomial_formula(algebra, right), .is_upper = true};
}

/* With one size, the witness has told where it first breaks. */
static struct inequality sharpened(const struct fault *fault, struct inequality inequality)
{
    const struct input_list *inputs = formula_inputs(inequality.left);
    struct named_value values[MOST_INPUTS];
    if (fault->question.may_break_sooner || inequality.right || !inequality.is_upper ||
        inputs->count != 1 || question_point(&fault->question, values) != 1 ||
        values->value <= values->low ||
        outcome_at(&fault->question, *inputs->all).host.whole != values->value)
        return inequality;
    return (struct inequality){*inputs->all, NULL, (signed_wide)values->value - 1, true};
}

/* "n % 8 == 0", if some quotient in the excess has only to come out even. Else null. */
static const struct formula *evenness(struct kernel_check *kernel, const struct polynomial *excess)
{
    struct algebra *algebra = &kernel->algebra;
    for (size_t i = 0; excess && i < excess->count; i++) {
        for (int j = 0; j < excess->terms[i].degree; j++) {
            struct atom atom = algebra->atoms.all[excess->terms[i].atoms[j]];
            if (atom.operation != OP_DIVIDE)
                continue;
            const struct polynomial *size =
                polynomial_plus(algebra, atom.operands[0], -constant_term(atom.operands[0]));
            const struct formula *rest =
                formula_binary(OP_REMAINDER, polynomial_formula(algebra, size),
                               polynomial_formula(algebra, atom.operands[1]));
            const struct formula *is_even = formula_binary(OP_EQUAL, rest, exact_number(kernel, 0));
            if (stays_at_most_zero(kernel, with_clause(kernel, NULL, is_even), excess))
                return is_even;
        }
    }
    return NULL;
}

void report_kernel_condition(struct kernel_check *kernel, const struct fault *fault,
                             struct condition condition, const struct polynomial *excess,
                             const char *in_words)
{
    enum { LONGEST_TEXT = 80 };
    struct algebra *algebra = &kernel->algebra;
    struct inequality inequality;
    struct text text = {0};
    condition.limited = rule_name(condition.rule);
    const struct formula *is_even =
        condition.text || condition.rule == RULE_INDEX_OVERFLOW ? NULL : evenness(kernel, excess);
    if (condition.text) {
        text_add(&text, "%s", condition.text);
    } else if (is_even) {
        formula_print(is_even, &text);
    } else if (!excess || polynomial_range(algebra, excess).low > 0) {
        if (fault->sizes && !fault->sizes->is_constant)
            formula_print(negation(fault->sizes), &text);
    } else {
        inequality = split_bound(algebra, excess, &inequality) ? sharpened(fault, inequality)
                                                               : split_sides(algebra, excess);
        print_inequality(inequality, &text);
    }
    condition.factors = excess ? formula_inputs(polynomial_formula(algebra, excess))->count : 0;
    condition.is_in_words = !text.length || text.length > LONGEST_TEXT;
    condition.text = condition.is_in_words ? in_words : text.s;
    report_condition(kernel->check, &fault->question, condition);
}
