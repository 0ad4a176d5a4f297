#include "flow/writers.h"

#include "flow/functions.h"
#include "flow/objects.h"

enum { DEEPEST_ALIAS = 8 };

/* A look through code, which is not run, for what may write one variable. */
struct scan {
    struct flow *f;
    struct reach *reach;
    const struct symbol *name;
    bool is_array, is_member;
    bool has_local_reference_type; /* a function has declared an alias of a reference */
    int depth;
};

static bool writes(struct scan *scan, const struct node *node, bool is_read);

static bool chain_writes(struct scan *scan, const struct node *chain, bool is_read)
{
    EACH_NODE (node, chain)
        if (writes(scan, node, is_read))
            return true;
    return false;
}

static bool is_copy_type(const struct node *type)
{
    return type && (type->kind == NODE_BUILTIN || operator_of(type) == W_DIM3 ||
                    (type->kind == NODE_ARRAY && is_copy_type(type->a)));
}

static bool takes_copy(struct scan *scan, const struct node *type);

/* An alias may be of a reference, and a class may have a constructor that takes one. */
static bool name_takes_copy(struct scan *scan, const struct symbol *name)
{
    bool takes = !scan->has_local_reference_type && scan->depth < DEEPEST_EVALUATION;
    scan->depth += DEEPEST_EVALUATION / DEEPEST_ALIAS;
    for (const struct mention *each = bearers_of(scan->reach, name); each && takes;
         each = each->next) {
        const struct entity *entity = each->entity;
        if (entity->kind == ENTITY_ALIAS)
            takes = entity->node->a->symbol == name || takes_copy(scan, entity->node->a);
        else if (entity->name && entity->name->word == W_CONSTRUCTOR && entity->node->a->b)
            takes = is_in_library(entity) || takes_copy(scan, entity->node->a->b->a);
    }
    scan->depth -= DEEPEST_EVALUATION / DEEPEST_ALIAS;
    return takes;
}

static bool takes_copy(struct scan *scan, const struct node *type)
{
    if (!type || type->kind == NODE_DECLTYPE || is_decltype_auto(type))
        return false;
    if (type->kind == NODE_NAME)
        return !(type->b && mentions_word(type->b, W_AMPERSAND)) &&
               name_takes_copy(scan, type->symbol);
    return type->kind != NODE_REFERENCE || (type->a && type->a->flags & NODE_CONST);
}

/* Every function of that name does. */
static bool callee_takes_copy(struct scan *scan, const struct node *callee, size_t place)
{
    if (is_copy_type(callee))
        return true;
    const struct mention *bearer =
        callee->kind == NODE_NAME ? bearers_of(scan->reach, callee->symbol) : NULL;
    bool takes = bearer && !(callee->b && mentions_word(callee->b, W_AMPERSAND));
    for (; bearer && takes; bearer = bearer->next) {
        const struct node *parameter =
            bearer->entity->kind == ENTITY_FUNCTION ? bearer->entity->node->a->b : NULL;
        for (size_t i = 0; parameter && i < place && !(parameter->flags & NODE_PACK); i++)
            parameter = parameter->next;
        takes = bearer->entity->kind == ENTITY_FUNCTION &&
                (!parameter || takes_copy(scan, parameter->a));
    }
    return takes;
}

static bool call_writes(struct scan *scan, const struct node *call)
{
    size_t place = 0;
    EACH_NODE (argument, call->b->a)
        if (writes(scan, argument, callee_takes_copy(scan, call->a, place++)))
            return true;
    return writes(scan, call->a, false);
}

/* Braces with no type before them may fill a reference. */
static bool value_writes(struct scan *scan, const struct node *value)
{
    return value && writes(scan, value, !is_braced(value));
}

