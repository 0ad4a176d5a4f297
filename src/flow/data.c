/* Values: their parts, their merging where paths meet, and their reading as numbers. */
#include "flow/effects.h"

enum { MOST_LEAVES = 256, MOST_PARTS = 512 };

const struct datum zero_datum = {.kind = DATUM_ZERO};

struct datum *new_datum(struct flow *f, enum datum_kind kind)
{
    bool is_small =
        kind == DATUM_NUMBER || kind == DATUM_ADDRESS || kind == DATUM_OPEN || kind == DATUM_PYTHON;
    struct datum *datum = scratch(f, is_small ? offsetof(struct datum, parts) : sizeof *datum);
    datum->kind = kind;
    return datum;
}

const struct datum *number_datum(struct flow *f, const struct formula *number)
{
    struct datum *datum = new_datum(f, DATUM_NUMBER);
    datum->number = number;
    return datum;
}

const struct datum *open_datum(struct flow *f, struct opening opening)
{
    struct datum *datum = new_datum(f, DATUM_OPEN);
    datum->open = scratch(f, sizeof opening);
    *datum->open = opening;
    datum->open->serial = opening.parent ? opening.parent->open->serial : ++f->now.serial;
    return datum;
}

const struct datum *doubtful(struct flow *f, const struct code_type *type, struct doubt doubt)
{
    return open_datum(f, (struct opening){type, "?", .doubt = doubt});
}

struct key element_key(struct flow *f, size_t index)
{
    return (struct key){KEY_INDEX, formula_whole(f->pool, VALUE_EXACT, (signed_wide)index)};
}

struct key index_key(struct flow *f, const struct formula *index)
{
    return (struct key){KEY_INDEX,
                        index->is_constant && !is_real_type(index->type)
                            ? formula_whole(f->pool, VALUE_EXACT, index->outcome.host.whole)
                            : formula_cast(index, VALUE_EXACT)};
}

/* Null where the two are surely not the same part. */
static const struct formula *sameness(struct key a, struct key b)
{
    const struct formula *left = a.which;
    const struct formula *right = b.which;
    if (a.kind != KEY_INDEX || b.kind != KEY_INDEX || (left->is_constant && right->is_constant))
        return NULL;
    return formula_binary(OP_EQUAL, left, right);
}

static const struct datum *open_part(struct flow *f, const struct datum *whole,
                                     const struct code_type *owner, struct key key,
                                     const struct code_type *type)
{
    struct opening *parent = whole->open;
    const void *identity[] = {parent, key.which};
    const struct datum **part =
        map_add(&f->now.parts, identity, sizeof identity, sizeof(const struct datum *));
    if (*part)
        return *part;
    bool is_properties =
        owner->kind == TY_UNSEEN ? f->is_pasted : owner->entity && is_in_library(owner->entity);
    *part = open_datum(
        f, (struct opening){type, .parent = whole, .key = key, .doubt = parent->doubt,
                            .about = parent->about, .is_parameter = parent->is_parameter,
                            .is_persistent = parent->is_persistent, .is_blank = parent->is_blank,
                            .is_loaded = parent->is_loaded, .may_be_zero = parent->may_be_zero,
                            .is_of_device =
                                key.kind == KEY_FIELD ? is_properties : parent->is_of_device,
                            .next_part = parent->first_part});
    parent->first_part = (*part)->open;
    if (parent->earlier && parent->earlier->kind == DATUM_OPEN)
        (*part)->open->earlier = open_part(f, parent->earlier, owner, key, type);
    return *part;
}

static const struct datum *part_among(struct flow *f, const struct datum *whole, size_t count,
                                      const struct code_type *owner, struct component wanted)
{
    for (; count; count--) {
        const struct component *part = &whole->parts[count - 1];
        if (part->key.which == wanted.key.which)
            return part->datum;
        const struct formula *same = sameness(wanted.key, part->key);
        if (same)
            return merged(f, same, part->datum, part_among(f, whole, count - 1, owner, wanted));
    }
    return component_of(f, whole->base, owner, wanted.key, wanted.type);
}

