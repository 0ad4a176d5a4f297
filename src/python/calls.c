#include "python/calls.h"

#include "flow/arithmetic_calls.h"
#include "formula/program.h"
#include "parse/scanner.h"
#include "python/attributes.h"
#include "python/containers.h"
#include "python/exceptions.h"
#include "python/expressions.h"
#include "python/functions.h"
#include "python/launches.h"
#include "python/natives.h"
#include "python/numbers.h"
#include "python/opens.h"
#include "python/scopes.h"
#include "python/tensors.h"
#include "python/texts.h"
#include "python/tiles.h"

struct gathered {
    value_list arguments;
    VECTOR(struct keyword) keywords;
};

static void gather_keywords(struct python *p, const struct object *value, struct gathered *all,
                            struct python_call *call)
{
    const struct object *entries = with_entries(p, &no_entries, value);
    call->has_more_keywords |= entries->kind != PY_ENTRIES || entries->rest;
    for (uint32_t i = 0; entries->kind == PY_ENTRIES && i < entries->count; i += 2)
        if (text_of_value(entries->items[i]))
            PUSH(all->keywords,
                 (struct keyword){text_of_value(entries->items[i]), entries->items[i + 1]});
}

static void gather(struct python *p, const struct node *argument, struct gathered *all,
                   struct python_call *call)
{
    bool is_plain = argument->kind != NODE_DESIGNATED && argument->kind != NODE_EXPANSION;
    const struct object *value = evaluate_python(p, is_plain ? argument : argument->a);
    if (argument->kind == NODE_DESIGNATED) {
        PUSH(all->keywords, (struct keyword){argument->symbol->text, value});
    } else if (!is_plain && operator_of(argument) == W_POWER) {
        gather_keywords(p, value, all, call);
    } else if (!call->has_more_arguments && is_plain) {
        PUSH(all->arguments, value);
    } else if (!call->has_more_arguments) {
        const struct object *items = listed_items(p, value, MOST_ITEMS);
        call->has_more_arguments = !items;
        for (uint32_t i = 0; items && i < items->count; i++, p->flow.scopes.steps++)
            PUSH(all->arguments, items->items[i]);
    }
}

static struct python_call evaluate_python_arguments(struct python *p, const struct node *node)
{
    struct python_call call = {.node = node};
    struct gathered all = {0};
    EACH_NODE (argument, node->b->a)
        gather(p, argument, &all, &call);
    call.count = all.arguments.count;
    call.keyword_count = all.keywords.count;
    if (call.count)
        call.arguments =
            python_copy(p, all.arguments.all, call.count * sizeof(const struct object *));
    if (call.keyword_count)
        call.keywords =
            python_copy(p, all.keywords.all, call.keyword_count * sizeof *call.keywords);
    free(all.arguments.all);
    free(all.keywords.all);
    return call;
}

static struct python_call joined_calls(struct python *p, const struct python_call *first,
                                       const struct python_call *call)
{
    struct python_call both = *call;
    const struct object **arguments =
        python_alloc(p, (first->count + call->count + 1) * sizeof(const struct object *));
    struct keyword *keywords =
        python_alloc(p, (first->keyword_count + call->keyword_count + 1) * sizeof *keywords);
    both.count = both.keyword_count = 0;
    for (int side = 0; side < 2; side++) {
        const struct python_call *own = side ? call : first;
        for (size_t i = 0; i < own->count && !(side && first->has_more_arguments); i++)
            arguments[both.count++] = own->arguments[i];
        for (size_t i = 0; i < own->keyword_count; i++)
            keywords[both.keyword_count++] = own->keywords[i];
    }
    both.arguments = arguments;
    both.keywords = keywords;
    both.has_more_arguments |= first->has_more_arguments;
    both.has_more_keywords |= first->has_more_keywords;
    return both;
}

struct python_call with_first(struct python *p, const struct object *first,
                              const struct python_call *call)
{
    return joined_calls(p, &(struct python_call){.arguments = &first, .count = 1}, call);
}

