/* Finds a name: in blocks, classes and their bases, namespaces, and those that these use. */
#include "names/scopes.h"

enum { DEEPEST_LOOKUP = 200 };

struct search {
    struct scopes *scopes;
    const struct symbol *name;
    const struct token *place; /* only what is declared before it counts; null: all does */
    bool wants_qualifier;      /* only types and namespaces count */
    struct meaning found;
    const struct entities *entities; /* of the unit in which the name stands */
    size_t directives;               /* where its own begin, on the stack of them in `scopes` */
};

const struct scope *bind_name(struct scopes *scopes, const struct scope *outer,
                              const struct symbol *name, struct meaning meaning)
{
    struct scope *scope = arena_alloc(&scopes->scratch, sizeof *scope);
    *scope = (struct scope){SCOPE_BINDING, outer, name, meaning};
    return scope;
}

const struct scope *bind_directive(struct scopes *scopes, const struct scope *outer,
                                   const struct entity *space)
{
    struct scope *scope = arena_alloc(&scopes->scratch, sizeof *scope);
    *scope = (struct scope){SCOPE_DIRECTIVE, outer, NULL, {MEANS_NAMESPACE, .entity = space}};
    return scope;
}

const struct scope *namespace_scope(struct scopes *scopes, const struct entity *space)
{
    struct scope *scope =
        map_add(&scopes->kept, &space, sizeof(const struct entity *), sizeof *scope);
    if (!scope->meaning.kind)
        *scope = (struct scope){SCOPE_NAMESPACE,
                                space->parent ? namespace_scope(scopes, space->parent) : NULL,
                                NULL,
                                {MEANS_NAMESPACE, .entity = space}};
    return scope;
}

const struct code_type *enclosing_record(const struct scope *scope)
{
    while (scope && scope->kind != SCOPE_RECORD)
        scope = scope->outer;
    return scope ? scope->meaning.type : NULL;
}

static bool is_visible(const struct search *search, const struct entity *entity)
{
    return !search->place || !entity->node || is_in_library(entity) ||
           entity->node->first < search->place;
}

static const struct overloads *with_overloads(struct scopes *scopes, const struct overloads *rest,
                                              const struct entity *latest,
                                              const struct scope *scope)
{
    for (const struct overloads *each = rest; each; each = each->next)
        if (each->latest == latest && each->scope == scope)
            return rest;
    struct overloads first = {latest, scope, rest};
    return arena_copy(&scopes->scratch, &first, sizeof first);
}

/* Functions add up; of anything else the first that is found stands. */
static void take(struct search *search, struct meaning meaning)
{
    struct meaning *found = &search->found;
    if (found->kind == MEANS_NOTHING ||
        (found->kind == MEANS_TYPE && found->type->kind == TY_UNSEEN && meaning.kind))
        *found = meaning;
    else if (found->kind == MEANS_FUNCTIONS && meaning.kind == MEANS_FUNCTIONS)
        for (const struct overloads *each = meaning.overloads; each; each = each->next)
            found->overloads =
                with_overloads(search->scopes, found->overloads, each->latest, each->scope);
}

static struct meaning meaning_of(struct scopes *scopes, const struct entity *entity,
                                 const struct scope *scope)
{
    switch (entity->kind) {
    case ENTITY_NAMESPACE:
        return (struct meaning){MEANS_NAMESPACE, .entity = entity};
    case ENTITY_USING:
        return entity->target ? (struct meaning){MEANS_NAMESPACE, .entity = entity->target}
                              : look_up(scopes, entity->node->a, scope);
    case ENTITY_FUNCTION:
        return (struct meaning){MEANS_FUNCTIONS,
                                .overloads = with_overloads(scopes, NULL, entity, scope)};
    case ENTITY_ENUMERATOR:
    case ENTITY_VARIABLE:
        return (struct meaning){MEANS_ENTITY, .entity = entity, .scope = scope};
    default:
        return type_meaning(type_of_entity(scopes, entity, scope));
    }
}

/* In `typedef struct S S`, the record is the one to take. */
static void take_chain(struct search *search, const struct entity *latest,
                       const struct scope *scope)
{
    const struct entity *chosen = NULL;
    for (const struct entity *each = latest; each; each = each->earlier) {
        bool is_value = each->kind >= ENTITY_ENUMERATOR && each->kind <= ENTITY_FUNCTION;
        if (!is_visible(search, each) || (is_value && search->wants_qualifier))
            continue;
        if (each->kind == ENTITY_USING)
            take(search, meaning_of(search->scopes, each, scope));
        else if (!chosen || (chosen->kind == ENTITY_ALIAS && each->kind < ENTITY_ALIAS))
            chosen = each;
    }
    if (chosen)
        take(search, meaning_of(search->scopes, chosen, scope));
}

