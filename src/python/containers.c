#include "python/containers.h"

#include "flow/arithmetic_calls.h"
#include "python/natives.h"
#include "python/numbers.h"
#include "python/opens.h"
#include "python/scopes.h"
#include "python/tensors.h"
#include "python/texts.h"
#include "python/tiles.h"
#include "python/truths.h"

enum { MOST_CHOSEN_ITEMS = 16 };

static const char not_followed[] = "it is an item of something that was not followed";

const struct object *take_items(struct python *p, enum object_kind kind, value_list *items)
{
    const struct object *value =
        items->count > (size_t)2 * MOST_ITEMS
            ? lost_value(p, p->place, "it has more items than are followed")
            : items_value(p, kind, items->all, items->count);
    free(items->all);
    return value;
}

static const struct formula *range_length(struct python *p, const struct object *range)
{
    const struct formula *step = range->items[2]->number;
    bool falls = formula_is_whole(step) && step->outcome.host.whole < 0;
    const struct formula *span =
        formula_binary(OP_SUBTRACT, range->items[!falls]->number, range->items[falls]->number);
    span = formula_equals(range->items[0]->number, 0) && !falls ? range->items[1]->number : span;
    step = falls ? exact_whole(p, -step->outcome.host.whole) : step;
    return formula_binary(OP_MAX, formula_equals(step, 1) ? span : rounded_up_division(span, step),
                          exact_whole(p, 0));
}

static const struct object *range_item(struct python *p, const struct object *range,
                                       signed_wide place)
{
    const struct formula *start = range->items[0]->number;
    signed_wide distance = place * range->items[2]->number->outcome.host.whole;
    return formula_is_whole(start)
               ? whole_value(p, start->outcome.host.whole + distance)
               : number_value(p, formula_binary(OP_ADD, start, exact_whole(p, distance)));
}

const struct object *listed_items(struct python *p, const struct object *value, size_t most)
{
    value_list items = {0};
    value = contents_of(p, value);
    if (value->kind == PY_TUPLE)
        return value->count <= most ? value : NULL;
    if (value->kind == PY_ENTRIES && has_known_keys(p, value) && value->count / 2 <= most) {
        for (uint32_t i = 0; i < value->count; i += 2)
            PUSH(items, value->items[i]);
        return take_items(p, PY_TUPLE, &items);
    }
    const struct formula *length = value->kind == PY_RANGE ? range_length(p, value) : NULL;
    if (!length || !formula_is_whole(length) || length->outcome.host.whole > (signed_wide)most)
        return NULL;
    for (signed_wide i = 0; i < length->outcome.host.whole; i++)
        PUSH(items, range_item(p, value, i));
    return take_items(p, PY_TUPLE, &items);
}

bool is_of_inputs(struct python *p, const struct object *value)
{
    value = contents_of(p, value);
    if (value->kind == PY_CHOICE)
        return is_of_inputs(p, value->arms[0]) && is_of_inputs(p, value->arms[1]);
    return value->kind == PY_SHAPE || value->kind == PY_STRIDES || value->kind <= PY_ABSENT ||
           value->kind == PY_LIBRARY || (value->kind == PY_OPEN && !value->open->doubt.why) ||
           (value->kind == PY_TUPLE && !value->count);
}

const struct object *any_item(struct python *p, const struct object *value, const struct node *node)
{
    if (!is_of_inputs(p, value))
        return lost_value(p, node, not_followed);
    return open_value(p,
                      (struct open){keep_text(&p->flow, "%s[...]", source_text(p, node)),
                                    .traits = {.low = 1, .is_element = true}, .is_nameless = true});
}