const struct datum *component_of(struct flow *f, const struct datum *whole,
                                 const struct code_type *owner, struct key key,
                                 const struct code_type *type)
{
    f->scopes.steps++;
    switch (whole->kind) {
    case DATUM_ZERO:
        return whole;
    case DATUM_OPEN:
        return open_part(f, whole, owner, key, type);
    case DATUM_PARTS:
        return part_among(f, whole, whole->count, owner, (struct component){key, type, NULL});
    case DATUM_CHOICE:
        return merged(f, whole->condition, component_of(f, whole->arms[0], owner, key, type),
                      component_of(f, whole->arms[1], owner, key, type));
    default:
        return doubtful(f, type,
                        (struct doubt){"it is a member of a value that was not followed", NULL});
    }
}

static const struct datum *too_large(struct flow *f, const struct datum *a, const struct datum *b,
                                     const char *why)
{
    let_escape(f, a);
    let_escape(f, b);
    return doubtful(f, any_type(f), (struct doubt){why, NULL});
}

const struct datum *with_part(struct flow *f, const struct datum *whole, struct component part)
{
    size_t before = whole->kind == DATUM_PARTS ? whole->count : 0;
    if (before == MOST_PARTS)
        return too_large(f, whole, part.datum,
                         "it is in an object with over 512 parts that are set");
    struct datum *result = new_datum(f, DATUM_PARTS);
    struct component *parts = scratch(f, (before + 1) * sizeof *parts);
    for (size_t i = 0; i < before; i++)
        if (whole->parts[i].key.which != part.key.which)
            parts[result->count++] = whole->parts[i];
    parts[result->count++] = part;
    result->base = before ? whole->base : whole;
    result->parts = parts;
    f->scopes.steps += (long)before / 2;
    return result;
}

static bool has_part(const struct component *parts, size_t count, struct key key)
{
    while (count && parts[count - 1].key.which != key.which)
        count--;
    return count;
}

static const struct datum *merged_parts(struct flow *f, const struct formula *condition,
                                        const struct datum *const both[2])
{
    size_t counts[2];
    const struct datum *bases[2];
    for (int side = 0; side < 2; side++) {
        counts[side] = both[side]->kind == DATUM_PARTS ? both[side]->count : 0;
        bases[side] = counts[side] ? both[side]->base : both[side];
    }
    struct datum *result = new_datum(f, DATUM_PARTS);
    struct component *parts = scratch(f, (counts[0] + counts[1]) * sizeof *parts);
    const struct code_type *owner = builtin(f, BUILTIN_VOID);
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < counts[side]; i++) {
            struct component part = both[side]->parts[i];
            if (side && has_part(parts, counts[0], part.key))
                continue;
            part.datum = merged(f, condition, component_of(f, both[0], owner, part.key, part.type),
                                component_of(f, both[1], owner, part.key, part.type));
            parts[result->count++] = part;
        }
    }
    result->base = merged(f, condition, bases[0], bases[1]);
    result->parts = parts;
    return result->count < MOST_PARTS
               ? result
               : too_large(f, both[0], both[1],
                           "it is in an object with over 512 parts that are set");
}

static bool reads_as_number(const struct datum *datum)
{
    return datum->kind == DATUM_NUMBER || datum->kind == DATUM_ZERO || datum->kind == DATUM_OPEN ||
           (datum->kind == DATUM_CHOICE && reads_as_number(datum->arms[0]) &&
            reads_as_number(datum->arms[1]));
}

static uint32_t leaves_of(const struct datum *datum)
{
    return datum->kind == DATUM_CHOICE ? datum->count : 1;
}

