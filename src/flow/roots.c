#include "flow/roots.h"

#include "flow/callers.h"
#include "flow/calls.h"
#include "flow/functions.h"
#include "flow/giving_up.h"
#include "flow/instances.h"
#include "flow/lambdas.h"
#include "flow/linking.h"
#include "flow/reading.h"
#include "flow/variables.h"

enum { LEAST_STEPS = 400000, STEPS_FOR_EACH_TOKEN = 40, STEPS_OF_A_CALLING_FILE = 400000 };

static void open_root(struct flow *f, struct frame *frame, const struct entity *entity)
{
    reading_open(f, frame, entity,
                 (f->only_calls ? LEAST_STEPS / 4 : LEAST_STEPS) +
                     STEPS_FOR_EACH_TOKEN * (entity->node->end - entity->node->first));
}

/* A file with no launch of its own tells only what it does for others', so it gets less time. */
static bool is_left_unread(struct flow *f, const struct entity *entity, bool is_instance)
{
    bool is = f->only_calls && (f->scopes.steps > STEPS_OF_A_CALLING_FILE ||
                                (is_instance && !is_in_main_file(entity)));
    f->has_unread_roots |= is;
    return is;
}

void read_function(struct flow *f, const struct entity *entity)
{
    struct frame frame;
    if (is_left_unread(f, entity, false))
        return;
    open_root(f, &frame, entity);
    const struct scope *outer = scope_around(&f->scopes, entity);
    const struct scope *scope = bind_parameters(&f->scopes, entity->parameters, NULL, outer);
    frame.is_open = is_templated(entity);
    /* A base that is out of sight may call it, as PyTorch's Function<T> does. */
    if (is_record(enclosing_record(outer)) &&
        record_of(&f->scopes, enclosing_record(outer))->is_opaque)
        call_graph_callee(&f->calls, code_id_of(entity))->is_loose = true;
    f->now.is_borrowed = is_foreign(f, entity);
    run_function(f, &(struct function){entity, entity, scope, scope, outer, NULL});
    reading_close(f);
}

static void read_initialiser(struct flow *f, const struct entity *entity)
{
    struct frame frame;
    open_root(f, &frame, entity);
    frame.scope = scope_around(&f->scopes, entity);
    make_variable(f, entity->node);
    close_closures(f, 0);
    reading_close(f);
}

static void address_methods(struct flow *f, const struct code_type *type)
{
    const struct record *record = is_record(type) ? record_of(&f->scopes, type) : NULL;
    for (const struct entity *member =
             record && record->definition ? record->definition->first_member : NULL;
         member; member = member->next_member) {
        if (member->kind != ENTITY_FUNCTION || member->parameters)
            continue;
        struct function method = function_of(&f->scopes, member, NULL, record->scope);
        note_instance_addressed(f, instance_of(f, &method));
    }
}

static void address_function(struct flow *f, const struct node *node)
{
    struct meaning found = look_up(&f->scopes, node->c, f->frame->scope);
    const struct arguments *types = type_here(f, node->a)->arguments;
    struct function best[MOST_RIVALS];
    if (found.kind != MEANS_FUNCTIONS || !types)
        return;
    struct call call = {node, NULL, scratch(f, types->count * sizeof(struct operand)),
                        .count = types->count};
    for (size_t i = 0; i < types->count; i++) {
        const struct code_type *type = types->all[i].type;
        call.arguments[i] =
            (struct operand){without_reference(type), &zero_datum,
                             .is_lvalue = type->kind == TY_REFERENCE && !(type->flags & TY_RVALUE)};
    }
    for (size_t i = choose_for_call(f, found.overloads,
                                    resolve_arguments(&f->scopes, node->c->b, f->frame->scope),
                                    &call, best);
         i--;)
        note_instance_addressed(f, instance_of(f, &best[i]));
}

