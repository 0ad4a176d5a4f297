#include "flow/unseen.h"

#include "flow/callers.h"
#include "flow/conversions.h"
#include "flow/effects.h"
#include "flow/reading.h"
#include "flow/tracing.h"

/* A literal up to this is taken for a mode or an index, and no size of a launch. */
enum { LARGEST_MODE = 32 };

static const char *callee_text(struct flow *f, const struct call *call)
{
    const struct node *node = call->node ? call->node : f->frame->call;
    if (node && node->first->flags & IN_LIBRARY)
        node = f->frame->call;
    if (node && node->kind == NODE_CALL)
        node = node->a;
    return node ? spelling(f, node->first, node->end) : "a function";
}

static struct doubt doubt_of_call(struct flow *f, const struct call *call, const char *why)
{
    if (f->tracer && !why)
        why = "it turns on a call that is out of sight";
    return (struct doubt){
        why ? why : keep_text(f, "it turns on %.100s, which is out of sight", callee_text(f, call)),
        source_place(f, call->node)};
}

static void add_argument_text(struct flow *f, struct operand argument, struct text *text)
{
    const struct datum *datum = value_of(f, argument);
    if (argument.type && is_arithmetic(argument.type))
        formula_print(as_number(f, argument), text);
    else if (datum->kind == DATUM_OPEN)
        text_add(text, "%s", name_of(f, datum->open));
    else if (argument.node)
        spell_tokens(argument.node->first, argument.node->end, text);
}

static const void *argument_identity(struct flow *f, struct operand argument)
{
    if (!argument.type)
        return argument.datum;
    return is_arithmetic(argument.type) ? index_key(f, as_number(f, argument)).which
                                        : value_of(f, argument);
}

/* "size(0)": one pointer for the same method and the same values. */
static const char *call_key(struct flow *f, const void *callee, const struct symbol *name,
                            const struct call *call)
{
    enum { MOST_KEYED = 8 };
    bool is_keyed = call->count <= MOST_KEYED;
    const void *identity[MOST_KEYED + 2] = {callee, call->explicit_arguments,
                                            is_keyed ? NULL : scratch(f, 1)};
    for (size_t i = 0; is_keyed && i < call->count; i++)
        identity[2 + i] = argument_identity(f, call->arguments[i]);
    const char **key = map_add(&f->now.kept, identity, sizeof identity, sizeof *key);
    if (*key)
        return *key;
    bool is_index = name && name->word == W_LEFT_BRACKET;
    struct text text;
    text_clear(&text);
    text_add(&text, "%s%s", name && name->kind == TOKEN_NAME ? name->text : "",
             is_index ? "[" : "(");
    for (size_t i = 0; i < call->count && name; i++) {
        text_add(&text, "%s", i ? ", " : "");
        add_argument_text(f, call->arguments[i], &text);
    }
    return *key = keep_text(f, "%.200s%s", text.s, is_index ? "]" : ")");
}

/* Whether it is given numbers that it may compute with; `about` gets what they are made of. */
static bool is_given_numbers(struct flow *f, const struct operand *arguments, size_t count,
                             uint64_t *about)
{
    bool is_given = false;
    for (size_t i = 0; i < count; i++) {
        const struct operand *each = &arguments[i];
        if (!each->type) {
            is_given |= is_given_numbers(f, each->datum->items, each->datum->count, about);
        } else if (each->type->kind == TY_NUMBER && each->type->builtin != BUILTIN_BOOL) {
            const struct formula *number = as_number(f, *each);
            bool is_mode = each->node && each->node->kind == NODE_LITERAL &&
                           !(formula_is_whole(number) && number->outcome.host.whole > LARGEST_MODE);
            *about |= number->is_constant && !is_mode ? UINT64_MAX : number->input_bits;
            is_given = true;
        } else if (!is_arithmetic(each->type) && holds_numbers(value_of(f, *each))) {
            *about = UINT64_MAX;
            is_given = true;
        }
    }
    return is_given;
}

/* It may differ from thread to thread, so it is no input. */
static const struct datum *result_in_kernel(struct flow *f, const struct call *call,
                                            struct opening result)
{
    for (size_t i = 0; i < call->count; i++)
        value_of(f, call->arguments[i]);
    if (is_real(result.type) || (!result.doubt.why && !is_unseen(result.type)))
        return device_datum(f, result.type);
    return doubtful(f, result.type, doubt_of_call(f, call, NULL));
}

