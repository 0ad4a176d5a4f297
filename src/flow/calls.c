#include "flow/calls.h"

#include "flow/assumed_calls.h"
#include "flow/callers.h"
#include "flow/conversions.h"
#include "flow/destruction.h"
#include "flow/effects.h"
#include "flow/expressions.h"
#include "flow/functions.h"
#include "flow/giving_up.h"
#include "flow/intrinsics.h"
#include "flow/kernels.h"
#include "flow/lambdas.h"
#include "flow/members.h"
#include "flow/objects.h"
#include "flow/reading.h"
#include "flow/unseen.h"
#include "flow/variables.h"

static size_t describe_call(const struct call *call, struct passed passed[MOST_ARGUMENTS])
{
    size_t count = call ? (size_t)smaller(call->count, MOST_ARGUMENTS) : 0;
    for (size_t i = 0; i < count; i++) {
        const struct operand *each = &call->arguments[i];
        passed[i] = (struct passed){
            each->type, each->is_lvalue && !each->is_moved,
            each->node && each->node->kind == NODE_LITERAL &&
                (is_word(each->node->token, W_ZERO) || is_word(each->node->token, W_NULLPTR))};
    }
    return count;
}

size_t choose_for_call(struct flow *f, const struct overloads *overloads,
                       const struct arguments *explicit_arguments, const struct call *call,
                       struct function best[MOST_RIVALS])
{
    struct passed passed[MOST_ARGUMENTS];
    struct call_form form = {explicit_arguments,
                             passed,
                             describe_call(call, passed),
                             .takes_address = !call,
                             .is_on_const = call && call->object && is_const(call->object->type),
                             .has_rivals = call && call->has_rivals};
    return form.count < MOST_ARGUMENTS
               ? choose_functions(&f->scopes, overloads, &form, best, MOST_RIVALS)
               : 0;
}

static const struct overloads *with_associated(struct flow *f, const struct overloads *found,
                                               const struct symbol *name, const struct call *call)
{
    struct passed passed[MOST_ARGUMENTS];
    struct call_form form = {.passed = passed,
                             .count = describe_call(call, passed),
                             .place = call->node ? call->node->first : NULL};
    return add_associated(&f->scopes, found, name, &form);
}

struct choice {
    const struct function *functions;
    size_t count;
    const struct call *call;
};

static struct operand choice_arm(struct flow *f, int which, const void *context)
{
    const struct choice *choice = context;
    return which ? call_one_of(f, choice->functions + 1, choice->count - 1, choice->call)
                 : call_function(f, choice->functions, choice->call);
}

struct operand call_one_of(struct flow *f, const struct function *functions, size_t count,
                           const struct call *call)
{
    if (count == 1)
        return call_function(f, functions, call);
    struct doubt doubt = {keep_text(f,
                                    "which %.100s is called turns on types that are out of sight",
                                    functions->declaration->name->text),
                          source_place(f, call->node)};
    return branch_unsure(f, doubtful_flag(f, doubt, 0), choice_arm,
                         &(struct choice){functions, count, call});
}

/* No function of those in sight could be told to be the one. */
static void give_up_choice(struct flow *f, const struct overloads *overloads,
                           const struct call *call)
{
    struct doubt doubt = {"it could not be told which function is called",
                          source_place(f, call->node)};
    for (; overloads; overloads = overloads->next) {
        for (const struct entity *each = overloads->latest; each; each = each->earlier) {
            if (each->kind != ENTITY_FUNCTION)
                continue;
            if (f->search && reach_in(f, each->node) & f->search->wanted)
                f->search->facts->has_body = false;
            if (is_templated(each))
                give_up_launches(f, each->node, doubt);
        }
    }
}

