#include "python/containers.h"
#include "python/opens.h"
#include "python/texts.h"
#include "python/truths.h"

const struct object no_entries = {.kind = PY_ENTRIES};

static bool is_plain_key(const struct object *key)
{
    bool is = key->kind == PY_STRING || is_whole_value(key) || key->kind == PY_NONE ||
              key->kind == PY_LIBRARY || key->kind == PY_TUPLE;
    for (uint32_t i = 0; key->kind == PY_TUPLE && i < key->count && is; i++)
        is = key->items[i]->kind != PY_TUPLE && is_plain_key(key->items[i]);
    return is;
}

/* Their count, if they do not have the key. */
static uint32_t place_of(struct python *p, const struct object *entries, const struct object *key)
{
    uint32_t place = 0;
    for (const char *name = text_of_value(key); place < entries->count; place += 2) {
        const char *own = text_of_value(entries->items[place]);
        if (name || own ? name && own && strcmp(name, own) == 0
                        : formula_equals(python_equal(p, key, entries->items[place]), true))
            break;
    }
    p->flow.scopes.steps += place / 16;
    return place;
}

static const struct object *lost_entries(struct python *p)
{
    return lost_value(p, p->place, "it is in a dict that was not followed");
}

/* An open value is a dict of which no entry is known. */
static const struct object *as_entries(struct python *p, const struct object *value)
{
    if (value->kind == PY_ENTRIES)
        return value;
    struct object *entries = new_value(p, PY_ENTRIES);
    entries->rest = value->kind == PY_OPEN ? value : lost_entries(p);
    return entries;
}

const struct object *with_entry(struct python *p, const struct object *entries,
                                const struct object *key, const struct object *value)
{
    if (!is_plain_key(key) || entries->count > MOST_ITEMS)
        return as_entries(p, lost_entries(p));
    entries = as_entries(p, entries);
    uint32_t place = place_of(p, entries, key);
    struct object *copy = python_copy(p, entries, sizeof *entries);
    copy->count += place == entries->count ? 2 : 0;
    const struct object **items = python_alloc(p, copy->count * sizeof(const struct object *));
    for (uint32_t i = 0; i < entries->count; i++)
        items[i] = entries->items[i];
    items[place] = key;
    items[place + 1] = place < entries->count ? or_else(p, value, items[place + 1]) : value;
    copy->items = items;
    return copy;
}

const struct object *with_entries(struct python *p, const struct object *entries,
                                  const struct object *more)
{
    more = contents_of(p, more);
    if (more->kind == PY_CHOICE) {
        const struct object *first = with_entries(p, entries, more->arms[0]);
        return either_value(p, more->condition, first, with_entries(p, entries, more->arms[1]));
    }
    more = more->kind <= PY_ABSENT ? &no_entries : as_entries(p, more);
    /* What is not known of the later may stand over any of the earlier. */
    if (more->rest || (entries->kind == PY_ENTRIES && !entries->count && !entries->rest))
        return more;
    for (uint32_t i = 0; i < more->count; i += 2)
        entries = with_entry(p, entries, more->items[i], more->items[i + 1]);
    return as_entries(p, entries);
}

const struct object *with_keywords(struct python *p, const struct object *entries,
                                   const struct python_call *call)
{
    if (call->has_more_keywords)
        entries = as_entries(p, open_result(p, call->node));
    for (size_t i = 0; i < call->keyword_count; i++)
        entries = with_entry(p, entries, string_value(p, call->keywords[i].name),
                             call->keywords[i].value);
    return entries;
}

const struct object *entry_named(const struct object *entries, const char *name)
{
    for (uint32_t i = 0; entries->kind == PY_ENTRIES && i < entries->count; i += 2)
        if (text_of_value(entries->items[i]) && strcmp(text_of_value(entries->items[i]), name) == 0)
            return entries->items[i + 1];
    return NULL;
}