const struct formula *length_of(struct python *p, const struct object *value,
                                const struct node *node)
{
    value = contents_of(p, value);
    switch (value->kind) {
    case PY_TUPLE:
        return exact_whole(p, value->count);
    case PY_RANGE:
        return range_length(p, value);
    case PY_SHAPE:
    case PY_STRIDES:
        return tensor_rank(p, value->open);
    case PY_OPEN:
        return tensor_axis(p, value->open, 0, node);
    case PY_TILE:
        if (value->tile->base)
            return length_of(p, value->tile->base, node);
        break;
    case PY_CHOICE: {
        int sure = value->arms[0]->kind <= PY_ABSENT;
        const struct formula *first = length_of(p, value->arms[sure], node);
        return sure || value->arms[1]->kind <= PY_ABSENT
                   ? first
                   : formula_select(value->condition, first, length_of(p, value->arms[1], node));
    }
    default:
        if (value->kind == PY_ENTRIES && has_known_keys(p, value))
            return exact_whole(p, value->count / 2);
    }
    return python_number(p, lost_value(p, node, "its length was not followed"), node);
}

static signed_wide slice_end(const struct object *bound, signed_wide count, signed_wide otherwise)
{
    signed_wide place = bound->kind == PY_NONE ? otherwise : bound->number->outcome.host.whole;
    return clamped(place < 0 ? place + count : place, 0, count);
}

/* Null unless its bounds are constants. */
static const struct object *slice_of(struct python *p, const struct object *tuple,
                                     const struct object *slice)
{
    const struct object *const *bounds = slice->items;
    value_list items = {0};
    for (int i = 0; i < 3; i++)
        if (bounds[i]->kind != PY_NONE && !is_whole_value(bounds[i]))
            return NULL;
    signed_wide step = bounds[2]->kind == PY_NONE ? 1 : bounds[2]->number->outcome.host.whole;
    if (step <= 0 && (step != -1 || bounds[0]->kind != PY_NONE || bounds[1]->kind != PY_NONE))
        return NULL;
    signed_wide end = slice_end(bounds[1], tuple->count, tuple->count);
    for (signed_wide i = slice_end(bounds[0], tuple->count, 0); i < end; i += step < 0 ? 1 : step)
        PUSH(items, tuple->items[step < 0 ? end - 1 - i : i]);
    return take_items(p, PY_TUPLE, &items);
}

size_t place_in(const struct object *tuple, const struct object *key)
{
    signed_wide place = is_whole_value(key) ? key->number->outcome.host.whole : HUGE_WHOLE;
    place += place < 0 ? tuple->count : 0;
    return tuple->kind == PY_TUPLE && place >= 0 && place < tuple->count ? (size_t)place : SIZE_MAX;
}

/* Null if it cannot be told. */
static const struct object *item_of_tuple(struct python *p, const struct object *tuple,
                                          const struct object *key)
{
    if (key->kind == PY_SLICE)
        return slice_of(p, tuple, key);
    if (is_whole_value(key) || !is_numeric(key) || !tuple->count ||
        tuple->count > MOST_CHOSEN_ITEMS)
        return place_in(tuple, key) == SIZE_MAX ? NULL : tuple->items[place_in(tuple, key)];
    /* An index is no size, so its input must not keep it from any item. */
    const struct object *item = tuple->items[tuple->count - 1];
    const struct formula *index = python_number(p, key, p->place);
    for (uint32_t i = tuple->count - 1; i--;)
        item = either_value(p,
                            index->cases
                                ? formula_binary(OP_EQUAL, index, exact_whole(p, i))
                                : lost_truth(p, p->place, "it is picked by an index that varies"),
                            tuple->items[i], item);
    return item;
}

/* Items that are stored in an open value are its fields. All that vary are one. */
static const struct symbol *part_key(struct python *p, const struct object *key)
{
    return python_symbol(
        p, word_printf("[%.100s]", key->kind == PY_STRING ? key->string->text
                                   : is_whole_value(key)
                                       ? signed_decimal(key->number->outcome.host.whole).s
                                       : "")
               .s);
}

