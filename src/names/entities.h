/* What a unit declares in its namespaces and classes. An entity never changes once it is listed. */
#ifndef NAMES_ENTITIES_H
#define NAMES_ENTITIES_H

#include "syntax/tree.h"

enum entity_kind {
    ENTITY_NAMESPACE,
    ENTITY_RECORD,
    ENTITY_ENUM,
    ENTITY_ALIAS,
    ENTITY_ENUMERATOR,
    ENTITY_VARIABLE,
    ENTITY_FUNCTION,
    ENTITY_USING,         /* using a::b, or an alias of a namespace */
    ENTITY_DIRECTIVE,     /* using namespace a */
    ENTITY_INSTANTIATION, /* template void f<1>(); */
    ENTITY_UNREAD,
};

struct entity {
    enum entity_kind kind;
    const struct symbol *name;
    const struct node *node;
    const struct node *parameters;       /* its own template's list, or null */
    const struct node *owner_parameters; /* its class's, if it is defined outside that */
    const struct entities *table;        /* that lists it; null for a namespace */
    const struct entity *parent;         /* a namespace, record or enum; null for a local one */
    const struct entity *earlier;        /* of its name, in its parent */
    const struct entity *next_member;    /* of its record or enum, in order */
    const struct entity *first_member;
    const struct entity *target; /* the enum of an enumerator; the namespace that a name is for */
    bool is_internal;            /* no other unit can name it */
    bool is_outside;             /* a member that is defined outside its class */
    bool shares_storage;         /* a member of an anonymous union */
};

/* Of one translation unit. Set the first four; `library` is null for the library's own. */
struct entities {
    const struct entities *library;
    const struct symbols *symbols;
    struct map *namespaces;      /* which all units share, so that they can be linked */
    const struct tokens *tokens; /* of its declarations */
    const struct entity *global;
    struct map by_name, by_token;
    VECTOR(const struct entity *) all; /* that hold code: all but scopes and usings */
};

void entities_add(struct entities *entities, const struct node *declarations);
/* A record or an enum that a function declares. */
const struct entity *entities_add_local(struct entities *entities, const struct node *node);
/* The latest of the name in the parent, or null. It does not look into the library. */
const struct entity *entities_find(const struct entities *entities, const struct entity *parent,
                                   const struct symbol *name);
/* The same among the members that `space` defines for classes of the name `owner`. */
const struct entity *entities_find_outside(const struct entities *entities,
                                           const struct entity *space, const struct symbol *owner,
                                           const struct symbol *name);
/* The record or enum that this node defines, or null. */
const struct entity *entities_of_node(const struct entities *entities, const struct node *node);
void entities_free(struct entities *entities);

static inline bool entities_hold(const struct entities *entities, const struct token *token)
{
    return (uintptr_t)token - (uintptr_t)entities->tokens->all <
           entities->tokens->count * sizeof *token;
}

static inline bool is_in_library(const struct entity *entity)
{
    return entity->node && entity->node->first->flags & IN_LIBRARY;
}

/* The <...> after the name of a specialisation, or null. */
static inline const struct node *specialised_for(const struct entity *entity)
{
    const struct node *name = entity->kind == ENTITY_RECORD ? entity->node->a : entity->node->c;
    return name ? name->b : NULL;
}

/* It is a template, or a member of one. */
static inline bool is_templated(const struct entity *entity)
{
    while (entity && !(entity->parameters && entity->parameters->a) &&
           !(entity->owner_parameters && entity->owner_parameters->a))
        entity = entity->parent;
    return entity;
}

static inline bool is_in_local_class(const struct entity *entity)
{
    while (entity->parent)
        entity = entity->parent;
    return entity->kind != ENTITY_NAMESPACE;
}

/* As its declaration spells it. */
static inline bool is_constant_variable(const struct entity *entity)
{
    const struct node *type = entity->node->a;
    while (type && type->kind == NODE_ARRAY)
        type = type->a;
    return entity->kind == ENTITY_VARIABLE &&
           (entity->node->flags & NODE_CONSTEXPR || (type && type->flags & NODE_CONST));
}

static inline bool is_field(const struct entity *entity)
{
    return entity->kind == ENTITY_VARIABLE && entity->parent &&
           entity->parent->kind == ENTITY_RECORD && !(entity->node->flags & NODE_STATIC);
}

/* Null if none of the chain has this name. */
const struct node *find_attribute(const struct node *attributes, const char *name);

#endif
