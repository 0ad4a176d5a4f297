/* Instances of class, alias and variable templates, and what a record is made of. */
#include "names/deduction.h"

static const struct code_type *invalid_type(struct scopes *scopes)
{
    return intern_type(scopes, (struct code_type){.kind = TY_INVALID});
}

static const struct entity *latest_declaration(const struct entity *entity)
{
    const struct entity *latest = entity->parent && entity->name->word != W_ANONYMOUS
                                      ? entities_find(entity->table, entity->parent, entity->name)
                                      : NULL;
    return latest ? latest : entity;
}

const struct scope *bind_parameters(struct scopes *scopes, const struct node *parameters,
                                    const struct arguments *arguments, const struct scope *outer)
{
    size_t next = 0;
    size_t count = arguments ? arguments->count : 0;
    EACH_NODE (parameter, parameters ? parameters->a : NULL) {
        const struct symbol *name = declared_name(parameter);
        struct meaning meaning =
            next < count
                ? arguments->all[next]
                : fit_argument(scopes, parameter,
                               type_meaning(unseen_type(scopes, NULL, name, NULL, TY_OPEN)), outer);
        if (parameter->flags & NODE_PACK) {
            size_t after_it = chain_length(parameter->next);
            size_t length = count > next + after_it ? count - next - after_it : 0;
            meaning = (struct meaning){
                MEANS_PACK, arguments ? NULL : meaning.type,
                .items = arguments ? intern_arguments(scopes, arguments->all + next, length)
                                   : intern_arguments(scopes, &meaning, 1)};
            next += length;
        } else {
            next += next < count;
        }
        outer = name ? bind_name(scopes, outer, name, meaning) : outer;
    }
    return outer;
}

/* With the defaults, which any of its declarations may give. Null if they do not fit. */
static const struct arguments *completed(struct scopes *scopes, const struct entity *latest,
                                         const struct arguments *arguments,
                                         const struct scope *outer)
{
    const struct arguments *whole = NULL;
    for (const struct entity *each = latest; each && !whole; each = each->earlier) {
        struct deduction deduction;
        const struct scope *scope = outer;
        if (each->kind == latest->kind && each->parameters && !specialised_for(each) &&
            deduction_open(&deduction, scopes, each->parameters, arguments))
            whole = deduction_close(&deduction, false, &scope);
    }
    return whole;
}

struct match {
    const struct entity *entity;
    const struct scope *scope;
    enum likeness likeness;
    int detail;
};

static struct match match_specialisation(struct scopes *scopes, const struct entity *latest,
                                         const struct entity *entity,
                                         const struct arguments *arguments,
                                         const struct scope *outer)
{
    struct match match = {entity, outer, DIFFERENT, 0};
    struct deduction deduction;
    if (!deduction_open(&deduction, scopes, entity->parameters, NULL))
        return match;
    deduce_from_arguments(&deduction, specialised_for(entity)->a, arguments);
    if (!deduction_close(&deduction, deduction.is_unsure, &match.scope))
        return match;
    const struct arguments *own = completed(
        scopes, latest, resolve_arguments(scopes, specialised_for(entity), match.scope), outer);
    match.likeness = own ? compare_arguments(own, arguments) : DIFFERENT;
    match.detail = deduction.count ? deduction.detail : INT32_MAX;
    return match;
}

static bool is_definition(const struct entity *entity)
{
    return entity->kind == ENTITY_RECORD ? entity->node->flags & NODE_DEFINED : !!entity->node->b;
}

static void weigh(struct match match, struct match *best, int *unsure_detail)
{
    if (match.likeness == MAYBE_SAME || (match.likeness && match.detail == best->detail))
        *unsure_detail = match.detail > *unsure_detail ? match.detail : *unsure_detail;
    else if (match.likeness == SAME && match.detail > best->detail)
        *best = match;
}

const struct entity *choose_specialisation(struct scopes *scopes, const struct entity *latest,
                                           const struct arguments **arguments,
                                           const struct scope **scope)
{
    const struct entity *primary = NULL;
    struct match best = {.detail = -1};
    int unsure_detail = -1;
    latest = latest_declaration(latest);
    while (latest->kind == ENTITY_ALIAS && latest->earlier)
        latest = latest->earlier;
    if (latest->parameters && !(*arguments = completed(scopes, latest, *arguments, *scope)))
        return NULL;
    for (const struct entity *each = latest; each; each = each->earlier) {
        if (each->kind != latest->kind)
            continue;
        if (!specialised_for(each)) {
            primary = !primary || is_definition(each) ? each : primary;
        } else if (is_definition(each)) {
            weigh(match_specialisation(scopes, latest, each, *arguments, *scope), &best,
                  &unsure_detail);
        }
        if (each->name->word == W_ANONYMOUS)
            break;
    }
    if (unsure_detail >= 0 && unsure_detail >= best.detail)
        return NULL;
    *scope = best.entity ? best.scope
             : primary   ? bind_parameters(scopes, primary->parameters, *arguments, *scope)
                         : *scope;
    return best.entity ? best.entity : primary;
}