const struct object *partial_value(struct python *p, const struct object *callee,
                                   const struct python_call *given)
{
    struct object *partial = new_value(p, PY_PARTIAL);
    partial->callee = callee;
    partial->given = python_copy(p, given, sizeof *given);
    return partial;
}

const struct object *bound_to(struct python *p, const struct object *callee,
                              const struct object *object)
{
    struct python_call given = with_first(p, object, &(struct python_call){0});
    return partial_value(p, callee, &given);
}

static const struct object *any_argument(const struct python_call *call, size_t place)
{
    return place < call->count ? call->arguments[place] : call->keywords[place - call->count].value;
}

static bool is_not_fixed(const struct input *input)
{
    return !input->is_fixed || input->lost;
}

/* Whether no size can have a say in it. */
static bool is_fixed(const struct object *value)
{
    if (value->kind == PY_NUMBER)
        return !has_input_where(value->number, is_not_fixed);
    return value->kind == PY_OPEN
               ? value->open->traits.is_fixed && !value->open->doubt.why
               : value->kind == PY_NONE || value->kind == PY_STRING || value->kind == PY_LIBRARY;
}

static bool has_fixed_arguments(const struct python_call *call)
{
    bool has = !call->has_more_arguments && !call->has_more_keywords;
    for (size_t i = 0; i < call->count + call->keyword_count; i++)
        has &= is_fixed(any_argument(call, i));
    return has;
}

static const struct object *unseen_result(struct python *p, const struct python_call *call,
                                          bool is_input)
{
    struct object *result = (struct object *)open_result(p, call->node);
    if (!is_input)
        result->open->doubt =
            (struct doubt){keep_text(&p->flow, "%.100s is out of sight",
                                     source_text(p, call->node->a ? call->node->a : call->node)),
                           call->node->first};
    result->open->made_by = python_copy(p, call, sizeof *call);
    return result;
}

const struct object *unseen_call(struct python *p, const struct python_call *call)
{
    if (p->kernel)
        return unseen_in_kernel(p, call);
    for (size_t i = 0; i < call->count + call->keyword_count; i++) {
        const struct object *argument = any_argument(call, i);
        forget_contents(p, argument, call->node);
        run_if_launching(p, argument);
        if (argument->kind == PY_FUNCTION)
            forget_captured(p, argument->function, call->node);
    }
    may_raise(p, call->node);
    return unseen_result(p, call, !call->node->b || !call->node->b->a);
}

/* It changes nothing. What it makes of tensors is data, and so an input. */
static const struct object *library_call(struct python *p, const struct library_name *name,
                                         const struct python_call *call)
{
    struct python_call own = *call;
    own.library = name;
    bool is_foreign =
        p->kernel &&
        starts_with(name->path, p->kernel->trace.dialect == DIALECT_TRITON ? "numba" : "triton");
    if (keyword_of(call, "out"))
        forget_shape(p, keyword_of(call, "out"));
    if (call->count && is_word_in(name->name, "setitem delitem iadd"))
        forget_contents(p, *call->arguments, call->node);
    const struct object *result =
        name->call && !is_foreign ? name->call(p, &own, name->name) : NULL;
    bool takes_numbers = false;
    if (result || p->kernel)
        return result ? result : unseen_in_kernel(p, call);
    for (size_t i = 0; i < call->count + call->keyword_count; i++) {
        const struct object *argument = any_argument(call, i);
        takes_numbers |= is_computed(argument) || is_lost_value(argument) ||
                         (!i && argument->kind != PY_STRING &&
                          !(argument->kind == PY_OPEN && argument->open->tensor));
        run_if_launching(p, argument);
    }
    bool asks_device = starts_with(name->name, "get_device_") ||
                       is_word_in(name->name, "current_device device_count getenv");
    result = unseen_result(p, call, !takes_numbers || asks_device);
    result->open->traits.is_fixed =
        asks_device ||
        (!takes_numbers && !starts_with(name->path, "builtins") && has_fixed_arguments(call));
    return result;
}

