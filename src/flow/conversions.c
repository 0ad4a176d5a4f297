#include "flow/conversions.h"

#include "flow/dim3.h"
#include "flow/effects.h"
#include "flow/expressions.h"
#include "flow/functions.h"
#include "flow/lambdas.h"
#include "flow/objects.h"
#include "flow/reading.h"
#include "flow/tracing.h"

const struct datum *value_of(struct flow *f, struct operand operand)
{
    if (!operand.type)
        return operand.datum;
    if (operand.type->kind == TY_ARRAY)
        return part_address(f, as_lvalue(f, operand).datum, operand.type, element_key(f, 0),
                            operand.type->inner);
    if (f->tracer && operand.node)
        f->tracer->node = operand.node;
    const struct datum *value = operand.is_lvalue && operand.type->kind != TY_FUNCTION
                                    ? load(f, operand.datum, operand.type)
                                    : operand.datum;
    if (f->tracer)
        note_occurrence(f, operand, value);
    return value;
}

struct operand as_lvalue(struct flow *f, struct operand operand)
{
    if (operand.is_lvalue)
        return operand;
    const struct code_type *type = operand.type ? operand.type : any_type(f);
    const struct datum *value = operand.type ? operand.datum : convert(f, operand, type);
    return (struct operand){type, address_of(f, new_cell(f, type, NULL, value)), operand.node,
                            .is_lvalue = true};
}

/* By its operator for this type, or its only one. Else it stays as it is. */
static struct operand converted_by_operator(struct flow *f, struct operand operand,
                                            const struct code_type *type)
{
    struct meaning found = look_up_member(&f->scopes, operand.type, word_symbol(f, W_CONVERSION));
    const struct entity *chosen = NULL;
    if (found.kind != MEANS_FUNCTIONS)
        return operand;
    const struct overloads *all = found.overloads;
    for (const struct entity *each = all->latest; each; each = each->earlier)
        if (each->kind == ENTITY_FUNCTION && !each->parameters &&
            (!(all->latest->earlier) ||
             decayed(&f->scopes, resolve_type(&f->scopes, each->node->a->a, all->scope)) ==
                 type->plain))
            chosen = each;
    if (!chosen)
        return doubtful_operand(f, operand.node, "it is converted by one of several operators");
    struct function function = function_of(&f->scopes, chosen, NULL, all->scope);
    struct operand object = as_lvalue(f, operand);
    return call_function(f, &function, &(struct call){operand.node, .object = &object});
}

/* A condition is written with the names of the functions that launch, not with their helpers'. */
static const struct formula *with_alias(struct flow *f, const struct formula *number,
                                        const struct node *node)
{
    if (number->is_constant || !node || f->is_pasted || f->now.in_helper || f->search ||
        f->tracer || (node->kind != NODE_NAME && node->kind != NODE_MEMBER) ||
        node->first->flags & IN_LIBRARY)
        return number;
    struct formula *bare = (struct formula *)formula_bare(number);
    bool has_brackets = is_word(node->first, W_LEFT_PAREN) && after(node->first) == node->end;
    if (!bare->alias && !(input_of(bare) && node->kind == NODE_MEMBER))
        bare->alias = spelling(f, node->first + has_brackets, node->end - has_brackets);
    return number;
}

const struct formula *as_number(struct flow *f, struct operand operand)
{
    if (!operand.type)
        return operand.datum->count ? as_number(f, *operand.datum->items) : int_value(f, 0);
    if (is_record(operand.type))
        operand = converted_by_operator(f, operand, builtin(f, BUILTIN_INT));
    return with_alias(f, number_of(f, value_of(f, operand), operand.type), operand.node);
}

const struct formula *as_truth(struct flow *f, struct operand operand)
{
    if (!operand.type)
        return formula_cast(as_number(f, operand), VALUE_BOOL);
    if (is_record(operand.type))
        operand = converted_by_operator(f, operand, builtin(f, BUILTIN_BOOL));
    const struct formula *truth = truth_of(f, value_of(f, operand), operand.type);
    return truth->is_constant && truth->outcome.problem
               ? lost_number(f, VALUE_BOOL,
                             (struct doubt){truth->outcome.problem, source_place(f, operand.node)})
               : truth;
}

static bool binds_directly(struct flow *f, struct operand operand,
                           const struct code_type *reference)
{
    const struct code_type *referent = reference->inner;
    if (!operand.is_lvalue || (!is_const(referent) && !(reference->flags & TY_RVALUE)))
        return operand.is_lvalue;
    if (is_unseen(operand.type))
        return !is_arithmetic(referent) && referent->plain != dim3_type(f);
    return operand.type->plain == referent->plain || is_unseen(referent) ||
           (operand.type->kind == TY_ARRAY && referent->kind == TY_ARRAY) ||
           derives_from(&f->scopes, operand.type, referent);
}

