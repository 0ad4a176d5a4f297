#include "flow/writers.h"

#include "flow/functions.h"
#include "flow/objects.h"

struct hunt {
    struct flow *f;
    const struct symbol *name;
    bool is_array, is_member;
    int depth;
};

static bool writes(struct hunt *hunt, const struct node *node, bool is_read);

static bool chain_writes(struct hunt *hunt, const struct node *chain, bool is_read)
{
    EACH_NODE (node, chain)
        if (writes(hunt, node, is_read))
            return true;
    return false;
}

static bool is_copy_type(const struct node *type)
{
    return type && (type->kind == NODE_BUILTIN || operator_of(type) == W_DIM3 ||
                    (type->kind == NODE_ARRAY && is_copy_type(type->a)));
}

static bool takes_copy(const struct node *type)
{
    return type && (type->kind != NODE_REFERENCE || (type->a && type->a->flags & NODE_CONST));
}

/* Every function of that name does. */
static bool callee_takes_copy(struct hunt *hunt, const struct node *callee, size_t place)
{
    if (is_copy_type(callee))
        return true;
    const struct mention *bearer =
        callee->kind == NODE_NAME ? bearers_of(&hunt->f->reach, callee->symbol) : NULL;
    bool takes = bearer;
    for (; bearer && takes; bearer = bearer->next) {
        const struct node *parameter =
            bearer->entity->kind == ENTITY_FUNCTION ? bearer->entity->node->a->b : NULL;
        for (size_t i = 0; parameter && i < place && !(parameter->flags & NODE_PACK); i++)
            parameter = parameter->next;
        takes = bearer->entity->kind == ENTITY_FUNCTION && (!parameter || takes_copy(parameter->a));
    }
    return takes;
}

static bool call_writes(struct hunt *hunt, const struct node *call)
{
    size_t place = 0;
    EACH_NODE (argument, call->b->a)
        if (writes(hunt, argument, callee_takes_copy(hunt, call->a, place++)))
            return true;
    return writes(hunt, call->a, false);
}

static bool mentions(const struct hunt *hunt, const struct node *node)
{
    for (const struct token *at = node->first; at < node->end; at++)
        if (at->symbol == hunt->name)
            return true;
    return false;
}

static bool kind_writes(struct hunt *hunt, const struct node *node, bool is_read)
{
    enum word_id word = operator_of(node);
    switch (node->kind) {
    case NODE_OPAQUE:
        return mentions(hunt, node);
    case NODE_NAME:
        return node->symbol == hunt->name && (!is_read || hunt->is_array);
    case NODE_PREFIX:
        return writes(hunt, node->a,
                      word != W_AMPERSAND && word != W_INCREMENT && word != W_DECREMENT);
    case NODE_POSTFIX:
    case NODE_ASSIGN:
        return writes(hunt, node->a, false) || writes(hunt, node->b, true);
    case NODE_BINARY:
        return writes(hunt, node->a, true) ||
               writes(hunt, node->b, word == W_COMMA ? is_read : word != W_SHIFT_RIGHT);
    case NODE_CONDITIONAL:
        return writes(hunt, node->a, true) || writes(hunt, node->b, is_read) ||
               writes(hunt, node->c, is_read);
    case NODE_CALL:
        return call_writes(hunt, node);
    case NODE_INDEX:
        return writes(hunt, node->b, true) ||
               (!(is_read && node->a->kind == NODE_NAME) && writes(hunt, node->a, is_read));
    case NODE_MEMBER:
        return writes(hunt, node->a, is_read) ||
               (hunt->is_member && writes(hunt, node->b, is_read));
    case NODE_CAST:
        return writes(hunt, node->b, takes_copy(node->a));
    case NODE_LIST:
        return chain_writes(hunt, node->a, is_read);
    case NODE_SIZEOF:
        return false;
    case NODE_VARIABLE:
    case NODE_BINDINGS:
        return node->b &&
               writes(hunt, node->b,
                      node->b->kind == NODE_LIST ? is_copy_type(node->a) : takes_copy(node->a));
    case NODE_RANGE_FOR:
        return (!(takes_copy(node->a->a) && node->b->kind == NODE_NAME) &&
                writes(hunt, node->b, false)) ||
               writes(hunt, node->d, true);
    case NODE_FUNCTION:
        return chain_writes(hunt, node->a->b, true) || chain_writes(hunt, node->b, false) ||
               (node->d && (!node->a->a || takes_copy(node->a->a) ? writes(hunt, node->d, true)
                                                                  : mentions(hunt, node->d)));
    default:
        return chain_writes(hunt, node->a, true) || chain_writes(hunt, node->b, true) ||
               chain_writes(hunt, node->c, true) || chain_writes(hunt, node->d, true);
    }
}

static bool writes(struct hunt *hunt, const struct node *node, bool is_read)
{
    if (!node)
        return false;
    hunt->depth++;
    bool does = hunt->depth > DEEPEST_EVALUATION || kind_writes(hunt, node, is_read);
    hunt->depth--;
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
    struct hunt hunt = {f, declaration->c->symbol, type->kind == TY_ARRAY,
                        .is_member =
                            !within && (declaration->c->a || declaration->flags & NODE_INLINE)};
    if (*answer != NOT_ASKED)
        return *answer == WRITTEN;
    bool is_written =
        !is_flat(f, hunt.is_array ? type->inner : type) ||
        (within && (writes(&hunt, within, true) ||
                    (f->frame->result_type && f->frame->result_type->kind == TY_REFERENCE)));
    for (const struct mention *each = within ? NULL : mentions_of(&f->reach, hunt.name);
         each && !is_written; each = each->next) {
        if (each->entity->kind == ENTITY_FUNCTION && each->entity->node->d)
            body_of(f, each->entity);
        is_written = writes(&hunt, each->entity->node, true);
    }
    *answer = is_written ? WRITTEN : KEPT;
    return is_written;
}
