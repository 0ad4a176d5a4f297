#include "flow/functions.h"

#include "flow/callers.h"
#include "flow/conversions.h"
#include "flow/destruction.h"
#include "flow/effects.h"
#include "flow/expressions.h"
#include "flow/giving_up.h"
#include "flow/helpers.h"
#include "flow/instances.h"
#include "flow/intrinsics.h"
#include "flow/linked_calls.h"
#include "flow/linking.h"
#include "flow/loans.h"
#include "flow/missed_cases.h"
#include "flow/objects.h"
#include "flow/passed_constants.h"
#include "flow/reading.h"
#include "flow/statements.h"
#include "flow/tracing.h"
#include "flow/unseen.h"
#include "flow/variables.h"

enum { DEEPEST_OPEN_RECURSION = 3 };

static const char free_recursion[] = "it is computed by a recursion that no constant ends";

static void declare_templates(struct parser *parser, const struct entity *entity)
{
    if (!entity)
        return;
    declare_templates(parser, entity->parent);
    parser_declare_parameters(parser,
                              entity->owner_parameters ? entity->owner_parameters->a : NULL);
    parser_declare_parameters(parser, entity->parameters ? entity->parameters->a : NULL);
}

const struct node *body_of(struct flow *f, const struct entity *function)
{
    struct parser *parser = is_in_library(function)
                                ? f->library_parser
                                : &translation_at(f, function->node->first)->parser;
    if (function->node->d->kind != NODE_OPAQUE)
        return function->node->d;
    declare_templates(parser, function);
    return parse_body(parser, function->node);
}

void frame_open(struct flow *f, struct frame *frame, const struct scope *scope,
                const struct node *call)
{
    const struct frame *caller = f->frame;
    bool is_own = call && !(call->first->flags & IN_LIBRARY);
    *frame = (struct frame){caller,
                            .scope = scope,
                            .call = is_own ? call : caller->call,
                            .entry_guard = caller->entry_guard,
                            .outermost_call = caller->outermost_call,
                            .passed = caller->passed,
                            .callee = caller->callee,
                            .is_repeated = caller->is_repeated,
                            .is_open = caller->is_open,
                            .may_have_other_callers = caller->may_have_other_callers,
                            .depth = caller->depth + 1};
    f->frame = frame;
}

static struct operand open_parameter(struct flow *f, const struct node *parameter,
                                     const struct code_type *type)
{
    const struct symbol *name = declared_name(parameter);
    const struct code_type *own = without_reference(type);
    own = has_auto(own) ? unseen_type(&f->scopes, NULL, name, NULL, TY_OPEN) : own;
    own = type->kind == TY_ARRAY || type->kind == TY_FUNCTION ? decayed(&f->scopes, own) : own;
    const char *text = name ? name->text : "a parameter";
    struct cell *cell =
        new_cell(f, own, text, open_datum(f, (struct opening){own, text, .is_parameter = true}));
    cell->kind = type->kind == TY_REFERENCE ? CELL_OUTSIDE : CELL_LOCAL;
    return lvalue(own, address_of(f, cell));
}

static struct operand pass_to(struct flow *f, const struct node *parameter,
                              const struct code_type *type, const struct operand *argument)
{
    if (!argument)
        return open_parameter(f, parameter, type);
    return new_variable(
        f, parameter,
        type->kind == TY_ARRAY || type->kind == TY_FUNCTION ? decayed(&f->scopes, type) : type,
        *argument);
}

static void bind_pack(struct flow *f, const struct node *parameter, const struct call *call,
                      size_t first)
{
    const struct scope *scope = f->frame->scope;
    size_t types = pack_length(&f->scopes, parameter->a, scope);
    size_t count = !call                 ? (types == SIZE_MAX ? 1 : types)
                   : call->count > first ? call->count - first
                                         : 0;
    struct arguments *items = scratch(f, sizeof *items + count * sizeof *items->all);
    for (; items->count < count; items->count++) {
        size_t i = items->count;
        const struct code_type *type = resolve_type(
            &f->scopes, parameter->a,
            types == SIZE_MAX ? scope : pack_item_scope(&f->scopes, parameter->a, scope, i));
        struct operand item =
            pass_to(f, parameter, type, call ? &call->arguments[first + i] : NULL);
        items->all[i] = (struct meaning){MEANS_OBJECT, item.type, .datum = item.datum};
    }
    if (parameter->c)
        f->frame->scope =
            bind_name(&f->scopes, scope, parameter->c->symbol,
                      (struct meaning){MEANS_PACK, call ? NULL : any_type(f), .items = items});
}

