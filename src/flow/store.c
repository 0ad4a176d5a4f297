#include "flow/store.h"

#include "flow/device_memory.h"
#include "flow/effects.h"

struct cell *new_cell(struct flow *f, const struct code_type *type, const char *name,
                      const struct datum *value)
{
    struct cell *cell = scratch(f, sizeof *cell);
    cell->root = cell;
    cell->type = type;
    cell->name = name;
    cell->value = value;
    cell->serial = ++f->now.serial;
    return cell;
}

struct cell *part_cell(struct flow *f, struct cell *whole, struct key key,
                       const struct code_type *type)
{
    const void *identity[] = {whole, key.which};
    struct cell *cell = map_add(&f->now.cells, identity, sizeof identity, sizeof *cell);
    if (!cell->root)
        *cell = (struct cell){whole->root, whole, key, .type = type};
    return cell;
}

const struct datum *address_of(struct flow *f, struct cell *cell)
{
    if (!cell->address) {
        struct datum *address = new_datum(f, DATUM_ADDRESS);
        address->cell = cell;
        cell->address = address;
    }
    return cell->address;
}

const char *cell_name(struct flow *f, const struct cell *cell)
{
    if (!cell->parent)
        return cell->name ? cell->name : "a temporary";
    struct text text;
    text_clear(&text);
    if (cell->key.kind == KEY_CALL)
        return member_name(f, cell_name(f, cell->parent), ".", cell->key.which);
    if (cell->key.kind == KEY_INDEX) {
        formula_print(cell->key.which, &text);
        return keep_text(f, "%s[%s]", cell_name(f, cell->parent), text.s);
    }
    return member_name(f, cell_name(f, cell->parent), ".",
                       ((const struct symbol *)cell->key.which)->text);
}

static bool is_kept(const struct opening *open)
{
    while (!open->is_kept && open->parent)
        open = open->parent->open;
    return open->is_kept;
}

/* What an open pointer leads to is an array from outside, which has the pointer's name. */
static struct cell *pointee_of(struct flow *f, struct opening *open, const struct code_type *type)
{
    if (!open->pointee) {
        const struct code_type *array = pointer_to(&f->scopes, type);
        struct opening contents = {array,
                                   name_of(f, open),
                                   .doubt = open->doubt,
                                   .about = open->about,
                                   .is_parameter = open->is_parameter,
                                   .is_persistent = open->is_persistent,
                                   .is_kept = is_kept(open)};
        if (open->earlier && open->earlier->kind == DATUM_OPEN && open->earlier->open->pointee) {
            const struct datum *first = open->earlier->open->pointee->value;
            contents.earlier =
                first->kind == DATUM_OPEN && first->open->earlier ? first->open->earlier : first;
            if (first->kind != DATUM_OPEN)
                contents.doubt =
                    (struct doubt){"it is read through a pointer that may have changed", NULL};
        }
        open->pointee = new_cell(f, array, contents.name, open_datum(f, contents));
        open->pointee->serial = open->pointee->value->open->serial = open->serial;
        open->pointee->kind = open->is_fresh ? CELL_ALLOCATED : CELL_OUTSIDE;
        open->pointee->is_kept = contents.is_kept;
        open->pointee->bytes = open->bytes;
    }
    return part_cell(f, open->pointee, element_key(f, 0), type);
}

struct cell *cell_at(struct flow *f, const struct datum *address, const struct code_type *type)
{
    struct cell *memory = f->tracer ? memory_at(f, address, type) : NULL;
    if (memory)
        return memory;
    if (address->kind == DATUM_ADDRESS)
        return address->cell;
    if (address->kind != DATUM_OPEN)
        address =
            doubtful(f, pointer_to(&f->scopes, type),
                     (struct doubt){"it is read through a pointer that was not followed", NULL});
    return pointee_of(f, address->open, type);
}

const struct datum *part_address(struct flow *f, const struct datum *address,
                                 const struct code_type *owner, struct key key,
                                 const struct code_type *type)
{
    if (address->kind == DATUM_CHOICE)
        return merged(f, address->condition, part_address(f, address->arms[0], owner, key, type),
                      part_address(f, address->arms[1], owner, key, type));
    return address_of(f, part_cell(f, cell_at(f, address, owner), key, type));
}

static bool may_be_aliased(const struct cell *root)
{
    return root->kind == CELL_OUTSIDE || root->kind == CELL_GLOBAL || root->has_escaped;
}

