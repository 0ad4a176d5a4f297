#include "names/deduction.h"

static void add_to_pack(struct deduction *deduction, size_t place, struct meaning item)
{
    struct meaning items[MOST_ARGUMENTS];
    struct meaning *pack = &deduction->found[place];
    size_t count = pack->kind ? pack->items->count : 0;
    if (count == MOST_ARGUMENTS) {
        deduction->is_unsure = true;
        return;
    }
    if (count)
        memcpy(items, pack->items->all, count * sizeof *items);
    items[count] = item;
    *pack = (struct meaning){MEANS_PACK,
                             .items = intern_arguments(deduction->scopes, items, count + 1)};
}

bool deduction_open(struct deduction *deduction, struct scopes *scopes, const struct node *list,
                    const struct arguments *explicit_arguments)
{
    size_t given = explicit_arguments ? explicit_arguments->count : 0;
    size_t next = 0;
    deduction->scopes = scopes;
    deduction->count = 0;
    deduction->detail = 0;
    deduction->is_unsure = deduction->has_conflict = deduction->has_failed = false;
    EACH_NODE (parameter, list ? list->a : NULL) {
        size_t place = deduction->count++;
        if (place == MOST_PARAMETERS)
            return false;
        deduction->parameters[place] = parameter;
        deduction->found[place] = (struct meaning){.kind = MEANS_NOTHING};
        deduction->is_explicit[place] = next < given;
        if (!(parameter->flags & NODE_PACK) && next < given)
            deduction->found[place] = explicit_arguments->all[next++];
        while (parameter->flags & NODE_PACK && next < given)
            add_to_pack(deduction, place, explicit_arguments->all[next++]);
    }
    return next == given;
}

static size_t place_of_name(const struct deduction *deduction, const struct node *name)
{
    for (size_t i = 0; name->kind == NODE_NAME && !name->a && i < deduction->count; i++)
        if (declared_name(deduction->parameters[i]) == name->symbol)
            return i;
    return SIZE_MAX;
}

size_t parameter_place(const struct deduction *deduction, const struct node *pattern)
{
    return pattern->b ? SIZE_MAX : place_of_name(deduction, pattern);
}

/* What compiles deduces one type; where ours differ, the wider or the unseen one is nearer to it.
 */
static struct meaning reconciled(struct deduction *deduction, struct meaning a, struct meaning b)
{
    if (a.kind != MEANS_TYPE || b.kind != MEANS_TYPE || a.type == b.type)
        return a;
    if (a.type->kind == TY_UNSEEN || b.type->kind == TY_UNSEEN)
        return a.type->kind == TY_UNSEEN ? a : b;
    deduction->has_conflict = true;
    return is_arithmetic(a.type) && is_arithmetic(b.type) && b.type->value > a.type->value ? b : a;
}

static void deduce(struct deduction *deduction, size_t place, struct meaning meaning)
{
    struct meaning *found = &deduction->found[place];
    if (deduction->is_explicit[place])
        return;
    if (deduction->parameters[place]->flags & NODE_PACK) {
        add_to_pack(deduction, place, meaning);
        return;
    }
    deduction->detail += found->kind != MEANS_NOTHING;
    *found = found->kind ? reconciled(deduction, *found, meaning) : meaning;
}

void deduce_from_arguments(struct deduction *deduction, const struct node *patterns,
                           const struct arguments *arguments)
{
    const struct node *pattern = patterns;
    for (size_t i = 0; pattern && arguments && i < arguments->count; i++) {
        bool repeats = pattern->kind == NODE_EXPANSION || pattern->flags & NODE_PACK;
        const struct node *own = pattern->kind == NODE_EXPANSION || pattern->kind == NODE_VARIABLE
                                     ? pattern->a
                                     : pattern;
        size_t place = parameter_place(deduction, own);
        if (arguments->all[i].kind == MEANS_TYPE)
            deduce_from_type(deduction, own, arguments->all[i].type);
        else if (place != SIZE_MAX)
            deduce(deduction, place, arguments->all[i]);
        else
            deduction->detail += 2;
        deduction->detail += !repeats;
        pattern = repeats ? pattern : pattern->next;
    }
}