void bind_arguments(struct flow *f, const struct node *signature, const struct function *function,
                    const struct call *call)
{
    const struct node *declared = function ? function->declaration->node->a->b : signature->b;
    size_t place = 0;
    EACH_NODE (parameter, signature->b) {
        const struct operand *argument =
            call && place < call->count ? &call->arguments[place] : NULL;
        const struct node *with_default = parameter->b              ? parameter
                                          : declared && declared->b ? declared
                                                                    : NULL;
        struct operand by_default;
        if (parameter->flags & NODE_PACK) {
            bind_pack(f, parameter, call, place);
            return;
        }
        if (call && !argument && with_default) {
            const struct scope *scope = f->frame->scope;
            f->frame->scope = !function                   ? scope
                              : with_default == parameter ? function->scope
                                                          : function->declaration_scope;
            by_default = evaluate(f, with_default->b);
            f->frame->scope = scope;
            argument = &by_default;
        }
        if (parameter->c || (argument && argument->type && is_record(argument->type)))
            bind_object(f, declared_name(parameter),
                        pass_to(f, parameter, type_here(f, parameter->a), argument));
        declared = declared ? declared->next : NULL;
        place++;
    }
    for (; call && place < call->count && !(signature->first->flags & IN_LIBRARY); place++)
        pass_argument(f, call->arguments[place], builtin(f, BUILTIN_VOID), EFFECT_UNKNOWN_AND_KEEPS,
                      (struct doubt){"it may be written through a variable argument",
                                     source_place(f, call->node)});
}

void return_value(struct flow *f, struct operand value)
{
    struct frame *frame = f->frame;
    const struct code_type *type = frame->result_type;
    if (has_auto(type))
        frame->result_type = type = deduced(f, type, value);
    if (frame->deduces_result && value.type && !is_arithmetic(value.type) &&
        compare_types(decayed(&f->scopes, value.type), decayed(&f->scopes, type)) != SAME)
        frame->result_type = type =
            type->kind == TY_REFERENCE ? reference_to(&f->scopes, any_type(f), false) : any_type(f);
    /* A local that is returned is moved, or is the result itself. */
    if (value.type && value.is_lvalue && value.node && value.node->kind == NODE_NAME &&
        value.type->plain == type->plain && value.datum->kind == DATUM_ADDRESS &&
        value.datum->cell->kind == CELL_LOCAL && !value.datum->cell->parent) {
        frame->returned = value.datum->cell;
        value = rvalue(type, load(f, value.datum, type));
    }
    const struct datum *result = convert(f, value, type);
    if (!f->now.is_dead)
        set_cell(f, frame->result, result);
    destroy_locals(f, frame->returns->cleanups);
    frame->returned = NULL;
    junction_jump(f, frame->returns);
}

/* A function with a result does not run off its end, unless a macro that is out of sight returns.
 */
static void run_off_the_end(struct flow *f, const struct node *body)
{
    const struct node *last = body->a;
    while (last && last->next)
        last = last->next;
    if (f->now.is_dead || f->frame->result_type->kind == TY_VOID || has_auto(f->frame->result_type))
        return;
    if (last && (last->kind == NODE_SWITCH || last->kind == NODE_IF) &&
        f->now.ways.count > f->frame->returns->ways && f->frame->depth > 1)
        end_path(f);
    else
        set_cell(
            f, f->frame->result,
            doubtful(f, any_type(f),
                     (struct doubt){"a function may end with no result", source_place(f, body)}));
}

static const struct code_type *declared_result(struct flow *f, const struct node *function)
{
    const struct node *type = function->a->a;
    if (is_decltype_auto(type))
        return reference_to(&f->scopes, builtin(f, BUILTIN_AUTO), false);
    return type ? type_here(f, type) : builtin(f, function->c ? BUILTIN_VOID : BUILTIN_AUTO);
}

struct operand run_frame(struct flow *f, const struct node *function, size_t cleanups)
{
    struct frame *frame = f->frame;
    struct junction returns = junction_open(f);
    struct operand self;
    bool wants_type_only = f->now.wants_type_only;
    f->now.wants_type_only = false;
    frame->returns = &returns;
    frame->body = function->d;
    frame->result_type = declared_result(f, function);
    frame->deduces_result = has_auto(frame->result_type);
    frame->result = new_cell(f, any_type(f), NULL, NULL);
    if (function->c && operator_of(function->c) == W_CONSTRUCTOR && find_self(f, &self) &&
        is_record(self.type))
        construct_members(f, self, function);
    run_statement(f, function->d);
    run_off_the_end(f, function->d);
    junction_join(f, &returns);
    confirm_missed_case(f);
    const struct datum *value = frame->result->value;
    const struct code_type *type =
        has_auto(frame->result_type) ? builtin(f, BUILTIN_VOID) : frame->result_type;
    close_locals(f, cleanups);
    frame->result->is_gone = true;
    trim_trail(f, NULL, returns.trail);
    f->now.wants_type_only = wants_type_only;
    frame->returns = NULL;
    f->frame = (struct frame *)frame->caller;
    value = value ? value
                  : doubtful(f, without_reference(type),
                             (struct doubt){"it is the result of a function that does not return",
                                            source_place(f, function)});
    return type->kind == TY_REFERENCE ? lvalue(type->inner, value) : rvalue(type, value);
}