static const struct object *unwritten_item(struct python *p, struct open *open,
                                           const struct object *key, const struct node *node)
{
    if (key->kind == PY_STRING) {
        const struct object *property = device_property_named(p, open, key->string->text);
        return property ? property
                        : open_part(p, open, map_add_text(&p->texts, key->string->text, 1),
                                    word_printf(*open->name ? "%.60s[\"%.60s\"]" : "%s%.100s",
                                                open->name, key->string->text)
                                        .s);
    }
    if (key->kind == PY_SLICE || key->kind == PY_TUPLE)
        return sliced_tensor(p, open, key, node);
    if (is_whole_value(key))
        return open_part(p, open, identity_of(p, key),
                         word_printf("%.90s[%.30s]", open->name,
                                     signed_decimal(key->number->outcome.host.whole).s)
                             .s);
    const struct object *item = open_part(p, open, identity_of(p, key), source_text(p, node));
    if (item->kind == PY_OPEN)
        item->open->traits.is_element = true;
    return item;
}

static const struct object *item_of_open(struct python *p, struct open *open,
                                         const struct object *key, const struct node *node)
{
    const struct object *item = unwritten_item(p, open, key, node);
    if (!open->fields || open->tensor)
        return item;
    const struct object *written = written_field(p, open, part_key(p, &none_value));
    if (written && written->kind != PY_ABSENT)
        return written->kind == PY_KERNEL ? written : lost_value(p, node, not_followed);
    return or_else(p, written_field(p, open, part_key(p, key)), item);
}

struct item_request {
    const struct object *key;
    const struct node *node;
};

static const struct object *item_of_leaf(struct python *p, const struct object *whole,
                                         const void *context)
{
    const struct item_request *request = context;
    const struct object *all = contents_of(p, whole);
    const struct object *item = NULL;
    if (all->kind == PY_CHOICE)
        return for_each_arm(p, all, item_of_leaf, context);
    if (all->kind == PY_TUPLE)
        item = item_of_tuple(p, all, request->key);
    else if (all->kind == PY_ENTRIES)
        item = entry_of(p, all, request->key);
    else if (all->kind == PY_SHAPE || all->kind == PY_STRIDES)
        item = axis_item(p, all, request->key, request->node);
    else if (all->kind == PY_OPEN || all->kind == PY_LIBRARY)
        item = item_of_open(p, (all->kind == PY_OPEN ? all : library_as_open(p, all))->open,
                            request->key, request->node);
    else if (all->kind == PY_TILE)
        item = tile_item(p, all, request->key, request->node);
    if (!item || item->kind == PY_ABSENT)
        return lost_value(p, request->node, not_followed);
    return whole->kind == PY_LIST && request->key->kind == PY_SLICE ? holder_of(p, PY_LIST, item)
                                                                    : item;
}

const struct object *item_of(struct python *p, const struct object *whole, const struct object *key,
                             const struct node *node)
{
    return for_each_arm(p, whole, item_of_leaf, &(struct item_request){key, node});
}

/* Sizes stay inputs where one of them is replaced, as in a shape with an axis set to 1. */
static const struct object *changed_sequence(struct python *p, const struct object *before,
                                             const struct object *added)
{
    return is_of_inputs(p, before) && !is_lost_value(added)
               ? open_value(p, (struct open){source_text(p, p->place && p->place->a ? p->place->a
                                                                                    : p->place),
                                             .traits.low = 1, .is_nameless = true})
               : lost_value(p, p->place, "it is changed in a way that was not followed");
}

static const struct object *store_in_leaf(struct python *p, const struct object *whole,
                                          const void *context)
{
    const struct object *const *pair = context;
    const struct object *all = contents_of(p, whole);
    size_t place = place_in(all, pair[0]);
    if (whole->kind == PY_DICT) {
        write_value(p, whole->cell, with_entry(p, all, pair[0], pair[1]));
    } else if (whole->kind == PY_LIST && place != SIZE_MAX) {
        const struct object *copy = items_value(p, PY_TUPLE, all->items, all->count);
        ((const struct object **)copy->items)[place] = pair[1];
        write_value(p, whole->cell, copy);
    } else if (whole->kind == PY_LIST) {
        const struct object *changed = changed_sequence(p, all, pair[1]);
        if (pair[0]->kind == PY_NUMBER || pair[0]->kind == PY_OPEN)
            set_open_part(p, changed->open, identity_of(p, pair[0]), pair[1]);
        write_value(p, whole->cell, changed);
    } else if (whole->kind == PY_OPEN) {
        write_field(p, whole->open, part_key(p, pair[0]), pair[1]);
    }
    return &none_value;
}