static bool is_virtual_in(struct flow *f, const struct code_type *type, const struct symbol *name)
{
    struct meaning found = look_up_member(&f->scopes, type, name);
    if (found.kind != MEANS_FUNCTIONS)
        return false;
    for (const struct entity *each = found.overloads->latest; each; each = each->earlier)
        if (each->node->flags & NODE_VIRTUAL)
            return true;
    const struct record *owner = record_of(&f->scopes, enclosing_record(found.overloads->scope));
    for (size_t i = 0; i < owner->bases.count; i++)
        if (is_virtual_in(f, owner->bases.all[i], name))
            return true;
    return false;
}

/* While a base is constructed or destroyed, the object is no more than that base. */
static bool is_being_made(const struct flow *f, const struct code_type *type)
{
    for (const struct frame *frame = f->frame; frame; frame = frame->caller) {
        enum word_id word = frame->function ? frame->function->declaration->name->word : W_NONE;
        if ((word == W_CONSTRUCTOR || word == W_DESTRUCTOR) &&
            enclosing_record(frame->function->scope) != type)
            return true;
    }
    return false;
}

/* Whether it overrides the other. Default arguments would be the other's. */
static bool stands_for(struct flow *f, const struct function *own, const struct function *other,
                       size_t arguments)
{
    const struct node *signature = own->declaration->node->a;
    return own->declaration == other->declaration ||
           (arguments == chain_length(signature->b) &&
            !((signature->flags ^ other->declaration->node->a->flags) & NODE_CONST) &&
            parameter_types(&f->scopes, own->declaration, own->declaration_scope) ==
                parameter_types(&f->scopes, other->declaration, other->declaration_scope));
}

struct virtual_call {
    const struct function *function;
    const struct call *call;
    const struct datum *address;
};

static struct operand call_virtual(struct flow *f, struct virtual_call virtual);

static struct operand virtual_arm(struct flow *f, int which, const void *context)
{
    struct virtual_call virtual = *(const struct virtual_call *)context;
    virtual.address = virtual.address->arms[which];
    return call_virtual(f, virtual);
}

static struct operand call_virtual(struct flow *f, struct virtual_call virtual)
{
    const struct entity *declaration = virtual.function->declaration;
    const struct datum *address = virtual.address;
    if (address->kind == DATUM_CHOICE)
        return branch(f, address->condition, virtual_arm, &virtual);
    const struct cell *cell = address->kind == DATUM_ADDRESS ? address->cell : NULL;
    struct operand object = lvalue(virtual.call->object->type, address);
    struct call call = *virtual.call;
    struct function best[MOST_RIVALS];
    call.object = &object;
    if (cell && is_record(cell->type) &&
        (cell->root->kind != CELL_OUTSIDE || (cell->parent && cell->key.kind == KEY_FIELD)) &&
        !is_being_made(f, cell->type->plain)) {
        struct meaning found = look_up_member(&f->scopes, cell->type, declaration->name);
        object.type = is_const(object.type) ? with_const(&f->scopes, cell->type) : cell->type;
        if (found.kind == MEANS_FUNCTIONS &&
            choose_for_call(f, found.overloads, NULL, &call, best) == 1 &&
            stands_for(f, best, virtual.function, call.count))
            return call_function(f, best, &call);
    }
    if ((declaration->node->flags | object.type->entity->node->flags) & NODE_FINAL)
        return call_function(f, virtual.function, &call);
    note_unresolved(f, &call);
    return call_declared(
        f, virtual.function, &call,
        virtual.function->definition->node->d
            ? keep_text(f, "%.100s is virtual, and may be overridden", declaration->name->text)
            : NULL);
}

static struct operand call_overloads(struct flow *f, const struct overloads *overloads,
                                     const struct symbol *name, bool may_be_virtual,
                                     const struct call *call)
{
    struct function best[MOST_RIVALS];
    size_t count = choose_for_call(f, overloads, call->explicit_arguments, call, best);
    if (count == 1 && may_be_virtual && call->object && is_record(call->object->type) &&
        !is_in_library(best->declaration) && is_virtual_in(f, call->object->type, name))
        return call_virtual(f, (struct virtual_call){best, call, call->object->datum});
    if (count)
        return call_one_of(f, best, count, call);
    give_up_choice(f, overloads, call);
    return call->object ? call_unseen_method(f, name, call)
                        : call_unseen(f, overloads->latest, call);
}