const struct datum *merged(struct flow *f, const struct formula *condition, const struct datum *a,
                           const struct datum *b)
{
    if (a == b || condition->is_constant)
        return a == b || condition->outcome.host.whole ? a : b;
    if (a->kind == DATUM_PYTHON)
        return f->merge_python(f, condition, a, b);
    f->scopes.steps++;
    if ((a->kind == DATUM_NUMBER && reads_as_number(b)) ||
        (b->kind == DATUM_NUMBER && reads_as_number(a))) {
        const struct code_type *type =
            number_type(&f->scopes, (a->kind == DATUM_NUMBER ? a : b)->number->type);
        return number_datum(
            f, formula_select(condition, number_of(f, a, type), number_of(f, b, type)));
    }
    if ((a->kind == DATUM_PARTS || b->kind == DATUM_PARTS) &&
        f->scopes.steps > f->scopes.most_steps)
        return too_large(f, a, b, "its function takes more steps than are followed");
    if (a->kind == DATUM_PARTS || b->kind == DATUM_PARTS)
        return merged_parts(f, condition, (const struct datum *const[]){a, b});
    if (a->kind == DATUM_OPEN && b->kind == DATUM_OPEN && !a->open->doubt.why &&
        !b->open->doubt.why &&
        (a->open->earlier ? a->open->earlier : a) == (b->open->earlier ? b->open->earlier : b))
        return changed_input(f, a, a->open->type);
    if (leaves_of(a) + leaves_of(b) > MOST_LEAVES)
        return too_large(f, a, b, "it is one of over 256 values");
    struct datum *choice = new_datum(f, DATUM_CHOICE);
    choice->count = leaves_of(a) + leaves_of(b);
    choice->condition = condition;
    choice->arms[0] = a;
    choice->arms[1] = b;
    return choice;
}

const struct formula *number_of(struct flow *f, const struct datum *datum,
                                const struct code_type *type)
{
    enum value_type value = is_arithmetic(type) ? type->value : VALUE_I32;
    switch (datum->kind) {
    case DATUM_NUMBER:
        return datum->number;
    case DATUM_ZERO:
        return formula_cast(int_value(f, 0), value);
    case DATUM_OPEN:
        return open_number(f, datum->open, type);
    case DATUM_CHOICE:
        return formula_select(datum->condition, number_of(f, datum->arms[0], type),
                              number_of(f, datum->arms[1], type));
    default:
        return lost_number(f, is_arithmetic(type) ? value : VALUE_I64,
                           (struct doubt){"an object or an address is used as a number", NULL});
    }
}

static const struct formula *open_truth(struct flow *f, struct opening *open)
{
    if (!open->truth) {
        struct opening flag = *open;
        flag.number = NULL;
        flag.earlier = NULL;
        flag.unseen = NULL;
        flag.type = builtin(f, BUILTIN_BOOL);
        open->truth = formula_cast(open_number(f, &flag, flag.type), VALUE_BOOL);
    }
    return open->truth;
}

const struct formula *truth_of(struct flow *f, const struct datum *datum,
                               const struct code_type *type)
{
    if (datum->kind == DATUM_CHOICE)
        return formula_select(datum->condition, truth_of(f, datum->arms[0], type),
                              truth_of(f, datum->arms[1], type));
    if (datum->kind == DATUM_OPEN && !is_arithmetic(type) && type->kind != TY_UNSEEN)
        return open_truth(f, datum->open);
    if (datum->kind == DATUM_ADDRESS && datum->cell->root->kind == CELL_OUTSIDE)
        return lost_number(f, VALUE_BOOL, (struct doubt){"it tests a computed pointer", NULL});
    if (datum->kind >= DATUM_ADDRESS && datum->kind <= DATUM_CLOSURE)
        return formula_whole(f->pool, VALUE_BOOL, true);
    return formula_cast(number_of(f, datum, type), VALUE_BOOL);
}

bool holds_numbers(const struct datum *datum)
{
    bool holds = datum->kind == DATUM_NUMBER ||
                 (datum->kind == DATUM_OPEN && datum->open->doubt.why && !datum->open->is_blank);
    if (datum->kind == DATUM_CHOICE)
        return holds_numbers(datum->arms[0]) || holds_numbers(datum->arms[1]);
    for (size_t i = 0; datum->kind == DATUM_PARTS && i < datum->count && !holds; i++)
        holds = holds_numbers(datum->parts[i].datum);
    return holds;
}

const struct datum *typical_element(const struct datum *array)
{
    for (size_t i = array->kind == DATUM_PARTS ? array->count : 0; i--;) {
        const struct component *part = &array->parts[i];
        const struct input *input =
            part->datum->kind == DATUM_NUMBER ? input_of(formula_bare(part->datum->number)) : NULL;
        if (input && is_free_size(input) && part->key.kind == KEY_INDEX &&
            !((const struct formula *)part->key.which)->is_constant)
            return part->datum;
    }
    array = array->kind == DATUM_PARTS ? array->base : array;
    return array->kind == DATUM_OPEN ? array->open->typical : NULL;
}