static struct search open_search(struct scopes *scopes, const struct symbol *name,
                                 const struct token *place)
{
    return (struct search){scopes, name, place, .entities = entities_at(scopes, place),
                           .directives = scopes->directives.count};
}

static struct meaning close_search(const struct search *search)
{
    search->scopes->directives.count = search->directives;
    return search->found;
}

static void add_directive(struct search *search, const struct entity *space)
{
    struct scopes *scopes = search->scopes;
    for (size_t i = search->directives; i < scopes->directives.count; i++)
        if (scopes->directives.all[i].space == space)
            return;
    PUSH(scopes->directives, (struct directive){space, .is_searched = false});
}

/* Also notes the namespaces that it uses. */
static void search_namespace(struct search *search, const struct entity *space)
{
    const struct entities *entities = search->entities;
    bool is_from_library = search->place && search->place->flags & IN_LIBRARY;
    for (entities = is_from_library ? entities->library : entities; entities;
         entities = entities->library) {
        const struct entity *latest = entities_find(entities, space, search->name);
        if (latest)
            take_chain(search, latest, namespace_scope(search->scopes, space));
        for (const struct entity *directive =
                 entities_find(entities, space, entities->symbols->words[W_USING]);
             directive; directive = directive->earlier)
            if (is_visible(search, directive))
                add_directive(search, directive->target);
    }
}

static bool encloses(const struct entity *outer, const struct entity *inner)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner;
}

/* A used namespace's names appear in the nearest one around both it and the directive. */
static void search_with_directives(struct search *search, const struct entity *space,
                                   bool is_qualified)
{
    search_namespace(search, space);
    if (is_qualified && search->found.kind)
        return;
    for (size_t i = search->directives; i < search->scopes->directives.count; i++) {
        struct directive *directive = &search->scopes->directives.all[i];
        if (directive->is_searched || !(is_qualified || encloses(space, directive->space)))
            continue;
        directive->is_searched = true;
        search_namespace(search, directive->space);
    }
}

/* A base that turns on a template's parameter is not searched for a plain name. */
static bool has_dependent_base(const struct entity *definition)
{
    if (!definition->parameters)
        return false;
    EACH_NODE (base, definition->node->b)
        EACH_NODE (parameter, definition->parameters->a)
            for (const struct token *at = base->first; at < base->end; at++)
                if (at->symbol == declared_name(parameter))
                    return true;
    return false;
}

static void search_record(struct search *search, const struct code_type *type, bool is_plain)
{
    struct scopes *scopes = search->scopes;
    if (type->kind != TY_RECORD)
        return;
    if (scopes->depth > DEEPEST_LOOKUP) {
        take(search, type_meaning(nameless_type(scopes, TY_DOUBTFUL)));
        return;
    }
    const struct record *record = record_of(scopes, type);
    if (!record->definition)
        return;
    const struct token *place = search->place;
    const struct entities *entities = record->definition->table;
    search->place = NULL;
    scopes->depth++;
    take_chain(search, entities_find(entities, record->definition, search->name), record->scope);
    if (!search->found.kind && search->name == record->definition->name)
        search->found = type_meaning(type->plain);
    if (!search->found.kind && !(is_plain && has_dependent_base(record->definition)))
        for (size_t i = 0; i < record->bases.count && !search->found.kind; i++)
            search_record(search, record->bases.all[i], false);
    scopes->depth--;
    search->place = place;
}

struct meaning look_up_member(struct scopes *scopes, const struct code_type *type,
                              const struct symbol *name)
{
    struct search search = open_search(scopes, name, NULL);
    search_record(&search, type, false);
    return close_search(&search);
}

static void search_outwards(struct search *search, const struct scope *scope)
{
    for (; scope && !search->found.kind; scope = scope->outer) {
        if (scope->kind == SCOPE_NAMESPACE)
            search_with_directives(search, scope->meaning.entity, false);
        else if (scope->kind == SCOPE_RECORD)
            search_record(search, scope->meaning.type, true);
        else if (scope->kind == SCOPE_DIRECTIVE)
            add_directive(search, scope->meaning.entity);
        else if (scope->name == search->name &&
                 !(search->wants_qualifier && scope->meaning.kind == MEANS_OBJECT))
            search->found = scope->meaning;
    }
}

struct meaning look_up_symbol(struct scopes *scopes, const struct symbol *name,
                              const struct token *place, const struct scope *scope)
{
    struct search search = open_search(scopes, name, place);
    search_outwards(&search, scope);
    return close_search(&search);
}

