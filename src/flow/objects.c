#include "flow/objects.h"

#include "flow/calls.h"
#include "flow/conversions.h"
#include "flow/copies.h"
#include "flow/dim3.h"
#include "flow/expressions.h"
#include "flow/functions.h"
#include "flow/linked_calls.h"
#include "flow/members.h"
#include "flow/reading.h"
#include "flow/unseen.h"
#include "flow/variables.h"

enum { MOST_CONSTRUCTED_ELEMENTS = 32, MOST_LISTED_ELEMENTS = 256 };

static const struct call no_arguments;

/* The items of a braced list that are still to be used. */
struct items {
    const struct operand *next, *end;
};

static const struct operand *end_of_arguments(const struct call *call)
{
    return call->count ? call->arguments + call->count : call->arguments;
}

const struct entity *next_field(const struct record *record, const struct entity *before)
{
    const struct entity *member = before               ? before->next_member
                                  : record->definition ? record->definition->first_member
                                                       : NULL;
    while (member && !is_field(member))
        member = member->next_member;
    return member;
}

struct operand slot_of(struct flow *f, struct operand object, const struct record *record,
                       const struct entity *field)
{
    return field_slot(f, object,
                      &(struct meaning){MEANS_ENTITY, .entity = field, .scope = record->scope});
}

const struct entity *own_member(struct flow *f, const struct record *record, enum word_id word)
{
    if (!record->definition)
        return NULL;
    return entities_find(record->definition->table, record->definition, word_symbol(f, word));
}

static bool has_constructors(struct flow *f, const struct record *record)
{
    const struct entity *each = own_member(f, record, W_CONSTRUCTOR);
    while (each && each->node->flags & NODE_DEFAULTED)
        each = each->earlier;
    return each;
}

static bool is_base_of_cell(struct operand object)
{
    return is_record(object.type) && object.datum->kind == DATUM_ADDRESS &&
           is_record(object.datum->cell->type) &&
           object.datum->cell->type->plain != object.type->plain;
}

void copy_into(struct flow *f, struct operand object, const struct datum *value)
{
    if (!is_base_of_cell(object) ||
        !derives_from(&f->scopes, object.datum->cell->type, object.type)) {
        store(f, object.datum, object.type, value);
        return;
    }
    const struct record *record = record_of(&f->scopes, object.type);
    struct operand source = as_lvalue(f, rvalue(object.type, value));
    for (size_t i = 0; i < record->bases.count; i++)
        if (is_record(record->bases.all[i]))
            copy_into(f, lvalue(record->bases.all[i], object.datum), value);
    for (const struct entity *field = NULL; (field = next_field(record, field));) {
        struct operand slot = slot_of(f, object, record, field);
        store(f, slot.datum, slot.type,
              load(f, slot_of(f, source, record, field).datum, slot.type));
    }
}

static void initialise_from(struct flow *f, struct operand object, const struct node *declaration)
{
    const struct node *value = declaration->b;
    struct operand single;
    struct call call = {value, .arguments = &single, .count = 1};
    if (value->kind == NODE_LIST)
        call = evaluate_arguments(f, value, value);
    else
        single = evaluate(f, value);
    construct(f, object, &call, is_braced(value) ? BY_BRACES : BY_PARENTHESES);
}

static void initialise_by_default(struct flow *f, struct operand self, const struct record *record,
                                  const struct entity *field, enum initialisation how)
{
    const struct node *node = field->node;
    bool shares = field->shares_storage || record->definition->node->flags & NODE_UNION;
    struct operand slot = slot_of(f, self, record, field);
    if (!node->b) {
        if (!shares && slot.type->kind >= TY_ARRAY && (how == BY_DEFAULT || !is_unseen(slot.type)))
            construct(f, slot, &no_arguments, how);
        return;
    }
    const struct scope *scope = f->frame->scope;
    f->frame->scope = record->scope;
    bind_object(f, word_symbol(f, W_THIS), self);
    initialise_from(f, slot, node);
    f->frame->scope = scope;
}

static void construct_by_default(struct flow *f, struct operand object, enum initialisation how)
{
    const struct record *record = record_of(&f->scopes, object.type);
    if (how != BY_DEFAULT && !record->is_opaque)
        copy_into(f, object, &zero_datum);
    for (size_t i = 0; i < record->bases.count; i++)
        if (is_record(record->bases.all[i]))
            construct(f, lvalue(record->bases.all[i], object.datum), &no_arguments, BY_DEFAULT);
    for (const struct entity *field = NULL; (field = next_field(record, field));)
        initialise_by_default(f, object, record, field, how);
}

static const struct node *initialiser_of_base(struct flow *f, const struct node *constructor,
                                              const struct code_type *base)
{
    EACH_NODE (each, constructor->b) {
        struct meaning found = look_up(&f->scopes, each->a, f->frame->scope);
        if (found.kind == MEANS_TYPE && found.type->plain == base->plain)
            return each;
    }
    return NULL;
}

