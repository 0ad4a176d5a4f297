/* What linked units have in common. Each keeps its own declarations; only types become one. */
#include "names/scopes.h"

const struct entities *entities_at(const struct scopes *scopes, const struct token *token)
{
    for (size_t i = 0; i < scopes->linked.count; i++)
        if (entities_hold(scopes->linked.all[i], token))
            return scopes->linked.all[i];
    return scopes->entities;
}

const struct entities *next_entities(const struct scopes *scopes, const struct entities *before)
{
    size_t next = 0;
    if (before != scopes->entities)
        while (next < scopes->linked.count && scopes->linked.all[next++] != before)
            continue;
    return next < scopes->linked.count ? scopes->linked.all[next] : NULL;
}

const struct entity *entity_of_node(struct scopes *scopes, const struct node *node)
{
    const struct entity *entity = entities_of_node(entities_at(scopes, node->token), node);
    return entity ? entity : entities_add_local(scopes->entities, node);
}

static const struct entity *defined_from(const struct entity *each, enum entity_kind kind)
{
    while (each && !(each->kind == kind && each->node->flags & NODE_DEFINED))
        each = each->earlier;
    return each;
}

/* A unit that specialises a template further keeps its own. */
static const struct entity *named_original(const struct entities *unit, const struct entity *entity)
{
    const struct entity *found = entities_find(unit, entity->parent, entity->name);
    while (found && found->kind != entity->kind)
        found = found->earlier;
    const struct entity *theirs = defined_from(found, entity->kind);
    const struct entity *own =
        defined_from(entities_find(entity->table, entity->parent, entity->name), entity->kind);
    if (!own)
        return found;
    while (own && theirs && is_spelled_alike(own->node, theirs->node)) {
        own = defined_from(own->earlier, entity->kind);
        theirs = defined_from(theirs->earlier, entity->kind);
    }
    return own || theirs ? NULL : found;
}

static const struct entity *nameless_original(const struct entities *unit,
                                              const struct entity *entity)
{
    const struct token *place = entity->node->token;
    const struct entity *each = entities_find(unit, entity->parent, entity->name);
    while (each && !(each->kind == entity->kind && is_same_place(each->node->token, place) &&
                     is_spelled_alike(each->node, entity->node)))
        each = each->earlier;
    return each;
}

const struct entity *original_of(struct scopes *scopes, const struct entity *entity)
{
    if (entity->table == scopes->entities || !entity->table->library || entity->is_internal ||
        entity->is_outside || !entity->parent || entity->parent->kind != ENTITY_NAMESPACE)
        return entity;
    const struct entity **original = map_add(
        &scopes->originals, &entity, sizeof(const struct entity *), sizeof(const struct entity *));
    for (const struct entities *unit = scopes->entities; !*original;
         unit = next_entities(scopes, unit)) {
        const struct entity *found = !unit || unit == entity->table ? entity
                                     : entity->name->word == W_ANONYMOUS
                                         ? nameless_original(unit, entity)
                                         : named_original(unit, entity);
        *original = found && !found->is_internal ? found : NULL;
    }
    return *original;
}

bool is_one_type(const struct code_type *a, const struct code_type *b)
{
    if (a == b || !a || !b)
        return a == b;
    if (a->kind != b->kind || a->arguments != b->arguments || is_const(a) != is_const(b))
        return false;
    if (a->kind == TY_POINTER || a->kind == TY_REFERENCE)
        return is_one_type(a->inner, b->inner);
    return a->kind == TY_RECORD && a->entity->name->word != W_ANONYMOUS &&
           a->entity->name == b->entity->name && a->entity->parent == b->entity->parent &&
           !a->entity->is_internal && !b->entity->is_internal;
}

/* Whether this or an earlier declaration of it has the flag. */
static bool is_declared(const struct entity *entity, enum node_flag flag)
{
    for (const struct entity *each = entity; each; each = each->earlier)
        if (each->kind == entity->kind && each->node->flags & flag &&
            (each->kind != ENTITY_FUNCTION ||
             chain_length(each->node->a->b) == chain_length(entity->node->a->b)))
            return true;
    return false;
}

bool has_linkage(const struct entity *entity)
{
    if ((entity->kind != ENTITY_FUNCTION && entity->kind != ENTITY_VARIABLE) ||
        entity->is_internal || is_in_library(entity) || is_in_local_class(entity))
        return false;
    if (entity->is_outside || entity->parent->kind == ENTITY_RECORD)
        return !is_field(entity);
    return !is_declared(entity, NODE_STATIC) &&
           (!is_constant_variable(entity) || is_declared(entity, NODE_EXTERN));
}
