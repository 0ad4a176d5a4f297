#include "python/exceptions.h"

#include "flow/inputs.h"
#include "flow/paths.h"
#include "python/expressions.h"
#include "python/natives.h"
#include "python/opens.h"
#include "python/statements.h"
#include "python/truths.h"

enum { MOST_FAILURES = 8 };

static const char by_exception[] = "it depends on an exception";

void raise_unless(struct python *p, const struct formula *condition)
{
    /* Each part is a guard of its own, so that a later test of it is settled. */
    if (condition->operation == OP_AND && !p->now->handlers) {
        raise_unless(p, condition->operand[0]);
        raise_unless(p, condition->operand[1]);
    } else if (p->now->handlers) {
        leave_where(&p->flow, negation(condition), p->now->handlers);
    } else {
        require(&p->flow, condition);
    }
}

/* A helper that asks about its machine, and has an answer in reserve, does alike for all sizes. */
static const struct formula *goes_well(struct python *p, const struct node *node)
{
    const struct node *function = p->now->function;
    if (!function || may_launch(&p->now->scope->module->outline, function->d))
        return taken_to_hold(&p->flow, (struct doubt){by_exception, node->first});
    struct open *machine = library_as_open(p, library_named(p, "sys"))->open;
    return negation(open_flag(
        p, machine, node, word_printf("raises(%u:%u)", node->first->line, node->first->column).s));
}

void may_raise(struct python *p, const struct node *node)
{
    if (p->now->handlers && p->flow.now.ways.count < p->now->handlers->ways + MOST_FAILURES)
        leave_where(&p->flow, negation(goes_well(p, node)), p->now->handlers);
}

/* Leaves the paths that have raised. The others wait at `end`, after `otherwise`, which may be
 * null. */
static void run_guarded(struct python *p, const struct node *body, const struct node *otherwise,
                        struct junction *end)
{
    struct junction *outer = p->now->handlers;
    struct junction handlers = junction_open(&p->flow);
    int failures = 0;
    p->now->handlers = &handlers;
    EACH_NODE (statement, body->a) {
        if (failures++ < MOST_FAILURES || !statement->next)
            leave_where(&p->flow, negation(goes_well(p, statement)), &handlers);
        run_python(p, statement);
    }
    p->now->handlers = outer;
    if (otherwise)
        run_python(p, otherwise);
    junction_reach(&p->flow, end);
    junction_join(&p->flow, &handlers);
}

static void run_handlers(struct python *p, const struct node *first, struct junction *end)
{
    EACH_NODE (handler, first) {
        const struct formula *passes =
            handler->next ? goes_well(p, handler) : truth_constant(p, false);
        struct junction here = junction_open(&p->flow);
        follow(&p->flow, negation(passes));
        if (handler->b)
            assign_to(p, handler->b, open_result(p, handler->b));
        run_python(p, handler);
        junction_reach(&p->flow, end);
        junction_restart(&p->flow, &here);
        follow(&p->flow, passes);
    }
}

void run_python_try(struct python *p, const struct node *node)
{
    struct flow *f = &p->flow;
    struct junction end = junction_open(f);
    /* The paths that leave the body early are not followed into `finally`, so one in doubt stands
     * for them. */
    if (node->d && may_launch(&p->now->scope->module->outline, node->d)) {
        follow(f, lost_truth(p, node, by_exception));
        run_python(p, node->d);
        junction_undo(f, &end);
    }
    if (node->b) {
        run_guarded(p, node->a, node->c, &end);
        run_handlers(p, node->b, &end);
    } else {
        run_python(p, node->a);
    }
    junction_join(f, &end);
    if (node->d && !f->now.is_dead)
        run_python(p, node->d);
}

void run_with(struct python *p, const struct node *node)
{
    bool catches = false;
    EACH_NODE (manager, node->a) {
        const struct node *value = manager->kind == NODE_ASSIGN ? manager->b : manager;
        catches |= value->kind == NODE_CALL && is_any(value->a->end - 1, "suppress raises");
        evaluate_python(p, value);
        if (manager->kind == NODE_ASSIGN)
            assign_to(p, manager->a, open_result(p, manager->a));
    }
    struct junction end = junction_open(&p->flow);
    if (catches)
        run_guarded(p, node->d, NULL, &end);
    else
        run_python(p, node->d);
    junction_join(&p->flow, &end);
}