/* One that fits only by conversions is taken to lose against the built-in operator. */
static bool is_declared_for(struct flow *f, const struct function *function,
                            const struct call *call)
{
    const struct arguments *types =
        parameter_types(&f->scopes, function->declaration, function->declaration_scope);
    bool has_object = call->object;
    for (size_t i = 0; i < call->count; i++)
        has_object |= is_record(call->arguments[i].type);
    for (size_t i = 0; types && i < types->count && !has_object; i++)
        if (is_record(without_reference(types->all[i].type)))
            return false;
    for (size_t i = 0; types && i < types->count && i < call->count; i++) {
        const struct code_type *given = call->arguments[i].type;
        if (given && given->entity &&
            derives_from(&f->scopes, given, without_reference(types->all[i].type)))
            return true;
    }
    return false;
}

bool call_operator(struct flow *f, const struct node *node, enum word_id word,
                   struct operand *operands, size_t count, struct operand *result)
{
    const struct symbol *name = word_symbol(f, word);
    struct function best[MOST_RIVALS];
    struct meaning found = operands->type ? look_up_member(&f->scopes, operands->type, name)
                                          : (struct meaning){.kind = MEANS_NOTHING};
    if (found.kind == MEANS_FUNCTIONS) {
        struct operand object = as_lvalue(f, *operands);
        struct call call = {node,         NULL,
                            operands + 1, count - 1,
                            &object,      .has_rivals = word != W_LEFT_BRACKET && word != W_ARROW};
        bool copies = word == W_ASSIGN && operands[1].type &&
                      derives_from(&f->scopes, operands[1].type, object.type);
        if (choose_for_call(f, found.overloads, NULL, &call, best) &&
            (!copies || is_declared_for(f, best, &call))) {
            *result = call_overloads(f, found.overloads, name, true, &call);
            return true;
        }
    }
    struct call call = {node, NULL, operands, count, .has_rivals = true};
    found = look_up_symbol(&f->scopes, name, node->first, f->frame->scope);
    const struct overloads *all = with_associated(
        f,
        found.kind == MEANS_FUNCTIONS && found.overloads->scope->kind != SCOPE_RECORD
            ? found.overloads
            : NULL,
        name, &call);
    size_t choices = all ? choose_for_call(f, all, NULL, &call, best) : 0;
    size_t kept = 0;
    for (size_t i = 0; i < choices; i++)
        if (is_declared_for(f, &best[i], &call))
            best[kept++] = best[i];
    if (!kept)
        return false;
    *result = call_one_of(f, best, kept, &call);
    return true;
}

struct value_call {
    struct operand callee;
    const struct call *call;
};

static struct operand value_arm(struct flow *f, int which, const void *context)
{
    const struct value_call *each = context;
    return call_value(f, rvalue(any_type(f), each->callee.datum->arms[which]), each->call);
}

/* Of R (*)(A...), std::function<R(A...)> and its kin, which convert what they pass on. Or null. */
static const struct code_type *wrapped_signature(const struct code_type *type)
{
    const struct code_type *plain = type->kind == TY_POINTER ? type->inner : type;
    if (plain->kind == TY_FUNCTION && plain->arguments)
        return plain;
    const struct meaning *first = is_unseen(type) && type->arguments && type->arguments->count == 1
                                      ? type->arguments->all
                                      : NULL;
    return first && first->kind == MEANS_TYPE && first->type->kind == TY_FUNCTION ? first->type
                                                                                  : NULL;
}

static struct operand as_declared(struct flow *f, struct operand value,
                                  const struct code_type *type)
{
    return type && value.type && is_arithmetic(type) ? rvalue(type, convert(f, value, type))
                                                     : value;
}