/* In pasted code -D may define it, and a rounded-up division goes by its name. */
static const struct object *assumed_call(struct python *p, const struct python_call *call)
{
    const char *name = call->node->a->end[-1].symbol->text;
    const struct name *helper = names_find(p->flow.given, name, strlen(name));
    const struct formula *numbers[MOST_HELPER_PARAMETERS];
    bool is_given = helper && helper->body;
    if (!call->count || call->count > COUNT_OF(numbers) ||
        !(is_given || (p->flow.is_pasted && call->count == 2 && names_rounded_up_division(name))))
        return NULL;
    for (size_t i = 0; i < call->count; i++)
        numbers[i] = python_number(p, call->arguments[i], call->node);
    if (is_given)
        return number_value(p, formula_cast(call_given_helper(p->flow.given, helper, numbers,
                                                              call->count, call->node->first),
                                            VALUE_EXACT));
    note_assumption(&p->flow.assumptions, name, "a rounded-up division");
    return number_value(p, rounded_up_division(numbers[0], numbers[1]));
}

/* What a constant of the program gives for constants, as a driver does for a device, is one too. */
static const struct object *call_unseen(struct python *p, const struct object *callee,
                                        const struct python_call *call)
{
    if (p->kernel || !is_fixed(callee) || !has_fixed_arguments(call) || !call->node->b)
        return unseen_call(p, call);
    const struct object *result = unseen_result(p, call, true);
    may_raise(p, call->node);
    result->open->traits.is_fixed = true;
    return result;
}

static const struct object *call_open(struct python *p, const struct object *callee,
                                      const struct python_call *call)
{
    const struct object *result = call->node->kind == NODE_CALL ? assumed_call(p, call) : NULL;
    result = result || p->kernel || p->flow.now.aside ? result : call_as_launch(p, callee, call);
    if (result || !p->flow.is_pasted || p->kernel)
        return result ? result : call_unseen(p, callee, call);
    const char *name = call->node->a->end[-1].symbol->text;
    if (callee->kind == PY_OPEN && call->count < 2)
        return open_result(p, call->node);
    return lost_value(
        p, call->node,
        keep_text(&p->flow, "%.30s is not known; give -D '%.30s(a, b)=EXPRESSION'", name, name));
}

static const struct object *call_leaf(struct python *p, const struct object *callee,
                                      const void *context)
{
    const struct python_call *call = context;
    const struct object *result = NULL;
    struct python_call both;
    callee = decorated(p, callee);
    p->place = call->node;
    switch (callee->kind) {
    case PY_CHOICE:
        return call_object(p, callee, call);
    case PY_FUNCTION:
        result = call_python_function(p, callee, call);
        return result ? result : unseen_call(p, call);
    case PY_CLASS:
        return new_instance(p, callee, call);
    case PY_PARTIAL:
        both = joined_calls(p, callee->given, call);
        return call_object(p, callee->callee, &both);
    case PY_LIBRARY:
        return library_call(p, callee->library, call);
    case PY_KERNEL:
    case PY_LAUNCHER:
        return call_kernel(p, callee, call);
    default:
        result = call_instance(p, callee, call);
        return result ? result : call_open(p, callee, call);
    }
}

const struct object *call_object(struct python *p, const struct object *callee,
                                 const struct python_call *call)
{
    if (p->flow.now.is_dead || is_spent(p) || p->depth >= DEEPEST_EVALUATION)
        return lost_value(p, call->node, too_many_steps);
    p->depth++;
    const struct object *result = for_each_arm(p, callee, call_leaf, call);
    p->depth--;
    return result;
}

const struct object *call_with(struct python *p, const struct object *callee,
                               const struct object *argument, const struct node *node)
{
    struct python_call call = with_first(p, argument, &(struct python_call){.node = node});
    return call_object(p, callee, &call);
}

