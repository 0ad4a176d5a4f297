#include "check/widening.h"

#include <string.h>

#include "check/faults.h"
#include "check/kernel_entries.h"

enum { MOST_STEPS = 16, MOST_EDITS = 6 };

bool is_wrapping_step(const struct formula *step)
{
    enum operation operation = step->operation;
    if (step->type == VALUE_BOOL || step->type > VALUE_U32 || step->is_assumed || !step->operand[0])
        return false;
    /* A loop's counter is computed exactly, and its step is asked about instead. */
    if (operation == OP_CAST)
        return step->operand[0]->type <= VALUE_U64 && !step->operand[0]->is_assumed;
    return operation == OP_ADD || operation == OP_SUBTRACT || operation == OP_MULTIPLY ||
           operation == OP_SHIFT_LEFT;
}

bool carries_on(const struct formula *user, const struct formula *operand)
{
    return is_wrapping_step(user) && (user->type < VALUE_I32 || operand->type >= VALUE_I32) &&
           (user->operation != OP_SHIFT_LEFT || operand == user->operand[0]);
}

static bool computes(const struct node *node)
{
    return node->kind == NODE_BINARY || node->kind == NODE_ASSIGN || node->kind == NODE_CAST ||
           node->kind == NODE_PREFIX || node->kind == NODE_POSTFIX;
}

/* Null if no expression before the access has this value, or with `must_compute` computes it. */
static const struct node *latest_occurrence(const struct trace *trace, const struct access *access,
                                            const struct formula *value, bool must_compute)
{
    for (size_t i = access->occurrences; i--;)
        if (trace->occurrences[i].value == value &&
            (!must_compute || computes(trace->occurrences[i].node)))
            return trace->occurrences[i].node;
    return NULL;
}

const struct node *expression_of(const struct trace *trace, const struct access *access,
                                 const struct formula *part)
{
    const struct node *node = NULL;
    for (const struct formula *step = part; !node && step->operand[0];) {
        node = latest_occurrence(trace, access, step, true);
        if (step->operation != OP_CAST)
            break;
        step = step->operand[0];
    }
    node = node ? node : latest_occurrence(trace, access, part, false);
    return node ? node : access->node;
}

struct widening {
    struct kernel_check *kernel;
    const struct access *access;
    const struct clause *way;
    struct word edits[MOST_EDITS];
    size_t count;
    int steps;
    bool is_narrow_on_host;
};

static void add_edit(struct widening *widening, struct word edit)
{
    for (size_t i = 0; i < widening->count; i++)
        if (strcmp(widening->edits[i].s, edit.s) == 0)
            return;
    if (widening->count < MOST_EDITS)
        widening->edits[widening->count++] = edit;
}

static void widen_name(struct widening *widening, const struct node *name)
{
    add_edit(widening, word_printf("int64_t %.100s", name->symbol->text));
}

/* Each variable, field and result that holds it. */
static void widen_holders(struct widening *widening, const struct formula *step)
{
    const struct occurrence *occurrences = widening->kernel->trace->occurrences;
    for (size_t i = 0; i < widening->access->occurrences; i++) {
        const struct node *node = occurrences[i].node;
        if (occurrences[i].value != step)
            continue;
        if (node->kind == NODE_NAME &&
            !(occurrences[i].type && occurrences[i].type->builtin == BUILTIN_AUTO))
            widen_name(widening, node);
        else if (node->kind == NODE_MEMBER)
            widen_name(widening, node->b);
        else if (node->kind == NODE_CAST)
            add_edit(widening, word_printf("(int64_t)(%.110s)", code_of(node->b).s));
        else if (node->kind == NODE_CALL && node->a->kind == NODE_NAME)
            add_edit(widening, word_printf("int64_t %.100s()", node->a->symbol->text));
        else if (computes(node) && node->kind != NODE_BINARY && node->a->kind == NODE_NAME)
            widen_name(widening, node->a);
    }
}

