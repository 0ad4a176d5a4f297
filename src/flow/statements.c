#include "flow/statements.h"

#include "flow/conversions.h"
#include "flow/destruction.h"
#include "flow/expressions.h"
#include "flow/giving_up.h"
#include "flow/jumps.h"
#include "flow/kernels.h"
#include "flow/lambdas.h"
#include "flow/loops.h"
#include "flow/reading.h"
#include "flow/variables.h"

static void declare_type(struct flow *f, const struct node *node)
{
    const struct entity *entity = entity_of_node(&f->scopes, node);
    const struct scope *around =
        entity->parent ? scope_around(&f->scopes, entity) : f->frame->scope;
    if (node->a)
        f->frame->scope = bind_name(&f->scopes, f->frame->scope, node->a->symbol,
                                    type_meaning(type_of_entity(&f->scopes, entity, around)));
    for (const struct entity *item =
             node->kind == NODE_ENUM && !(node->flags & NODE_SCOPED) ? entity->first_member : NULL;
         item; item = item->next_member)
        f->frame->scope =
            bind_name(&f->scopes, f->frame->scope, item->name,
                      (struct meaning){MEANS_ENTITY, .entity = item,
                                       .scope = item->node->b ? f->frame->scope : around});
}

/* False for a statement that does more than name something. */
static bool declare_names(struct flow *f, const struct node *node)
{
    const struct scope **scope = &f->frame->scope;
    struct meaning found;
    switch (node->kind) {
    case NODE_RECORD:
    case NODE_ENUM:
        if (node->flags & NODE_DEFINED)
            declare_type(f, node);
        return true;
    case NODE_ALIAS:
        *scope = bind_name(&f->scopes, *scope, node->c->symbol,
                           type_meaning(aliased_type(&f->scopes, node, *scope)));
        return true;
    case NODE_USING:
        found = look_up(&f->scopes, node->a, *scope);
        if (!(node->flags & NODE_OF_NAMESPACE))
            *scope = bind_name(&f->scopes, *scope, node->a->symbol, found);
        else if (found.kind == MEANS_NAMESPACE)
            *scope = bind_directive(&f->scopes, *scope, found.entity);
        return true;
    case NODE_NAMESPACE:
        if (node->b)
            *scope = bind_name(&f->scopes, *scope, node->c->symbol,
                               look_up(&f->scopes, node->b, *scope));
        return true;
    default:
        return node->kind == NODE_FUNCTION || node->kind == NODE_TEMPLATE;
    }
}

struct operand run_block(struct flow *f, const struct node *block, const struct formula *selector)
{
    struct frame *frame = f->frame;
    const struct scope *scope = frame->scope;
    struct label *labels = frame->labels;
    size_t cleanups = f->now.cleanups.count;
    size_t closures = f->now.closures.count;
    struct operand last = no_value(f);
    open_labels(f, block, selector);
    EACH_NODE (statement, block->a) {
        for (struct label *label = frame->labels;
             label != labels && label->junction.cleanups != f->now.cleanups.count;
             label = label->outer)
            label->junction.cleanups = f->now.cleanups.count;
        if (!statement->next && block->flags & NODE_BRACKETED && statement->kind < NODE_BUILTIN &&
            !f->now.is_dead) {
            last = evaluate(f, statement);
            last = last.type ? rvalue(decayed(&f->scopes, last.type), value_of(f, last)) : last;
        } else {
            run_statement(f, statement);
        }
    }
    close_closures(f, closures);
    close_locals(f, cleanups);
    frame->labels = labels;
    frame->scope = scope;
    return last;
}

const struct formula *evaluate_condition(struct flow *f, const struct node *node)
{
    return as_truth(f, node->kind == NODE_VARIABLE ? declare(f, node, NULL) : evaluate(f, node));
}

struct test {
    const struct node *node;
    const struct formula *condition;
};

/* if (n > 1024) fail("too many"); may well not go on. */
static void note_possible_failure(struct flow *f, const struct test *test, const struct node *arm)
{
    const struct node *last = arm->a;
    const struct node *condition = test->node->b;
    while (last && (last->next || last->kind == NODE_BLOCK))
        last = last->next ? last->next : last->a;
    if (!last || last != f->now.last_unseen_call || f->now.is_dead ||
        test->condition->input_bits & STATUS_BIT ||
        (test->condition->is_constant && condition->kind != NODE_BINARY &&
         condition->kind != NODE_PREFIX))
        return;
    require(f,
            doubtful_flag(f,
                          (struct doubt){keep_text(f, "%.100s is out of sight, and may not return",
                                                   spelling(f, last->a->first, last->a->end)),
                                         source_place(f, last)},
                          test->condition->input_bits));
}