/* As in `return function(*args, **kwargs)`: it then changes no result. */
static bool hands_result_on(const struct node *decorator)
{
    bool does = false;
    for (const struct token *at = decorator->d->first + 1; at < decorator->d->end && !does; at++)
        does = is_any(at - 1, "return =") && is_name(at) && is_word(at + 1, W_LEFT_PAREN) &&
               is_word(at + 2, W_STAR) && !is_any(after(at + 1), "+ - * / // % << >> **");
    return does;
}

const struct object *decorate(struct python *p, const struct object *decorator,
                              const struct object *inner, const struct node *node)
{
    const struct object *maker = decorator->kind == PY_PARTIAL ? decorator->callee : decorator;
    bool is_kernel = inner->kind == PY_KERNEL;
    bool may_make_kernel =
        maker->kind == PY_LIBRARY
            ? maker->library->call != NULL
            : maker->kind == PY_FUNCTION && maker->function->scope->module->libraries;
    bool may_wrap =
        maker->kind == PY_FUNCTION && (is_kernel || !hands_result_on(maker->function->node));
    const struct object *result =
        may_make_kernel || may_wrap ? call_with(p, decorator, inner, node) : inner;
    if (result->kind == PY_KERNEL && (result != inner || maker->kind == PY_FUNCTION))
        return result;
    return is_kernel                                 ? wrapped_kernel(p, inner, node)
           : may_wrap && result->kind == PY_FUNCTION ? result
                                                     : inner;
}

static const struct object *call_method(struct python *p, const struct object *object,
                                        const void *context)
{
    const struct python_call *call = context;
    const struct node *member = call->node->a;
    const char *name = member->b->symbol->text;
    const struct object *result = NULL;
    object = decorated(p, object);
    p->place = call->node;
    if (object->kind == PY_STRING)
        result = string_method(p, object, name, call);
    else if (object->kind == PY_DICT)
        result = dict_method(p, object, name, call);
    else if (object->kind == PY_LIST)
        result = list_method(p, object, name, call);
    else if (object->kind == PY_TILE)
        result = tile_method(p, object, name, call);
    else if (object->kind == PY_KERNEL)
        result = kernel_method(p, object, name, call);
    else if (strcmp(name, "bit_length") == 0 && is_numeric(object))
        result = number_value(p, bit_length(python_whole(p, object, member->a)));
    else if (!has_attribute_in_sight(p, object, member->b->symbol))
        result = tensor_method(p, object, name, call);
    if (result)
        return result;
    const struct object *method = attribute_of(p, object, member->b->symbol, member);
    if (method->kind == PY_OPEN)
        forget_contents(p, object, call->node);
    result = call_object(p, method, call);
    /* What an object that was not followed gives is no better known. */
    if (is_lost_value(method) && result->kind == PY_OPEN && !result->open->doubt.why)
        result->open->doubt = method->open->doubt;
    return result;
}

const struct object *evaluate_python_call(struct python *p, const struct node *node)
{
    const struct node *callee = node->a;
    bool is_subscripted = callee->kind == NODE_INDEX;
    const struct object *object =
        evaluate_python(p, is_subscripted || callee->kind == NODE_MEMBER ? callee->a : callee);
    const struct object *key = is_subscripted ? evaluate_python(p, callee->b) : NULL;
    struct python_call call = evaluate_python_arguments(p, node);
    if (p->flow.now.is_dead || is_spent(p))
        return lost_value(p, node, too_many_steps);
    if (!p->now->is_repeated && !p->flow.now.aside && !p->kernel)
        add_to_set(&p->met, node);
    const struct object *inherited = callee->kind == NODE_MEMBER && callee->a->kind == NODE_CALL &&
                                             is(callee->a->a->first, "super")
                                         ? method_of_super(p, callee->b->symbol)
                                         : NULL;
    if (inherited)
        return call_object(p, inherited, &call);
    if (callee->kind == NODE_MEMBER)
        return for_each_arm(p, object, call_method, &call);
    return key ? call_subscripted(p, object, key, &call) : call_object(p, object, &call);
}