static void list_alias(struct flow *f, struct cell *cell)
{
    if (cell->is_listed || !may_be_aliased(cell->root))
        return;
    cell->is_listed = true;
    cell->next_alias = f->now.aliases;
    f->now.aliases = cell;
}

const struct datum *read_cell(struct flow *f, const struct cell *cell)
{
    return cell->parent ? component_of(f, read_cell(f, cell->parent), cell->parent->type, cell->key,
                                       cell->type)
                        : cell->value;
}

const struct datum *load_cell(struct flow *f, struct cell *cell)
{
    if (f->now.initialising && cell->root->kind == CELL_GLOBAL && cell->root->has_escaped)
        return doubtful(f, cell->type,
                        (struct doubt){"it was read from a variable as the program started", NULL});
    if (cell->root->is_kept && is_arithmetic(cell->type))
        expose(f, cell->root);
    list_alias(f, cell);
    return read_cell(f, cell);
}

/* Through a cast, a pointer may lead to something else than its type says. */
static bool is_punned(struct flow *f, const struct cell *cell, const struct code_type *read)
{
    const struct code_type *own = cell->type->plain;
    if (own == read->plain || own->kind == TY_UNSEEN || read->kind == TY_UNSEEN ||
        (!is_arithmetic(own) && !is_arithmetic(read) && own->kind != TY_RECORD))
        return false;
    if (own->kind == TY_RECORD && read->kind == TY_RECORD)
        return !derives_from(&f->scopes, own, read) && !derives_from(&f->scopes, read, own);
    return !is_arithmetic(own) || !is_arithmetic(read) || own->value != read->value;
}

/* A kernel's access stands behind the choice of its address. Returns the guard before that. */
static const struct guard *enter_arm(struct flow *f, const struct datum *choice, int arm)
{
    const struct guard *before = f->now.guard;
    if (f->tracer)
        assume(f, arm ? negation(choice->condition) : choice->condition);
    return before;
}

static const struct datum *load_arm(struct flow *f, const struct datum *choice, int arm,
                                    const struct code_type *type)
{
    const struct guard *before = enter_arm(f, choice, arm);
    const struct datum *value = load(f, choice->arms[arm], type);
    f->now.guard = before;
    return value;
}

const struct datum *load(struct flow *f, const struct datum *address, const struct code_type *type)
{
    if (address->kind == DATUM_CHOICE) {
        const struct datum *first = load_arm(f, address, 0, type);
        return merged(f, address->condition, first, load_arm(f, address, 1, type));
    }
    struct cell *cell = cell_at(f, address, type);
    const struct datum *of_kernel = f->tracer ? load_in_kernel(f, cell, type) : NULL;
    if (of_kernel)
        return of_kernel;
    return is_punned(f, cell, type)
               ? doubtful(f, type, (struct doubt){"it is read as another type", NULL})
               : on_this_path(f, load_cell(f, cell));
}

static bool is_in_union(const struct cell *cell)
{
    const struct code_type *owner = cell->parent->type;
    return cell->shares_storage ||
           (owner->kind == TY_RECORD && owner->entity->node->flags & NODE_UNION);
}

/* The other members of a union are lost; a struct with an anonymous one keeps its plain fields. */
static const struct datum *without_overlaps(struct flow *f, const struct cell *cell,
                                            const struct datum *whole)
{
    struct doubt doubt = {"another member of its union was written", NULL};
    const struct code_type *owner = cell->parent->type;
    if (!cell->shares_storage)
        return doubtful(f, owner, doubt);
    const struct record *record = owner->kind == TY_RECORD ? record_of(&f->scopes, owner) : NULL;
    for (const struct entity *member =
             record && record->definition ? record->definition->first_member : NULL;
         member; member = member->next_member)
        if (member->shares_storage)
            whole = with_part(f, whole,
                              (struct component){field_key(member->name), any_type(f),
                                                 doubtful(f, any_type(f), doubt)});
    return whole;
}

void set_cell(struct flow *f, struct cell *cell, const struct datum *value)
{
    struct reading *now = &f->now;
    if (now->gathering)
        PUSH(now->writes, (struct write){cell, value, false});
    cell->root->written_at = ++now->write_count;
    for (; cell->parent; cell = cell->parent) {
        const struct datum *whole = read_cell(f, cell->parent);
        whole = is_in_union(cell) ? without_overlaps(f, cell, whole) : whole;
        value = with_part(f, whole, (struct component){cell->key, cell->type, value});
    }
    PUSH(now->trail, (struct change){cell, cell->value});
    cell->value = value;
}

