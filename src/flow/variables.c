#include "flow/variables.h"

#include "flow/conversions.h"
#include "flow/device_memory.h"
#include "flow/dim3.h"
#include "flow/expressions.h"
#include "flow/globals.h"
#include "flow/instances.h"
#include "flow/kernels.h"
#include "flow/members.h"
#include "flow/objects.h"
#include "flow/reading.h"

bool find_self(struct flow *f, struct operand *self)
{
    const struct symbol *name = word_symbol(f, W_THIS);
    const struct scope *scope = f->frame->scope;
    while (scope && scope->name != name)
        scope =
            scope->kind == SCOPE_BINDING || scope->kind == SCOPE_DIRECTIVE ? scope->outer : NULL;
    if (scope)
        *self = lvalue(scope->meaning.type, scope->meaning.datum);
    return scope;
}

void bind_object(struct flow *f, const struct symbol *name, struct operand object)
{
    if (name)
        f->frame->scope =
            bind_name(&f->scopes, f->frame->scope, name,
                      (struct meaning){MEANS_OBJECT, object.type, .datum = object.datum});
}

struct operand unseen_value(struct flow *f, const struct code_type *name,
                            const struct code_type *type)
{
    if (name->kind != TY_UNSEEN || name->flags & TY_DOUBTFUL || !name->identity)
        return rvalue(type,
                      doubtful(f, type,
                               (struct doubt){"it names a member of a type that was not followed",
                                              source_place(f, NULL)}));
    const void *identity[] = {name->plain, type};
    struct cell **cell = map_add(&f->now.kept, identity, sizeof identity, sizeof(struct cell *));
    if (!*cell) {
        struct text text;
        text_clear(&text);
        spell_type(name->plain, &text);
        const char *spelled = keep_text(f, "%.300s", text.s);
        *cell = new_cell(f, type, spelled,
                         open_datum(f, (struct opening){type, spelled, .unseen = name->plain,
                                                        .may_be_zero = f->in_directive}));
        (*cell)->kind = CELL_GLOBAL;
        (*cell)->serial = (*cell)->value->open->serial = 0;
    }
    return lvalue(type, address_of(f, *cell));
}

static struct operand functions_named(struct flow *f, const struct overloads *overloads,
                                      const struct node *name)
{
    struct datum *datum = new_datum(f, DATUM_FUNCTIONS);
    datum->overloads = overloads;
    datum->arguments = name ? resolve_arguments(&f->scopes, name->b, f->frame->scope) : NULL;
    datum->name = name;
    note_addressed(f, datum);
    return rvalue(intern_type(&f->scopes, (struct code_type){TY_FUNCTION, .value = VALUE_OBJECT}),
                  datum);
}

static struct operand member_of_self(struct flow *f, const struct meaning *field,
                                     const struct node *name)
{
    struct operand self;
    if (find_self(f, &self))
        return field_of(f, self, field);
    struct operand unknown = doubtful_operand(f, name, "it is a member of no object in sight");
    unknown.type = resolve_type(&f->scopes, field->entity->node->a, field->scope);
    return unknown;
}

struct operand operand_of(struct flow *f, struct meaning meaning, const struct node *name)
{
    switch (meaning.kind) {
    case MEANS_OBJECT:
        if (f->search)
            note_use(f, meaning.datum, name);
        return lvalue(meaning.type, meaning.datum);
    case MEANS_CONSTANT:
        return rvalue(meaning.type,
                      meaning.number ? number_datum(f, meaning.number) : meaning.datum);
    case MEANS_ENTITY:
        return is_field(meaning.entity) ? member_of_self(f, &meaning, name)
                                        : global_variable(f, meaning, name);
    case MEANS_FUNCTIONS:
        return functions_named(f, meaning.overloads, name);
    case MEANS_TYPE:
        return unseen_value(f, meaning.type, any_type(f));
    default:
        return doubtful_operand(f, name, "it names no value");
    }
}

static bool is_of_library(const struct meaning *meaning)
{
    if (meaning->kind == MEANS_FUNCTIONS)
        return is_in_library(meaning->overloads->latest);
    return meaning->kind == MEANS_ENTITY
               ? is_in_library(meaning->entity)
               : meaning->kind != MEANS_OBJECT && meaning->kind != MEANS_CONSTANT;
}

struct operand evaluate_name(struct flow *f, const struct node *name)
{
    struct operand self;
    if (operator_of(name) == W_THIS)
        return find_self(f, &self)
                   ? rvalue(pointer_to(&f->scopes, self.type), self.datum)
                   : doubtful_operand(f, name, "it is a member of no object in sight");
    struct meaning meaning = look_up(&f->scopes, name, f->frame->scope);
    bool is_plain = !name->a && !name->b && !(name->first->flags & IN_LIBRARY);
    /* A size may be called `min` or `half`, where nothing else declares that. */
    if (is_plain && is_of_library(&meaning) &&
        (f->in_directive || is_given(f, name->symbol->text) ||
         (f->is_pasted && meaning.kind != MEANS_ENTITY)))
        meaning = type_meaning(unseen_type(&f->scopes, NULL, name->symbol, NULL, 0));
    /* It may be a member of a class or a base that is out of sight. */
    if (is_plain && meaning.kind == MEANS_TYPE && is_unseen(meaning.type) && !meaning.type->flags &&
        find_self(f, &self) &&
        (!is_record(self.type) || record_of(&f->scopes, self.type)->is_opaque) &&
        !is_word(name->end, W_LAUNCH))
        return member_of(f, self, name->symbol);
    return operand_of(f, meaning, name);
}

