#include "flow/members.h"

#include "flow/calls.h"
#include "flow/conversions.h"
#include "flow/device_memory.h"
#include "flow/effects.h"
#include "flow/expressions.h"
#include "flow/reading.h"
#include "flow/unseen.h"
#include "flow/variables.h"

/* Bases' fields stand beside a record's own, so one that hides another needs a key of its own. */
static struct key key_of_field(struct flow *f, const struct meaning *field)
{
    const struct symbol *name = field->entity->name;
    const struct record *record = record_of(&f->scopes, field->scope->meaning.type);
    for (size_t i = 0; i < record->bases.count; i++) {
        if (look_up_member(&f->scopes, record->bases.all[i], name).kind != MEANS_ENTITY)
            continue;
        const void *identity[] = {field->entity, field->scope, name};
        struct symbol *own = map_add(&f->now.kept, identity, sizeof identity, sizeof *own);
        *own = *name;
        return field_key(own);
    }
    return field_key(name);
}

struct operand field_slot(struct flow *f, struct operand object, const struct meaning *field)
{
    const struct node *node = field->entity->node;
    const struct code_type *type = resolve_type(&f->scopes, node->a, field->scope);
    const struct datum *address =
        part_address(f, object.datum, object.type, key_of_field(f, field), type);
    if (field->entity->shares_storage && address->kind == DATUM_ADDRESS)
        address->cell->shares_storage = true;
    return lvalue(is_const(object.type) && !(node->flags & NODE_MUTABLE)
                      ? with_const(&f->scopes, type)
                      : type,
                  address);
}

/* How often the class has that base. A virtual one counts for two. */
static size_t times_inherited(struct flow *f, const struct code_type *type,
                              const struct code_type *base)
{
    if (type->plain == base->plain || !is_record(type) || !derives_from(&f->scopes, type, base))
        return type->plain == base->plain;
    const struct record *record = record_of(&f->scopes, type);
    size_t times = 0;
    EACH_NODE (each, record->definition->node->b)
        times += each->flags & NODE_VIRTUAL &&
                 derives_from(&f->scopes, resolve_type(&f->scopes, each, record->scope), base);
    for (size_t i = 0; i < record->bases.count && times < 2; i++)
        times += times_inherited(f, record->bases.all[i], base);
    return times;
}

struct operand field_of(struct flow *f, struct operand object, const struct meaning *field)
{
    struct operand slot = field_slot(f, object, field);
    const struct code_type *whole =
        object.datum->kind == DATUM_ADDRESS ? object.datum->cell->type : object.type;
    const char *why = field->entity->node->flags & NODE_BIT_FIELD ? "it is a bit-field"
                      : times_inherited(f, whole, field->scope->meaning.type) > 1
                          ? "it is in a base that is virtual, or inherited twice"
                          : NULL;
    if (why)
        return as_lvalue(
            f, rvalue(slot.type,
                      doubtful(f, slot.type, (struct doubt){why, field->entity->node->first})));
    return slot.type->kind == TY_REFERENCE
               ? lvalue(slot.type->inner, load(f, slot.datum, slot.type))
               : slot;
}

struct operand member_of(struct flow *f, struct operand object, const struct symbol *name)
{
    struct meaning found = look_up_member(&f->scopes, object.type, name);
    if (found.kind == MEANS_ENTITY)
        return is_field(found.entity) ? field_of(f, object, &found) : operand_of(f, found, NULL);
    const struct code_type *type =
        is_const(object.type) ? with_const(&f->scopes, any_type(f)) : any_type(f);
    return lvalue(type, part_address(f, object.datum, object.type, field_key(name), any_type(f)));
}

const struct datum *offset_address(struct flow *f, const struct datum *address,
                                   const struct code_type *element, const struct formula *offset)
{
    if (formula_equals(offset, 0))
        return address;
    if (address->kind == DATUM_CHOICE)
        return merged(f, address->condition, offset_address(f, address->arms[0], element, offset),
                      offset_address(f, address->arms[1], element, offset));
    struct cell *cell = cell_at(f, address, element);
    const struct datum *in_memory = f->tracer ? memory_offset(f, cell, element, offset) : NULL;
    if (in_memory)
        return in_memory;
    if (!cell->parent || cell->key.kind != KEY_INDEX ||
        !compare_types(cell->type->plain, element->plain)) {
        let_escape(f, address);
        return doubtful(
            f, pointer_to(&f->scopes, element),
            (struct doubt){"it is read through a computed pointer", source_place(f, NULL)});
    }
    const struct formula *index = formula_equals(cell->key.which, 0)
                                      ? offset
                                      : formula_binary(OP_ADD, cell->key.which, offset);
    return address_of(f, part_cell(f, cell->parent, index_key(f, index), cell->type));
}

struct operand element_of(struct flow *f, struct operand array, const struct formula *index)
{
    const struct code_type *element = array.type->inner;
    const struct formula *length = array.type->length;
    array = as_lvalue(f, array);
    /* A table is not read outside its bounds. */
    if (!index->is_constant && length && length->is_constant && !f->search && !f->tracer &&
        holds_numbers(load(f, array.datum, array.type))) {
        require(f, negation(formula_binary(OP_LESS, index, int_value(f, 0))));
        require(f, formula_binary(OP_LESS, index, length));
    }
    return lvalue(element, part_address(f, array.datum, array.type, index_key(f, index), element));
}

struct operand dereference(struct flow *f, struct operand pointer)
{
    if (!pointer.type)
        return doubtful_operand(f, pointer.node,
                                "it is read through a pointer that was not followed");
    const struct code_type *type = decayed(&f->scopes, pointer.type);
    const struct datum *address = value_of(f, pointer);
    if (address->kind == DATUM_FUNCTIONS ||
        (type->kind == TY_POINTER && type->inner->kind == TY_FUNCTION))
        return rvalue(type, address);
    if (type->kind == TY_POINTER)
        return lvalue(type->inner, address);
    return lvalue(address->kind == DATUM_ADDRESS ? address->cell->type : any_type(f), address);
}

struct operand evaluate_object(struct flow *f, const struct node *member)
{
    enum { LONGEST_CHAIN = 8 };
    struct operand object = evaluate(f, member->a);
    if (operator_of(member) == W_ARROW) {
        for (int i = 0; i < LONGEST_CHAIN && is_record(object.type); i++)
            if (!call_operator(f, member, W_ARROW, &object, 1, &object))
                break;
        if (is_record(object.type))
            let_escape(f, value_of(f, object));
        object = dereference(f, object);
    }
    return as_lvalue(f, object);
}

static bool is_pointer(struct flow *f, struct operand operand)
{
    return operand.type &&
           (operand.type->kind == TY_POINTER ||
            (is_unseen(operand.type) && value_of(f, operand)->kind == DATUM_ADDRESS));
}

struct operand evaluate_index(struct flow *f, const struct node *node)
{
    struct operand both[] = {evaluate(f, node->a), evaluate(f, node->b)};
    struct operand result;
    if (both->type && both->type->kind == TY_ARRAY)
        return element_of(f, *both, as_number(f, both[1]));
    if (is_pointer(f, *both)) {
        result = dereference(f, *both);
        return lvalue(result.type,
                      offset_address(f, result.datum, result.type, as_number(f, both[1])));
    }
    if (is_record(both->type) && call_operator(f, node, W_LEFT_BRACKET, both, 2, &result))
        return result;
    *both = as_lvalue(f, *both);
    return unseen_element(f,
                          &(struct call){node, .arguments = both + 1, .count = 1, .object = both});
}