static struct operand call_wrapped(struct flow *f, const struct datum *callee,
                                   const struct code_type *signature, struct call call)
{
    const struct arguments *types = signature->arguments;
    for (size_t i = 0; types && i < types->count && i < call.count; i++)
        call.arguments[i] = as_declared(f, call.arguments[i], types->all[i].type);
    return as_declared(f, call_value(f, rvalue(any_type(f), callee), &call), signature->inner);
}

struct operand call_value(struct flow *f, struct operand callee, const struct call *call)
{
    const struct symbol *brackets = word_symbol(f, W_LEFT_PAREN);
    struct call own = *call;
    own.object = NULL;
    if (!callee.type || f->in_directive)
        return doubtful_operand(f, call->node, "it calls what is no function");
    if (is_record(callee.type)) {
        struct meaning found = look_up_member(&f->scopes, callee.type, brackets);
        callee = as_lvalue(f, callee);
        own.object = &callee;
        return found.kind == MEANS_FUNCTIONS
                   ? call_overloads(f, found.overloads, brackets, true, &own)
                   : call_unseen_method(f, brackets, &own);
    }
    const struct datum *value = value_of(f, callee);
    if (value->kind != DATUM_OPEN && wrapped_signature(callee.type))
        return call_wrapped(f, value, wrapped_signature(callee.type), own);
    if (value->kind == DATUM_CLOSURE)
        return call_closure(f, value->closure, &own);
    if (value->kind == DATUM_CHOICE)
        return branch(f, value->condition, value_arm,
                      &(struct value_call){rvalue(callee.type, value), &own});
    if (value->kind != DATUM_FUNCTIONS) {
        note_untyped_use(f, callee.type);
        affect(f, value, false, EFFECT_UNKNOWN,
               (struct doubt){"it may be changed by a call that is out of sight",
                              source_place(f, call->node)});
        return call_unseen(f, value, &own);
    }
    own.explicit_arguments = value->arguments;
    return call_overloads(f, value->overloads, value->overloads->latest->name, false, &own);
}

static struct operand call_member(struct flow *f, const struct node *node, bool is_discarded)
{
    const struct node *name = node->a->b;
    struct operand object = evaluate_object(f, node->a);
    struct call call = evaluate_arguments(f, node, node->b);
    call.explicit_arguments = resolve_arguments(&f->scopes, name->b, f->frame->scope);
    call.object = &object;
    call.is_discarded = is_discarded;
    if (operator_of(name) == W_DESTRUCTOR) {
        destroy(f, object);
        return no_value(f);
    }
    struct meaning found = name->a ? look_up(&f->scopes, name, f->frame->scope)
                                   : look_up_member(&f->scopes, object.type, name->symbol);
    if (found.kind == MEANS_FUNCTIONS)
        return call_overloads(f, found.overloads, name->symbol, !name->a, &call);
    if (found.kind == MEANS_ENTITY)
        return call_value(f, member_of(f, object, name->symbol), &call);
    if (f->search &&
        reach_of_name(reach_here(f), name->symbol) & f->search->wanted & ~(unsigned)REACHES_SYNC)
        f->search->facts->has_body = false;
    for (const struct mention *each =
             is_record(object.type) ? NULL : bearers_of(reach_here(f), name->symbol);
         each; each = each->next)
        if (is_templated(each->entity) && each->entity->parent &&
            each->entity->parent->kind == ENTITY_RECORD && !f->frame->is_open)
            give_up_launches(
                f, each->entity->node,
                (struct doubt){"it may be called on an object whose type is out of sight",
                               source_place(f, node)});
    return call_unseen_method(f, name->symbol, &call);
}

