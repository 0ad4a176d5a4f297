#include "python/loops.h"

#include "flow/repetition.h"
#include "formula/bounds.h"
#include "python/containers.h"
#include "python/counters.h"
#include "python/expressions.h"
#include "python/numbers.h"
#include "python/opens.h"
#include "python/scopes.h"
#include "python/statements.h"
#include "python/tiles.h"

enum {
    MOST_PASSES = 70,
    MOST_LAUNCHING_PASSES = 32,
    MOST_STATIC_PASSES = 8,
    ASKING_INTERVAL = 8,
    UNROLLING_STEPS = 20000
};

static void run_body(struct python *p, const struct python_loop *loop)
{
    struct junction *outer = p->now->continues;
    struct junction continues = junction_open(&p->flow);
    p->now->continues = &continues;
    run_python(p, loop->node->d);
    p->now->continues = outer;
    junction_join(&p->flow, &continues);
}

/* It takes every value that its guards allow. */
static const struct object *counter_on_host(struct python *p, const struct any_pass *pass)
{
    struct flow *f = &p->flow;
    const struct node *node = pass->loop->node;
    const struct formula *start = pass->items->items[0]->number;
    const struct formula *step = pass->items->items[2]->number;
    bool falls = formula_range(step).high < 0;
    const struct formula *end = pass->items->items[1]->number;
    struct interval lowest = formula_range(falls ? end : start);
    const struct formula **slot = python_alloc(p, sizeof(const struct formula *));
    bool is_sure = node->d && formula_is_whole(start) && !falls && !mentions_word(node, W_BREAK) &&
                   !mentions_word(node, W_RETURN);
    const struct formula *value = input_in(
        p, slot,
        (struct input){source_text(p, node->a), clamped(lowest.low + falls, INT32_MIN, INT32_MAX),
                       .role = ROLE_HOST_COUNTER, .is_counter = is_sure});
    if (!start->is_constant || falls)
        follow(f, python_order(falls ? W_AT_MOST : W_AT_LEAST, value, start));
    follow(f, python_order(falls ? W_GREATER : W_LESS, value, end));
    if (formula_is_whole(step) && step->outcome.host.whole > 1)
        follow(f, formula_binary(OP_EQUAL,
                                 formula_binary(OP_REMAINDER,
                                                formula_equals(start, 0)
                                                    ? value
                                                    : formula_binary(OP_SUBTRACT, value, start),
                                                step),
                                 exact_whole(p, 0)));
    return number_value(p, value);
}

/* Its counter is a constexpr, with which Python computes. */
static bool is_static_loop(const struct python *p, const struct node *loop)
{
    return p->kernel && loop->a->kind == NODE_NAME && loop->b->kind == NODE_CALL &&
           is(loop->b->a->end - 1, "static_range");
}

static void take_item(struct python *p, const struct node *loop, const struct object *item)
{
    if (!is_static_loop(p, loop))
        assign_to(p, loop->a, item);
    else if (!p->flow.now.is_dead)
        bind_variable(p, loop->a->symbol, item);
}

static void enter_for(struct python *p, const struct any_pass *pass)
{
    const struct node *node = pass->loop->node;
    take_item(p, node,
              pass->items->kind != PY_RANGE ? any_item(p, pass->items, node->b)
              : p->kernel                   ? counter_in_kernel(p, pass->items, pass->number,
                                              is_static_loop(p, node) ? NULL : node)
                                            : counter_on_host(p, pass));
}

bool run_over_items(struct python *p, const struct python_loop *loop, size_t most)
{
    const struct node *node = loop->node;
    struct any_pass pass = {loop, enter_for, .items = evaluate_python(p, node->b)};
    if (p->kernel && pass.items->kind == PY_RANGE)
        most = is_static_loop(p, node) ? MOST_STATIC_PASSES : 1;
    const struct object *items = listed_items(p, pass.items, most);
    if (!items) {
        run_any_pass(p, &pass, false);
        return false;
    }
    if (!items->count && node->d)
        pass_over_python(p, node->d);
    for (uint32_t i = 0; i < items->count && !p->flow.now.is_dead && !is_spent(p); i++) {
        take_item(p, node, items->items[i]);
        loop->body(p, loop);
    }
    return true;
}

/* It doubles or halves something, and so may end within the bits of a number. */
static bool is_geometric(const struct node *loop)
{
    enum { LONGEST_GEOMETRIC_LOOP = 100 };
    bool is = false;
    for (const struct token *at = loop->d->first; at < loop->d->end && !is; at++)
        is = is_any(at, "*= //= <<= >>= * // << >>");
    return is && loop->end - loop->first < LONGEST_GEOMETRIC_LOOP;
}

/* False, with nothing done, unless its test ends it soon. */
static bool unroll_while(struct python *p, const struct python_loop *loop, bool launches)
{
    struct flow *f = &p->flow;
    struct trial trial = open_trial(f);
    long last_step = f->scopes.steps + UNROLLING_STEPS;
    int most = launches || p->kernel ? MOST_LAUNCHING_PASSES : MOST_PASSES;
    bool follows_inputs = !launches && !p->kernel && is_geometric(loop->node);
    bool may_divide_by_zero = false;
    for (const struct token *at = loop->node->b->first; at < loop->node->b->end; at++)
        may_divide_by_zero |= is_any(at, "% / // cdiv");
    struct junction ended = junction_open(f);
    for (int pass = 0; pass < most && f->scopes.steps < last_step; pass++) {
        const struct formula *goes_on = evaluate_test(p, loop->node->b);
        /* Bounds cost as much as all passes so far, and a pass too many mostly changes nothing. */
        bool is_asked = goes_on->is_constant || !follows_inputs || may_divide_by_zero ||
                        pass < ASKING_INTERVAL || pass % ASKING_INTERVAL == 0 || pass == most - 1;
        if (f->now.is_dead || (is_asked && formula_range(goes_on).high <= 0)) {
            junction_join(f, &ended);
            return true;
        }
        if (!goes_on->is_constant && (!follows_inputs || goes_on->input_bits & LOST_BIT))
            break;
        leave_where(f, negation(goes_on), &ended);
        size_t ways = f->now.ways.count;
        loop->body(p, loop);
        if (f->now.ways.count > ways && !follows_inputs)
            break;
    }
    undo_trial(f, &trial);
    return false;
}

static void enter_while(struct python *p, const struct any_pass *pass)
{
    follow(&p->flow, evaluate_test(p, pass->loop->node->b));
}

static void run_while(struct python *p, const struct python_loop *loop, bool launches)
{
    struct any_pass pass = {loop, .enter = enter_while};
    if ((p->kernel && run_any_pass(p, &pass, true)) || unroll_while(p, loop, launches)) {
        pass_over_python(p, loop->node->d);
        return;
    }
    run_any_pass(p, &pass, false);
}

void run_python_loop(struct python *p, const struct node *node)
{
    struct flow *f = &p->flow;
    struct python_loop loop = {node, run_body};
    struct junction *outer = p->now->breaks;
    struct junction breaks = junction_open(f);
    bool launches = !p->kernel && may_launch(&p->now->scope->module->outline, node);
    p->now->breaks = &breaks;
    if (node->kind == NODE_LOOP)
        run_while(p, &loop, launches);
    else
        run_over_items(p, &loop, launches ? MOST_LAUNCHING_PASSES : MOST_PASSES);
    p->now->breaks = outer;
    if (node->c)
        run_python(p, node->c);
    junction_join(f, &breaks);
}