const struct datum *free_result(struct flow *f, const void *callee, const struct call *call,
                                struct opening result)
{
    if (f->tracer)
        return result_in_kernel(f, call, result);
    const void *identity[] = {callee ? call_key(f, callee, NULL, call) : NULL, NULL, NULL};
    const struct datum **first =
        map_add(&f->now.kept, identity, sizeof identity, sizeof(const struct datum *));
    const struct node *node =
        call->node && !(call->node->first->flags & IN_LIBRARY) ? call->node : f->frame->call;
    result.node = node;
    result.name = node ? NULL : "a result";
    result.earlier = callee && !result.doubt.why ? *first : NULL;
    const struct datum *datum = open_datum(f, result);
    *first = *first ? *first : datum;
    return datum;
}

static struct opening result_of_unseen(struct flow *f, const struct code_type *type,
                                       const struct call *call, struct doubt doubt)
{
    struct opening result = {.type = type, .about = PERSISTENT_BIT, .is_setting = !call->count};
    if (is_given_numbers(f, call->arguments, call->count, &result.about))
        result.doubt = doubt;
    return result;
}

/* Given the truth of something, or a value that -D gives, it may be a check that does not return.
 */
static void note_possible_check(struct flow *f, const struct call *call, struct doubt doubt)
{
    if (f->tracer)
        return; /* device code does not throw */
    f->now.last_unseen_call = call->node;
    for (size_t i = 0; i < call->count && !f->is_pasted; i++) {
        const struct node *node = call->arguments[i].node;
        const struct code_type *type = call->arguments[i].type;
        if (!type || type->kind != TY_NUMBER || !node)
            continue;
        const struct formula *number = as_number(f, call->arguments[i]);
        if ((type->builtin == BUILTIN_BOOL &&
             (node->kind == NODE_BINARY || node->kind == NODE_PREFIX)) ||
            (call->is_discarded && number->input_bits & GIVEN_BIT))
            require(f, doubtful_flag(f, doubt, number->input_bits));
    }
}

void pass_argument(struct flow *f, struct operand argument, const struct code_type *type,
                   enum effect effect, struct doubt doubt)
{
    if (!argument.type) {
        affect(f, argument.datum, false, effect, doubt);
        return;
    }
    bool may_be_reference = type ? type->kind == TY_REFERENCE : true;
    const struct code_type *own = decayed(&f->scopes, argument.type);
    if (argument.is_lvalue && may_be_reference && argument.type->kind != TY_ARRAY) {
        affect(f, argument.datum, is_const(argument.type) || (type && is_const(type->inner)),
               effect == EFFECT_UNKNOWN_AND_KEEPS && !type && is_arithmetic(own) ? EFFECT_UNKNOWN
                                                                                 : effect,
               doubt);
        return;
    }
    const struct code_type *pointer = type && type->kind == TY_POINTER ? type : own;
    if (!is_arithmetic(own))
        affect(f, value_of(f, argument), pointer->kind == TY_POINTER && is_const(pointer->inner),
               effect, doubt);
}

static struct operand as_result(struct flow *f, const struct code_type *type,
                                const struct datum *datum)
{
    if (type->kind != TY_REFERENCE)
        return rvalue(type, datum);
    struct cell **cell =
        map_add(&f->now.kept, &datum, sizeof(const struct datum *), sizeof(struct cell *));
    if (!*cell) {
        *cell = new_cell(f, type->inner, datum->kind == DATUM_OPEN ? name_of(f, datum->open) : "?",
                         datum);
        (*cell)->kind = CELL_OUTSIDE;
    }
    return lvalue(type->inner, address_of(f, *cell));
}

const struct datum *method_result(struct flow *f, const void *callee, const struct symbol *name,
                                  const struct call *call, struct opening result)
{
    if (f->tracer)
        return result_in_kernel(f, call, result);
    const struct datum *object = value_of(f, *call->object);
    if (holds_numbers(object) || object->kind == DATUM_ZERO)
        result.doubt = doubt_of_call(f, call, NULL);
    while (object->kind == DATUM_PARTS && !result.doubt.why)
        object = object->base;
    if (object->kind == DATUM_OPEN && object->open->is_blank)
        return free_result(f, NULL, call, result);
    if (result.doubt.why || (object->kind != DATUM_OPEN && object->kind != DATUM_CHOICE))
        return free_result(f, NULL, call, result);
    return component_of(f, object, builtin(f, BUILTIN_VOID),
                        (struct key){KEY_CALL, call_key(f, callee, name, call)}, result.type);
}

static const struct code_type *result_type_of(struct flow *f, const struct function *function)
{
    const struct node *node = function->declaration->node->a->a;
    const struct code_type *type = node
                                       ? resolve_type(&f->scopes, node, function->declaration_scope)
                                       : builtin(f, BUILTIN_VOID);
    return without_reference(type)->kind == TY_AUTO ? any_type(f) : type;
}