static bool has_open_arguments(const struct function *function)
{
    const struct code_type *owner = enclosing_record(function->scope);
    return (uncertainty_of(function->arguments) | (owner ? owner->flags : 0)) & TY_OPEN;
}

static bool is_read_by_itself(const struct flow *f, const struct entity *function)
{
    return (!is_templated(function) && !is_in_local_class(function)) || is_foreign(f, function);
}

static bool may_override(struct flow *f, const struct function *function)
{
    const struct code_type *owner = enclosing_record(function->outer);
    return function->declaration->node->flags & NODE_VIRTUAL ||
           (is_record(owner) && record_of(&f->scopes, owner)->bases.count);
}

/* Of a function of the user's: what its visits need to know of the way to it. */
static void describe_entry(struct flow *f, const struct function *function, const struct call *call)
{
    const struct entity *entity = function->definition;
    struct frame *frame = f->frame;
    bool launches = reach_in(f, entity->node) & REACHES_LAUNCH;
    frame->entry_guard = f->now.guard;
    if (!frame->outermost_call && !f->search && launches)
        frame->passed = constants_passed(f, entity->node->a->b, call, 0);
    if (!frame->outermost_call && frame->call)
        frame->outermost_call = frame->call->first;
    /* One that launches only through what it is lent is as a part of its caller. */
    if (!frame->is_repeated && is_read_by_itself(f, entity) && (launches || !frame->loan)) {
        frame->is_repeated = true;
        frame->callee = entity;
        if (launches)
            note_call(f, entity, false);
    }
    frame->may_have_other_callers |= may_override(f, function);
    frame->is_open &= has_open_arguments(function);
    if (!f->now.aside && (is_templated(entity) || is_in_local_class(entity)))
        add_to_set(&f->entered, entity);
}

struct operand enter_function(struct flow *f, const struct function *function,
                              const struct call *call)
{
    const struct entity *entity = function->definition;
    const struct code_type *owner = enclosing_record(function->scope);
    size_t cleanups = f->now.cleanups.count;
    struct loan loan = is_in_library(entity) ? (struct loan){0} : open_loan(f, entity, call);
    struct frame frame;
    body_of(f, entity);
    frame_open(f, &frame, function->scope, call->node);
    frame.function = function;
    frame.loan = loan.name ? &loan : NULL;
    if (!is_in_library(entity))
        describe_entry(f, function, call);
    if (f->tracer && !is_in_library(entity))
        note_entry(f, entity);
    if (owner && call->object && !(function->declaration->node->flags & NODE_STATIC))
        bind_object(
            f, word_symbol(f, W_THIS),
            lvalue(entity->node->a->flags & NODE_CONST ? with_const(&f->scopes, owner) : owner,
                   call->object->datum));
    bind_arguments(f, entity->node->a, function, call);
    struct operand result = run_frame(f, entity->node, cleanups);
    if (loan.name)
        note_loan_closed(f, loan.name, close_loan(f, entity, &loan));
    return result;
}

const char *why_not_followed(const struct flow *f)
{
    if (f->frame->depth >= DEEPEST_CALL)
        return "its calls are nested over 64 deep";
    if (has_steps_left(f))
        return NULL;
    return f->now.in_helper ? "a function that it needs takes more steps than are followed"
                            : "its function takes more steps than are followed";
}

static bool has_lost_arguments(const struct function *function)
{
    return uncertainty_of(function->arguments) & TY_DOUBTFUL;
}

/* A recursion is followed while constants steer it. */
static bool recurs_freely(const struct flow *f, const struct function *function)
{
    int rounds = 0;
    const struct guard *guard = f->now.guard;
    for (const struct frame *frame = f->frame; frame; frame = frame->caller) {
        if (!frame->function || frame->function->definition != function->definition ||
            (frame->function->arguments != function->arguments && !has_lost_arguments(function)))
            continue;
        rounds += frame->entry_guard != guard;
        guard = frame->entry_guard;
    }
    return rounds >= DEEPEST_OPEN_RECURSION;
}

static bool may_launch(struct flow *f, const struct function *function, const struct call *call)
{
    bool may = leads_to_launch(f, function->definition->node) ||
               (call->node && leads_to_launch(f, call->node));
    for (size_t i = 0; i < call->count && !may; i++) {
        const struct code_type *type = call->arguments[i].type;
        may = type && (type->kind == TY_CLOSURE
                           ? leads_to_launch(f, type->identity)
                           : is_record(type) &&
                                 reach_of_name(reach_here(f), type->entity->name) & REACHES_LAUNCH);
    }
    return may;
}

