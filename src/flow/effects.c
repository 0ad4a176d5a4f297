#include "flow/effects.h"

#include "flow/attributes.h"
#include "flow/conversions.h"
#include "flow/device_memory.h"
#include "flow/lambdas.h"

enum { SHALLOW_REACH = 2, DEEPEST_REACH = 100 };

const struct datum *changed_input(struct flow *f, const struct datum *datum,
                                  const struct code_type *type)
{
    if (datum->kind == DATUM_NUMBER) {
        const struct input *input = input_of(formula_bare(datum->number));
        return open_datum(
            f,
            (struct opening){type, input->name,
                             .earlier = input->earlier ? number_datum(f, input->earlier) : datum,
                             .is_parameter = input->is_parameter, .may_be_zero = input->low < 1});
    }
    struct opening next = *datum->open;
    next.earlier = next.earlier ? next.earlier : datum;
    next.number = next.truth = next.bytes = NULL;
    next.pointee = NULL;
    next.first_part = next.next_part = NULL;
    return open_datum(f, next);
}

static bool is_plain_input(const struct datum *datum)
{
    const struct input *input =
        datum->kind == DATUM_NUMBER ? input_of(formula_bare(datum->number)) : NULL;
    return input ? !input->lost && !input->property && !input->is_tuned && !input->is_counter
                 : datum->kind == DATUM_OPEN && !datum->open->doubt.why;
}

/* A number that was copied from an input is its variable's own once it may have changed. */
static bool is_copy_of_input(struct flow *f, const struct datum *datum, const struct cell *home)
{
    if (!home || home->root->kind == CELL_OUTSIDE || !home->root->name ||
        (datum->kind == DATUM_OPEN && !is_arithmetic(home->type)))
        return false;
    const char *name = datum->kind == DATUM_OPEN ? name_of(f, datum->open)
                                                 : input_of(formula_bare(datum->number))->name;
    return strcmp(name, cell_name(f, home)) != 0;
}

static const struct datum *changed_at(struct flow *f, const struct datum *datum, struct cell *home,
                                      const struct code_type *type, struct doubt doubt)
{
    f->scopes.steps++;
    bool is_filled = datum->kind == DATUM_ZERO && home && home->key.which == word_symbol(f, W_SIZE);
    if (is_filled || (is_plain_input(datum) && is_copy_of_input(f, datum, home)))
        return open_datum(f, (struct opening){type, .name = cell_name(f, home)});
    if (is_plain_input(datum))
        return changed_input(f, datum, type);
    if (datum->kind == DATUM_CHOICE && !holds_numbers(datum))
        return merged(f, datum->condition, changed_at(f, datum->arms[0], home, type, doubt),
                      changed_at(f, datum->arms[1], home, type, doubt));
    if (datum->kind != DATUM_PARTS) {
        let_escape(f, datum);
        return doubtful(f, type, doubt);
    }
    struct datum *result = new_datum(f, DATUM_PARTS);
    struct component *parts = scratch(f, datum->count * sizeof *parts);
    for (size_t i = 0; i < datum->count; i++) {
        struct component *part = &parts[i];
        *part = datum->parts[i];
        if (part->type->kind != TY_REFERENCE && !is_const(part->type))
            part->datum =
                changed_at(f, part->datum, home ? part_cell(f, home, part->key, part->type) : NULL,
                           part->type, doubt);
    }
    result->count = datum->count;
    result->base = changed_at(f, datum->base, NULL, type, doubt);
    result->parts = parts;
    return result;
}

void change_cell(struct flow *f, struct cell *cell, struct doubt doubt)
{
    set_cell(f, cell, changed_at(f, read_cell(f, cell), cell, cell->type, doubt));
}

/* A walk over all that a value leads to. */
struct walk {
    struct flow *f;
    enum effect effect;
    struct doubt doubt;
    bool writes;
    struct map seen;
    int depth;
    VECTOR(const struct datum *) deferred; /* what lies too deep for the stack */
};

static void walk_datum(struct walk *walk, const struct datum *datum, bool is_read_only);

void expose(struct flow *f, struct cell *root)
{
    if (root->has_escaped || is_const(root->type))
        return;
    root->has_escaped = true;
    PUSH(f->now.exposed, root);
}

static void write_cell(struct walk *walk, struct cell *cell, const struct datum *before)
{
    struct flow *f = walk->f;
    const struct cell *root = cell->root;
    bool is_filled =
        walk->effect <= EFFECT_ON_DEVICE || (before->kind == DATUM_OPEN && before->open->is_blank);
    if (walk->effect == EFFECT_ON_DEVICE && root->kind != CELL_ALLOCATED &&
        (root->kind != CELL_OUTSIDE || cell->parent))
        return;
    if (walk->effect == EFFECT_OVERWRITES)
        set_cell(f, cell, doubtful(f, cell->type, walk->doubt));
    else if (is_filled && !(is_plain_input(before) && walk->effect == EFFECT_ON_DEVICE))
        set_cell(f, cell,
                 open_datum(f, (struct opening){cell->type, cell_name(f, cell),
                                                .is_fresh = walk->effect == EFFECT_READS_INPUT}));
    else
        change_cell(f, cell, walk->doubt);
}

