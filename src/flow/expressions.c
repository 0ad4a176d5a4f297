#include "flow/expressions.h"

#include "flow/calls.h"
#include "flow/conversions.h"
#include "flow/destruction.h"
#include "flow/giving_up.h"
#include "flow/lambdas.h"
#include "flow/launches.h"
#include "flow/literals.h"
#include "flow/members.h"
#include "flow/objects.h"
#include "flow/operators.h"
#include "flow/reading.h"
#include "flow/statements.h"
#include "flow/variables.h"

const char sizeof_name[] = "sizeof";

struct operand number_operand(struct flow *f, const struct formula *number)
{
    return rvalue(number->is_assumed ? any_type(f) : number_type(&f->scopes, number->type),
                  number_datum(f, number));
}

struct operand doubtful_operand(struct flow *f, const struct node *node, const char *why)
{
    return rvalue(any_type(f),
                  doubtful(f, any_type(f), (struct doubt){why, source_place(f, node)}));
}

static struct operand not_followed(struct flow *f, const struct node *node, struct doubt doubt)
{
    give_up_on(f, node, doubt);
    return rvalue(any_type(f), doubtful(f, any_type(f), doubt));
}

static struct operand evaluate_opaque(struct flow *f, const struct node *node)
{
    const struct token *fault = node->token;
    const char *why = f->is_pasted ? keep_text(f, "unexpected %s", quoted(fault->symbol->text).s)
                                   : "it turns on code that could not be read";
    return not_followed(f, node, (struct doubt){why, fault->flags & IN_LIBRARY ? NULL : fault});
}

static size_t item_count(struct flow *f, const struct node *item)
{
    size_t length =
        item->kind == NODE_EXPANSION ? pack_length(&f->scopes, item->a, f->frame->scope) : 1;
    return length == SIZE_MAX ? 1 : length;
}

/* A number in braces that is still its variable, as it was when the item was read. */
struct stored_number {
    struct cell *cell; /* or null */
    const struct formula *number;
    uint32_t written_at;
};

static struct stored_number stored_number(struct flow *f, struct operand item)
{
    if (!item.type || !item.is_lvalue || !is_arithmetic(item.type) ||
        item.datum->kind != DATUM_ADDRESS)
        return (struct stored_number){0};
    struct cell *cell = item.datum->cell;
    return (struct stored_number){cell, as_number(f, item), cell->root->written_at};
}

/* Braces are read from left to right, so a later item cannot change an earlier one. */
static void keep_order(struct flow *f, struct call *items, const struct stored_number *first)
{
    for (size_t i = 0; i < items->count; i++) {
        struct operand *item = &items->arguments[i];
        if (first[i].cell && first[i].cell->root->written_at != first[i].written_at &&
            first[i].number != as_number(f, *item))
            *item = (struct operand){item->type, number_datum(f, first[i].number), item->node,
                                     .is_lvalue = false};
    }
}

struct call evaluate_arguments(struct flow *f, const struct node *node, const struct node *list)
{
    struct call call = {.node = node};
    size_t room = 0;
    EACH_NODE (item, list ? list->a : NULL)
        room += item_count(f, item);
    call.arguments = scratch(f, room * sizeof *call.arguments);
    struct stored_number *first_values =
        room > 1 && is_braced(list) ? scratch(f, room * sizeof *first_values) : NULL;
    EACH_NODE (item, list ? list->a : NULL) {
        const struct scope *scope = f->frame->scope;
        bool expands = item->kind == NODE_EXPANSION;
        for (size_t i = 0, length = item_count(f, item); i < length && call.count < room; i++) {
            f->frame->scope = expands ? pack_item_scope(&f->scopes, item->a, scope, i) : scope;
            call.arguments[call.count] = evaluate(f, expands ? item->a : item);
            if (first_values && item->next)
                first_values[call.count] = stored_number(f, call.arguments[call.count]);
            call.count++;
            f->frame->scope = scope;
        }
    }
    if (first_values)
        keep_order(f, &call, first_values);
    return call;
}

static struct operand evaluate_list(struct flow *f, const struct node *node)
{
    struct call items = evaluate_arguments(f, node, node);
    if (!is_braced(node) && items.count == 1)
        return *items.arguments;
    struct datum *list = new_datum(f, DATUM_LIST);
    list->items = items.arguments;
    list->count = (uint32_t)items.count;
    return rvalue(NULL, list);
}

