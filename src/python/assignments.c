#include "python/attributes.h"
#include "python/containers.h"
#include "python/expressions.h"
#include "python/functions.h"
#include "python/numba.h"
#include "python/opens.h"
#include "python/scopes.h"
#include "python/statements.h"
#include "python/tensors.h"
#include "python/tiles.h"

/* SIZE_MAX if a star takes any number. */
static size_t count_taken(const struct node *targets)
{
    EACH_NODE (target, targets->a)
        if (target->kind == NODE_EXPANSION)
            return SIZE_MAX;
    return chain_length(targets->a);
}

static const struct object *unpack(struct python *p, const struct object *value,
                                   const void *context)
{
    const struct node *targets = context;
    size_t count = chain_length(targets->a);
    size_t star = 0;
    for (const struct node *each = targets->a; each && each->kind != NODE_EXPANSION;
         each = each->next)
        star++;
    const struct object *all = contents_of(p, value);
    if (all->kind == PY_CHOICE)
        return for_each_arm(p, all, unpack, context);
    if (star == count && (all->kind == PY_SHAPE || all->kind == PY_STRIDES))
        learn_rank(p, all->open, count);
    const struct object *items = listed_items(p, value, MOST_ITEMS);
    bool fits = items ? (star < count ? items->count >= count - 1 : items->count == count)
                      : all->kind != PY_ENTRIES && all->kind != PY_TILE;
    signed_wide place = 0;
    EACH_NODE (target, targets->a) {
        signed_wide from_end = place - (signed_wide)count;
        const struct object *const bounds[] = {
            whole_value(p, place), from_end == -1 ? &none_value : whole_value(p, from_end + 1),
            &none_value};
        const struct object *key =
            place == (signed_wide)star
                ? items_value(p, PY_SLICE, bounds, 3)
                : whole_value(p, place < (signed_wide)star ? place : from_end);
        const struct object *item = fits ? item_of(p, items ? items : all, key, NULL)
                                    : all->kind == PY_TILE
                                        ? data_tile(p, &unknown_shape)
                                        : lost_value(p, targets, "it could not be unpacked");
        assign_to(p, target->kind == NODE_EXPANSION ? target->a : target,
                  target->kind == NODE_EXPANSION ? holder_of(p, PY_LIST, item) : item);
        place++;
    }
    return &none_value;
}

static void store_in(struct python *p, const struct node *target, const struct object *object,
                     const struct object *key, const struct object *value)
{
    p->place = target;
    if (target->kind == NODE_MEMBER)
        store_attribute(p, object, target->b->symbol, value);
    else if (p->kernel)
        array_element(p, as_tile(p, object), key, target, ACCESS_WRITE);
    else
        store_item(p, object, key, value);
}

void assign_to(struct python *p, const struct node *target, const struct object *value)
{
    if (p->flow.now.is_dead)
        return;
    if (target->kind == NODE_NAME) {
        bind_variable(p, target->symbol, p->kernel ? as_kernel_variable(p, value) : value);
    } else if (target->kind == NODE_LIST) {
        for_each_arm(p, value, unpack, target);
    } else if (target->kind == NODE_MEMBER || target->kind == NODE_INDEX) {
        const struct object *key = NULL;
        const struct object *object = target->kind == NODE_INDEX
                                          ? evaluate_subscripted(p, target, &key)
                                          : evaluate_python(p, target->a);
        store_in(p, target, object, key, value);
    }
}

static enum word_id operator_in(enum word_id assignment)
{
    switch (assignment) {
    case W_FLOOR_SLASH_ASSIGN:
        return W_FLOOR_SLASH;
    case W_POWER_ASSIGN:
        return W_POWER;
    case W_AT_ASSIGN:
        return W_AT;
    default:
        return assignment - W_PLUS_ASSIGN + W_PLUS;
    }
}

const struct object *evaluate_python_assignment(struct python *p, const struct node *node)
{
    if (operator_of(node) == W_ASSIGN || operator_of(node) == W_WALRUS) {
        const struct object *value = node->a->kind == NODE_LIST && node->b->kind == NODE_LIST
                                         ? evaluate_display(p, node->b, count_taken(node->a))
                                         : evaluate_python(p, node->b);
        assign_to(p, node->a, value);
        return value;
    }
    const struct node *target = node->a;
    const struct object *key = NULL;
    const struct object *whole =
        target->kind == NODE_INDEX ? evaluate_subscripted(p, target, &key) : NULL;
    const struct object *before =
        whole ? item_of(p, whole, key, target) : evaluate_python(p, target);
    const struct object *value = apply_operator(p, operator_in(operator_of(node)), before,
                                                evaluate_python(p, node->b), node);
    if (before->kind == PY_CHOICE)
        forget_contents(p, before, node);
    /* A list changes in place, and so does a tensor. */
    if (before->kind == PY_LIST || before->kind == PY_DICT)
        write_value(p, before->cell, contents_of(p, value));
    else if (whole && !p->flow.now.is_dead)
        store_in(p, target, whole, key, value);
    else if (before->kind != PY_OPEN || !before->open->tensor || p->kernel)
        assign_to(p, target, value);
    return value;
}

void run_annotated(struct python *p, const struct node *node)
{
    const struct object *value = node->b ? evaluate_python(p, node->b) : NULL;
    if (value && node->c->kind == NODE_NAME && is_constexpr(node) && !p->flow.now.is_dead)
        bind_variable(p, node->c->symbol, value);
    else if (value)
        assign_to(p, node->c, value);
}
