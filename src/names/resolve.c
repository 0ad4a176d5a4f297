/* From the syntax of types and template arguments to their meanings. */
#include "names/scopes.h"

enum { DEEPEST_TYPE = 200 };

static const struct entity *first_declaration(const struct entity *entity)
{
    const struct entity *first = entity;
    bool is_named = entity->name->word != W_ANONYMOUS;
    for (const struct entity *each = entity; each && is_named; each = each->earlier)
        first = each->kind == entity->kind && !specialised_for(each) ? each : first;
    return first;
}

const struct code_type *aliased_type(struct scopes *scopes, const struct node *alias,
                                     const struct scope *scope)
{
    EACH_NODE (attribute, alias->d)
        if (is_word_in(attribute->symbol->text, "vector_size __vector_size__ mode __mode__"))
            return nameless_type(scopes, TY_DOUBTFUL);
    return resolve_type(scopes, alias->a, scope);
}

const struct code_type *type_of_entity(struct scopes *scopes, const struct entity *entity,
                                       const struct scope *scope)
{
    if (entity->kind == ENTITY_ALIAS && !entity->parameters)
        return aliased_type(scopes, entity->node, scope);
    if (entity->kind > ENTITY_ALIAS)
        return nameless_type(scopes, TY_DOUBTFUL);
    entity = original_of(scopes, entity);
    struct code_type wanted = {entity->parameters ? TY_TEMPLATE : TY_RECORD, .value = VALUE_OBJECT,
                               .generation = is_in_local_class(entity) ? scopes->generation : 0,
                               .entity = entity, .outer = scope};
    if (entity->kind == ENTITY_ENUM) {
        const struct node *base = entity->node->b;
        const struct code_type *held = base ? resolve_type(scopes, base, scope) : NULL;
        wanted.kind = TY_ENUM;
        wanted.value = held && held->kind == TY_NUMBER ? held->value : VALUE_I32;
    } else {
        wanted.entity = first_declaration(entity);
    }
    return intern_type(scopes, wanted);
}

/* `struct S` where a type is wanted, with or without its definition. */
static const struct code_type *resolve_tagged(struct scopes *scopes, const struct node *node,
                                              const struct scope *scope)
{
    if (node->a) {
        struct meaning found = look_up(scopes, node->a, scope);
        return found.kind == MEANS_TYPE ? found.type
                                        : unseen_type(scopes, NULL, node->a->symbol, NULL, 0);
    }
    const struct entity *entity = entity_of_node(scopes, node);
    while (entity->parent && scope->outer && scope->kind == SCOPE_BINDING)
        scope = scope->outer;
    return type_of_entity(scopes, entity, scope);
}

static const struct formula *plain_number(const struct formula *number)
{
    return number && formula_is_whole(number)
               ? formula_whole(number->pool, number->type, number->outcome.host.whole)
               : number;
}

static const struct code_type *resolve_array(struct scopes *scopes, const struct node *node,
                                             const struct scope *scope)
{
    const struct code_type *element = resolve_type(scopes, node->a, scope);
    const struct formula *length =
        node->b ? scopes->constants.value_of(scopes->constants.context, node->b, scope).number
                : NULL;
    return intern_type(
        scopes, (struct code_type){
                    TY_ARRAY, .value = VALUE_OBJECT, .inner = element,
                    .length = length ? plain_number(formula_cast(length, VALUE_EXACT)) : NULL});
}

static const struct code_type *resolve_signature(struct scopes *scopes, const struct node *node,
                                                 const struct scope *scope)
{
    struct meaning parameters[MOST_ARGUMENTS];
    size_t count = 0;
    for (const struct node *each = node->b; each && count < MOST_ARGUMENTS; each = each->next) {
        size_t length = each->flags & NODE_PACK ? pack_length(scopes, each->a, scope) : SIZE_MAX;
        for (size_t i = 0; i < (length == SIZE_MAX ? 1 : length) && count < MOST_ARGUMENTS; i++) {
            const struct code_type *type = resolve_type(
                scopes, each->a,
                length == SIZE_MAX ? scope : pack_item_scope(scopes, each->a, scope, i));
            parameters[count++] =
                type_meaning(type->kind == TY_REFERENCE ? type : decayed(scopes, type));
        }
    }
    return intern_type(
        scopes, (struct code_type){TY_FUNCTION, .value = VALUE_OBJECT,
                                   .inner = node->a ? resolve_type(scopes, node->a, scope) : NULL,
                                   .arguments = intern_arguments(scopes, parameters, count)});
}