static bool is_field_cell(const struct cell *cell)
{
    return cell->parent && cell->key.kind == KEY_FIELD;
}

/* A pointer to a number is taken to lead to no field, unless that field has been written. */
static bool may_overlap(const struct cell *written, const struct cell *other)
{
    if (written->root == other->root ||
        (written->root->kind != CELL_OUTSIDE && other->root->kind != CELL_OUTSIDE))
        return false;
    if (is_field_cell(written) && is_field_cell(other) && written->key.which == other->key.which)
        return true;
    if (written->type->kind == TY_RECORD) {
        while (other && other->type->plain != written->type->plain)
            other = other->parent;
        return other;
    }
    const struct cell *bare = is_field_cell(written) ? other : written;
    bool has_field = is_field_cell(written) || is_field_cell(other);
    return written->type->plain == other->type->plain && !is_field_cell(bare) &&
           (!has_field || (bare->root->kind == CELL_OUTSIDE && other->is_written));
}

static void change_aliases(struct flow *f, const struct cell *written)
{
    struct doubt doubt = {"it may have been written through another pointer",
                          f->frame->call ? f->frame->call->first : NULL};
    const struct datum *contents = written->root->value;
    while (contents->kind == DATUM_PARTS)
        contents = contents->base;
    if (written->root->kind == CELL_OUTSIDE && contents->kind == DATUM_OPEN &&
        contents->open->doubt.why)
        change_exposed(f, doubt);
    for (struct cell *other = f->now.aliases; other; other = other->next_alias, f->scopes.steps++)
        if (!other->root->is_gone && may_overlap(written, other) &&
            (other->root->kind == CELL_OUTSIDE || !is_const(other->root->type)))
            change_cell(f, other, doubt);
}

/* In pasted code a constant keeps its variable, which gives a fix something to change. */
static const struct datum *named(struct flow *f, const struct cell *cell, const struct datum *value)
{
    return f->is_pasted && value->kind == DATUM_NUMBER && value->number->is_constant
               ? number_datum(f, formula_wrap(OP_NAMED, cell, value->number, NULL, NULL))
               : value;
}

static void store_where(struct flow *f, const struct formula *condition,
                        const struct datum *address, const struct code_type *type,
                        const struct datum *value)
{
    if (address->kind == DATUM_CHOICE) {
        for (int arm = 0; arm < 2; arm++) {
            const struct formula *own = arm ? negation(address->condition) : address->condition;
            const struct guard *before = enter_arm(f, address, arm);
            store_where(f, conjoined(condition, own), address->arms[arm], type, value);
            f->now.guard = before;
        }
        return;
    }
    struct cell *cell = cell_at(f, address, type);
    if (f->tracer && store_in_kernel(f, cell, type))
        return;
    if (is_punned(f, cell, type)) {
        let_escape(f, value);
        cell = cell->root;
        value = doubtful(f, cell->type, (struct doubt){"it was written as another type", NULL});
    }
    value = condition ? merged(f, condition, value, read_cell(f, cell)) : named(f, cell, value);
    if (may_be_aliased(cell->root) && !f->tracer) {
        list_alias(f, cell);
        change_aliases(f, cell);
        let_escape(f, value);
    }
    if (cell->root->kind == CELL_GLOBAL || cell->root->is_kept)
        expose(f, cell->root);
    cell->is_written = true;
    set_cell(f, cell, value);
    if (f->now.gathering)
        LAST(f->now.writes).is_computed = true;
}

void trim_trail(struct flow *f, const struct cell *cell, size_t trail)
{
    size_t kept = trail;
    for (size_t i = trail; i < f->now.trail.count; i++)
        if (f->now.trail.all[i].cell != cell && !f->now.trail.all[i].cell->is_gone)
            f->now.trail.all[kept++] = f->now.trail.all[i];
    f->now.trail.count = kept < f->now.trail.count ? kept : f->now.trail.count;
}

void store(struct flow *f, const struct datum *address, const struct code_type *type,
           const struct datum *value)
{
    if (!f->search)
        store_where(f, NULL, address, type, value);
}
