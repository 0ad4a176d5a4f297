#include "flow/reading.h"

#include "flow/conversions.h"
#include "flow/expressions.h"
#include "flow/instances.h"
#include "flow/trace.h"
#include "flow/variables.h"

/* It outlasts the reading, so of all that is no number it keeps only functions. */
static struct meaning constant_of(struct flow *f, struct operand operand)
{
    const struct datum *datum = value_of(f, operand);
    const struct code_type *type = operand.type ? decayed(&f->scopes, operand.type) : any_type(f);
    if (datum->kind == DATUM_FUNCTIONS)
        return (struct meaning){MEANS_CONSTANT, type, .datum = lasting_functions(f, datum)};
    if (datum->kind == DATUM_ZERO && type->kind == TY_POINTER)
        return (struct meaning){MEANS_CONSTANT, type, .datum = datum};
    return (struct meaning){MEANS_CONSTANT, is_arithmetic(type) ? type : any_type(f),
                            .number = as_number(f, operand)};
}

static struct meaning value_of_node(void *context, const struct node *node,
                                    const struct scope *scope)
{
    struct flow *f = context;
    struct aside aside;
    step_aside(f, &aside, scope);
    struct meaning meaning = constant_of(f, evaluate(f, node));
    step_back(f, &aside);
    return meaning;
}

static const struct code_type *type_of_node(void *context, const struct node *node,
                                            const struct scope *scope)
{
    struct flow *f = context;
    struct operand operand = evaluate_aside(f, node, scope);
    if (!operand.type || (operand.type->kind == TY_UNSEEN && !operand.type->identity))
        return nameless_type(&f->scopes,
                             operand.type ? operand.type->flags & (TY_DOUBTFUL | TY_OPEN) : 0);
    bool is_named =
        (node->kind == NODE_NAME || node->kind == NODE_MEMBER) && !(node->flags & NODE_BRACKETED);
    return operand.is_lvalue && !is_named ? reference_to(&f->scopes, operand.type, false)
                                          : operand.type;
}

static struct meaning value_of_name(void *context, const struct code_type *name,
                                    const struct code_type *type)
{
    struct flow *f = context;
    return constant_of(f, unseen_value(f, name, type->kind == TY_AUTO ? any_type(f) : type));
}

void flow_open(struct flow *f, const struct unit_source *source, struct translation *home,
               struct map *shared_inputs)
{
    *f = (struct flow){&source->library->symbols,
                       home,
                       source->linker,
                       .library_parser = &source->library->parser,
                       .given = source->given,
                       .shared_inputs = shared_inputs,
                       .device = source->device,
                       .is_pasted = source->is_pasted,
                       .lets_sizes_be_empty = source->lets_sizes_be_empty,
                       .pool = source->pool};
    f->scopes = (struct scopes){&home->entities, source->pool,
                                .constants = {value_of_node, type_of_node, value_of_name, f},
                                .generation = 1};
}

void flow_free(struct flow *f)
{
    scopes_free(&f->scopes);
    call_graph_free(&f->calls);
    map_free(&f->link_names);
    map_free(&f->foreign_calls);
    map_free(&f->twins);
    map_free(&f->resolved);
    map_free(&f->unread);
    map_free(&f->instances);
    map_free(&f->constants);
    map_free(&f->passed_over);
    map_free(&f->traced);
    map_free(&f->indices);
    map_free(&f->launch_identities);
    free(f->addressed.all);
    map_free(&f->written_names);
    map_free(&f->costly);
    map_free(&f->measures);
    map_free(&f->entered);
    map_free(&f->given_up);
    for (size_t i = 0; i < f->visits.count; i++)
        trace_release(f->visits.all[i].trace);
    free(f->visits.all);
    free(f->attribute_calls.all);
}

void reading_open(struct flow *f, struct frame *frame, const struct entity *root, long steps)
{
    const struct entity *global = f->scopes.entities->global;
    /* Its constants settle most, and a file has only one. */
    long for_main = root && root->name && root->name->word == W_MAIN ? steps : 0;
    f->now = (struct reading){.root = root,
                              .soft_limit = f->scopes.steps + steps + for_main,
                              .reserved_steps = steps / 4 * 3,
                              .helper_steps = steps};
    f->scopes.most_steps = f->now.soft_limit + steps;
    *frame = (struct frame){.scope = namespace_scope(&f->scopes, global)};
    f->frame = frame;
}

void reading_free(struct flow *f)
{
    struct reading *now = &f->now;
    map_free(&now->cells);
    map_free(&now->parts);
    map_free(&now->kept);
    MAP_EACH (entry, &now->likenesses)
        trace_release(*(struct trace **)map_value(entry));
    map_free(&now->likenesses);
    map_free(&now->class_traits);
    free(now->trail.all);
    free(now->writes.all);
    free(now->exposed.all);
    free(now->cleanups.all);
    free(now->managed.all);
    free(now->opt_ins.all);
    free(now->ways.all);
    free(now->closures.all);
}

void reading_close(struct flow *f)
{
    junction_undo(f, &(struct junction){0});
    reading_free(f);
    scopes_forget_locals(&f->scopes);
    f->frame = NULL;
}

void step_aside(struct flow *f, struct aside *aside, const struct scope *scope)
{
    aside->junction = junction_open(f);
    aside->outer = f->frame;
    aside->search = f->search;
    aside->tracer = f->tracer;
    aside->frame = *f->frame;
    aside->frame.scope = scope;
    aside->frame.returns = aside->frame.breaks = aside->frame.continues = NULL;
    aside->frame.labels = NULL;
    aside->gathered = f->now.writes.count;
    aside->closures = f->now.closures.count;
    aside->wanted_type_only = f->now.wants_type_only;
    f->now.wants_type_only = false;
    f->frame = &aside->frame;
    f->search = NULL;
    f->tracer = NULL;
    f->now.guard = NULL;
    f->now.is_dead = false;
    f->now.aside++;
}

void step_back(struct flow *f, struct aside *aside)
{
    junction_undo(f, &aside->junction);
    f->now.cleanups.count = aside->junction.cleanups;
    f->now.writes.count = aside->gathered;
    f->now.closures.count = aside->closures;
    f->now.wants_type_only = aside->wanted_type_only;
    f->now.aside--;
    f->frame = aside->outer;
    f->search = aside->search;
    f->tracer = aside->tracer;
}

const struct token *source_place(const struct flow *f, const struct node *node)
{
    if (node && !(node->first->flags & IN_LIBRARY))
        return node->first;
    return f->frame->call ? f->frame->call->first : NULL;
}

void note_place(struct flow *f, struct place place)
{
    if (f->is_pasted && place.first && !(place.first->flags & IN_LIBRARY))
        f->pool->place = arena_copy(&f->pool->arena, &place, sizeof place);
}