const struct object *entry_of(struct python *p, const struct object *entries,
                              const struct object *key)
{
    const struct object *value =
        entries->rest ? item_of(p, entries->rest, key, p->place) : &absent_value;
    if (is_plain_key(key)) {
        uint32_t place = place_of(p, entries, key);
        return place < entries->count ? or_else(p, entries->items[place + 1], value) : value;
    }
    for (uint32_t i = entries->count; i; i -= 2)
        value = either_value(p, python_equal(p, key, entries->items[i - 2]), entries->items[i - 1],
                             value);
    return value;
}

const struct formula *is_present(struct python *p, const struct object *value)
{
    if (value->kind != PY_CHOICE)
        return truth_constant(p, value->kind != PY_ABSENT);
    const struct formula *first = is_present(p, value->arms[0]);
    return formula_select(value->condition, first, is_present(p, value->arms[1]));
}

bool has_known_keys(struct python *p, const struct object *entries)
{
    bool has = entries->kind == PY_ENTRIES && !entries->rest;
    for (uint32_t i = 1; has && i < entries->count; i += 2)
        has = formula_equals(is_present(p, entries->items[i]), true);
    return has;
}

const struct object *either_entries(struct python *p, const struct formula *condition,
                                    const struct object *a, const struct object *b)
{
    const struct object *const both[] = {a, b};
    value_list items = {0};
    for (int side = 0; side < 2; side++) {
        for (uint32_t i = 0; i < both[side]->count; i += 2) {
            const struct object *key = both[side]->items[i];
            uint32_t place = place_of(p, both[!side], key);
            const struct object *own = both[side]->items[i + 1];
            const struct object *other =
                place < both[!side]->count ? both[!side]->items[place + 1] : &absent_value;
            if (side && place < a->count)
                continue;
            PUSH(items, key);
            PUSH(items, either_value(p, condition, side ? other : own, side ? own : other));
        }
    }
    struct object *entries = (struct object *)as_entries(p, take_items(p, PY_ENTRIES, &items));
    if (!entries->rest)
        entries->rest = a->rest && b->rest && a->rest != b->rest ? lost_entries(p)
                        : a->rest                                ? a->rest
                                                                 : b->rest;
    return entries;
}

static const struct object *view_of(struct python *p, const struct object *entries,
                                    const char *name)
{
    value_list items = {0};
    if (!has_known_keys(p, entries))
        return lost_entries(p);
    for (uint32_t i = 0; i < entries->count; i += 2)
        PUSH(items, strcmp(name, "items") == 0 ? items_value(p, PY_TUPLE, entries->items + i, 2)
                                               : entries->items[i + (strcmp(name, "values") == 0)]);
    return take_items(p, PY_TUPLE, &items);
}

const struct object *dict_method(struct python *p, const struct object *dict, const char *name,
                                 const struct python_call *call)
{
    const struct object *entries = as_entries(p, contents_of(p, dict));
    if (is_word_in(name, "items keys values"))
        return view_of(p, entries, name);
    if (strcmp(name, "copy") == 0)
        return holder_of(p, PY_DICT, entries);
    if (strcmp(name, "update") == 0) {
        entries = call->count ? with_entries(p, entries, *call->arguments) : entries;
        write_value(p, dict->cell, with_keywords(p, entries, call));
        return &none_value;
    }
    if (!call->count || !is_word_in(name, "get setdefault pop"))
        return NULL;
    const struct object *key = *call->arguments;
    const struct object *value =
        or_else(p, entry_of(p, entries, key), call->count > 1 ? call->arguments[1] : &none_value);
    if (strcmp(name, "get") == 0)
        return value;
    struct object *changed = (struct object *)with_entry(p, entries, key, value);
    if (strcmp(name, "pop") == 0 && is_plain_key(key) && changed->count)
        ((const struct object **)changed->items)[place_of(p, changed, key) + 1] = &absent_value;
    write_value(p, dict->cell, changed);
    return value;
}