static struct operand evaluate_cast(struct flow *f, const struct node *node)
{
    const struct code_type *type = type_here(f, node->a);
    struct operand operand = evaluate(f, node->b);
    if (f->is_pasted && is_unseen(type))
        return doubtful_operand(
            f, node->a,
            keep_text(f, "the type %s is not known; write it as int or size_t, or add its typedef",
                      quoted(spelling(f, node->a->first, node->a->end)).s));
    note_place(f, (struct place){PLACE_CAST, node->first, node->end, node->a->first, node->a->end});
    const struct datum *datum = convert(f, operand, type);
    if (operator_of(node) == W_DYNAMIC_CAST && type->kind == TY_POINTER)
        datum = merged(f,
                       doubtful_flag(f, (struct doubt){"it turns on a dynamic_cast", node->first},
                                     PERSISTENT_BIT),
                       datum, &zero_datum);
    operand = type->kind == TY_REFERENCE ? lvalue(type->inner, datum) : rvalue(type, datum);
    operand.is_moved = type->kind == TY_REFERENCE && type->flags & TY_RVALUE;
    return operand;
}

const struct formula *size_formula(struct flow *f, const struct code_type *type)
{
    type = without_reference(type)->plain;
    uint64_t size = size_of(&f->scopes, type);
    if (known(size))
        return formula_wrap(OP_NAMED, sizeof_name, formula_whole(f->pool, VALUE_U64, size), NULL,
                            NULL);
    if (type->kind == TY_ARRAY && type->length)
        return formula_binary(OP_MULTIPLY, formula_cast(type->length, VALUE_U64),
                              size_formula(f, type->inner));
    if (type->kind == TY_ARRAY || type->flags & TY_DOUBTFUL || (is_unseen(type) && !type->identity))
        return lost_number(
            f, VALUE_U64,
            (struct doubt){"it takes the size of a type that is not known", source_place(f, NULL)});
    struct text name;
    text_clear(&name);
    spell_type(type, &name);
    const struct code_type *result = builtin(f, BUILTIN_UNSIGNED_LONG);
    struct opening size_input = {result, keep_text(f, "sizeof(%.300s)", name.s), .unseen = type,
                                 .is_size_of_type = true};
    return formula_cast(number_of(f, open_datum(f, size_input), result), VALUE_U64);
}

static const struct code_type *type_of_operand(struct flow *f, const struct node *node)
{
    if (node->kind >= NODE_BUILTIN && node->kind <= NODE_ENUM)
        return type_here(f, node);
    struct meaning found = node->kind == NODE_NAME ? look_up(&f->scopes, node, f->frame->scope)
                                                   : (struct meaning){.kind = MEANS_NOTHING};
    const struct code_type *type =
        found.kind == MEANS_TYPE ? found.type : evaluate_aside(f, node, f->frame->scope).type;
    if (type && (!is_unseen(type) || type->identity || type->flags))
        return type;
    const char *text = spelling(f, node->first, node->end);
    return unseen_type(&f->scopes, NULL, symbol_of(f->symbols, text, strlen(text), TOKEN_NAME),
                       NULL, 0);
}

static struct operand evaluate_sizeof(struct flow *f, const struct node *node)
{
    if (!(node->flags & NODE_PACK) && operator_of(node) == W_SIZEOF)
        return number_operand(f, size_formula(f, type_of_operand(f, node->a)));
    uint64_t value = UNKNOWN;
    if (node->flags & NODE_PACK) {
        struct meaning pack =
            look_up_symbol(&f->scopes, node->a->symbol, node->token, f->frame->scope);
        value = pack.kind == MEANS_PACK && !pack.type &&
                        !(pack.items->count == 1 && uncertainty_of(pack.items) & TY_DOUBTFUL)
                    ? pack.items->count
                    : UNKNOWN;
    } else {
        value = alignment_of(&f->scopes, type_of_operand(f, node->a));
    }
    return known(value) ? number_operand(f, formula_whole(f->pool, VALUE_U64, value))
                        : doubtful_operand(f, node, "it turns on types that are not known");
}

