#include "names/entities.h"

/* Where declarations are being listed. */
struct context {
    struct entities *entities;
    const struct entity *parent;
    const struct entity **member_end; /* of a record's members; null in a namespace */
    const struct node *parameters, *outer_parameters;
    bool is_internal, shares_storage;
};

struct key {
    const struct entity *parent;
    const struct symbol *owner, *name;
};

static const struct entity *find(const struct entities *entities, struct key key)
{
    const struct entity **latest = entities ? map_find(&entities->by_name, &key, sizeof key) : NULL;
    return latest ? *latest : NULL;
}

const struct entity *entities_find(const struct entities *entities, const struct entity *parent,
                                   const struct symbol *name)
{
    return find(entities, (struct key){parent, NULL, name});
}

const struct entity *entities_find_outside(const struct entities *entities,
                                           const struct entity *space, const struct symbol *owner,
                                           const struct symbol *name)
{
    return find(entities, (struct key){space, owner, name});
}

const struct entity *entities_of_node(const struct entities *entities, const struct node *node)
{
    const struct entity **found =
        entities ? map_find(&entities->by_token, &node->token, sizeof(const struct token *)) : NULL;
    return found ? *found : entities ? entities_of_node(entities->library, node) : NULL;
}

const struct node *find_attribute(const struct node *attributes, const char *name)
{
    EACH_NODE (attribute, attributes)
        if (strcmp(attribute->symbol->text, name) == 0)
            return attribute;
    return NULL;
}

static struct entity *new_entity(const struct context *in, enum entity_kind kind,
                                 const struct node *node, const struct symbol *name)
{
    struct entity entity = {kind,
                            name,
                            node,
                            in->parameters,
                            .table = in->entities,
                            .parent = in->parent,
                            .is_internal = in->is_internal,
                            .shares_storage = in->shares_storage};
    return arena_copy(&in->entities->by_name.arena, &entity, sizeof entity);
}

static struct entity *list_under(const struct context *in, struct entity *entity,
                                 const struct symbol *owner)
{
    struct key key = {entity->parent, owner, entity->name};
    const struct entity **latest =
        map_add(&in->entities->by_name, &key, sizeof key, sizeof(const struct entity *));
    entity->earlier = *latest;
    *latest = entity;
    return entity;
}

static void add_member(struct context *in, struct entity *entity)
{
    if (!in->member_end)
        return;
    *in->member_end = entity;
    in->member_end = &entity->next_member;
}

static const struct entity *namespace_in(const struct entities *entities,
                                         const struct entity *parent, const struct symbol *name)
{
    const struct entity *found = entities_find(entities, parent, name);
    found = found ? found : entities_find(entities->library, parent, name);
    return !found                            ? NULL
           : found->kind == ENTITY_NAMESPACE ? found
           : found->kind == ENTITY_USING     ? found->target
                                             : NULL;
}

static const struct entity *find_namespace(const struct context *in, const struct node *name)
{
    if (name->kind != NODE_NAME)
        return NULL;
    const struct entity *from = name->a                        ? find_namespace(in, name->a)
                                : name->flags & NODE_FROM_ROOT ? in->entities->global
                                                               : in->parent;
    const struct entity *found = NULL;
    for (; from && !found; from = name->a ? NULL : from->parent)
        found = namespace_in(in->entities, from, name->symbol);
    return found;
}

static const struct entity *open_namespace(const struct context *in, const struct node *name)
{
    struct context outer = *in;
    outer.parent = name->a && name->a->kind == NODE_NAME ? open_namespace(in, name->a) : in->parent;
    const struct entity *found = namespace_in(in->entities, outer.parent, name->symbol);
    if (found)
        return found;
    struct key key = {outer.parent, NULL, name->symbol};
    struct entity *space = map_add(in->entities->namespaces, &key, sizeof key, sizeof *space);
    *space = (struct entity){ENTITY_NAMESPACE, name->symbol, .parent = outer.parent};
    return *(const struct entity **)map_add(&in->entities->by_name, &key, sizeof key,
                                            sizeof(const struct entity *)) = space;
}

static void add_chain(struct context *in, const struct node *declarations);

/* What an unnamed or inline namespace holds is listed in the one around it. */
static void add_namespace(const struct context *in, const struct node *node)
{
    struct context inside = *in;
    if (node->c && (node->b || node->flags & NODE_INLINE)) {
        struct entity *alias = new_entity(in, ENTITY_USING, node, node->c->symbol);
        if ((alias->target = node->b ? find_namespace(in, node->b) : in->parent))
            list_under(in, alias, NULL);
    } else if (node->c) {
        inside.parent = open_namespace(in, node->c);
    }
    inside.is_internal |= !node->c;
    add_chain(&inside, node->a);
}

/* Lists an entity whose name may be qualified. */
static struct entity *add_named(struct context *in, enum entity_kind kind, const struct node *node,
                                const struct node *name)
{
    const struct symbol *anonymous = in->entities->symbols->words[W_ANONYMOUS];
    struct entity *entity = new_entity(in, kind, node, name ? name->symbol : anonymous);
    const struct entity *space = name && name->a ? find_namespace(in, name->a) : NULL;
    entity->parent = space ? space : entity->parent;
    const struct node *owner = name && !space ? name->a : NULL;
    entity->is_outside = owner;
    if (owner && (in->outer_parameters || owner->b)) {
        entity->owner_parameters = in->outer_parameters ? in->outer_parameters : in->parameters;
        entity->parameters = in->outer_parameters ? in->parameters : NULL;
    }
    if (!entity->parent)
        return entity;
    add_member(in, entity);
    return list_under(in, entity, owner ? owner->symbol : NULL);
}