void construct_members(struct flow *f, struct operand self, const struct node *constructor)
{
    const struct record *record = record_of(&f->scopes, self.type);
    const struct node *own = initialiser_of_base(f, constructor, self.type);
    if (own) {
        initialise_from(f, self, own);
        return;
    }
    for (size_t i = 0; i < record->bases.count; i++) {
        struct operand base = lvalue(record->bases.all[i], self.datum);
        own = initialiser_of_base(f, constructor, base.type);
        if (own && is_record(base.type))
            initialise_from(f, base, own);
        else if (own)
            evaluate_discarded(f, own);
        else if (is_record(base.type))
            construct(f, base, &no_arguments, BY_DEFAULT);
    }
    for (const struct entity *field = NULL; (field = next_field(record, field));) {
        for (own = constructor->b; own && own->a->symbol != field->name;)
            own = own->next;
        if (own)
            initialise_from(f, slot_of(f, self, record, field), own);
        else
            initialise_by_default(f, self, record, field, BY_DEFAULT);
    }
}

static void fill_aggregate(struct flow *f, struct operand object, struct items *items);

/* The braces around an inner array or struct may be left out. */
static void take_item(struct flow *f, struct operand part, struct items *items)
{
    const struct code_type *given = items->next->type;
    bool is_aggregate = part.type->kind == TY_ARRAY ||
                        (is_record(part.type) && !record_of(&f->scopes, part.type)->is_opaque &&
                         !has_constructors(f, record_of(&f->scopes, part.type)));
    const struct operand *before = items->next;
    if (is_aggregate && given && !is_unseen(given) && given->kind != TY_ARRAY &&
        !derives_from(&f->scopes, given, part.type) && before->node->kind != NODE_DESIGNATED)
        fill_aggregate(f, part, items);
    if (items->next == before)
        copy_into(f, part, convert(f, *items->next++, part.type));
}

static bool needs_construction(struct flow *f, const struct code_type *type)
{
    while (type->kind == TY_ARRAY)
        type = type->inner;
    const struct record *record = is_record(type) ? record_of(&f->scopes, type) : NULL;
    bool needs =
        is_unseen(type) ||
        (record && (record->is_opaque || record->bases.count || has_constructors(f, record)));
    for (const struct entity *field = NULL;
         record && !needs && (field = next_field(record, field));)
        needs = field->node->b ||
                (++f->scopes.steps < f->scopes.most_steps &&
                 needs_construction(f, resolve_type(&f->scopes, field->node->a, record->scope)));
    return needs;
}

static void fill_array(struct flow *f, struct operand array, struct items *items,
                       enum initialisation how)
{
    const struct formula *length = array.type->length;
    size_t end = length && formula_is_whole(length) ? (size_t)length->outcome.host.whole : SIZE_MAX;
    bool constructs = needs_construction(f, array.type);
    size_t i = 0;
    if (how != BY_DEFAULT && !constructs)
        store(f, array.datum, array.type, &zero_datum);
    for (; i < end && i < MOST_LISTED_ELEMENTS && items->next < items->end; i++)
        take_item(f, element_of(f, array, int_value(f, i)), items);
    for (; constructs && i < end && end <= MOST_CONSTRUCTED_ELEMENTS; i++)
        construct(f, element_of(f, array, int_value(f, i)), &no_arguments, how);
    if (i < end && (items->next < items->end || (constructs && !i))) {
        items->next = items->end;
        store(f, array.datum, array.type,
              doubtful(f, array.type,
                       (struct doubt){"it is in an array that is too long to follow",
                                      source_place(f, NULL)}));
    }
}

static void fill_aggregate(struct flow *f, struct operand object, struct items *items)
{
    if (object.type->kind == TY_ARRAY) {
        fill_array(f, object, items, BY_BRACES);
        return;
    }
    const struct record *record = record_of(&f->scopes, object.type);
    bool is_union = record->definition->node->flags & NODE_UNION;
    bool has_shared = false;
    copy_into(f, object, &zero_datum);
    for (size_t i = 0; i < record->bases.count; i++)
        if (items->next < items->end && items->next->node->kind != NODE_DESIGNATED)
            take_item(f, lvalue(record->bases.all[i], object.datum), items);
        else
            construct(f, lvalue(record->bases.all[i], object.datum), &no_arguments, BY_BRACES);
    for (const struct entity *field = NULL; (field = next_field(record, field));) {
        const struct node *item = items->next < items->end ? items->next->node : NULL;
        bool shares = is_union || field->shares_storage;
        if (item && (item->kind == NODE_DESIGNATED ? item->symbol == field->name
                                                   : !(shares && has_shared))) {
            take_item(f, slot_of(f, object, record, field), items);
            has_shared = shares;
        } else if (!shares) {
            initialise_by_default(f, object, record, field, BY_BRACES);
            has_shared = false;
        }
    }
}