static bool kind_writes(struct scan *scan, const struct node *node, bool is_read)
{
    enum word_id word = operator_of(node);
    switch (node->kind) {
    case NODE_OPAQUE:
        return mentions_name(node, scan->name);
    case NODE_NAME:
        return node->symbol == scan->name && (!is_read || scan->is_array);
    case NODE_PREFIX:
        return writes(scan, node->a,
                      word != W_AMPERSAND && word != W_INCREMENT && word != W_DECREMENT);
    case NODE_POSTFIX:
    case NODE_ASSIGN:
        return writes(scan, node->a, false) || value_writes(scan, node->b);
    case NODE_JUMP:
        return value_writes(scan, node->a);
    case NODE_ALIAS:
        scan->has_local_reference_type |= node->a->kind == NODE_REFERENCE;
        return false;
    case NODE_BINARY:
        return writes(scan, node->a, true) ||
               writes(scan, node->b, word == W_COMMA ? is_read : word != W_SHIFT_RIGHT);
    case NODE_CONDITIONAL:
        return writes(scan, node->a, true) || writes(scan, node->b, is_read) ||
               writes(scan, node->c, is_read);
    case NODE_CALL:
        return call_writes(scan, node);
    case NODE_INDEX:
        return writes(scan, node->b, true) ||
               (!(is_read && node->a->kind == NODE_NAME) && writes(scan, node->a, is_read));
    case NODE_MEMBER:
        return writes(scan, node->a, is_read) ||
               (scan->is_member && writes(scan, node->b, is_read));
    case NODE_CAST:
        return writes(scan, node->b, takes_copy(scan, node->a));
    case NODE_LIST:
        return chain_writes(scan, node->a, is_read);
    case NODE_SIZEOF:
        return false;
    case NODE_VARIABLE:
    case NODE_BINDINGS:
        return node->b && writes(scan, node->b,
                                 node->b->kind == NODE_LIST ? is_copy_type(node->a)
                                                            : takes_copy(scan, node->a));
    case NODE_RANGE_FOR:
        return (!(takes_copy(scan, node->a->a) && node->b->kind == NODE_NAME) &&
                writes(scan, node->b, false)) ||
               writes(scan, node->d, true);
    case NODE_FUNCTION:
        return chain_writes(scan, node->a->b, true) || chain_writes(scan, node->b, false) ||
               (node->d &&
                (!node->a->a || takes_copy(scan, node->a->a) ? writes(scan, node->d, true)
                                                             : mentions_name(node->d, scan->name)));
    default:
        return chain_writes(scan, node->a, true) || chain_writes(scan, node->b, true) ||
               chain_writes(scan, node->c, true) || chain_writes(scan, node->d, true);
    }
}

static bool writes(struct scan *scan, const struct node *node, bool is_read)
{
    if (!node)
        return false;
    scan->depth++;
    bool does = scan->depth > DEEPEST_EVALUATION || kind_writes(scan, node, is_read);
    scan->depth--;
    return does;
}

/* No part of it can turn into a pointer unnoticed. */
static bool is_flat(struct flow *f, const struct code_type *type)
{
    const struct record *record = is_record(type) ? record_of(&f->scopes, type) : NULL;
    bool is = record ? !record->is_opaque && !record->bases.count : type->kind < TY_ARRAY;
    for (const struct entity *field = NULL; record && is && (field = next_field(record, field));)
        is = resolve_type(&f->scopes, field->node->a, record->scope)->kind < TY_REFERENCE;
    return is;
}

bool may_be_written(struct flow *f, const struct node *declaration, const struct code_type *type,
                    const struct node *within)
{
    enum { NOT_ASKED, KEPT, WRITTEN };
    char *answer =
        map_add(&f->written_names, &declaration, sizeof(const struct node *), sizeof *answer);
    struct scan scan = {f, reach_at(f, declaration), declaration->c->symbol, type->kind == TY_ARRAY,
                        .is_member =
                            !within && (declaration->c->a || declaration->flags & NODE_INLINE)};
    if (*answer != NOT_ASKED)
        return *answer == WRITTEN;
    bool is_written =
        !is_flat(f, scan.is_array ? type->inner : type) ||
        (within && (writes(&scan, within, true) ||
                    (f->frame->result_type && f->frame->result_type->kind == TY_REFERENCE)));
    for (const struct mention *each = within ? NULL : mentions_of(scan.reach, scan.name);
         each && !is_written; each = each->next) {
        if (each->entity->kind == ENTITY_FUNCTION && each->entity->node->d)
            body_of(f, each->entity);
        is_written = writes(&scan, each->entity->node, true);
    }
    *answer = is_written ? WRITTEN : KEPT;
    return is_written;
}