void store_item(struct python *p, const struct object *whole, const struct object *key,
                const struct object *item)
{
    for_each_arm(p, whole, store_in_leaf, (const struct object *const[]){key, item});
}

static bool is_sequence(const struct object *value)
{
    return value->kind == PY_TUPLE || value->kind == PY_LIST || value->kind == PY_SHAPE ||
           value->kind == PY_STRIDES;
}

static const struct object *joined(struct python *p, const struct object *a, const struct object *b)
{
    value_list items = {0};
    const struct object *const both[] = {listed_items(p, a, MOST_ITEMS),
                                         listed_items(p, b, MOST_ITEMS)};
    if (!both[0] || !both[1])
        return changed_sequence(p, both[0] ? b : a, contents_of(p, both[0] ? a : b));
    for (int side = 0; side < 2; side++)
        for (uint32_t i = 0; i < both[side]->count; i++)
            PUSH(items, both[side]->items[i]);
    return take_items(p, PY_TUPLE, &items);
}

static const struct object *repeated(struct python *p, const struct object *sequence,
                                     const struct object *times)
{
    value_list items = {0};
    const struct object *all = listed_items(p, sequence, MOST_ITEMS);
    if (!all || !is_whole_value(times) ||
        times->number->outcome.host.whole > MOST_ITEMS / (all->count + 1))
        return lost_value(p, p->place, "its length was not followed");
    for (signed_wide i = 0; i < times->number->outcome.host.whole * all->count; i++)
        PUSH(items, all->items[i % all->count]);
    return take_items(p, PY_TUPLE, &items);
}

const struct object *sequence_operation(struct python *p, enum word_id word, const struct object *a,
                                        const struct object *b)
{
    const struct object *own = is_sequence(a) ? a : b;
    if (!is_sequence(own) || (word != W_PLUS && word != W_STAR))
        return NULL;
    const struct object *result =
        word == W_PLUS ? joined(p, a, b) : repeated(p, own, own == a ? b : a);
    return own->kind == PY_LIST ? holder_of(p, PY_LIST, result) : result;
}

const struct object *list_method(struct python *p, const struct object *list, const char *name,
                                 const struct python_call *call)
{
    const struct object *all = contents_of(p, list);
    if (list->kind != PY_LIST)
        return NULL;
    if (strcmp(name, "copy") == 0)
        return holder_of(p, PY_LIST, all);
    if (!is_word_in(name, changing_methods))
        return lost_value(p, call->node, not_followed);
    if (call->count == 1 && is_word_in(name, "append extend")) {
        write_value(p, list->cell,
                    joined(p, all,
                           strcmp(name, "append") == 0
                               ? items_value(p, PY_TUPLE, call->arguments, 1)
                               : *call->arguments));
        return &none_value;
    }
    write_value(
        p, list->cell,
        changed_sequence(p, all, call->count ? call->arguments[call->count - 1] : &none_value));
    return any_item(p, all, call->node);
}

bool is_computed(const struct object *value)
{
    enum { MOST_LOOKED_AT = 8 };
    if (value->kind == PY_CHOICE)
        return is_computed(value->arms[0]) || is_computed(value->arms[1]);
    bool is = (value->kind == PY_NUMBER && !value->number->is_constant) || value->kind == PY_TILE ||
              value->kind == PY_SHAPE || (value->kind == PY_OPEN && value->open->is_number);
    for (uint32_t i = 0;
         (value->kind == PY_TUPLE || value->kind == PY_RANGE) && i < value->count && !is; i++)
        is = i == MOST_LOOKED_AT || value->items[i]->kind == PY_TUPLE ||
             is_computed(value->items[i]);
    return is;
}