static struct operand make_value(struct flow *f, const struct code_type *type,
                                 const struct call *call)
{
    const struct node *node = call->node;
    if (type->kind == TY_TEMPLATE || type->kind == TY_INVALID)
        return call_unseen(f, NULL, call);
    if (type->kind == TY_REFERENCE && call->count == 1)
        return lvalue(type->inner, convert(f, *call->arguments, type));
    note_place(f, (struct place){is_arithmetic(type) ? PLACE_CAST : PLACE_CONVERSION, node->first,
                                 node->end, node->a->first, node->a->end});
    return new_temporary(f, type, call, is_braced(node->b) ? BY_BRACES : BY_PARENTHESES);
}

/* What a template's parameter or an alias names is a type, though that type is out of sight. */
static bool names_type(const struct node *node, const struct code_type *type)
{
    return !is_unseen(type) || is_braced(node->b) || is_word(node->a->first - 1, W_TYPENAME) ||
           (type->identity && type->identity != node->a->symbol) ||
           (type->flags & TY_OPEN && !type->inner && !type->arguments);
}

static struct operand call_name(struct flow *f, const struct node *name, struct call *call)
{
    struct meaning found = look_up(&f->scopes, name, f->frame->scope);
    struct operand self;
    struct operand result;
    bool is_unknown = found.kind == MEANS_TYPE && !names_type(call->node, found.type);
    if (found.kind == MEANS_TYPE && !is_unknown)
        return make_value(f, found.type, call);
    if (!is_unknown && found.kind != MEANS_FUNCTIONS)
        return call_value(f, operand_of(f, found, name), call);
    const struct overloads *overloads = is_unknown ? NULL : found.overloads;
    bool is_member = overloads && overloads->scope->kind == SCOPE_RECORD;
    call->explicit_arguments = resolve_arguments(&f->scopes, name->b, f->frame->scope);
    if ((!overloads || is_in_library(overloads->latest)) &&
        call_assumed(f, name, is_unknown, call, &result))
        return result;
    if (!name->a && !is_member && !(name->flags & NODE_FROM_ROOT))
        overloads = with_associated(f, overloads, name->symbol, call);
    bool has_self = (is_member || !overloads) && find_self(f, &self);
    call->object = has_self && is_member &&
                           (!is_record(self.type) ||
                            derives_from(&f->scopes, self.type, overloads->scope->meaning.type))
                       ? &self
                       : NULL;
    if (overloads)
        return call_overloads(f, overloads, name->symbol, !name->a, call);
    /* It may be a method of a class or a base that is out of sight. */
    if (has_self && (!is_record(self.type) || record_of(&f->scopes, self.type)->is_opaque) &&
        (!name->a || found.type->inner))
        affect(f, self.datum, is_const(self.type), EFFECT_UNKNOWN,
               (struct doubt){keep_text(f, "it may be changed by %.100s, which is out of sight",
                                        name->symbol->text),
                              name->first});
    if (found.type->flags & TY_DOUBTFUL)
        for (const struct mention *each = bearers_of(reach_here(f), name->symbol); each;
             each = each->next)
            if (each->entity->kind == ENTITY_FUNCTION)
                give_up_choice(f, &(struct overloads){each->entity, NULL, NULL}, call);
    result = call_unseen(f, found.type, call);
    return found.type->flags & TY_DOUBTFUL
               ? doubtful_operand(f, name, "it calls a member of a type that was not followed")
               : result;
}

struct operand evaluate_call(struct flow *f, const struct node *node, bool is_discarded)
{
    const struct node *callee = node->a;
    if (callee->kind == NODE_MEMBER)
        return call_member(f, node, is_discarded);
    bool is_type = callee->kind >= NODE_BUILTIN && callee->kind <= NODE_ENUM;
    struct operand value = is_type || callee->kind == NODE_NAME ? no_value(f) : evaluate(f, callee);
    struct call call = evaluate_arguments(f, node, node->b);
    call.is_discarded = is_discarded;
    if (is_type)
        return make_value(f, type_here(f, callee), &call);
    return callee->kind == NODE_NAME ? call_name(f, callee, &call) : call_value(f, value, &call);
}
