#include "python/truths.h"

#include "python/containers.h"
#include "python/natives.h"
#include "python/numbers.h"
#include "python/opens.h"
#include "python/tensors.h"
#include "python/texts.h"
#include "python/tiles.h"

enum { DEEPEST_COMPARISON = 20 };

const struct formula *lost_truth(struct python *p, const struct node *node, const char *why)
{
    return doubtful_flag(&p->flow, (struct doubt){why, node ? node->first : NULL}, 0);
}

static const struct formula *truth_of_open(struct python *p, struct open *open)
{
    if (open->class)
        return truth_constant(p, true);
    if (open->doubt.why || open->tensor || open->traits.role == ROLE_CONFIG)
        return open_flag(p, open, NULL, open->name);
    if (open->is_float)
        return open_flag(p, open, NULL, word_printf("%.100s != 0", open->name).s);
    return formula_cast(open_as_number(p, open), VALUE_BOOL);
}

const struct formula *python_truth(struct python *p, const struct object *value)
{
    value = contents_of(p, value);
    switch (value->kind) {
    case PY_NONE:
    case PY_ABSENT:
        return truth_constant(p, false);
    case PY_NUMBER:
        return formula_cast(value->number, VALUE_BOOL);
    case PY_STRING:
        return truth_constant(p, value->string->length);
    case PY_TUPLE:
        return truth_constant(p, value->count);
    case PY_ENTRIES:
    case PY_RANGE:
    case PY_SHAPE:
    case PY_STRIDES:
        return formula_cast(length_of(p, value, NULL), VALUE_BOOL);
    case PY_OPEN:
        return truth_of_open(p, value->open);
    case PY_LIBRARY:
        return value->library->call ? truth_constant(p, true)
                                    : python_truth(p, library_as_open(p, value));
    case PY_TILE:
        return formula_cast(tile_truth(p, value), VALUE_BOOL);
    case PY_CHOICE: {
        const struct formula *first = python_truth(p, value->arms[0]);
        return formula_select(value->condition, first, python_truth(p, value->arms[1]));
    }
    default:
        return truth_constant(p, true);
    }
}

static const struct formula *equal_within(struct python *p, const struct object *a,
                                          const struct object *b, int depth);

static const struct formula *equal_items(struct python *p, const struct object *a,
                                         const struct object *b, int depth)
{
    const struct formula *all = truth_constant(p, a->count == b->count);
    for (uint32_t i = 0; i < a->count && !formula_equals(all, false); i++)
        all = formula_binary(OP_AND, all, equal_within(p, a->items[i], b->items[i], depth - 1));
    return all;
}

static const struct formula *equals_open(struct python *p, struct open *open,
                                         const struct object *other)
{
    if (other->kind == PY_NONE)
        return open->is_some || open->class || open->traits.role == ROLE_CONFIG
                   ? truth_constant(p, false)
                   : open_flag(p, open, other, word_printf("%.100s is None", open->name).s);
    if (other->kind == PY_OPEN && other->open == open)
        return truth_constant(p, true);
    if (other->kind == PY_NUMBER || other->kind == PY_OPEN) {
        const struct formula *own = open_as_number(p, open);
        return python_order(W_EQUAL, own,
                            other->kind == PY_OPEN ? open_as_number(p, other->open)
                                                   : python_number(p, other, NULL));
    }
    if (other->kind == PY_STRING)
        return open_flag(p, open, map_add_text(&p->texts, other->string->text, 1),
                         word_printf("%.60s == \"%.60s\"", open->name, other->string->text).s);
    if (other->kind == PY_LIBRARY)
        return open_flag(p, open, other,
                         word_printf("%.60s == %.60s", open->name, other->library->path).s);
    return NULL;
}

/* A library's names stand for themselves, as dtypes do; beside data they are data. */
static const struct object *as_compared(struct python *p, const struct object *value,
                                        const struct object *other)
{
    if (value->kind == PY_TILE && other->kind == PY_NONE)
        return value->tile->base && formula_equals(value->tile->offset, 0) ? value->tile->base
                                                                           : value;
    return value->kind == PY_LIBRARY && !value->library->call &&
                   (other->kind == PY_NUMBER || other->kind == PY_STRING)
               ? library_as_open(p, value)
               : contents_of(p, value);
}