static struct operand only_its_type(struct flow *f, const struct function *function,
                                    const struct call *call)
{
    const struct node *node = function->declaration->node->a->a;
    const struct code_type *type = node
                                       ? resolve_type(&f->scopes, node, function->declaration_scope)
                                       : builtin(f, BUILTIN_VOID);
    struct operand result = doubtful_operand(f, call->node, "it is computed in a kernel");
    result.type = has_auto(type) ? any_type(f) : without_reference(type);
    return type->kind == TY_REFERENCE ? as_lvalue(f, result) : result;
}

/* The compiler drops the code that such a function's constant result rules out. */
static bool may_fold(const struct entity *function, const struct call *call)
{
    enum { LONGEST_FOLDED = 24 };
    const struct node *body = function->node->d;
    return function->node->flags & NODE_CONSTEXPR ||
           (!call->count && body->end - body->first <= LONGEST_FOLDED);
}

static struct operand leave_unfollowed(struct flow *f, const struct function *function,
                                       const struct call *call, bool is_wanted, const char *why)
{
    const struct entity *entity = function->definition;
    const struct token *lent = open_loan(f, entity, call).name;
    bool recurs = recurs_freely(f, function);
    if (lent)
        note_loan_closed(f, lent, false);
    if (is_wanted && f->frame->is_repeated)
        note_partial(f);
    else if (is_wanted)
        note_call(f, entity, true);
    if (f->search)
        f->search->facts->has_body &= !is_wanted || recurs;
    else if (is_templated(entity) &&
             (recurs ? has_lost_arguments(function) : !read_later(f, function)))
        give_up_launches(f, entity->node, (struct doubt){why, source_place(f, call->node)});
    return call_declared(f, function, call, why);
}

static struct operand call_in_kernel(struct flow *f, const struct function *function,
                                     const struct call *call)
{
    const char *why = recurs_freely(f, function) ? free_recursion : why_not_followed(f);
    f->tracer->is_complete &= !why;
    return why ? call_declared(f, function, call, why) : enter_function(f, function, call);
}

struct operand call_function(struct flow *f, const struct function *function,
                             const struct call *call)
{
    const struct entity *entity = function->definition;
    const struct node *result_type = entity->node->a->a;
    struct operand result;
    if (entity->node->d || is_in_library(entity))
        note_resolved(f, function, call);
    if (is_in_library(entity) && call_intrinsic(f, function, call, &result))
        return result;
    if (f->now.wants_type_only && result_type &&
        !has_auto(resolve_type(&f->scopes, result_type, function->scope)))
        return only_its_type(f, function, call);
    if (entity->node->flags & NODE_KERNEL || (!entity->node->d && is_in_library(entity)))
        return call_declared(f, function, call, NULL);
    if (!entity->node->d)
        return call_in_other_file(f, function, call, &result)
                   ? result
                   : call_declared(f, function, call, NULL);
    if (is_in_library(entity) && f->frame->depth < 2 * DEEPEST_CALL)
        return enter_function(f, function, call);
    if (f->tracer)
        return call_in_kernel(f, function, call);
    bool is_wanted = f->search
                         ? f->search->skips_nothing || reach_in(f, entity->node) & f->search->wanted
                         : may_launch(f, function, call);
    const char *why = recurs_freely(f, function) ? free_recursion : why_not_followed(f);
    if (!why && is_wanted && !f->search && !f->now.in_helper &&
        f->scopes.steps > f->now.soft_limit - f->now.reserved_steps)
        why = "it turns on a call that was not followed, as its function takes many steps";
    if (!why && !is_wanted && f->search && !may_fold(entity, call))
        return only_its_type(f, function, call);
    if (why)
        return leave_unfollowed(f, function, call, is_wanted, why);
    return is_wanted ? enter_function(f, function, call) : run_helper(f, function, call);
}

void run_function(struct flow *f, const struct function *function)
{
    const struct entity *entity = function->definition;
    const struct code_type *owner = enclosing_record(function->scope);
    struct frame frame;
    body_of(f, entity);
    frame_open(f, &frame, function->scope, NULL);
    frame.function = function;
    if (owner || entity->is_outside) {
        owner = owner ? owner : any_type(f);
        struct cell *self = new_cell(
            f, owner, "", open_datum(f, (struct opening){owner, "", .is_parameter = true}));
        self->kind = CELL_OUTSIDE;
        bind_object(
            f, word_symbol(f, W_THIS),
            lvalue(entity->node->a->flags & NODE_CONST ? with_const(&f->scopes, owner) : owner,
                   address_of(f, self)));
    }
    bind_arguments(f, entity->node->a, function, NULL);
    run_frame(f, entity->node, 0);
}
