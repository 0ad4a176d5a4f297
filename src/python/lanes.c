/* The shapes of Triton's tensors. Two that meet in an operation share the lane of each axis. */
#include "formula/program.h"
#include "python/containers.h"
#include "python/numba.h"
#include "python/numbers.h"
#include "python/opens.h"
#include "python/tiles.h"

static const struct formula *plain_length(struct python *p, const struct formula *length)
{
    while (length->operation == OP_CAST && length->operand[0]->operation == OP_CAST &&
           length->operand[0]->operand[0]->type == VALUE_EXACT)
        length = length->operand[0]->operand[0];
    return formula_is_whole(length) ? exact_whole(p, length->outcome.host.whole) : length;
}

const struct formula *lane_of(struct python *p, int axis, const struct formula *length)
{
    static const char axes[MOST_TILE_AXES];
    struct kernel_run *run = p->kernel;
    const struct formula **lane =
        remembered(p, length, &axes[axis], sizeof(const struct formula *));
    signed_wide count = formula_is_whole(length) ? length->outcome.host.whole : LARGEST_TILE;
    if (!*lane) {
        struct text written = {0};
        formula_print(length, &written);
        *lane = formula_input(p->flow.pool, VALUE_I32,
                              (struct input){keep_text(&p->flow, "tl.arange(0, %.60s)", written.s),
                                             0, clamped(count, 1, LARGEST_TILE) - 1,
                                             .is_of_thread = true});
    }
    if (add_to_set(&run->known_tiles, *lane))
        PUSH(run->lanes, (struct lane){*lane, length, axis});
    return *lane;
}

static const struct tile_shape *used_shape(struct python *p, const struct tile_shape *shape,
                                           const struct node *node)
{
    struct kernel_run *run = p->kernel;
    struct tile_use use = {.guard = p->flow.now.guard, .node = node};
    const void *key[MOST_TILE_AXES + 1] = {p->flow.now.guard};
    for (int axis = 0; axis < shape->rank; axis++)
        if (!formula_equals(shape->lengths[axis], 1)) {
            use.lengths[use.rank++] = shape->lengths[axis];
            key[use.rank] = shape->lengths[axis];
        }
    if (node && use.rank && map_add_key(&run->known_tiles, key, sizeof key))
        PUSH(run->tiles, use);
    return python_copy(p, shape, sizeof *shape);
}

const struct tile_shape *shape_of_lengths(struct python *p, const struct object *lengths,
                                          const struct node *node)
{
    const struct object *all = lengths->kind == PY_NUMBER
                                   ? items_value(p, PY_TUPLE, &lengths, 1)
                                   : listed_items(p, lengths, MOST_TILE_AXES);
    struct tile_shape shape = {0};
    if (!all) {
        p->kernel->trace.has_unknown_tile = true;
        return &unknown_shape;
    }
    for (uint32_t i = all->count; i--;)
        shape.lengths[shape.rank++] = plain_length(p, python_whole(p, all->items[i], node));
    return shape.rank ? used_shape(p, &shape, node) : NULL;
}

/* The expressions that gave its parts still do. */
static void replace_lanes(struct python *p, struct tile *tile, struct replacement *lanes,
                          size_t count)
{
    struct tracer *tracer = p->flow.tracer;
    struct map done = {0};
    if (!count)
        return;
    tile->number = tile->number ? formula_replaced(tile->number, lanes, count, &done) : NULL;
    tile->offset = tile->offset ? formula_replaced(tile->offset, lanes, count, &done) : NULL;
    for (size_t i = 0, known = done.count ? tracer->occurrences.count : 0; i < known; i++) {
        struct occurrence each = tracer->occurrences.all[i];
        const struct formula *const *now =
            map_find(&done, &each.value, sizeof(const struct formula *));
        const void *const key[] = {now ? *now : NULL, each.node};
        if (now && *now != each.value && map_add_key(&p->kernel->known_tiles, key, sizeof key)) {
            each.value = *now;
            PUSH(tracer->occurrences, each);
        }
    }
    p->flow.scopes.steps += (long)(done.count + tracer->occurrences.count / 16);
    map_free(&done);
}