/* Null if it cannot be told. */
static const struct formula *equal_leaves(struct python *p, const struct object *a,
                                          const struct object *b, int depth)
{
    if (a->kind == PY_OPEN || b->kind == PY_OPEN)
        return a->kind == PY_OPEN ? equals_open(p, a->open, b) : equals_open(p, b->open, a);
    if (a->kind == PY_SHAPE || b->kind == PY_SHAPE)
        return a->kind == PY_SHAPE ? equals_shape(p, a, b) : equals_shape(p, b, a);
    if (a->kind == PY_NONE || b->kind == PY_NONE)
        return truth_constant(p, a->kind == b->kind);
    if (a->kind != b->kind)
        return a->kind < PY_RANGE && b->kind < PY_RANGE ? truth_constant(p, false) : NULL;
    switch (a->kind) {
    case PY_NUMBER:
        return python_order(W_EQUAL, python_number(p, a, NULL), python_number(p, b, NULL));
    case PY_STRING:
        return truth_constant(p, strcmp(a->string->text, b->string->text) == 0);
    case PY_TUPLE:
        return equal_items(p, a, b, depth);
    case PY_LIBRARY:
        return a == b || (dtype_named(a) && dtype_named(b))
                   ? truth_constant(p, dtype_named(a) == dtype_named(b))
                   : NULL;
    default:
        return a == b ? truth_constant(p, true) : NULL;
    }
}

static const struct formula *equal_within(struct python *p, const struct object *a,
                                          const struct object *b, int depth)
{
    if ((a->kind == PY_TUPLE && b->kind == PY_LIST) || (a->kind == PY_LIST && b->kind == PY_TUPLE))
        return truth_constant(p, false);
    const struct formula *equal = NULL;
    const struct object *left = as_compared(p, a, b);
    b = as_compared(p, b, a);
    a = left;
    if (p->flow.scopes.steps++ > p->last_step || !depth)
        return lost_truth(p, NULL, too_many_steps);
    if (a->kind == PY_CHOICE) {
        equal = equal_within(p, a->arms[0], b, depth);
        return formula_select(a->condition, equal, equal_within(p, a->arms[1], b, depth));
    }
    equal = b->kind == PY_CHOICE ? equal_within(p, b, a, depth) : equal_leaves(p, a, b, depth);
    return equal ? equal : lost_truth(p, p->place, "it compares values that were not followed");
}

const struct formula *python_equal(struct python *p, const struct object *a, const struct object *b)
{
    return equal_within(p, a, b, DEEPEST_COMPARISON);
}

/* It turns on no number in sight, so it is one more input. */
static const struct formula *open_test(struct python *p, const struct object *a,
                                       const struct object *b)
{
    bool is_free = !is_lost_value(a) && !is_lost_value(b) && !is_computed(a) && !is_computed(b);
    return is_free ? open_flag(p, open_result(p, NULL)->open, NULL, source_text(p, p->place))
                   : lost_truth(p, p->place, "it compares values that were not followed");
}

static const struct formula *is_among(struct python *p, const struct object *item,
                                      const struct object *all)
{
    const struct formula *is = truth_constant(p, false);
    all = contents_of(p, all);
    if (all->kind == PY_CHOICE) {
        is = is_among(p, item, all->arms[0]);
        return formula_select(all->condition, is, is_among(p, item, all->arms[1]));
    }
    if (all->kind == PY_STRING && item->kind == PY_STRING)
        return truth_constant(p, strstr(all->string->text, item->string->text));
    if (all->kind != PY_TUPLE && all->kind != PY_ENTRIES)
        return open_test(p, item, all);
    for (uint32_t i = 0; i < all->count; i += all->kind == PY_TUPLE ? 1 : 2) {
        const struct formula *same = python_equal(p, item, all->items[i]);
        is = formula_binary(
            OP_OR, is,
            all->kind == PY_TUPLE ? same : conjoined(same, is_present(p, all->items[i + 1])));
    }
    return all->kind == PY_ENTRIES && all->rest
               ? formula_binary(OP_OR, is, open_test(p, item, all->rest))
               : is;
}

const struct formula *python_compare(struct python *p, enum word_id word, const struct object *a,
                                     const struct object *b)
{
    if (word == W_IN)
        return is_among(p, a, b);
    if (word == W_IS && a->kind == b->kind && (a->kind == PY_LIST || a->kind == PY_DICT))
        return truth_constant(p, a->cell == b->cell);
    if (word == W_IS || word == W_EQUAL || word == W_UNEQUAL)
        return word == W_UNEQUAL ? negation(python_equal(p, a, b)) : python_equal(p, a, b);
    if (!is_numeric(a) || !is_numeric(b))
        return open_test(p, a, b);
    const struct formula *left = python_number(p, a, p->place);
    return python_order(word, left, python_number(p, b, p->place));
}
