#include "check/bounds_entries.h"

#include <string.h>

#include "check/entries.h"

/* The code between the brackets, or null. */
static const struct node *index_of(const struct access *access)
{
    const struct node *node = access->node;
    while (node->kind == NODE_MEMBER)
        node = node->a;
    return node->kind == NODE_INDEX && node->a->kind != NODE_INDEX && node->b->kind != NODE_LIST
               ? node->b
               : NULL;
}

struct word testable_index(const struct access *access)
{
    const struct node *index = index_of(access);
    bool needs_brackets = false;
    for (const struct token *at = index ? index->first : NULL; index && at < index->end; at++) {
        if (is_word(at, W_INCREMENT) || is_word(at, W_DECREMENT) || is_word(at, W_ASSIGN))
            return (struct word){""};
        needs_brackets |= strchr("&|^?", *at->symbol->text) != NULL;
    }
    return index ? word_printf(needs_brackets ? "(%.110s)" : "%.110s", code_of(index).s)
                 : (struct word){""};
}

void describe_mask(const struct formula *size, struct text *fix)
{
    text_add(fix, "mask it from ");
    formula_print(size, fix);
    text_add(fix, " on");
}

/* As in table[mode]: the host picks one element for all threads, and leaves the check to others. */
static bool is_selection(struct kernel_check *kernel, const struct access *access)
{
    struct algebra *algebra = &kernel->algebra;
    const struct input *mode = input_of(formula_bare(access->offset));
    return access->kind == ACCESS_READ && access->indexed.kind == BUFFER_ARRAY && mode &&
           !mode->is_of_thread &&
           !stays_at_most_zero(
               kernel, NULL,
               polynomial_plus(algebra, meant_value(algebra, access->offset), -UINT16_MAX));
}

/* In Python, whoever calls sees to it that one argument's shape fits another's. */
static bool ties_tensors(struct kernel_check *kernel, const struct overrun *overrun)
{
    const struct formula *size = overrun->access->indexed.size;
    if (kernel->check->visit->dialect == DIALECT_CUDA || !size || size->is_constant)
        return false;
    const struct input_list *own = formula_inputs(size);
    const struct input_list *all = formula_inputs(
        formula_binary(OP_ADD, exact(overrun->fault.question.form.hazards[0]),
                       polynomial_formula(&kernel->algebra, overrun->fault.ceiling)));
    const struct input_list *grid = formula_inputs(volume_of(&kernel->check->launch, PART_GRID));
    bool does = false;
    for (size_t i = 0; i < all->count + grid->count; i++) {
        const struct input *input =
            input_of(i < all->count ? all->all[i] : grid->all[i - all->count]);
        bool is_tied = input->is_of_thread || is_config(input) || input->property;
        for (size_t j = 0; j < own->count; j++)
            is_tied |= input == input_of(own->all[j]) ||
                       (input->owner && input->owner == input_of(own->all[j])->owner);
        does |= !is_tied;
    }
    return does;
}

void report_overrun(struct kernel_check *kernel, struct overrun *overrun, const char *text,
                    bool is_certain)
{
    struct algebra *algebra = &kernel->algebra;
    const struct suspicion *suspicion = &overrun->suspicion;
    struct fault *fault = &overrun->fault;
    struct in_kernel place = overrun->place;
    place.fix = overrun->fix.s;
    const struct polynomial *excess =
        polynomial_sum(algebra, fault->ceiling, -1, meant_value(algebra, suspicion->limit));
    if (fault->answer == ALWAYS) {
        struct site_finding finding = {
            RULE_OUT_OF_BOUNDS,
            is_certain && !fault->turns_on_data ? SEVERITY_ERROR : SEVERITY_WARNING,
            overrun->note.s,
            place.fix,
            NO_FIGURE,
            NO_FIGURE,
            .in_kernel = place};
        if (value_at_witness(fault, suspicion->limit) >= 0) {
            finding.value =
                (wide)value_at_witness(fault, polynomial_formula(algebra, fault->ceiling));
            finding.limit = (wide)value_at_witness(fault, suspicion->limit);
        }
        report_finding(kernel->check, &fault->question, finding);
    } else {
        place.note = overrun->note.s;
        struct condition condition = {RULE_OUT_OF_BOUNDS, text, .in_kernel = place};
        /* Neither is a matter of size. */
        condition.is_unlikely = has_input_where(fault->question.form.hazards[0], is_loaded) ||
                                is_selection(kernel, overrun->access) ||
                                ties_tensors(kernel, overrun);
        report_kernel_condition(kernel, fault, condition, excess,
                                word_printf("%.70s stays in bounds", code_of(suspicion->node).s).s);
    }
    fault_close(fault);
}

/* An index may be meant to wrap back into its array. */
static bool wraps_into_bounds(const struct access *access, const struct fault *fault)
{
    struct outcome offset = outcome_at(&fault->question, access->offset);
    signed_wide end =
        saturating_product(offset.host.whole, access->unit, HUGE_WHOLE) + access->width;
    return offset.culprit && offset.host.whole >= 0 &&
           (access->indexed.size ? end <= value_at_witness(fault, access->indexed.size)
                                 : offset.host.whole < INT32_MAX);
}

/* As far as is known. If so, it closes the fault. */
static bool is_in_bounds(struct kernel_check *kernel, const struct access *access,
                         struct fault *fault)
{
    if (can_break(fault->answer) && wraps_into_bounds(access, fault))
        fault->answer = UNSURE;
    if (can_break(fault->answer))
        return false;
    if (fault->answer == UNSURE)
        report_unchecked(kernel->check, RULE_OUT_OF_BOUNDS);
    fault_close(fault);
    return true;
}

static signed_wide element_at(const struct access *access, const struct fault *fault)
{
    signed_wide offset = value_at_witness(fault, access->offset);
    return access->width > access->unit && access->unit
               ? saturating_product(offset, access->unit, HUGE_WHOLE) / access->width
               : offset;
}

bool find_overrun(struct kernel_check *kernel, const struct access *access, struct overrun *overrun)
{
    struct fault *fault = &overrun->fault;
    find_fault(kernel, &overrun->suspicion, fault);
    if (is_in_bounds(kernel, access, fault))
        return false;
    overrun->place = place_in_kernel(kernel, access->node, &fault->question);
    overrun->access = access;
    overrun->note = overrun->fix = (struct text){0};
    text_add(&overrun->note, "%s %s %.100s[%s]", witness_name(kernel, &overrun->place).s,
             access->kind == ACCESS_WRITE ? "writes" : "reads", access->indexed.name,
             signed_decimal(element_at(access, fault)).s);
    return true;
}