const struct tile_shape *broadcast(struct python *p, const struct tile *a, struct tile *b,
                                   const struct node *node)
{
    if (!a->shape || !b->shape || a->shape == b->shape)
        return a->shape ? a->shape : b->shape;
    const struct tile *other = a->shape == &unknown_shape ? b : a;
    if (a->shape == &unknown_shape || b->shape == &unknown_shape)
        return other->number ? other->shape : &unknown_shape;
    struct tile_shape both = {.rank = a->shape->rank > b->shape->rank ? a->shape->rank
                                                                      : b->shape->rank};
    struct replacement lanes[MOST_TILE_AXES];
    size_t count = 0;
    bool is_new[2] = {0};
    for (int axis = 0; axis < both.rank; axis++) {
        const struct formula *first =
            axis < a->shape->rank ? a->shape->lengths[axis] : exact_whole(p, 1);
        const struct formula *second =
            axis < b->shape->rank ? b->shape->lengths[axis] : exact_whole(p, 1);
        both.lengths[axis] = formula_equals(first, 1) ? second : first;
        is_new[0] |= both.lengths[axis] != first;
        is_new[1] |= both.lengths[axis] != second;
        if (both.lengths[axis] != second && !formula_equals(second, 1))
            lanes[count++] =
                (struct replacement){lane_of(p, axis, second), lane_of(p, axis, first)};
    }
    replace_lanes(p, b, lanes, count);
    return used_shape(p, &both, is_new[0] && is_new[1] ? node : NULL);
}

const struct object *with_axes(struct python *p, const struct tile *tile, const int *order,
                               int rank)
{
    struct tile moved = *tile;
    struct tile_shape shape = {.rank = rank};
    struct replacement lanes[MOST_TILE_AXES];
    size_t count = 0;
    for (int axis = 0; axis < rank; axis++) {
        const struct formula *length =
            order[axis] == NO_AXIS ? exact_whole(p, 1) : tile->shape->lengths[order[axis]];
        shape.lengths[axis] = length;
        if (order[axis] != axis && !formula_equals(length, 1) && (tile->number || tile->base))
            lanes[count++] =
                (struct replacement){lane_of(p, order[axis], length), lane_of(p, axis, length)};
    }
    replace_lanes(p, &moved, lanes, count);
    moved.shape = rank ? used_shape(p, &shape, NULL) : NULL;
    return tile_value(p, moved);
}

const struct object *tile_item(struct python *p, const struct object *value,
                               const struct object *key, const struct node *node)
{
    const struct tile *tile = value->tile;
    const struct object *const *keys = key->kind == PY_TUPLE ? key->items : &key;
    int count = key->kind == PY_TUPLE ? (int)key->count : 1;
    int order[MOST_TILE_AXES];
    int left = tile->shape ? tile->shape->rank : 0;
    int rank = left;
    if (!p->kernel)
        return NULL;
    if (p->kernel->trace.dialect != DIALECT_TRITON)
        return array_element(p, value, key, node, ACCESS_READ);
    /* Of an argument that is a tuple. */
    if (key->kind == PY_NUMBER && tile->base)
        return as_tile(p, item_of(p, tile->base, key, node));
    for (int i = 0; i < count; i++)
        rank += keys[i]->kind == PY_NONE;
    if (tile->shape == &unknown_shape || rank > MOST_TILE_AXES)
        return tile->number && has_input_where(tile->number, is_of_thread) ? NULL : value;
    for (int i = 0, axis = rank; axis--; i++)
        order[axis] = i < count && keys[i]->kind == PY_NONE ? NO_AXIS : --left;
    return with_axes(p, tile, order, rank);
}