/* The bindings in front of `outer`, so that they outlast the function that is being read. */
static const struct scope *kept(struct scopes *scopes, const struct scope *scope,
                                const struct scope *outer)
{
    if (scope == outer)
        return scope;
    struct scope copy = *scope;
    copy.outer = kept(scopes, scope->outer, outer);
    return arena_copy(&scopes->kept.arena, &copy, sizeof copy);
}

static void add_bases(struct scopes *scopes, struct record *record)
{
    const struct scope *scope = record->scope->outer;
    EACH_NODE (base, record->definition->node->b) {
        size_t length = base->flags & NODE_PACK ? pack_length(scopes, base, scope) : SIZE_MAX;
        for (size_t i = 0; i < (length == SIZE_MAX ? 1 : length); i++) {
            const struct code_type *type = resolve_type(
                scopes, base, length == SIZE_MAX ? scope : pack_item_scope(scopes, base, scope, i));
            record->is_opaque |= type->kind != TY_RECORD || record_of(scopes, type)->is_opaque;
            if (type->kind != TY_RECORD || !derives_from(scopes, type, record->scope->meaning.type))
                PUSH(record->bases, type->plain);
        }
    }
}

struct record *record_of(struct scopes *scopes, const struct code_type *type)
{
    struct code_type *plain = (struct code_type *)type->plain;
    if (plain->record)
        return plain->record;
    struct record *record = plain->record = arena_alloc(&scopes->kept.arena, sizeof *record);
    const struct arguments *arguments = plain->arguments;
    const struct scope *scope = plain->outer;
    record->is_opaque = true;
    const struct entity *chosen = choose_specialisation(scopes, plain->entity, &arguments, &scope);
    record->is_undecided = !chosen;
    if (!chosen || chosen->kind != ENTITY_RECORD || !is_definition(chosen))
        return record;
    struct scope own = {SCOPE_RECORD, kept(scopes, scope, plain->outer), NULL, type_meaning(plain)};
    record->scope = arena_copy(&scopes->kept.arena, &own, sizeof own);
    record->definition = chosen;
    record->is_opaque = find_attribute(chosen->node->d, "opaque");
    for (const struct entity *member = chosen->first_member; member; member = member->next_member)
        record->is_opaque |= member->kind == ENTITY_UNREAD;
    add_bases(scopes, record);
    return record;
}

bool derives_from(struct scopes *scopes, const struct code_type *type, const struct code_type *base)
{
    bool derives = type->plain == base->plain;
    const struct record *record = type->kind == TY_RECORD ? record_of(scopes, type) : NULL;
    for (size_t i = 0;
         record && i < record->bases.count && !derives && ++scopes->steps < scopes->most_steps; i++)
        derives = derives_from(scopes, record->bases.all[i], base);
    return derives;
}

static bool has_unseen(const struct arguments *arguments)
{
    for (size_t i = 0; i < arguments->count; i++)
        if (arguments->all[i].kind == MEANS_TYPE && arguments->all[i].type->kind == TY_UNSEEN)
            return true;
    return false;
}

static const struct code_type *instantiate_alias(struct scopes *scopes,
                                                 const struct code_type *template,
                                                 const struct arguments *arguments)
{
    const struct entity *alias = template->entity;
    const struct code_type *type =
        resolve_type(scopes, alias->node->a,
                     bind_parameters(scopes, alias->parameters, arguments, template->outer));
    /* void_t of what is out of sight may as well fail. */
    return type->kind == TY_VOID && has_unseen(arguments) ? nameless_type(scopes, TY_DOUBTFUL)
                                                          : type;
}

