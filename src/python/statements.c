#include "python/statements.h"

#include "python/attributes.h"
#include "python/exceptions.h"
#include "python/expressions.h"
#include "python/functions.h"
#include "python/imports.h"
#include "python/loops.h"
#include "python/opens.h"
#include "python/scopes.h"
#include "python/truths.h"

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
        run_python_try(p, node);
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
