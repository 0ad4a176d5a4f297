/* From a function's declaration to its definition: a later one, outside its class, or specialised.
 */
#include "names/scopes.h"

enum fit { FITS_NOT, FITS_AS_TEMPLATE, IS_SPECIALISED_ELSEWHERE, FITS_AS_SPECIALISATION };

static size_t parameter_count(const struct entity *entity)
{
    return entity->parameters ? chain_length(entity->parameters->a) : 0;
}

/* The explicit arguments of a specialisation are the first of the instance's. */
static bool is_specialised_for(struct scopes *scopes, const struct entity *entity,
                               const struct function *function, const struct scope *scope)
{
    const struct arguments *own = resolve_arguments(scopes, specialised_for(entity), scope);
    const struct arguments *whole = function->arguments;
    if (!own || !whole || own->count > whole->count)
        return !own && whole;
    return compare_arguments(own, intern_arguments(scopes, whole->all, own->count)) == SAME;
}

static bool has_parameters_of(struct scopes *scopes, const struct entity *entity,
                              const struct scope *scope, const struct function *function)
{
    const struct arguments *own = parameter_types(scopes, entity, scope);
    const struct arguments *declared =
        parameter_types(scopes, function->declaration, function->declaration_scope);
    bool has = entity->table != function->declaration->table && own && declared &&
               own->count == declared->count;
    for (size_t i = 0; has && i < own->count; i++)
        has = is_one_type(own->all[i].type, declared->all[i].type);
    return has || own == declared;
}

/* Sets *scope, which starts as that around the entity. */
static enum fit fit_of(struct scopes *scopes, const struct entity *entity,
                       const struct function *function, const struct scope **scope)
{
    const struct entity *declaration = function->declaration;
    bool is_specialisation = entity->parameters && !entity->parameters->a;
    bool is_for_one_class = entity->owner_parameters && !entity->owner_parameters->a;
    if (entity->kind != ENTITY_FUNCTION ||
        !(entity->node->d || is_specialisation || is_for_one_class) ||
        (entity->node->a->flags ^ declaration->node->a->flags) & NODE_CONST ||
        (is_specialisation ? !is_specialised_for(scopes, entity, function, *scope)
                           : parameter_count(entity) != parameter_count(declaration) ||
                                 (declaration->node->d && !entity->is_outside)))
        return FITS_NOT;
    *scope = bind_parameters(scopes, entity->parameters, function->arguments, *scope);
    if (!has_parameters_of(scopes, entity, *scope, function))
        return FITS_NOT;
    if (!is_specialisation && !is_for_one_class)
        return FITS_AS_TEMPLATE;
    return entity->node->d ? FITS_AS_SPECIALISATION : IS_SPECIALISED_ELSEWHERE;
}

static void consider(struct scopes *scopes, const struct entity *entity, const struct scope *scope,
                     struct function *function, enum fit *best)
{
    enum fit fit =
        entity == function->declaration ? FITS_NOT : fit_of(scopes, entity, function, &scope);
    if (fit <= *best)
        return;
    *best = fit;
    function->definition = entity;
    function->scope = scope;
}

struct function function_of(struct scopes *scopes, const struct entity *declaration,
                            const struct arguments *arguments, const struct scope *outer)
{
    const struct scope *scope = bind_parameters(scopes, declaration->parameters, arguments, outer);
    struct function function = {declaration, declaration, scope, scope, outer, arguments};
    enum fit best = declaration->node->d ? FITS_AS_TEMPLATE : FITS_NOT;
    if (is_in_library(declaration) || declaration->is_outside)
        return function;
    if (!best || declaration->parameters)
        for (const struct entity *each =
                 entities_find(declaration->table, declaration->parent, declaration->name);
             each; each = each->earlier)
            consider(scopes, each, outer, &function, &best);
    if (outer->kind != SCOPE_RECORD)
        return function;
    for (const struct entity *each = NULL;
         (each = next_outside(scopes, outer, declaration->name, each, &scope));)
        if (each->table == declaration->table || is_templated(each))
            consider(scopes, each, scope, &function, &best);
    return function;
}

bool find_definition_in(struct scopes *scopes, const struct entities *unit,
                        struct function *function)
{
    const struct entity *declaration = function->declaration;
    const struct scope *scope = NULL;
    enum fit best = function->definition == declaration ? FITS_NOT : IS_SPECIALISED_ELSEWHERE;
    for (const struct entity *each = entities_find(unit, declaration->parent, declaration->name);
         each && function->outer->kind != SCOPE_RECORD; each = each->earlier)
        if (has_linkage(each))
            consider(scopes, each, function->outer, function, &best);
    for (const struct entity *each = NULL;
         function->outer->kind == SCOPE_RECORD &&
         (each = next_outside(scopes, function->outer, declaration->name, each, &scope));)
        if (each->table == unit)
            consider(scopes, each, scope, function, &best);
    return function->definition->node->d;
}