static const struct code_type *unseen_namespace(struct scopes *scopes, const struct entity *space)
{
    return space->name
               ? intern_type(scopes, (struct code_type){TY_UNSEEN, .value = VALUE_OBJECT,
                                                        .outer = namespace_scope(scopes, space),
                                                        .identity = space->name})
               : NULL;
}

/* Returns the qualifier for an unseen name, which is invalid if no such name can be. */
static const struct code_type *search_within(struct search *search, struct meaning qualifier)
{
    struct scopes *scopes = search->scopes;
    const struct code_type *type = qualifier.type;
    if (qualifier.kind == MEANS_NAMESPACE) {
        search_with_directives(search, qualifier.entity, true);
        return unseen_namespace(scopes, qualifier.entity);
    }
    if (qualifier.kind != MEANS_TYPE || type->kind == TY_TEMPLATE)
        return nameless_type(scopes, TY_DOUBTFUL);
    type = without_reference(type)->plain;
    if (type->kind == TY_ENUM) {
        for (const struct entity *item = type->entity->first_member; item; item = item->next_member)
            if (item->name == search->name)
                search->found = meaning_of(scopes, item, type->outer);
        return type;
    }
    search_record(search, type, false);
    bool is_whole =
        type->kind == TY_RECORD ? !record_of(scopes, type)->is_opaque : type->kind != TY_UNSEEN;
    return is_whole ? intern_type(scopes, (struct code_type){.kind = TY_INVALID}) : type;
}

static struct meaning with_arguments(struct scopes *scopes, struct meaning found,
                                     const struct node *name, const struct scope *scope)
{
    if (!name->b || found.kind != MEANS_TYPE)
        return found;
    const struct code_type *type = found.type;
    const struct arguments *arguments = resolve_arguments(scopes, name->b, scope);
    if (type->kind == TY_UNSEEN)
        return type_meaning(
            unseen_type(scopes, type->inner, type->identity, arguments, type->flags));
    return type_meaning(instantiate(scopes, type, arguments));
}

static struct meaning look_up_as(struct scopes *scopes, const struct node *name,
                                 const struct scope *scope, bool wants_qualifier)
{
    if (name->kind != NODE_NAME)
        return type_meaning(resolve_type(scopes, name, scope));
    if (scopes->depth > DEEPEST_LOOKUP)
        return type_meaning(nameless_type(scopes, TY_DOUBTFUL));
    struct search search = open_search(scopes, name->symbol, name->token);
    search.wants_qualifier = wants_qualifier;
    const struct code_type *qualifier = NULL;
    scopes->steps++;
    scopes->depth++;
    if (name->a)
        qualifier = search_within(&search, look_up_as(scopes, name->a, scope, true));
    else if (name->flags & NODE_FROM_ROOT)
        search_outwards(&search, namespace_scope(scopes, scopes->entities->global));
    else
        search_outwards(&search, scope);
    if (!search.found.kind && !name->a && enclosing_record(scope))
        search_record(&search, enclosing_record(scope), false);
    if (!search.found.kind)
        search.found = type_meaning(qualifier && qualifier->kind == TY_INVALID
                                        ? qualifier
                                        : unseen_type(scopes, qualifier, name->symbol, NULL, 0));
    struct meaning found = with_arguments(scopes, close_search(&search), name, scope);
    scopes->depth--;
    return found;
}

struct meaning look_up(struct scopes *scopes, const struct node *name, const struct scope *scope)
{
    return look_up_as(scopes, name, scope, false);
}

const struct overloads *add_associated(struct scopes *scopes, const struct overloads *found,
                                       const struct symbol *name, const struct call_form *form)
{
    struct search search = open_search(scopes, name, NULL);
    search.found = (struct meaning){MEANS_FUNCTIONS, .overloads = found};
    search.entities = entities_at(scopes, form->place);
    const struct entity *latest = NULL;
    for (size_t i = 0; i < form->count; i++) {
        const struct code_type *type = form->passed[i].type;
        while (type && type->kind == TY_POINTER)
            type = type->inner;
        const struct entity *space = type ? type->entity : NULL;
        while (space && space->kind != ENTITY_NAMESPACE)
            space = space->parent;
        if (space && space != latest)
            search_namespace(&search, latest = space);
    }
    return close_search(&search).overloads;
}

void scopes_forget_locals(struct scopes *scopes)
{
    arena_free(&scopes->scratch);
    scopes->generation++;
}

void scopes_free(struct scopes *scopes)
{
    MAP_EACH (entry, &scopes->types) {
        const struct code_type *type = map_value(entry);
        if (type->record)
            free(type->record->bases.all);
    }
    arena_free(&scopes->scratch);
    free(scopes->directives.all);
    map_free(&scopes->types);
    map_free(&scopes->arguments);
    map_free(&scopes->kept);
    map_free(&scopes->originals);
    free(scopes->linked.all);
}