/* Of "if (status == cudaSuccess) launch one way; else another": where that status was made. */
static const struct token *success_with_fallback(struct flow *f, const struct test *test, int which)
{
    const struct node *other = which ? test->node->c : test->node->d;
    if (!(test->condition->input_bits & STATUS_BIT) || !other || !leads_to_launch(f, other))
        return NULL;
    const struct formula *holds = which ? negation(test->condition) : test->condition;
    const struct input *status =
        holds->operation == OP_EQUAL && formula_equals(holds->operand[1], 0)
            ? input_of(formula_bare(holds->operand[0]))
            : NULL;
    return status && !status->lost ? status->place : NULL;
}

static struct operand if_arm(struct flow *f, int which, const void *context)
{
    const struct test *test = context;
    const struct node *arm = which ? test->node->d : test->node->c;
    if (arm) {
        const struct token *outer = f->now.succeeded;
        const struct token *own = success_with_fallback(f, test, which);
        f->now.succeeded = own ? own : outer;
        run_statement(f, arm);
        f->now.succeeded = outer;
        note_possible_failure(f, test, arm);
    }
    return no_value(f);
}

static void run_if(struct flow *f, const struct node *node)
{
    struct test test = {node, evaluate_condition(f, node->b)};
    const struct node *untaken = test.condition->outcome.host.whole ? node->d : node->c;
    if (test.condition->is_constant && untaken)
        pass_over(f, untaken);
    if (node->flags & NODE_CONSTEXPR && !test.condition->is_constant &&
        (!f->frame->is_open || f->search))
        branch_unsure(f, test.condition, if_arm, &test);
    else
        branch(f, test.condition, if_arm, &test);
}

/* What its head declares ends with it. */
static void run_scoped(struct flow *f, const struct node *node,
                       void (*run)(struct flow *f, const struct node *node))
{
    const struct scope *scope = f->frame->scope;
    size_t cleanups = f->now.cleanups.count;
    if (node->a && node->kind != NODE_RANGE_FOR)
        run_statement(f, node->a);
    run(f, node);
    close_locals(f, cleanups);
    f->frame->scope = scope;
}

static void run_kind(struct flow *f, const struct node *node)
{
    const struct formula *truth;
    switch (node->kind) {
    case NODE_OPAQUE:
        run_opaque(f, node, "it turns on code that could not be read");
        return;
    case NODE_BLOCK:
        run_block(f, node, NULL);
        return;
    case NODE_IF:
        run_scoped(f, node, run_if);
        return;
    case NODE_SWITCH:
        run_scoped(f, node, run_switch);
        return;
    case NODE_LOOP:
        run_scoped(f, node, run_loop);
        return;
    case NODE_RANGE_FOR:
        run_scoped(f, node, run_range_for);
        return;
    case NODE_JUMP:
        run_jump(f, node);
        return;
    case NODE_TRY:
        run_try(f, node);
        return;
    case NODE_ASSERT:
        truth = f->search ? NULL : evaluate_condition(f, node->a);
        if (truth && !truth->is_constant && !(truth->input_bits & LOST_BIT))
            require(f, truth);
        return;
    case NODE_VARIABLE:
    case NODE_BINDINGS:
        declare(f, node, NULL);
        return;
    default:
        evaluate_discarded(f, node);
    }
}

void run_statement(struct flow *f, const struct node *node)
{
    if (node->kind == NODE_GROUP) {
        EACH_NODE (each, node->a)
            run_statement(f, each);
    } else if (node->kind == NODE_LABEL || node->kind == NODE_CASE) {
        reach_label(f, node);
    } else if (f->now.is_dead) {
        pass_over(f, node);
        /* A jump may lead past a declaration. */
        if (f->frame->labels && !declare_names(f, node) && node->kind == NODE_VARIABLE)
            declare_doubtful(f, node, "a variable in it may have no value");
    } else if (f->search && search_skips(f, node)) {
        return;
    } else if (!declare_names(f, node)) {
        const char *why = why_not_evaluated(f);
        f->now.depth++;
        if (why)
            run_opaque(f, node, why);
        else
            run_kind(f, node);
        f->now.depth--;
    }
}