/* A pointer to an element leads to its whole array. */
static void walk_cell(struct walk *walk, struct cell *cell, bool is_read_only)
{
    struct flow *f = walk->f;
    while (cell->parent && cell->key.kind == KEY_INDEX)
        cell = cell->parent;
    is_read_only |= cell->root->kind != CELL_OUTSIDE && is_const(cell->root->type);
    if (cell->root->is_gone || !add_to_set(&walk->seen, is_read_only ? (void *)&cell->type : cell))
        return;
    const struct datum *value = load_cell(f, cell);
    if (!walk->writes && !is_read_only && cell->root->kind != CELL_OUTSIDE) {
        if (cell->escaped_with == value)
            return;
        cell->escaped_with = value;
    }
    bool is_kept =
        walk->writes ? walk->effect == EFFECT_UNKNOWN_AND_KEEPS : cell->root->kind != CELL_OUTSIDE;
    if (is_kept && !is_read_only)
        expose(f, cell->root);
    if (walk->effect != EFFECT_READS_INPUT && walk->effect != EFFECT_OVERWRITES)
        walk_datum(walk, value, false);
    if (walk->writes && !is_read_only)
        write_cell(walk, cell, load_cell(f, cell));
}

static void walk_opening(struct walk *walk, struct opening *open, bool is_read_only)
{
    const struct code_type *type = open->type;
    is_read_only |= type->kind == TY_POINTER && is_const(type->inner);
    open->is_kept |= walk->effect == EFFECT_UNKNOWN_AND_KEEPS && !is_read_only;
    if (open->pointee)
        walk_cell(walk, open->pointee, is_read_only);
    for (struct opening *part = open->first_part; part; part = part->next_part)
        walk_opening(walk, part, false);
}

static void walk_datum(struct walk *walk, const struct datum *datum, bool is_read_only)
{
    if (datum->kind <= DATUM_ZERO)
        return;
    if (walk->depth > DEEPEST_REACH) {
        PUSH(walk->deferred, datum);
        return;
    }
    /* Merged objects share their parts, which a walk would meet by countless ways. */
    if (datum->kind == DATUM_PARTS && walk->depth > SHALLOW_REACH &&
        !add_to_set(&walk->seen, is_read_only ? (const void *)&datum->count : datum))
        return;
    walk->f->scopes.steps++;
    walk->depth++;
    if (datum->kind == DATUM_ADDRESS)
        walk_cell(walk, datum->cell, is_read_only);
    if (datum->kind == DATUM_OPEN && walk->writes)
        walk_opening(walk, datum->open, is_read_only);
    for (int arm = 0; arm < 2 && datum->kind == DATUM_CHOICE; arm++)
        walk_datum(walk, datum->arms[arm], is_read_only);
    for (size_t i = 0; datum->kind == DATUM_PARTS && i <= datum->count; i++) {
        const struct code_type *type = i < datum->count ? datum->parts[i].type : NULL;
        walk_datum(walk, type ? datum->parts[i].datum : datum->base,
                   type && type->inner && type->kind != TY_ARRAY && is_const(type->inner));
    }
    for (size_t i = 0; datum->kind == DATUM_LIST && i < datum->count; i++)
        walk_datum(walk, value_of(walk->f, datum->items[i]), false);
    if (datum->kind == DATUM_FUNCTIONS && walk->effect == EFFECT_UNKNOWN_AND_KEEPS)
        hand_over_functions(walk->f, datum, walk->doubt);
    if (datum->kind == DATUM_CLOSURE && walk->effect >= EFFECT_UNKNOWN &&
        add_to_set(&walk->seen, datum->closure))
        keep_closure(walk->f, datum->closure);
    walk->depth--;
}

static void walk_all(struct walk walk, const struct datum *datum, bool is_read_only)
{
    walk_datum(&walk, datum, is_read_only);
    while (walk.deferred.count)
        walk_datum(&walk, walk.deferred.all[--walk.deferred.count], false);
    free(walk.deferred.all);
    map_free(&walk.seen);
}

void affect(struct flow *f, const struct datum *datum, bool is_const, enum effect effect,
            struct doubt doubt)
{
    if (f->tracer)
        hand_over(f, datum, is_const, doubt);
    else if (!f->search)
        walk_all((struct walk){f, effect, doubt, .writes = true}, datum, is_const);
}

void let_escape(struct flow *f, const struct datum *datum)
{
    if (!f->tracer)
        walk_all((struct walk){f, EFFECT_UNKNOWN, .writes = false}, datum, false);
}

void change_exposed(struct flow *f, struct doubt doubt)
{
    struct reading *now = &f->now;
    size_t kept = 0;
    if (f->tracer)
        return;
    for (size_t i = 0; i < now->exposed.count; i++)
        if (!now->exposed.all[i]->is_gone)
            now->exposed.all[kept++] = now->exposed.all[i];
    now->exposed.count = kept;
    for (size_t i = 0; i < now->exposed.count && !f->search; i++)
        change_cell(f, now->exposed.all[i], doubt);
}