/* True if it may wrap, and so has 64 bits after the edits. */
static bool widen(struct widening *widening, const struct formula *step, bool must)
{
    struct suspicion suspicion = {widening->way, step,
                                  .limit = exact_number(widening->kernel, type_high(step->type))};
    if (!is_wrapping_step(step) || widening->steps++ >= MOST_STEPS)
        return false;
    bool has_wide_operand = false;
    for (int i = 0; i < 2 && step->operand[i]; i++)
        has_wide_operand |= widen(widening, step->operand[i], false);
    if (!must && !has_wide_operand && !may_exceed(widening->kernel, &suspicion))
        return false;
    const struct node *node =
        latest_occurrence(widening->kernel->trace, widening->access, step, true);
    if (!has_wide_operand && node && node->kind == NODE_BINARY)
        add_edit(widening, word_printf("(int64_t)%.110s", code_of(node).s));
    widen_holders(widening, step);
    for (size_t i = 0; i < widening->kernel->trace->argument_count; i++)
        widening->is_narrow_on_host |= widening->kernel->trace->arguments[i] == step;
    return true;
}

/* The first step that may wrap, of those that lead to this one. */
static const struct formula *first_to_wrap(struct widening *widening, const struct formula *step)
{
    for (int i = 0; i < 2 && step->operand[i] && widening->steps++ < MOST_STEPS; i++) {
        const struct formula *operand = step->operand[i];
        struct suspicion suspicion = {widening->way, operand,
                                      .limit =
                                          exact_number(widening->kernel, type_high(operand->type))};
        if (is_wrapping_step(operand) && may_exceed(widening->kernel, &suspicion))
            return first_to_wrap(widening, operand);
    }
    return step;
}

/* Null if it has none. */
static const struct node *operand_to_widen(const struct node *node)
{
    const struct node *operand = node->kind == NODE_BINARY   ? node
                                 : node->kind == NODE_ASSIGN ? node->b
                                 : node->kind == NODE_CALL   ? node->b->a
                                                             : NULL;
    /* A cast of a product would come too late. */
    while (operand && operand->kind == NODE_BINARY)
        operand = operand->a->kind == NODE_LITERAL ? operand->b : operand->a;
    return operand;
}

/* All that is computed from an int64 is one too, so one cast serves each operand. */
static void widen_in_triton(struct widening *widening, const struct formula *part,
                            struct text *text)
{
    const struct trace *trace = widening->kernel->trace;
    const struct formula *step = first_to_wrap(widening, part);
    int axis = block_axis_of(widening->kernel, step);
    const struct node *node = expression_of(trace, widening->access, step);
    const struct node *operand = node != widening->access->node ? operand_to_widen(node) : NULL;
    if (step->operation == OP_CAST)
        text_add(text, "keep it in tl.int64");
    else if (operand && (axis == NO_AXIS || has_input_where(step, is_pass)))
        text_add(text, "use tl.cast(%s, tl.int64)", code_of(operand).s);
    else if (axis != NO_AXIS)
        text_add(text, "use tl.program_id(%d).to(tl.int64)", axis);
    else
        text_add(text, "give it tl.int64 from its start");
}

void describe_widening(struct kernel_check *kernel, const struct access *access,
                       const struct clause *way, const struct formula *part, struct text *text)
{
    struct widening widening = {kernel, access, .way = way};
    if (kernel->trace->dialect != DIALECT_CUDA) {
        if (kernel->trace->dialect == DIALECT_TRITON)
            widen_in_triton(&widening, part, text);
        else
            text_add(text, "keep it in int64");
        return;
    }
    widen(&widening, part, true);
    if (!widening.count)
        text_add(text, "keep it in 64 bits from the host on");
    for (size_t i = 0; i < widening.count; i++)
        text_add(text, "%s%s",
                 !i                       ? "use "
                 : i + 1 < widening.count ? ", "
                                          : " and ",
                 widening.edits[i].s);
    if (widening.count && widening.is_narrow_on_host)
        text_add(text, ", and 64 bits on the host too");
}