static void construct_unseen(struct flow *f, struct operand object, const struct call *call,
                             enum initialisation how)
{
    const struct code_type *given = call->count == 1 ? call->arguments->type : NULL;
    const struct datum *value;
    if (given && !object.type->arguments && !(how == BY_BRACES && is_arithmetic(given))) {
        value = convert(f, *call->arguments, any_type(f));
    } else if (call->count) {
        value = unseen_object(f, object.type, call);
        call_unseen(f, NULL, call);
    } else if (how == BY_DEFAULT || object.type->arguments) {
        value = open_datum(
            f, (struct opening){object.type,
                                .name = cell_name(f, cell_at(f, object.datum, object.type))});
    } else {
        value = doubtful(f, object.type,
                         (struct doubt){"its type is out of sight, and it may be 0",
                                        source_place(f, call->node)});
    }
    store(f, object.datum, object.type, value);
}

bool takes_own_type(struct flow *f, const struct entity *function, const struct scope *scope,
                    const struct code_type *type)
{
    const struct arguments *types = parameter_types(&f->scopes, function, scope);
    return types && types->count && without_reference(types->all->type)->plain == type->plain;
}

/* Braces prefer such a constructor to all others, and it is not followed. */
static bool has_list_constructor(struct flow *f, const struct record *record)
{
    const struct entity *each = own_member(f, record, W_CONSTRUCTOR);
    while (each && !(each->node->a->b && mentions_word(each->node->a->b, W_INITIALIZER_LIST)))
        each = each->earlier;
    return each;
}

/* False if none fits. */
static bool run_constructor(struct flow *f, struct operand object, const struct call *arguments,
                            bool copies)
{
    const struct record *record = record_of(&f->scopes, object.type);
    struct overloads own = {own_member(f, record, W_CONSTRUCTOR), record->scope, NULL};
    struct function best[MOST_RIVALS];
    struct call call = *arguments;
    object.type = object.type->plain;
    call.object = &object;
    call.explicit_arguments = NULL;
    call.has_rivals = copies;
    size_t count = own.latest ? choose_for_call(f, &own, NULL, &call, best) : 0;
    if (!count ||
        (copies && !takes_own_type(f, best->declaration, best->declaration_scope, object.type)))
        return false;
    if (best->definition->node->d) {
        call_one_of(f, best, count, &call);
        return true;
    }
    if (count == 1 && call_in_other_file(f, best, &call, &(struct operand){0}))
        return true;
    const char *name = cell_name(f, cell_at(f, object.datum, object.type));
    call.object = NULL;
    copy_into(f, object,
              is_in_library(best->definition) || !call.count
                  ? open_datum(f, (struct opening){object.type, .name = name})
                  : unseen_object(f, object.type, &call));
    call_declared(f, best, &call, NULL);
    return true;
}

/* {1, 2, 3} for one of the library's containers. */
static void fill_container(struct flow *f, struct operand object, const struct call *call)
{
    struct operand size = member_of(f, object, word_symbol(f, W_SIZE));
    struct operand array = member_of(f, object, word_symbol(f, W_ITEMS));
    store(f, array.datum, array.type, &zero_datum);
    fill_array(f, array, &(struct items){call->arguments, end_of_arguments(call)}, BY_BRACES);
    store(f, size.datum, size.type,
          number_datum(f, formula_whole(f->pool, VALUE_U64, call->count)));
}

/* From one instance of a library's template to another, as from pair<long, int> to pair<int, int>.
 */
static void convert_by_members(struct flow *f, struct operand object, struct operand source)
{
    const struct record *record = record_of(&f->scopes, object.type);
    source = as_lvalue(f, source);
    copy_into(f, object, value_of(f, source));
    for (const struct entity *field = NULL; (field = next_field(record, field));) {
        struct operand slot = slot_of(f, object, record, field);
        struct operand given = member_of(f, source, field->name);
        if (slot.type->plain != given.type->plain && slot.type->kind != TY_ARRAY)
            store(f, slot.datum, slot.type, convert(f, given, slot.type));
    }
}

static void construct_by_hidden_code(struct flow *f, struct operand object, const struct call *call)
{
    if (!call->count) {
        const char *name = cell_name(f, cell_at(f, object.datum, object.type));
        copy_into(f, object, open_datum(f, (struct opening){object.type, .name = name}));
        return;
    }
    copy_into(f, object, unseen_object(f, object.type, call));
    if (!is_in_library(object.type->entity))
        call_unseen(f, NULL, call);
}