static struct operand evaluate_new(struct flow *f, const struct node *node)
{
    const struct code_type *type = type_here(f, node->a);
    struct call call = evaluate_arguments(f, node, node->b);
    struct cell *cell = new_object(f, type, NULL, &call,
                                   !node->b             ? BY_DEFAULT
                                   : is_braced(node->b) ? BY_BRACES
                                                        : BY_PARENTHESES);
    struct operand object = lvalue(type, address_of(f, cell));
    cell->kind = CELL_ALLOCATED;
    return type->kind == TY_ARRAY ? rvalue(decayed(&f->scopes, type), value_of(f, object))
                                  : rvalue(pointer_to(&f->scopes, type), object.datum);
}

static struct operand evaluate_kind(struct flow *f, const struct node *node)
{
    switch (node->kind) {
    case NODE_LITERAL:
        return evaluate_literal(f, node);
    case NODE_NAME:
        return evaluate_name(f, node);
    case NODE_LIST:
        return evaluate_list(f, node);
    case NODE_PREFIX:
    case NODE_POSTFIX:
        return evaluate_unary(f, node);
    case NODE_BINARY:
        return evaluate_binary(f, node);
    case NODE_ASSIGN:
        return evaluate_assignment(f, node);
    case NODE_CONDITIONAL:
        return evaluate_conditional(f, node);
    case NODE_CALL:
        return evaluate_call(f, node, false);
    case NODE_LAUNCH:
        return evaluate_launch(f, node);
    case NODE_INDEX:
        return evaluate_index(f, node);
    case NODE_MEMBER:
        return member_of(f, evaluate_object(f, node), node->b->symbol);
    case NODE_CAST:
        return evaluate_cast(f, node);
    case NODE_DESIGNATED:
        return evaluate(f, node->a);
    case NODE_SIZEOF:
        return evaluate_sizeof(f, node);
    case NODE_LAMBDA:
        return evaluate_lambda(f, node);
    case NODE_NEW:
        return evaluate_new(f, node);
    case NODE_THROW:
        if (node->a && (f->now.gathering || leads_to_launch(f, node)))
            evaluate(f, node->a);
        end_path(f);
        return no_value(f);
    case NODE_FOLD:
        return evaluate_fold(f, node);
    case NODE_BLOCK:
        return run_block(f, node, NULL);
    default:
        return evaluate_opaque(f, node);
    }
}

/* A constant whose #if a missing header may have settled otherwise. */
static struct operand in_doubt(struct flow *f, struct operand operand)
{
    const struct formula *number =
        operand.type && is_arithmetic(operand.type) ? as_number(f, operand) : NULL;
    if (!number || !number->is_constant || (operand.is_lvalue && !is_const(operand.type)))
        return operand;
    struct doubt doubt = {"an #if picks its value, on a macro that a missing header may define",
                          operand.node->first};
    return rvalue(operand.type, doubtful(f, operand.type, doubt));
}

const char *why_not_evaluated(struct flow *f)
{
    if (f->now.depth >= DEEPEST_EVALUATION)
        return "its code is nested too deep to follow";
    return ++f->scopes.steps > f->scopes.most_steps
               ? "its function takes more steps than are followed"
               : NULL;
}

struct operand evaluate(struct flow *f, const struct node *node)
{
    const char *why = why_not_evaluated(f);
    f->now.depth++;
    struct operand result = why ? not_followed(f, node, (struct doubt){why, source_place(f, node)})
                                : evaluate_kind(f, node);
    result.node = node;
    if (node->token->flags & IN_DOUBT && node->kind <= NODE_NAME && !f->in_directive)
        result = in_doubt(f, result);
    result.node = node;
    f->now.depth--;
    return result;
}

void evaluate_discarded(struct flow *f, const struct node *node)
{
    if (node->kind != NODE_CALL || why_not_evaluated(f)) {
        evaluate(f, node);
        return;
    }
    f->now.depth++;
    struct operand result = evaluate_call(f, node, true);
    if (is_record(result.type) && !result.is_lvalue && !f->now.is_dead)
        destroy(f, as_lvalue(f, result));
    f->now.depth--;
}

struct operand evaluate_aside(struct flow *f, const struct node *node, const struct scope *scope)
{
    struct aside aside;
    step_aside(f, &aside, scope);
    f->now.wants_type_only = true;
    struct operand operand = evaluate(f, node);
    step_back(f, &aside);
    return operand;
}