static const struct code_type *resolve_unqualified(struct scopes *scopes, const struct node *node,
                                                   const struct scope *scope)
{
    struct meaning found;
    switch (node->kind) {
    case NODE_BUILTIN:
        return builtin_type(scopes, node->builtin);
    case NODE_NAME:
        found = look_up(scopes, node, scope);
        return found.kind == MEANS_TYPE ? found.type : nameless_type(scopes, TY_DOUBTFUL);
    case NODE_DECLTYPE:
        return scopes->constants.type_of(scopes->constants.context, node->a, scope);
    case NODE_POINTER:
        return pointer_to(scopes, resolve_type(scopes, node->a, scope));
    case NODE_REFERENCE:
        return reference_to(scopes, resolve_type(scopes, node->a, scope),
                            operator_of(node) == W_AND);
    case NODE_ARRAY:
        return resolve_array(scopes, node, scope);
    case NODE_SIGNATURE:
        return resolve_signature(scopes, node, scope);
    case NODE_RECORD:
    case NODE_ENUM:
        return resolve_tagged(scopes, node, scope);
    default:
        return nameless_type(scopes, TY_DOUBTFUL);
    }
}

const struct code_type *resolve_type(struct scopes *scopes, const struct node *node,
                                     const struct scope *scope)
{
    if (scopes->depth > DEEPEST_TYPE || scopes->steps > scopes->most_steps)
        return nameless_type(scopes, TY_DOUBTFUL);
    scopes->depth++;
    const struct code_type *type = resolve_unqualified(scopes, node, scope);
    scopes->depth--;
    return node->flags & NODE_CONST && node->kind != NODE_SIGNATURE ? with_const(scopes, type)
                                                                    : type;
}

static const struct scope *find_binding(const struct scope *scope, const struct symbol *name)
{
    while (scope && scope->name != name)
        scope = scope->outer;
    return scope;
}

/* The next pack that the pattern names, from this token on. sizeof...(pack) does not count. */
static const struct scope *next_pack(const struct token **at, const struct node *pattern,
                                     const struct scope *scope)
{
    while (*at < pattern->end) {
        const struct token *token = (*at)++;
        const struct scope *binding = is_identifier(token) && !is_word(token - 2, W_ELLIPSIS)
                                          ? find_binding(scope, token->symbol)
                                          : NULL;
        if (binding && binding->meaning.kind == MEANS_PACK)
            return binding;
    }
    return NULL;
}

size_t pack_length(struct scopes *scopes, const struct node *pattern, const struct scope *scope)
{
    const struct token *at = pattern->first;
    const struct scope *pack = next_pack(&at, pattern, scope);
    scopes->steps++;
    return pack ? pack->meaning.items->count : SIZE_MAX;
}

const struct scope *pack_item_scope(struct scopes *scopes, const struct node *pattern,
                                    const struct scope *scope, size_t place)
{
    const struct token *at = pattern->first;
    for (const struct scope *pack; (pack = next_pack(&at, pattern, scope));)
        scope = bind_name(scopes, scope, pack->name,
                          place < pack->meaning.items->count
                              ? pack->meaning.items->all[place]
                              : type_meaning(nameless_type(scopes, TY_DOUBTFUL)));
    return scope;
}

static struct meaning resolve_argument(struct scopes *scopes, const struct node *node,
                                       const struct scope *scope)
{
    if (node->kind >= NODE_BUILTIN && node->kind <= NODE_ENUM)
        return type_meaning(resolve_type(scopes, node, scope));
    struct meaning found = node->kind == NODE_NAME ? look_up(scopes, node, scope)
                                                   : (struct meaning){.kind = MEANS_NOTHING};
    if (found.kind == MEANS_TYPE)
        return type_meaning(node->flags & NODE_CONST ? with_const(scopes, found.type) : found.type);
    found = scopes->constants.value_of(scopes->constants.context, node, scope);
    found.number = plain_number(found.number);
    return found;
}

const struct arguments *resolve_arguments(struct scopes *scopes, const struct node *list,
                                          const struct scope *scope)
{
    struct meaning items[MOST_ARGUMENTS];
    size_t count = 0;
    if (!list)
        return NULL;
    for (const struct node *item = list->a; item && count < MOST_ARGUMENTS; item = item->next) {
        const struct node *pattern = item->kind == NODE_EXPANSION ? item->a : item;
        size_t length = pattern == item ? SIZE_MAX : pack_length(scopes, pattern, scope);
        if (length == SIZE_MAX)
            items[count++] = resolve_argument(scopes, pattern, scope);
        for (size_t i = 0; length != SIZE_MAX && i < length && count < MOST_ARGUMENTS; i++)
            items[count++] =
                resolve_argument(scopes, pattern, pack_item_scope(scopes, pattern, scope, i));
    }
    if (count == MOST_ARGUMENTS)
        items[count - 1] = type_meaning(nameless_type(scopes, TY_DOUBTFUL));
    return intern_arguments(scopes, items, count);
}