const struct code_type *instantiate(struct scopes *scopes, const struct code_type *template,
                                    const struct arguments *arguments)
{
    if (template->kind == TY_INVALID || !template->entity || !template->entity->parameters)
        return template->kind == TY_INVALID ? template : nameless_type(scopes, TY_DOUBTFUL);
    const struct entity *entity = template->entity;
    const struct arguments *whole =
        completed(scopes, latest_declaration(entity), arguments, template->outer);
    if (!whole)
        return invalid_type(scopes);
    if (entity->kind == ENTITY_ALIAS)
        return instantiate_alias(scopes, template, whole);
    struct code_type wanted = *template;
    wanted.kind = TY_RECORD;
    wanted.flags = (uint8_t)uncertainty_of(whole);
    wanted.arguments = whole;
    const struct code_type *type = intern_type(scopes, wanted);
    if (!record_of(scopes, type)->is_undecided)
        return type;
    return unseen_type(scopes, NULL, entity->name, whole, wanted.flags & TY_OPEN ? 0 : TY_DOUBTFUL);
}

static const struct scope *open_record_scope(struct scopes *scopes, const struct entity *record)
{
    const struct scope *outer = scope_around(scopes, record);
    const struct code_type *type = type_of_entity(scopes, record, outer);
    if (record->parameters) {
        struct meaning items[MOST_ARGUMENTS];
        const struct scope *open = bind_parameters(scopes, record->parameters, NULL, outer);
        size_t count = 0;
        EACH_NODE (parameter, record->parameters->a)
            if (count < MOST_ARGUMENTS && (parameter->c || !parameter->b))
                items[count++] = type_meaning(
                    unseen_type(scopes, NULL, declared_name(parameter), NULL, TY_OPEN));
        type = instantiate(scopes, type,
                           specialised_for(record)
                               ? resolve_arguments(scopes, specialised_for(record), open)
                               : intern_arguments(scopes, items, count));
        outer = open;
    }
    return type->kind == TY_RECORD && record_of(scopes, type)->definition == record
               ? record_of(scopes, type)->scope
               : outer;
}

/* In front of the class's own scope, as the definition may name the parameters otherwise. */
static const struct scope *rebound(struct scopes *scopes, const struct scope *bindings,
                                   const struct scope *end, const struct scope *owner)
{
    return bindings == end ? owner
                           : bind_name(scopes, rebound(scopes, bindings->outer, end, owner),
                                       bindings->name, bindings->meaning);
}

const struct scope *scope_around(struct scopes *scopes, const struct entity *entity)
{
    const struct entity *parent = entity->parent;
    if (parent && parent->kind == ENTITY_RECORD)
        return open_record_scope(scopes, parent);
    const struct scope *space = namespace_scope(scopes, parent ? parent : scopes->entities->global);
    if (!entity->is_outside || entity->kind == ENTITY_RECORD)
        return space;
    const struct scope *open = bind_parameters(scopes, entity->owner_parameters, NULL, space);
    const struct code_type *owner = resolve_type(scopes, entity->node->c->a, open);
    return owner->kind == TY_RECORD && record_of(scopes, owner)->scope
               ? rebound(scopes, open, space, record_of(scopes, owner)->scope)
               : open;
}

static const struct scope *scope_if_owned(struct scopes *scopes, const struct entity *entity,
                                          const struct scope *owner)
{
    const struct node *qualifier = entity->node->c->a;
    const struct scope *space = namespace_scope(scopes, entity->parent);
    const struct scope *scope = space;
    struct deduction deduction;
    if (!deduction_open(&deduction, scopes, entity->owner_parameters, NULL))
        return NULL;
    deduce_from_type(&deduction, qualifier, owner->meaning.type);
    return deduction_close(&deduction, false, &scope) &&
                   resolve_type(scopes, qualifier, scope) == owner->meaning.type
               ? rebound(scopes, scope, space, owner)
               : NULL;
}

static const struct entity *next_outside_in(struct scopes *scopes, const struct entities *unit,
                                            const struct scope *owner, const struct symbol *name,
                                            const struct entity *before, const struct scope **scope)
{
    const struct entity *record = owner->meaning.type->entity;
    const struct entity *each = before ? before->earlier : NULL;
    for (const struct entity *space = before ? before->parent : record;;) {
        for (; each; each = each->earlier)
            if (each->kind != ENTITY_RECORD && each->node->c &&
                (*scope = scope_if_owned(scopes, each, owner)))
                return each;
        if (!(space = space->parent))
            return NULL;
        each = entities_find_outside(unit, space, record->name, name);
    }
}

const struct entity *next_outside(struct scopes *scopes, const struct scope *owner,
                                  const struct symbol *name, const struct entity *before,
                                  const struct scope **scope)
{
    const struct entity *found = NULL;
    for (const struct entities *unit = before ? before->table : scopes->entities; unit && !found;
         unit = next_entities(scopes, unit), before = NULL)
        found = next_outside_in(scopes, unit, owner, name, before, scope);
    return found;
}