/* -D gives a host's variable that has an open value. In pasted code it also stands over a constant.
 */
static bool takes_given_value(struct flow *f, const char *name, const struct datum *value)
{
    const struct input *input =
        value->kind == DATUM_NUMBER ? input_of(formula_bare(value->number)) : NULL;
    return f->given->count && !f->tracer && is_given(f, name) &&
           ((f->is_pasted && !f->frame->function) || (input && !input->lost && !input->is_given) ||
            (value->kind == DATUM_OPEN && !value->open->doubt.why));
}

static struct operand list_variable(struct flow *f, const struct node *declaration,
                                    struct cell *cell)
{
    const struct datum *value = cell->value;
    bool is_own = !(declaration->first->flags & IN_LIBRARY) && cell->name;
    cell->type_node = declaration->a;
    if (is_own && takes_given_value(f, cell->name, value))
        cell->value = open_datum(f, (struct opening){cell->type, .name = cell->name});
    else if (is_own && value->kind == DATUM_OPEN && !value->open->name && !value->open->parent &&
             !is_arithmetic(cell->type))
        value->open->name = cell->name; /* a new object goes by its variable's name */
    else if (f->is_pasted && value->kind == DATUM_NUMBER && value->number->is_constant)
        cell->value =
            number_datum(f, formula_wrap(OP_NAMED, declaration, value->number, NULL, NULL));
    PUSH(f->now.cleanups, cell);
    return lvalue(cell->type, address_of(f, cell));
}

static const char *text_of(const struct node *declaration)
{
    return declaration->kind == NODE_VARIABLE && declaration->c ? declaration->c->symbol->text
                                                                : NULL;
}

struct operand new_variable(struct flow *f, const struct node *declaration,
                            const struct code_type *type, struct operand value)
{
    const struct node *source = value.node ? value.node : declaration;
    type = deduced(f, type, value);
    if (is_unseen(without_reference(type)))
        note_untyped_use(f, value.type);
    if (declaration->a)
        note_place(f, (struct place){is_arithmetic(type) && declaration->a->builtin != BUILTIN_AUTO
                                         ? PLACE_DECLARATION
                                         : PLACE_CONVERSION,
                                     source->first, source->end, declaration->a->first,
                                     declaration->a->end});
    const struct datum *datum = convert(f, value, type);
    if (type->kind == TY_REFERENCE)
        return lvalue(type->inner, datum);
    return list_variable(f, declaration, new_cell(f, type, text_of(declaration), datum));
}

/* int a[] = {1, 2} has two elements. Where braces are left out, the length stays unknown. */
static const struct code_type *with_length(struct flow *f, const struct code_type *type,
                                           const struct call *items)
{
    if (type->kind != TY_ARRAY || type->length || !items->count ||
        (type->inner->kind >= TY_ARRAY && items->arguments->type &&
         is_arithmetic(items->arguments->type) && type->inner->plain != dim3_type(f)))
        return type;
    struct code_type sized = *type;
    sized.length = formula_whole(f->pool, VALUE_EXACT, items->count);
    return intern_type(&f->scopes, sized);
}

/* As decltype sees it. A name is a reference if it leads to a cell of another name. */
static bool is_declared_as_reference(struct operand operand)
{
    const struct node *node = operand.node;
    if (!operand.is_lvalue || node->flags & NODE_BRACKETED || node->kind != NODE_NAME)
        return operand.is_lvalue && (node->flags & NODE_BRACKETED || node->kind != NODE_MEMBER);
    const struct cell *cell = operand.datum->kind == DATUM_ADDRESS ? operand.datum->cell : NULL;
    return !cell ||
           (cell->parent ? cell->key.which != node->symbol : cell->name != node->symbol->text);
}

/* A class template whose parameters all have defaults, which no constructor could deduce anew. */
static const struct code_type *with_defaults(struct flow *f, const struct code_type *type)
{
    const struct entity *entity = type->kind == TY_TEMPLATE ? type->entity : NULL;
    if (!entity || entity->kind != ENTITY_RECORD || !entity->first_member)
        return type;
    EACH_NODE (parameter, entity->parameters->a) {
        if (!parameter->b)
            return type;
        for (const struct entity *member = entity->first_member; member;
             member = member->next_member)
            if (member->kind == ENTITY_FUNCTION && member->name->word == W_CONSTRUCTOR &&
                parameter->c)
                EACH_NODE (each, member->node->a->b)
                    if (mentions_name(each, parameter->c->symbol))
                        return type;
    }
    const struct code_type *whole =
        instantiate(&f->scopes, type->plain, intern_arguments(&f->scopes, NULL, 0));
    return is_record(whole) ? whole : type;
}

