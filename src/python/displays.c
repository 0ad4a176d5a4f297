/* Tuples, lists, sets and dicts, as they are written out or made by a comprehension. */
#include "flow/repetition.h"
#include "python/containers.h"
#include "python/expressions.h"
#include "python/loops.h"
#include "python/opens.h"
#include "python/scopes.h"
#include "python/statements.h"
#include "python/tensors.h"
#include "python/truths.h"

static bool is_entry(const struct node *item)
{
    return (item->kind == NODE_BINARY && operator_of(item) == W_COLON) ||
           (item->kind == NODE_EXPANSION && operator_of(item) == W_POWER);
}

static const struct object *with_written_entry(struct python *p, const struct object *entries,
                                               const struct node *item)
{
    const struct object *key = evaluate_python(p, item->a ? item->a : item);
    return item->b ? with_entry(p, entries, key, evaluate_python(p, item->b))
                   : with_entries(p, entries, key);
}

static void add_item(struct python *p, value_list *items, const struct object *item, bool is_set)
{
    for (size_t i = 0; is_set && i < items->count && !is_spent(p); i++)
        if (formula_equals(python_equal(p, item, items->all[i]), true))
            return;
    PUSH(*items, item);
}

/* SIZE_MAX unless one star alone must make up the count. */
static size_t share_of_star(const struct node *node, size_t count)
{
    size_t stars = 0;
    size_t others = 0;
    EACH_NODE (item, node->a)
        ++*(item->kind == NODE_EXPANSION ? &stars : &others);
    return stars == 1 && count != SIZE_MAX && count >= others ? count - others : SIZE_MAX;
}

const struct object *evaluate_display(struct python *p, const struct node *node, size_t count)
{
    value_list items = {0};
    const struct object *unlisted = NULL;
    if (operator_of(node) == W_LEFT_BRACE && (!node->a || is_entry(node->a))) {
        const struct object *entries = &no_entries;
        EACH_NODE (item, node->a)
            entries = with_written_entry(p, entries, item);
        return holder_of(p, PY_DICT, entries);
    }
    EACH_NODE (item, node->a) {
        const struct object *value =
            evaluate_python(p, item->kind == NODE_EXPANSION ? item->a : item);
        if (item->kind == NODE_EXPANSION && (value->kind == PY_SHAPE || value->kind == PY_STRIDES))
            learn_rank(p, value->open, share_of_star(node, count));
        const struct object *all =
            item->kind == NODE_EXPANSION ? listed_items(p, value, MOST_ITEMS) : NULL;
        if (item->kind != NODE_EXPANSION)
            add_item(p, &items, value, operator_of(node) == W_LEFT_BRACE);
        else if (!all)
            unlisted = value;
        for (uint32_t i = 0; all && i < all->count && !is_spent(p); i++, p->flow.scopes.steps++)
            PUSH(items, all->items[i]);
    }
    p->place = node;
    const struct object *tuple = take_items(p, PY_TUPLE, &items);
    if (unlisted)
        tuple = sequence_operation(p, W_PLUS, tuple, unlisted);
    tuple = tuple ? tuple : lost_value(p, node, "it has more items than are followed");
    return operator_of(node) == W_LEFT_PAREN ? tuple : holder_of(p, PY_LIST, tuple);
}

struct comprehension {
    const struct node *node;
    value_list items;
    const struct object *entries; /* null unless it makes a dict */
    const struct object *typical; /* null while it is known which items it has */
};

static void run_clause(struct python *p, struct comprehension *all, const struct node *clause);

struct clause_pass {
    struct python_loop loop;
    struct comprehension *all;
};

static void run_rest(struct python *p, const struct python_loop *loop)
{
    run_clause(p, ((const struct clause_pass *)loop)->all, loop->node->next);
}

static const struct object *filtered_arm(struct python *p, int which, const void *context)
{
    if (!which)
        run_rest(p, context);
    return &none_value;
}

static void run_clause(struct python *p, struct comprehension *all, const struct node *clause)
{
    struct clause_pass pass = {{clause, run_rest}, all};
    if (p->flow.now.is_dead || is_spent(p) || p->depth >= DEEPEST_EVALUATION) {
        all->typical =
            p->flow.now.is_dead ? all->typical : lost_value(p, all->node, too_many_steps);
        return;
    }
    size_t count = all->items.count;
    bool is_known = true;
    p->depth++;
    if (!clause && all->entries) {
        all->entries = with_written_entry(p, all->entries, all->node->a);
    } else if (!clause) {
        const struct object *item = evaluate_python(p, all->node->a);
        PUSH(all->items, item);
    } else if (clause->kind == NODE_IF) {
        const struct formula *passes = evaluate_test(p, clause->b);
        is_known = passes->is_constant;
        python_branch(p, passes, filtered_arm, &pass);
    } else {
        is_known = run_over_items(p, &pass.loop, MOST_ITEMS);
    }
    p->depth--;
    if (!is_known)
        all->typical = all->items.count > count ? LAST(all->items) : &none_value;
}

/* Sizes or tensors that are picked from inputs are inputs again. */
static const struct object *unlisted_items(struct python *p, const struct node *node,
                                           const struct object *typical)
{
    bool is_input = typical->kind == PY_OPEN
                        ? !typical->open->doubt.why
                        : typical->kind == PY_NUMBER && input_of(formula_bare(typical->number)) &&
                              !(typical->number->input_bits & LOST_BIT);
    return is_input ? open_result(p, node) : lost_value(p, node, "its items were not followed");
}

const struct object *evaluate_comprehension(struct python *p, const struct node *node)
{
    struct comprehension all = {node, .entries = is_entry(node->a) ? &no_entries : NULL};
    struct python_scope *outer = p->now->scope;
    p->now->scope = new_scope(p, outer);
    p->now->depth++;
    run_clause(p, &all, node->b);
    p->now->depth--;
    close_scope(p->now->scope);
    p->now->scope = outer;
    const struct object *tuple = take_items(p, PY_TUPLE, &all.items);
    if (all.entries)
        return holder_of(p, PY_DICT,
                         all.typical ? unlisted_items(p, node, &none_value) : all.entries);
    /* A set would drop the items that are equal. */
    if (all.typical || operator_of(node) == W_LEFT_BRACE)
        tuple = unlisted_items(p, node, all.typical ? all.typical : &none_value);
    return holder_of(p, PY_LIST, tuple);
}