/* As `using Base::Base` makes it. */
static bool inherits_constructors(struct flow *f, const struct record *record)
{
    return record->bases.count == 1 &&
           has_constructors(f, record_of(&f->scopes, *record->bases.all)) &&
           entities_find(record->definition->table, record->definition,
                         (*record->bases.all)->entity->name);
}

/* Of another instance of the same template of the library, as of a pair. */
static bool is_sibling(const struct operand *source, const struct code_type *type)
{
    return is_record(source->type) && source->type->entity == type->entity &&
           is_in_library(type->entity);
}

static bool has_default_in_sight(const struct record *record, struct operand object)
{
    return record->definition &&
           !(record->is_opaque && !is_base_of_cell(object) && is_in_library(record->definition));
}

static void construct_record(struct flow *f, struct operand object, const struct call *call,
                             enum initialisation how)
{
    const struct record *record = record_of(&f->scopes, object.type);
    const struct operand *first =
        call->count == 1 && call->arguments->type ? call->arguments : NULL;
    bool copies =
        first &&
        (derives_from(&f->scopes, first->type, object.type) ||
         (is_unseen(first->type) && how != BY_BRACES && value_of(f, *first)->kind != DATUM_NUMBER));
    bool is_elided = copies && !first->is_lvalue;
    bool is_listed = how == BY_BRACES && call->count && !copies;
    if (object.type->plain == dim3_type(f)) {
        copy_into(f, object, make_dim3(f, call));
    } else if (is_listed && record->definition &&
               find_attribute(record->definition->node->d, "container")) {
        fill_container(f, object, call);
    } else if (!is_elided && !(is_listed && has_list_constructor(f, record)) &&
               run_constructor(f, object, call, copies)) {
        return;
    } else if (copies && !is_elided) {
        copy_by_members(f, object, *first, W_CONSTRUCTOR);
    } else if (copies) {
        copy_into(f, object, value_of(f, *first));
    } else if (first && is_sibling(first, object.type)) {
        convert_by_members(f, object, *first);
    } else if (!call->count && has_default_in_sight(record, object)) {
        construct_by_default(f, object, how);
    } else if (record->is_opaque || has_constructors(f, record)) {
        construct_by_hidden_code(f, object, call);
    } else if (inherits_constructors(f, record)) {
        construct(f, lvalue(*record->bases.all, object.datum), call, how);
        for (const struct entity *field = NULL; (field = next_field(record, field));)
            initialise_by_default(f, object, record, field, BY_DEFAULT);
    } else {
        fill_aggregate(f, object, &(struct items){call->arguments, end_of_arguments(call)});
    }
}

void construct(struct flow *f, struct operand object, const struct call *call,
               enum initialisation how)
{
    const struct code_type *type = object.type;
    if (f->now.depth >= DEEPEST_EVALUATION || ++f->scopes.steps > f->scopes.most_steps) {
        store(f, object.datum, type,
              doubtful(f, type,
                       (struct doubt){"it is made in more steps than are followed",
                                      source_place(f, call->node)}));
        return;
    }
    f->now.depth += 2;
    if (is_record(type))
        construct_record(f, object, call, how);
    else if (is_unseen(type))
        construct_unseen(f, object, call, how);
    else if (type->kind == TY_ARRAY && (how != BY_PARENTHESES || !call->count))
        fill_array(f, object, &(struct items){call->arguments, end_of_arguments(call)}, how);
    else if (call->count)
        store(f, object.datum, type, convert(f, *call->arguments, type));
    else if (how != BY_DEFAULT)
        store(f, object.datum, type, &zero_datum);
    f->now.depth -= 2;
}

struct cell *new_object(struct flow *f, const struct code_type *type, const char *name,
                        const struct call *call, enum initialisation how)
{
    struct opening blank = {type, name ? name : "a new object", .is_blank = !f->is_pasted};
    if (blank.is_blank)
        blank.doubt =
            (struct doubt){"a variable in it may have no value", source_place(f, call->node)};
    struct cell *cell = new_cell(f, type, name, open_datum(f, blank));
    struct kernel_search *search = f->search;
    size_t trail = f->now.trail.count;
    /* A kernel's search stores nothing, but its constants are made in full. */
    f->search = search && is_const(type) ? NULL : search;
    construct(f, lvalue(type, address_of(f, cell)), call, how);
    f->search = search;
    trim_trail(f, cell, trail);
    return cell;
}

struct operand new_temporary(struct flow *f, const struct code_type *type, const struct call *call,
                             enum initialisation how)
{
    if (type->kind == TY_VOID)
        return no_value(f);
    if (type->plain == dim3_type(f))
        return rvalue(type, make_dim3(f, call));
    if (type->kind < TY_ARRAY && call->count)
        return rvalue(type, convert(f, *call->arguments, type));
    return rvalue(type, new_object(f, type, NULL, call, how)->value);
}