struct operand make_variable(struct flow *f, const struct node *declaration)
{
    const struct node *value = declaration->b;
    const struct code_type *type = type_here(f, declaration->a);
    type = declaration->flags & NODE_CONSTEXPR ? with_const(&f->scopes, type) : type;
    if (value && value->kind != NODE_LIST) {
        struct operand operand = evaluate(f, value);
        bool refers = is_decltype_auto(declaration->a) && is_declared_as_reference(operand);
        return new_variable(f, declaration, refers ? reference_to(&f->scopes, type, false) : type,
                            operand);
    }
    struct call call = evaluate_arguments(f, declaration, value);
    type = f->tracer && call.count > 1 ? with_defaults(f, type) : type;
    if (call.count == 1 && type->kind < TY_ARRAY)
        return new_variable(f, declaration, type, *call.arguments);
    type = has_auto(type)
               ? unseen_type(&f->scopes, NULL, NULL, intern_arguments(&f->scopes, NULL, 0), 0)
               : with_length(f, without_reference(type), &call);
    return list_variable(f, declaration,
                         new_object(f, type, text_of(declaration), &call,
                                    !value             ? BY_DEFAULT
                                    : is_braced(value) ? BY_BRACES
                                                       : BY_PARENTHESES));
}

static void bind_parts(struct flow *f, const struct node *bindings, struct operand whole)
{
    const struct record *record = is_record(whole.type) ? record_of(&f->scopes, whole.type) : NULL;
    const struct entity *field = NULL;
    size_t place = 0;
    if (record && record->definition && is_in_library(record->definition) &&
        look_up_member(&f->scopes, whole.type, word_symbol(f, W_ITEMS)).kind)
        whole = member_of(f, whole, word_symbol(f, W_ITEMS));
    EACH_NODE (name, bindings->c) {
        struct operand part;
        field =
            record && !record->is_opaque && (field || !place) ? next_field(record, field) : NULL;
        if (whole.type->kind == TY_ARRAY)
            part = element_of(f, whole, int_value(f, place));
        else if (field)
            part = field_of(
                f, whole, &(struct meaning){MEANS_ENTITY, .entity = field, .scope = record->scope});
        else if (value_of(f, whole)->kind == DATUM_OPEN && !value_of(f, whole)->open->doubt.why)
            part = as_lvalue(
                f,
                rvalue(any_type(f),
                       open_datum(f, (struct opening){any_type(f), .name = name->symbol->text})));
        else
            part = as_lvalue(
                f, doubtful_operand(f, name, "it is bound to a part that is out of sight"));
        bind_object(f, name->symbol, part);
        place++;
    }
}

static struct operand declare_extern(struct flow *f, const struct node *declaration)
{
    const struct scope *scope = f->frame->scope;
    while (scope->kind != SCOPE_NAMESPACE)
        scope = scope->outer;
    return as_lvalue(f, operand_of(f, look_up(&f->scopes, declaration->c, scope), declaration->c));
}

struct operand declare(struct flow *f, const struct node *declaration, const struct operand *value)
{
    uint32_t flags = declaration->flags;
    struct operand variable;
    if (value)
        variable = new_variable(f, declaration, type_here(f, declaration->a), *value);
    else if (flags & NODE_SHARED)
        variable =
            as_lvalue(f, rvalue(type_here(f, declaration->a),
                                doubtful_operand(f, declaration, "it is in shared memory").datum));
    else if (flags & NODE_EXTERN)
        variable = declare_extern(f, declaration);
    else if (flags & NODE_STATIC && !(flags & NODE_CONSTEXPR) && !f->is_pasted)
        variable = static_variable(f, declaration);
    else
        variable = make_variable(f, declaration);
    if (flags & NODE_SHARED && f->tracer)
        share_cell(f, variable.datum->cell, declaration);
    if (flags & NODE_SHARED && f->search)
        note_shared_variable(f, declaration, variable, f->frame->scope);
    if (declaration->kind == NODE_BINDINGS)
        bind_parts(f, declaration, variable);
    else if (flags & NODE_CONSTEXPR && is_arithmetic(variable.type) && declaration->c)
        f->frame->scope = bind_name(
            &f->scopes, f->frame->scope, declaration->c->symbol,
            (struct meaning){MEANS_CONSTANT, variable.type, .number = as_number(f, variable)});
    else
        bind_object(f, declared_name(declaration), variable);
    return variable;
}

void declare_doubtful(struct flow *f, const struct node *declaration, const char *why)
{
    const struct code_type *type = without_reference(type_here(f, declaration->a));
    type = has_auto(type) || declaration->kind == NODE_BINDINGS ? any_type(f) : type;
    for (const struct node *name = declaration->c; name;
         name = declaration->kind == NODE_BINDINGS ? name->next : NULL)
        bind_object(
            f, name->symbol,
            as_lvalue(f,
                      rvalue(type, doubtful(f, type, (struct doubt){why, source_place(f, name)}))));
}
