#include "flow/destruction.h"

#include "flow/copies.h"
#include "flow/effects.h"
#include "flow/functions.h"
#include "flow/members.h"
#include "flow/objects.h"
#include "flow/reading.h"

enum { MOST_DESTROYED_ELEMENTS = 32 };

static void destroy_record(struct flow *f, struct operand object)
{
    const struct record *record = record_of(&f->scopes, object.type);
    const struct entity *destructor = own_member(f, record, W_DESTRUCTOR);
    object.type = object.type->plain;
    if (destructor && !(destructor->node->flags & NODE_DEFAULTED)) {
        struct function function = function_of(&f->scopes, destructor, NULL, record->scope);
        call_function(f, &function, &(struct call){.object = &object, .is_discarded = true});
    }
    for (const struct entity *field = NULL; (field = next_field(record, field));)
        destroy(f, slot_of(f, object, record, field));
    for (size_t i = 0; i < record->bases.count; i++)
        destroy(f, lvalue(record->bases.all[i], object.datum));
}

void destroy(struct flow *f, struct operand object)
{
    const struct code_type *type = object.type;
    if (!type || !runs_code_for(f, type, W_DESTRUCTOR) ||
        (f->search && !(is_record(type) &&
                        reach_of_name(reach_here(f), type->entity->name) & f->search->wanted)))
        return;
    signed_wide length =
        type->length && formula_is_whole(type->length) ? type->length->outcome.host.whole : 0;
    f->now.depth += 2;
    if (is_record(type) && !is_in_library(type->entity) && has_steps_left(f) &&
        f->now.depth < DEEPEST_EVALUATION) {
        destroy_record(f, object);
    } else if (length && length <= MOST_DESTROYED_ELEMENTS) {
        while (length--)
            destroy(f, element_of(f, object, int_value(f, length)));
    } else {
        struct doubt doubt = {"it may be changed by a destructor that was not followed",
                              source_place(f, object.node)};
        affect(f, object.datum, false, EFFECT_UNKNOWN, doubt);
        change_exposed(f, doubt);
    }
    f->now.depth -= 2;
}

void destroy_locals(struct flow *f, size_t kept)
{
    for (size_t i = f->now.cleanups.count; i > kept && !f->now.is_dead; i--) {
        struct cell *cell = f->now.cleanups.all[i - 1];
        if (cell != f->frame->returned && runs_code_for(f, cell->type, W_DESTRUCTOR))
            destroy(f, lvalue(cell->type, address_of(f, cell)));
    }
}

void close_locals(struct flow *f, size_t kept)
{
    destroy_locals(f, kept);
    while (f->now.cleanups.count > kept)
        f->now.cleanups.all[--f->now.cleanups.count]->is_gone = true;
}