/* The type itself, or the base of it, that is an instance of a template of this name. */
static const struct code_type *instance_named(struct scopes *scopes, const struct code_type *type,
                                              const struct symbol *name, int depth)
{
    if (type->kind != TY_RECORD || type->entity->name == name)
        return type->kind == TY_RECORD || type->identity == name ? type : NULL;
    const struct record *record = record_of(scopes, type);
    const struct code_type *found = NULL;
    for (size_t i = 0; i < record->bases.count && !found && depth; i++)
        found = instance_named(scopes, record->bases.all[i], name, depth - 1);
    return found;
}

/* The pattern may be an alias, or the type out of sight: then such a pack need not be empty. */
static void lose_packs(struct deduction *deduction, const struct node *patterns)
{
    EACH_NODE (pattern, patterns) {
        size_t place =
            pattern->kind == NODE_EXPANSION ? parameter_place(deduction, pattern->a) : SIZE_MAX;
        if (place != SIZE_MAX && !deduction->found[place].kind)
            add_to_pack(deduction, place,
                        type_meaning(nameless_type(deduction->scopes, TY_DOUBTFUL)));
    }
}

static void deduce_from_instance(struct deduction *deduction, const struct node *pattern,
                                 const struct code_type *type)
{
    enum { DEEPEST_BASE = 8 };
    size_t place = place_of_name(deduction, pattern);
    if (place != SIZE_MAX && type->kind == TY_RECORD && type->arguments) {
        struct code_type template = *type;
        template.kind = TY_TEMPLATE;
        template.flags = 0;
        template.arguments = NULL;
        deduce(deduction, place, type_meaning(intern_type(deduction->scopes, template)));
    } else {
        type = instance_named(deduction->scopes, type, pattern->symbol, DEEPEST_BASE);
    }
    if (type)
        deduce_from_arguments(deduction, pattern->b->a, type->arguments);
    else
        lose_packs(deduction, pattern->b->a);
}

static enum code_kind kind_wanted(const struct node *pattern)
{
    switch (pattern->kind) {
    case NODE_POINTER:
        return TY_POINTER;
    case NODE_REFERENCE:
        return TY_REFERENCE;
    case NODE_ARRAY:
        return TY_ARRAY;
    case NODE_SIGNATURE:
        return TY_FUNCTION;
    default:
        return TY_INVALID;
    }
}

void deduce_from_type(struct deduction *deduction, const struct node *pattern,
                      const struct code_type *type)
{
    size_t place = parameter_place(deduction, pattern);
    deduction->detail += (pattern->flags & NODE_CONST) != 0;
    if (place != SIZE_MAX) {
        deduce(deduction, place, type_meaning(pattern->flags & NODE_CONST ? type->plain : type));
        return;
    }
    deduction->detail += 2;
    deduction->is_unsure |= type->kind == TY_UNSEEN;
    if (pattern->kind == NODE_NAME && pattern->b) {
        deduce_from_instance(deduction, pattern, type);
    } else if (type->kind != kind_wanted(pattern) || type->kind == TY_INVALID) {
        deduction->detail += 2;
    } else if (type->kind == TY_FUNCTION) {
        deduce_from_arguments(deduction, pattern->b, type->arguments);
    } else {
        deduce_from_type(deduction, pattern->a, type->inner);
        place = pattern->b && type->length ? parameter_place(deduction, pattern->b) : SIZE_MAX;
        if (place != SIZE_MAX)
            deduce(deduction, place,
                   (struct meaning){MEANS_CONSTANT,
                                    builtin_type(deduction->scopes, BUILTIN_UNSIGNED_LONG),
                                    .number = type->length});
    }
}