static void remember_node(const struct context *in, const struct entity *entity)
{
    *(const struct entity **)map_add(&in->entities->by_token, &entity->node->token,
                                     sizeof(const struct token *), sizeof(const struct entity *)) =
        entity;
}

static const struct entity *add_record(struct context *in, const struct node *node)
{
    struct entity *record = add_named(in, ENTITY_RECORD, node, node->a);
    struct context inside = {in->entities, record, &record->first_member,
                             .is_internal = in->is_internal};
    remember_node(in, record);
    add_chain(&inside, node->c);
    if (!node->a && in->member_end && is_word(node->end, W_SEMICOLON)) {
        bool shares_storage = in->shares_storage;
        in->shares_storage = true;
        add_chain(in, node->c);
        in->shares_storage = shares_storage;
    }
    return record;
}

static const struct entity *add_enum(struct context *in, const struct node *node)
{
    struct entity *enumeration = add_named(in, ENTITY_ENUM, node, node->a);
    struct context inside = {in->entities, enumeration, &enumeration->first_member,
                             .is_internal = false};
    remember_node(in, enumeration);
    EACH_NODE (item, node->c) {
        add_named(&inside, ENTITY_ENUMERATOR, item, item->c)->target = enumeration;
        if (in->parent && !(node->flags & NODE_SCOPED))
            list_under(in, new_entity(in, ENTITY_ENUMERATOR, item, item->c->symbol), NULL)->target =
                enumeration;
    }
    return enumeration;
}

static void add_using(struct context *in, const struct node *node)
{
    bool is_directive = node->flags & NODE_OF_NAMESPACE;
    struct entity *entity =
        new_entity(in, is_directive ? ENTITY_DIRECTIVE : ENTITY_USING, node,
                   is_directive ? in->entities->symbols->words[W_USING] : node->a->symbol);
    entity->target = is_directive ? find_namespace(in, node->a) : NULL;
    if (node->a->kind == NODE_NAME && (entity->target || !is_directive))
        list_under(in, entity, NULL);
}

static void add_function(struct context *in, const struct node *node)
{
    struct context around = *in;
    while (node->flags & NODE_FRIEND && around.parent && around.parent->kind != ENTITY_NAMESPACE)
        around =
            (struct context){in->entities, around.parent->parent, .parameters = in->parameters};
    if (node->flags & NODE_FRIEND && (!node->d || !around.parent))
        return;
    const struct entity *entity =
        add_named(node->flags & NODE_FRIEND ? &around : in, ENTITY_FUNCTION, node, node->c);
    PUSH(in->entities->all, entity);
}

static void add_one(struct context *in, const struct node *node);

static void add_template(struct context *in, const struct node *node)
{
    struct context inside = *in;
    if (!node->a) {
        PUSH(in->entities->all, new_entity(in, ENTITY_INSTANTIATION, node->b, NULL));
        return;
    }
    inside.outer_parameters = in->parameters;
    inside.parameters = node->a;
    add_one(&inside, node->b);
    in->member_end = inside.member_end;
}

static void add_one(struct context *in, const struct node *node)
{
    struct entity *entity;
    switch (node->kind) {
    case NODE_GROUP:
        add_chain(in, node->a);
        return;
    case NODE_NAMESPACE:
        if (!in->member_end)
            add_namespace(in, node);
        return;
    case NODE_TEMPLATE:
        add_template(in, node);
        return;
    case NODE_RECORD:
        add_record(in, node);
        return;
    case NODE_ENUM:
        add_enum(in, node);
        return;
    case NODE_USING:
        add_using(in, node);
        return;
    case NODE_FUNCTION:
        add_function(in, node);
        return;
    case NODE_ALIAS:
        entity = add_named(in, ENTITY_ALIAS, node, node->c);
        PUSH(in->entities->all, entity);
        return;
    case NODE_ASSERT:
        return;
    default:
        entity = node->kind == NODE_VARIABLE ? add_named(in, ENTITY_VARIABLE, node, node->c)
                                             : add_named(in, ENTITY_UNREAD, node, NULL);
        entity->is_internal |= !in->member_end && node->flags & NODE_STATIC;
        PUSH(in->entities->all, entity);
    }
}

static void add_chain(struct context *in, const struct node *declarations)
{
    EACH_NODE (node, declarations)
        add_one(in, node);
}

void entities_add(struct entities *entities, const struct node *declarations)
{
    struct context in = {.entities = entities};
    entities->global = in.parent = entities->library
                                       ? entities->library->global
                                       : new_entity(&in, ENTITY_NAMESPACE, NULL, NULL);
    add_chain(&in, declarations);
}

const struct entity *entities_add_local(struct entities *entities, const struct node *node)
{
    struct context in = {entities, .is_internal = true};
    const struct entity *known = entities_of_node(entities, node);
    return known ? known : node->kind == NODE_ENUM ? add_enum(&in, node) : add_record(&in, node);
}

void entities_free(struct entities *entities)
{
    map_free(&entities->by_name);
    map_free(&entities->by_token);
    free(entities->all.all);
}