static void read_instantiation(struct flow *f, const struct entity *entity)
{
    struct frame frame;
    open_root(f, &frame, entity);
    frame.scope = scope_around(&f->scopes, entity);
    if (entity->node->kind == NODE_RECORD && entity->node->a)
        address_methods(f, type_here(f, entity->node->a));
    else if (entity->node->kind == NODE_FUNCTION)
        address_function(f, entity->node);
    reading_close(f);
}

/* Each instance may name others, so no budget of a reading bounds them all. */
static const char *why_no_more_instances(const struct flow *f, size_t done)
{
    enum { MOST_INSTANCES = 20000, STEPS_OF_A_FILE = 30000000 };
    if (done >= MOST_INSTANCES)
        return "its file has over 20000 instances of templates";
    return f->scopes.steps >
                   STEPS_OF_A_FILE + STEPS_FOR_EACH_TOKEN * (long)reach_here(f)->tokens->count
               ? "the templates of its file take more steps than are followed"
               : NULL;
}

static void read_addressed(struct flow *f)
{
    for (size_t done = 0; f->addressed.count; done++) {
        const struct instance *instance = f->addressed.all[--f->addressed.count];
        struct frame frame;
        if (is_left_unread(f, instance->definition, true))
            continue;
        open_root(f, &frame, instance->definition);
        struct function function = function_of_instance(f, instance);
        add_to_set(&f->entered, instance->definition);
        const char *why = why_no_more_instances(f, done);
        if (why)
            give_up_launches(f, instance->definition->node, (struct doubt){why, NULL});
        else
            run_function(f, &function);
        reading_close(f);
    }
}

/* It has main, and speaks of nothing that another file would define. */
static bool is_whole_program(struct unit *unit)
{
    struct flow *f = &unit->flow;
    if (unit->translation.omissions.headers.count ||
        !bearers_of(reach_here(f), word_symbol(f, W_MAIN)))
        return false;
    for (size_t i = 0; i < unit->translation.entities.all.count; i++) {
        const struct entity *entity = unit->translation.entities.all.all[i];
        const struct mention *bearer =
            entity->kind == ENTITY_FUNCTION && !entity->node->d && entity->name->kind == TOKEN_NAME
                ? bearers_of(reach_here(f), entity->name)
                : NULL;
        bool is_missing = bearer;
        for (; bearer; bearer = bearer->next)
            is_missing &= bearer->entity->kind != ENTITY_FUNCTION || !bearer->entity->node->d;
        if (is_missing)
            return false;
    }
    return true;
}

/* Of all the files that have a header's template, the first reads it with open arguments. */
static bool is_first_with(const struct flow *f, const struct entity *template)
{
    code_id id = code_id_of(template);
    const size_t *first =
        f->linker.index ? map_find(&f->linker.index->templates, &id, sizeof id) : NULL;
    return !first || *first == f->home->number;
}

void unit_read_functions(struct unit *unit)
{
    struct flow *f = &unit->flow;
    f->is_whole_program = is_whole_program(unit);
    for (size_t i = 0; i < unit->translation.entities.all.count; i++) {
        const struct entity *entity = unit->translation.entities.all.all[i];
        if (entity->kind == ENTITY_INSTANTIATION)
            read_instantiation(f, entity);
        else if (is_templated(entity) || is_foreign(f, entity) || !leads_to_launch(f, entity->node))
            continue;
        else if (has_body(entity) && !(is_in_local_class(entity) && is_in_set(&f->entered, entity)))
            read_function(f, entity);
        else if (entity->kind == ENTITY_VARIABLE && entity->node->c && !is_field(entity))
            read_initialiser(f, entity);
    }
    read_addressed(f);
    /* Callers mostly stand after what they call, and give it some of its arguments. */
    for (size_t i = unit->translation.entities.all.count; i--;) {
        const struct entity *entity = unit->translation.entities.all.all[i];
        if (has_body(entity) && is_templated(entity) && leads_to_launch(f, entity->node) &&
            !is_foreign(f, entity) && is_first_with(f, entity) && add_to_set(&f->entered, entity))
            read_function(f, entity);
        read_addressed(f);
    }
    note_loose_functions(f);
    map_free(&f->traced);
    map_free(&f->launch_identities);
}
