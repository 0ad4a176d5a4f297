#include "flow/link_listing.h"

#include "names/scopes.h"
#include "source/launch_marks.h"

enum { LINKED_REACH = REACHES_LAUNCH | REACHES_ATTRIBUTE };

struct listing {
    struct translation *translation;
    struct link_index *own;
    struct map exports; /* from an entity to its name */
};

static struct link_name *name_of_entity(struct listing *listing, const struct entity *entity)
{
    return link_index_name(listing->own, link_key(entity).s, entity->name->text);
}

static void add_place(struct listing *listing, struct link_places *places,
                      const struct entity *entity)
{
    link_index_place(listing->own, places,
                     (struct link_place){listing->translation->number, code_id_of(entity),
                                         folder_id(listing->translation),
                                         !is_in_main_file(entity)});
}

/* A header's template may be instantiated here for a file that only declares it. */
static bool is_exported(const struct entity *function, unsigned leads_to)
{
    if (function->parent->kind == ENTITY_RECORD)
        return false;
    if (is_templated(function))
        return is_in_main_file(function) || leads_to || function->node->flags & NODE_KERNEL;
    return !(function->node->flags & (NODE_INLINE | NODE_CONSTEXPR));
}

static void list_definition(struct listing *listing, const struct entity *function)
{
    unsigned leads_to = reach_of(&listing->translation->reach, function->node) & LINKED_REACH;
    if (is_templated(function) && leads_to) {
        code_id id = code_id_of(function);
        *(size_t *)map_add(&listing->own->templates, &id, sizeof id, sizeof(size_t)) =
            listing->translation->number;
    }
    listing->own->mains += function->name->word == W_MAIN && !function->parent->name;
    if (!has_linkage(function) || !is_exported(function, leads_to))
        return;
    struct link_name *name = name_of_entity(listing, function);
    add_place(listing, &name->definitions, function);
    if (function->node->flags & NODE_KERNEL)
        return;
    name->leads_to |= leads_to;
    *(struct link_name **)map_add(&listing->exports, &function, sizeof(const struct entity *),
                                  sizeof(struct link_name *)) = name;
}

/* A user is a file, as a header's code may write it in each. */
static void list_variable(struct listing *listing, const struct entity *variable)
{
    size_t file = listing->translation->number;
    bool is_declared =
        variable->node->flags & NODE_EXTERN || variable->parent->kind == ENTITY_RECORD;
    if (!is_declared || (variable->node->b && variable->parent->kind != ENTITY_RECORD))
        add_place(listing, &name_of_entity(listing, variable)->definitions, variable);
    if (!(is_declared && variable->node->b) && is_used(&listing->translation->reach, variable))
        link_index_place(listing->own, &name_of_entity(listing, variable)->users,
                         (struct link_place){file, .code = file});
}

static void list_opt_ins(struct listing *listing, const struct entity *kernel)
{
    struct reach *reach = &listing->translation->reach;
    for (const struct mention *each = mentions_of(reach, kernel->name); each; each = each->next)
        if (has_body(each->entity) && is_in_main_file(each->entity) &&
            reach_of(reach, each->entity->node) & REACHES_ATTRIBUTE)
            add_place(listing, &name_of_entity(listing, kernel)->users, each->entity);
}

static bool has_parameters_of(const struct node *a, const struct node *b)
{
    for (a = a->a->b, b = b->a->b; a && b && is_spelled_alike(a->a, b->a); a = a->next)
        b = b->next;
    return !a && !b;
}

/* One that is spelled another way is taken for an import, which only costs time. */
static bool is_defined_here(struct reach *reach, const struct entity *function)
{
    const struct mention *each = bearers_of(reach, called_by(function));
    while (each && !(each->entity->name == function->name && has_body(each->entity) &&
                     has_linkage(each->entity) && each->entity->parent->kind != ENTITY_RECORD &&
                     has_parameters_of(each->entity->node, function->node) &&
                     strcmp(link_key(each->entity).s, link_key(function).s) == 0))
        each = each->next;
    return each;
}

static void list_import(struct listing *listing, const struct entity *function)
{
    struct reach *reach = &listing->translation->reach;
    struct entity_list callers = {0};
    if (!called_by(function) || is_defined_here(reach, function))
        return;
    struct link_name *name = name_of_entity(listing, function);
    if (name->importers.count)
        return;
    PUSH(name->importers, listing->translation->number);
    if (listing->exports.count && !(function->node->flags & NODE_KERNEL))
        list_callers(reach, function, &callers);
    for (size_t i = 0; i < callers.count; i++) {
        struct link_name **caller =
            map_find(&listing->exports, &callers.all[i], sizeof(const struct entity *));
        if (caller)
            PUSH(name->dependents, *caller);
    }
    free(callers.all);
}

static void note_if_undeclared(struct listing *listing, const struct symbol *name, bool is_called)
{
    const struct mention *bearer = bearers_of(&listing->translation->reach, name);
    while (bearer && is_in_library(bearer->entity))
        bearer = bearer->next;
    if (!bearer)
        map_add_text(&listing->own->unknown_names, name->text, 0);
    if (!bearer && is_called)
        map_add_text(&listing->own->undeclared, name->text, 0);
}

static void list_undeclared(struct listing *listing, const struct entity *entity)
{
    for (const struct token *at = entity->node->first; at < entity->node->end; at++)
        if (is_identifier(at) && !is_word(at + 1, W_SCOPE))
            note_if_undeclared(listing, at->symbol, may_be_called(at));
}

static void list_uses(struct listing *listing, const struct entity *entity)
{
    if (is_in_main_file(entity))
        list_undeclared(listing, entity);
    if (!has_linkage(entity))
        return;
    if (entity->kind == ENTITY_VARIABLE) {
        list_variable(listing, entity);
        return;
    }
    if (entity->node->flags & NODE_KERNEL)
        list_opt_ins(listing, entity);
    if (!entity->node->d && !(entity->node->flags & (NODE_DEFAULTED | NODE_DEVICE)) &&
        is_used(&listing->translation->reach, entity))
        list_import(listing, entity);
}

void list_links(struct translation *translation, struct link_index *own)
{
    struct listing listing = {translation, .own = own};
    const struct entity *const *all = translation->entities.all.all;
    for (size_t i = 0; i < translation->entities.all.count; i++)
        if (has_body(all[i]))
            list_definition(&listing, all[i]);
    for (size_t i = 0; i < translation->entities.all.count; i++)
        list_uses(&listing, all[i]);
    for (size_t i = 0; i < translation->omissions.names.count; i++) {
        struct skipped_name name = translation->omissions.names.all[i];
        map_add_text(name.is_defined ? &own->rivals : &own->undeclared, name.symbol->text, 0);
    }
    own->misses_code = translation->omissions.headers.count;
    map_free(&listing.exports);
}
