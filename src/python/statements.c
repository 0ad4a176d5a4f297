#include "python/statements.h"

#include "python/attributes.h"
#include "python/expressions.h"
#include "python/functions.h"
#include "python/imports.h"
#include "python/loops.h"
#include "python/opens.h"
#include "python/scopes.h"
#include "python/truths.h"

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

static const struct object *if_arm(struct python *p, int which, const void *context)
{
    const struct node *node = context;
    if (!which || node->d)
        run_python(p, which ? node->d : node->c);
    return &none_value;
}

static void run_jump(struct python *p, const struct node *node)
{
    struct activation *now = p->now;
    enum word_id word = operator_of(node);
    struct junction *junction = word == W_RETURN  ? now->returns
                                : word == W_BREAK ? now->breaks
                                                  : now->continues;
    const struct object *value = node->a ? evaluate_python(p, node->a) : &none_value;
    if (word == W_RETURN && junction && !p->flow.now.is_dead)
        write_value(p, now->result, value);
    if (junction)
        junction_jump(&p->flow, junction);
}

/* Which handler takes an exception is not followed. */
static const struct object *handler_arm(struct python *p, int which, const void *context)
{
    const struct node *handler = context;
    handler = which ? handler->next : handler;
    if (which && handler->next)
        return python_branch(p, lost_truth(p, handler, "it depends on an exception"), handler_arm,
                             handler);
    if (handler->b)
        assign_to(p, handler->b, open_result(p, handler->b));
    run_python(p, handler);
    return &none_value;
}

/* Any statement of its body may raise before it has done anything. */
static void run_handled(struct python *p, const struct node *node)
{
    enum { MOST_FAILURES = 8 };
    struct flow *f = &p->flow;
    struct junction *outer = p->now->handlers;
    struct junction end = junction_open(f);
    struct junction handlers = junction_open(f);
    int failures = 0;
    p->now->handlers = &handlers;
    EACH_NODE (statement, node->a->a) {
        if (failures++ < MOST_FAILURES || !statement->next)
            leave_where(f,
                        negation(taken_to_hold(
                            f, (struct doubt){"it depends on an exception", node->first})),
                        &handlers);
        run_python(p, statement);
    }
    p->now->handlers = outer;
    if (node->c)
        run_python(p, node->c);
    junction_reach(f, &end);
    junction_join(f, &handlers);
    if (node->b->next && !f->now.is_dead)
        python_branch(p, lost_truth(p, node, "it depends on an exception"), handler_arm, node->b);
    else
        handler_arm(p, 0, node->b);
    junction_join(f, &end);
}

static void run_try(struct python *p, const struct node *node)
{
    if (node->b)
        run_handled(p, node);
    else
        run_python(p, node->a);
    /* After a return it runs too, but that path is not followed into it. */
    if (node->d && !p->flow.now.is_dead)
        run_python(p, node->d);
}

static void run_with(struct python *p, const struct node *node)
{
    EACH_NODE (manager, node->a) {
        evaluate_python(p, manager->kind == NODE_ASSIGN ? manager->b : manager);
        if (manager->kind == NODE_ASSIGN)
            assign_to(p, manager->a, open_result(p, manager->a));
    }
    run_python(p, node->d);
}

/* Also binds the names that it captures. */
static const struct formula *matches(struct python *p, const struct object *subject,
                                     const struct node *pattern)
{
    if (pattern->kind == NODE_LITERAL || pattern->kind == NODE_MEMBER)
        return python_equal(p, subject, evaluate_python(p, pattern));
    if (pattern->kind == NODE_NAME) {
        assign_to(p, pattern, subject);
        return truth_constant(p, true);
    }
    if (pattern->kind == NODE_BINARY && operator_of(pattern) == W_BAR &&
        pattern->end - pattern->first < DEEPEST_CALL) {
        const struct formula *first = matches(p, subject, pattern->a);
        return formula_binary(OP_OR, first, matches(p, subject, pattern->b));
    }
    static const char why[] = "this pattern was not followed";
    for (const struct token *at = pattern->first; at < pattern->end; at++)
        if (is_name(at) && !is_any(at + 1, "( . =") && !is_word(at - 1, W_DOT))
            bind_variable(p, at->symbol, lost_value(p, pattern, why));
    return lost_truth(p, pattern, why);
}

static void run_match(struct python *p, const struct node *node)
{
    struct flow *f = &p->flow;
    const struct object *subject = evaluate_python(p, node->b);
    struct junction end = junction_open(f);
    EACH_NODE (each, node->c) {
        const struct formula *is_taken = matches(p, subject, each->a);
        if (each->b)
            is_taken = formula_binary(OP_AND, is_taken, evaluate_test(p, each->b));
        struct junction here = junction_open(f);
        follow(f, is_taken);
        run_python(p, each->d);
        junction_reach(f, &end);
        junction_restart(f, &here);
        follow(f, negation(is_taken));
    }
    junction_join(f, &end);
}

static void run_declaration(struct python *p, const struct node *node)
{
    EACH_NODE (name, node->a) {
        if (operator_of(node) != W_DEL && name->kind == NODE_NAME)
            share_variable(p, name->symbol, operator_of(node) == W_PYTHON_GLOBAL);
        else if (name->kind == NODE_INDEX)
            forget_contents(p, evaluate_python(p, name->a), name);
    }
}

static void dispatch(struct python *p, const struct node *node)
{
    switch (node->kind) {
    case NODE_BLOCK:
        EACH_NODE (statement, node->a)
            run_python(p, statement);
        return;
    case NODE_IF:
        python_branch(p, evaluate_test(p, node->b), if_arm, node);
        return;
    case NODE_LOOP:
    case NODE_RANGE_FOR:
        run_python_loop(p, node);
        return;
    case NODE_JUMP:
        run_jump(p, node);
        return;
    case NODE_THROW:
    case NODE_ASSERT:
        /* Triton drops a kernel's asserts, unless it is debugging. */
        if (!p->kernel || node->kind == NODE_THROW)
            raise_unless(p, node->kind == NODE_THROW ? truth_constant(p, false)
                                                     : evaluate_test(p, node->a));
        return;
    case NODE_TRY:
        run_try(p, node);
        return;
    case NODE_WITH:
        run_with(p, node);
        return;
    case NODE_SWITCH:
        run_match(p, node);
        return;
    case NODE_GROUP:
        run_declaration(p, node);
        return;
    case NODE_USING:
        run_import(p, node);
        return;
    case NODE_VARIABLE:
        run_annotated(p, node);
        return;
    case NODE_FUNCTION:
        bind_variable(p, node->c->symbol, function_value(p, node));
        return;
    case NODE_RECORD:
        bind_variable(p, node->a->symbol, class_value(p, node));
        return;
    case NODE_LITERAL:
        return;
    default:
        evaluate_python(p, node);
    }
}

void run_python(struct python *p, const struct node *node)
{
    if (p->flow.now.is_dead) {
        pass_over_python(p, node);
    } else if (p->depth >= DEEPEST_EVALUATION) {
        p->last_step = -1;
    } else if (p->flow.scopes.steps++ <= p->last_step) {
        p->depth++;
        dispatch(p, node);
        p->depth--;
    }
}