struct meaning fit_argument(struct scopes *scopes, const struct node *parameter,
                            struct meaning argument, const struct scope *scope)
{
    if (parameter->kind == NODE_TYPE_PARAMETER)
        return argument.kind == MEANS_TYPE
                   ? argument
                   : type_meaning(intern_type(scopes, (struct code_type){.kind = TY_INVALID}));
    const struct code_type *type = resolve_type(scopes, parameter->a, scope)->plain;
    if (type->kind == TY_INVALID ||
        (argument.kind == MEANS_TYPE && argument.type->kind != TY_UNSEEN))
        return type_meaning(intern_type(scopes, (struct code_type){.kind = TY_INVALID}));
    if (argument.kind == MEANS_TYPE)
        argument = scopes->constants.value_named(scopes->constants.context, argument.type, type);
    if (!argument.number || !is_arithmetic(type))
        return argument;
    const struct formula *number = formula_cast(argument.number, type->value);
    return (struct meaning){
        MEANS_CONSTANT, type,
        .number = number->is_constant
                      ? formula_whole(scopes->pool, type->value, number->outcome.host.whole)
                      : number};
}

static struct meaning default_of(struct deduction *deduction, const struct node *parameter,
                                 bool tolerates, const struct scope *scope)
{
    struct scopes *scopes = deduction->scopes;
    if (parameter->flags & NODE_PACK)
        return (struct meaning){MEANS_PACK, .items = intern_arguments(scopes, NULL, 0)};
    if (parameter->b && parameter->kind == NODE_TYPE_PARAMETER)
        return type_meaning(resolve_type(scopes, parameter->b, scope));
    if (parameter->b)
        return scopes->constants.value_of(scopes->constants.context, parameter->b, scope);
    deduction->has_failed |= !tolerates;
    deduction->is_unsure = true;
    return type_meaning(unseen_type(scopes, NULL, declared_name(parameter), NULL, 0));
}

/* What a parameter without a name is for is to fail, or not to. */
static void note_failure(struct deduction *deduction, const struct node *parameter,
                         struct meaning meaning, const struct scope *scope)
{
    deduction->has_failed |= meaning.kind == MEANS_TYPE && meaning.type->kind == TY_INVALID;
    if (parameter->c || deduction->has_failed)
        return;
    const struct code_type *type = parameter->kind == NODE_TYPE_PARAMETER
                                       ? meaning.type
                                       : resolve_type(deduction->scopes, parameter->a, scope);
    deduction->is_unsure |= type->kind == TY_UNSEEN;
}

const struct arguments *deduction_close(struct deduction *deduction, bool tolerates,
                                        const struct scope **scope)
{
    struct scopes *scopes = deduction->scopes;
    struct meaning items[MOST_ARGUMENTS];
    size_t count = 0;
    for (size_t i = 0; i < deduction->count && !deduction->has_failed; i++) {
        const struct node *parameter = deduction->parameters[i];
        struct meaning meaning = deduction->found[i].kind
                                     ? deduction->found[i]
                                     : default_of(deduction, parameter, tolerates, *scope);
        size_t length = meaning.kind == MEANS_PACK ? meaning.items->count : 1;
        if (count + length > MOST_ARGUMENTS)
            return NULL;
        for (size_t j = 0; j < length; j++) {
            items[count + j] =
                fit_argument(scopes, parameter,
                             meaning.kind == MEANS_PACK ? meaning.items->all[j] : meaning, *scope);
            note_failure(deduction, parameter, items[count + j], *scope);
        }
        if (meaning.kind == MEANS_PACK)
            meaning.items = intern_arguments(scopes, items + count, length);
        else
            meaning = items[count];
        count += length;
        if (parameter->c)
            *scope = bind_name(scopes, *scope, parameter->c->symbol, meaning);
    }
    return deduction->has_failed ? NULL : intern_arguments(scopes, items, count);
}
