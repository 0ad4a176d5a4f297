#include "flow/copies.h"

#include "flow/calls.h"
#include "flow/conversions.h"
#include "flow/effects.h"
#include "flow/objects.h"
#include "flow/reading.h"

static bool declares_code_for(struct flow *f, const struct code_type *type, enum word_id event)
{
    const struct record *record = record_of(&f->scopes, type);
    for (const struct entity *each = own_member(f, record, event); each; each = each->earlier)
        if (!(each->node->flags & NODE_DEFAULTED) && !each->parameters &&
            (event == W_DESTRUCTOR || takes_own_type(f, each, record->scope, type)))
            return true;
    return false;
}

/* The library's classes may hold any of their arguments, and call one that is a lambda. */
static bool holds_code_for(struct flow *f, const struct code_type *type, enum word_id event)
{
    const struct record *record = record_of(&f->scopes, type);
    bool holds = false;
    if (is_in_library(type->entity)) {
        bool holds_pointer = find_attribute(record->definition->node->d, "pointer");
        for (size_t i = 0; type->arguments && i < type->arguments->count; i++) {
            const struct code_type *held = type->arguments->all[i].type;
            holds |= held && (event == W_DESTRUCTOR || !holds_pointer) &&
                     (runs_code_for(f, held, event) || (holds_pointer && held->kind == TY_CLOSURE));
        }
        return holds;
    }
    for (size_t i = 0; i < record->bases.count; i++)
        holds |= runs_code_for(f, record->bases.all[i], event);
    for (const struct entity *field = NULL; !holds && (field = next_field(record, field));)
        holds = runs_code_for(f, resolve_type(&f->scopes, field->node->a, record->scope), event);
    return holds || declares_code_for(f, type, event);
}

bool runs_code_for(struct flow *f, const struct code_type *type, enum word_id event)
{
    while (type->kind == TY_ARRAY)
        type = type->inner;
    if (!is_record(type) || !record_of(&f->scopes, type)->definition)
        return false;
    if (f->now.depth >= DEEPEST_EVALUATION)
        return event == W_DESTRUCTOR;
    const void *identity[] = {type->plain, word_symbol(f, event)};
    size_t known = f->now.class_traits.count;
    bool *does = map_add(&f->now.class_traits, identity, sizeof identity, sizeof *does);
    f->now.depth += 2;
    if (f->now.class_traits.count > known)
        *does = holds_code_for(f, type->plain, event);
    f->now.depth -= 2;
    return *does;
}

/* The whole has been copied as bytes, so the part is first put back as it was. */
static void copy_part(struct flow *f, struct operand part, struct operand before,
                      struct operand source, enum word_id event)
{
    struct operand both[] = {part, source};
    struct operand result;
    if (!runs_code_for(f, part.type, event))
        return;
    copy_into(f, part, load(f, before.datum, part.type));
    if (part.type->kind == TY_ARRAY) {
        struct doubt doubt = {"it turns on copies of an array's elements, which are not followed",
                              source_place(f, source.node)};
        affect(f, source.datum, is_const(source.type), EFFECT_UNKNOWN, doubt);
        store(f, part.datum, part.type, doubtful(f, part.type, doubt));
        change_exposed(f, doubt);
    } else if (event == W_CONSTRUCTOR) {
        construct(f, part, &(struct call){source.node, .arguments = &source, .count = 1},
                  BY_PARENTHESES);
    } else if (!call_operator(f, source.node, W_ASSIGN, both, 2, &result)) {
        copy_by_members(f, part, source, event);
    }
}

static struct operand as_part_of(struct operand part, struct operand whole)
{
    part.node = whole.node;
    part.is_moved = whole.is_moved;
    return part;
}

void copy_by_members(struct flow *f, struct operand object, struct operand source,
                     enum word_id event)
{
    bool runs_code = source.node && runs_code_for(f, object.type, event);
    struct operand before =
        runs_code ? as_lvalue(f, rvalue(object.type, value_of(f, object))) : object;
    copy_into(f, object, value_of(f, source));
    if (!runs_code)
        return;
    const struct record *record = record_of(&f->scopes, object.type);
    bool is_moved = source.is_moved || !source.is_lvalue;
    source = as_lvalue(f, source);
    source.is_moved = is_moved;
    for (size_t i = 0; i < record->bases.count; i++) {
        const struct code_type *base = record->bases.all[i];
        copy_part(f, lvalue(base, object.datum), lvalue(base, before.datum),
                  as_part_of(lvalue(base, source.datum), source), event);
    }
    for (const struct entity *field = NULL; (field = next_field(record, field));)
        copy_part(f, slot_of(f, object, record, field), slot_of(f, before, record, field),
                  as_part_of(slot_of(f, source, record, field), source), event);
}