static const struct datum *bind_reference(struct flow *f, struct operand operand,
                                          const struct code_type *reference)
{
    const struct code_type *referent = reference->inner;
    if (referent->kind == TY_FUNCTION)
        return value_of(f, operand);
    if (is_record(operand.type) && !is_unseen(referent) &&
        !derives_from(&f->scopes, operand.type, referent) &&
        (!is_record(referent) || !is_const(referent)))
        operand = converted_by_operator(f, operand, referent);
    if (binds_directly(f, operand, reference))
        return operand.datum;
    if (is_record(operand.type) && derives_from(&f->scopes, operand.type, referent))
        return as_lvalue(f, operand).datum;
    return as_lvalue(f, rvalue(referent->plain, convert(f, operand, referent->plain))).datum;
}

static const struct datum *to_number(struct flow *f, struct operand operand,
                                     const struct code_type *type)
{
    if (type->builtin == BUILTIN_BOOL)
        return number_datum(f, as_truth(f, operand));
    const struct formula *number = as_number(f, operand);
    bool is_open_enum =
        type->kind == TY_ENUM && !type->entity->node->b && number->type <= VALUE_U64;
    return number_datum(f, is_open_enum ? number : formula_cast(number, type->value));
}

static const struct datum *to_pointer(struct flow *f, struct operand operand,
                                      const struct code_type *type)
{
    const struct datum *value = value_of(f, operand);
    if (value->kind != DATUM_NUMBER)
        return value;
    return formula_equals(value->number, 0)
               ? &zero_datum
               : doubtful(f, type,
                          (struct doubt){"it is read through a computed pointer",
                                         source_place(f, operand.node)});
}

/* The type may be wider than the number's own, so nothing is taken to wrap in it. */
static const struct datum *to_unseen(struct flow *f, struct operand operand)
{
    const struct datum *value = value_of(f, operand);
    if (value->kind != DATUM_NUMBER || value->number->type < VALUE_I32 ||
        value->number->type > VALUE_U64)
        return value;
    return number_datum(f, formula_assumed(value->number, value->number->type));
}

const struct datum *convert(struct flow *f, struct operand operand, const struct code_type *type)
{
    if (type->kind == TY_REFERENCE)
        return bind_reference(f, operand, type);
    if (type->kind == TY_VOID)
        return &zero_datum;
    if (!operand.type) {
        struct call items = {operand.node, .arguments = (struct operand *)operand.datum->items,
                             .count = operand.datum->count};
        return new_temporary(f, type, &items, BY_BRACES).datum;
    }
    if (is_record(operand.type) && !is_unseen(type) &&
        !derives_from(&f->scopes, operand.type, type) &&
        !(is_record(type) && look_up_member(&f->scopes, type, word_symbol(f, W_CONSTRUCTOR)).kind &&
          type->plain != dim3_type(f)))
        operand = converted_by_operator(f, operand, type);
    bool is_same = operand.type->plain == type->plain;
    if (is_record(type) && !(is_same && !operand.is_lvalue))
        return new_temporary(f, type,
                             &(struct call){operand.node, .arguments = &operand, .count = 1},
                             BY_PARENTHESES)
            .datum;
    if (type->kind == TY_ARRAY && operand.type->kind == TY_ARRAY)
        return operand.is_lvalue ? load(f, operand.datum, operand.type) : operand.datum;
    if (is_same && type->kind == TY_CLOSURE && operand.is_lvalue)
        return copied_closure(f, value_of(f, operand));
    if (is_same)
        return value_of(f, operand);
    if (is_arithmetic(type)) {
        if (operand.type->kind == TY_POINTER)
            let_escape(f, type->builtin == BUILTIN_BOOL ? &zero_datum : value_of(f, operand));
        const struct datum *number = to_number(f, operand, type);
        if (f->tracer)
            note_conversion(f, operand.node, type);
        return number;
    }
    return type->kind == TY_POINTER ? to_pointer(f, operand, type) : to_unseen(f, operand);
}

bool has_auto(const struct code_type *type)
{
    while (type->kind == TY_POINTER || type->kind == TY_REFERENCE)
        type = type->inner;
    return type->kind == TY_AUTO || type->kind == TY_TEMPLATE;
}

const struct code_type *deduced(struct flow *f, const struct code_type *type,
                                struct operand operand)
{
    if (!has_auto(type))
        return type;
    const struct code_type *own = operand.type ? operand.type : any_type(f);
    const struct code_type *wanted = without_reference(type);
    if (type->kind != TY_REFERENCE || wanted->kind == TY_POINTER)
        own = decayed(&f->scopes, own);
    own = is_const(wanted) ? with_const(&f->scopes, own) : own;
    return type->kind == TY_REFERENCE ? reference_to(&f->scopes, own, false) : own;
}