static bool is_status(const struct code_type *type)
{
    return type->kind == TY_ENUM && is_in_library(type->entity) && type->entity->node->b;
}

struct operand call_declared(struct flow *f, const struct function *function,
                             const struct call *call, const char *why)
{
    const struct entity *entity = function->declaration;
    const struct arguments *types =
        parameter_types(&f->scopes, entity, function->declaration_scope);
    const struct code_type *type = result_type_of(f, function);
    bool is_known = is_in_library(entity) && !why;
    enum effect effect = is_known ? EFFECT_READS_INPUT : EFFECT_UNKNOWN_AND_KEEPS;
    struct doubt doubt = is_known ? (struct doubt){0} : doubt_of_call(f, call, why);
    struct opening result = {.type = without_reference(type),
                             .is_status = is_status(type),
                             .is_fresh = is_known && type->kind == TY_POINTER};
    if (why)
        result.doubt = doubt;
    else if (!is_known && !call->object && !result.is_status)
        result = result_of_unseen(f, result.type, call, doubt);
    const struct datum *datum = call->object
                                    ? method_result(f, entity->name, entity->name, call, result)
                                    : free_result(f, entity, call, result);
    for (size_t i = 0; i < call->count; i++)
        pass_argument(f, call->arguments[i],
                      types && i < types->count ? types->all[i].type : builtin(f, BUILTIN_VOID),
                      effect, doubt);
    if (call->object && !(is_known && entity->node->a->flags & NODE_CONST))
        affect(f, call->object->datum, entity->node->a->flags & NODE_CONST,
               is_known ? EFFECT_UNKNOWN : effect, is_known ? doubt_of_call(f, call, NULL) : doubt);
    if (!is_known) {
        change_exposed(f, doubt);
        note_possible_check(f, call, doubt);
    }
    if (find_attribute(entity->node->a->c, "noreturn"))
        end_path(f);
    return as_result(f, type, datum);
}

static void pass_undeclared(struct flow *f, const struct call *call, struct doubt doubt)
{
    note_unresolved(f, call);
    for (size_t i = 0; i < call->count; i++)
        pass_argument(f, call->arguments[i], NULL, EFFECT_UNKNOWN_AND_KEEPS, doubt);
    change_exposed(f, doubt);
}

struct operand call_unseen(struct flow *f, const void *callee, const struct call *call)
{
    struct doubt doubt = doubt_of_call(f, call, NULL);
    const struct datum *result =
        free_result(f, callee, call, result_of_unseen(f, any_type(f), call, doubt));
    /* In pasted code it is a macro such as CUDA_CHECK, or else -D must give its value. */
    if (!f->is_pasted) {
        note_possible_check(f, call, doubt);
        pass_undeclared(f, call, doubt);
    }
    return rvalue(any_type(f), result);
}

const struct datum *unseen_object(struct flow *f, const struct code_type *type,
                                  const struct call *call)
{
    return free_result(f, NULL, call,
                       result_of_unseen(f, type, call, doubt_of_call(f, call, NULL)));
}

struct operand unseen_element(struct flow *f, const struct call *call)
{
    const struct symbol *name = word_symbol(f, W_LEFT_BRACKET);
    struct operand index = *call->arguments;
    if (f->tracer)
        f->tracer->is_complete = false;
    bool is_number =
        index.type && (is_arithmetic(index.type) || value_of(f, index)->kind == DATUM_NUMBER);
    struct key key = is_number ? index_key(f, as_number(f, index))
                               : (struct key){KEY_CALL, call_key(f, name, name, call)};
    return lvalue(any_type(f),
                  part_address(f, call->object->datum, call->object->type, key, any_type(f)));
}

struct operand call_unseen_method(struct flow *f, const struct symbol *name,
                                  const struct call *call)
{
    const struct operand *object = call->object;
    const struct code_type *type = object->type->plain;
    struct doubt doubt = doubt_of_call(f, call, NULL);
    const struct datum *result =
        method_result(f, name, name, call, (struct opening){.type = any_type(f)});
    const struct node *attributes =
        type->kind == TY_RECORD && record_of(&f->scopes, type)->definition
            ? record_of(&f->scopes, type)->definition->node->d
            : NULL;
    if (f->is_pasted || find_attribute(attributes, "reads_only"))
        return rvalue(any_type(f), result);
    uint64_t about = 0;
    if (!is_const(object->type) && call->is_discarded &&
        is_given_numbers(f, call->arguments, call->count, &about))
        store(f, object->datum, object->type, doubtful(f, object->type, doubt));
    affect(f, object->datum, is_const(object->type), EFFECT_UNKNOWN, doubt);
    note_possible_check(f, call, doubt);
    pass_undeclared(f, call, doubt);
    return rvalue(any_type(f), result);
}
