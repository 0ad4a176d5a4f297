#include "python/functions.h"

#include "flow/repetition.h"
#include "python/callers.h"
#include "python/calls.h"
#include "python/containers.h"
#include "python/expressions.h"
#include "python/opens.h"
#include "python/scopes.h"
#include "python/statements.h"
#include "python/tensors.h"
#include "python/texts.h"
#include "util/hash.h"

enum { HELPER_STEPS = 30000, SETUP_STEPS = 300, DEEPEST_RECURSION = 2 };

code_id python_code_id(const struct python *p, const struct token *place)
{
    struct file_identity file = module_at(p->modules, place)->file->identity;
    return hash_word(hash_word(hash_word(HASH_START, file.device), file.inode), place->offset);
}

/* The tests under which a module's own code defines a function. None, if it does so twice. */
struct definition {
    const struct guard *guard;
    bool is_made;
};

static struct definition *definition_of(struct python *p, const struct node *function)
{
    return remembered(p, function, &p->loading, sizeof(struct definition));
}

static void note_definition(struct python *p, const struct node *function)
{
    struct definition *own = definition_of(p, function);
    *own = (struct definition){own->is_made ? NULL : p->flow.now.guard, true};
}

void assume_defined(struct python *p, const struct node *function)
{
    for (const struct guard *guard = definition_of(p, function)->guard; guard;
         guard = guard->before)
        if (!(guard->condition->input_bits & LOST_BIT))
            follow(&p->flow, guard->condition);
}

const struct object *function_value(struct python *p, const struct node *node)
{
    struct python_function function = {node, .scope = p->now->scope};
    struct object *value = new_value(p, PY_FUNCTION);
    const struct outline *outline = &function.scope->module->outline;
    function.at_definition = new_scope(p, function.scope);
    EACH_NODE (decorator, node->a->c)
        keep_names(p, function.at_definition, decorator);
    EACH_NODE (parameter, node->a->b)
        if (parameter->b)
            keep_names(p, function.at_definition, parameter->b);
    if (p->loading && !p->now->function)
        note_definition(p, node);
    /* A method does not see the names of its class. */
    if (function.scope->is_of_class)
        function.scope = (struct python_scope *)function.scope->outer;
    for (struct python_scope *scope = function.scope; scope;
         scope = (struct python_scope *)scope->outer)
        scope->is_captured = true;
    value->function = python_copy(p, &function, sizeof function);
    if (!outer_function_of(outline, node) && !p->kernel && may_launch(outline, node->d))
        PUSH(p->closures, value);
    return value;
}

bool has_decorator(const struct node *function, const char *names)
{
    EACH_NODE (decorator, function->a->c)
        if (is_any((decorator->kind == NODE_CALL ? decorator->a : decorator)->end - 1, names))
            return true;
    return false;
}

const struct object *evaluate_in_scope(struct python *p, struct python_scope *scope,
                                       const struct node *node)
{
    struct activation *outer = p->now;
    struct activation own = {outer, scope, .depth = outer->depth + 1, .is_repeated = true};
    p->now = &own;
    const struct object *value = evaluate_python(p, node);
    p->now = outer;
    return value;
}

static const struct object *apply_decorators(struct python *p, const struct object *plain,
                                             const struct node *decorator)
{
    if (!decorator || p->depth >= DEEPEST_EVALUATION)
        return plain;
    p->depth++;
    const struct object *inner = apply_decorators(p, plain, decorator->next);
    p->depth--;
    return decorate(p, evaluate_in_scope(p, plain->function->at_definition, decorator), inner,
                    decorator);
}

const struct object *decorated(struct python *p, const struct object *value)
{
    struct python_function *function =
        value->kind == PY_FUNCTION && !value->is_plain ? value->function : NULL;
    if (!function || !function->node->a->c || function->is_being_decorated || p->kernel)
        return value;
    struct object *plain = python_copy(p, value, sizeof *value);
    plain->is_plain = true;
    function->is_being_decorated = true;
    const struct object *result = apply_decorators(p, plain, function->node->a->c);
    function->is_being_decorated = false;
    return result;
}

static const struct object *other_keywords(struct python *p, const struct node *function,
                                           const struct python_call *call)
{
    const struct object *entries = with_keywords(
        p, &no_entries,
        &(struct python_call){call->node, .has_more_keywords = call->has_more_keywords});
    for (size_t i = 0; i < call->keyword_count; i++) {
        const struct node *parameter = function->a->b;
        while (parameter && strcmp(parameter->c->symbol->text, call->keywords[i].name) != 0)
            parameter = parameter->next;
        if (!parameter)
            entries = with_entry(p, entries, string_value(p, call->keywords[i].name),
                                 call->keywords[i].value);
    }
    return holder_of(p, PY_DICT, entries);
}

const struct object **match_arguments(struct python *p, const struct node *function,
                                      const struct python_call *call)
{
    const struct object **values =
        python_alloc(p, (chain_length(function->a->b) + 1) * sizeof(const struct object *));
    const struct object **value = values;
    size_t place = 0;
    EACH_NODE (parameter, function->a->b) {
        if (!(parameter->flags & NODE_PACK))
            *value = argument_of(call, parameter->flags & NODE_BY_KEYWORD ? SIZE_MAX : place++,
                                 parameter->c->symbol->text);
        else if (operator_of(parameter) == W_POWER)
            *value = other_keywords(p, function, call);
        else if (!call->has_more_arguments)
            *value = items_value(p, PY_TUPLE, place < call->count ? call->arguments + place : NULL,
                                 call->count - (size_t)smaller(place, call->count));
        value++;
    }
    return values;
}

const struct object *default_of(struct python *p, const struct python_function *function,
                                const struct node *parameter)
{
    return parameter->b ? evaluate_in_scope(p, function->at_definition, parameter->b) : NULL;
}

const struct object *open_parameter(struct python *p, const struct python_function *function,
                                    const struct node *parameter)
{
    const struct object *usual = default_of(p, function, parameter);
    const struct formula *number = usual && usual->kind == PY_NUMBER ? usual->number : NULL;
    const struct token *type =
        parameter->a && root_of_path(parameter->a) ? parameter->a->end - 1 : &end_token;
    bool is_flag = is(type, "bool") || (number && number->type == VALUE_BOOL);
    struct open open = {parameter->c->symbol->text,
                        .traits = {.low = !is_flag, .high = is_flag, .is_parameter = true},
                        .is_number = is(type, "int") || is_flag,
                        .is_float = is(type, "float") || (number && is_real_type(number->type))};
    if (number && formula_is_whole(number) && number->outcome.host.whole < 1)
        open.traits.low = number->outcome.host.whole;
    const struct object *value = open_value(p, open);
    if (is_any(type, "Tensor ndarray"))
        tensor_of(p, value->open);
    if (parameter->flags & NODE_PACK && operator_of(parameter) == W_POWER)
        return holder_of(p, PY_DICT, with_entries(p, &no_entries, value));
    return value;
}

const struct object *run_python_function(struct python *p, struct python_function *function,
                                         const struct object *const *values, struct activation own)
{
    struct flow *f = &p->flow;
    const struct node *node = function->node;
    struct junction returns = junction_open(f);
    size_t closures = p->closures.count;
    own.caller = p->now;
    own.scope = new_scope(p, function->scope);
    own.function = node;
    own.result = new_cell(f, NULL, NULL, NULL);
    own.returns = &returns;
    own.breaks = own.continues = NULL;
    function->has_run = true;
    p->now = &own;
    EACH_NODE (parameter, node->a->b) {
        const struct object *value = values ? *values++ : NULL;
        bind_variable(p, parameter->c->symbol,
                      value ? value : open_parameter(p, function, parameter));
    }
    const struct object *last =
        node->kind == NODE_LAMBDA ? evaluate_python(p, node->d) : &none_value;
    if (node->kind == NODE_FUNCTION)
        run_python(p, node->d);
    if (!f->now.is_dead)
        write_value(p, own.result, last);
    junction_join(f, &returns);
    /* Those that a helper gives back are its caller's to call. */
    if (!own.depth)
        run_unused_closures(p, closures);
    close_scope(own.scope);
    own.result->is_gone = true;
    p->now = own.caller;
    return own.result->value && !f->now.is_dead ? cell_value(own.result) : &none_value;
}

void run_if_launching(struct python *p, const struct object *value)
{
    for (size_t i = p->closures.count; value->kind == PY_FUNCTION && i--;) {
        if (p->closures.all[i]->function != value->function || value->function->has_run)
            continue;
        struct activation own = *p->now;
        struct junction aside = junction_open(&p->flow);
        own.handlers = NULL;
        own.depth++;
        p->flow.now.is_dead = false;
        run_python_function(p, value->function, NULL, own);
        junction_undo(&p->flow, &aside);
    }
}

void run_unused_closures(struct python *p, size_t since)
{
    for (size_t i = since; i < p->closures.count && !is_spent(p); i++)
        if (!p->closures.all[i]->function->has_run)
            run_if_launching(p, p->closures.all[i]);
    p->closures.count = since;
}

static bool goes_too_deep(const struct python *p, const struct node *function)
{
    int rounds = 0;
    for (const struct activation *each = p->now; each; each = each->caller)
        rounds += each->function == function;
    return rounds >= DEEPEST_RECURSION || p->now->depth >= DEEPEST_CALL;
}

static const struct object **with_defaults(struct python *p, const struct python_function *function,
                                           const struct python_call *call)
{
    const struct object **values = match_arguments(p, function->node, call);
    const struct object **value = values;
    EACH_NODE (parameter, function->node->a->b) {
        bool may_be_given = call->has_more_keywords ||
                            (call->has_more_arguments && !(parameter->flags & NODE_BY_KEYWORD));
        if (!*value || (*value)->kind == PY_CHOICE) {
            const struct object *usual = may_be_given ? NULL : default_of(p, function, parameter);
            *value = or_else(p, *value,
                             usual ? usual
                                   : lost_value(p, call->node,
                                                "it is passed by a * or ** that was not followed"));
        }
        value++;
    }
    return values;
}

static bool is_constructor(const struct node *function)
{
    return function->c && is(function->c->token, "__init__");
}

/* An object that was not seen being made may hide any member of its class. */
static const struct object *not_followed(const struct node *function,
                                         const struct python_call *call)
{
    if (is_constructor(function) && call->count && (*call->arguments)->kind == PY_OPEN)
        (*call->arguments)->open->class = NULL;
    return NULL;
}

const struct object *call_python_function(struct python *p, const struct object *value,
                                          const struct python_call *call)
{
    struct flow *f = &p->flow;
    struct python_function *function = value->function;
    /* What another module makes for itself mostly looks the machine over, for each file anew. */
    bool is_setup = p->loading && f->now.aside && is_constructor(function->node);
    const void *budget = is_setup ? (const void *)&f->now.aside : &p->last_step;
    bool *is_costly = remembered(p, function->node, budget, sizeof *is_costly);
    struct activation own = *p->now;
    if ((*is_costly && !p->kernel &&
         !may_launch(&function->scope->module->outline, function->node->d)) ||
        function->node->flags & NODE_YIELDS || goes_too_deep(p, function->node))
        return not_followed(function->node, call);
    const struct object **values = with_defaults(p, function, call);
    enum following following = enter_callee(p, function, call, values, &own);

    struct trial trial = open_trial(f);
    long last_step = p->last_step;
    bool is_limited = following != IS_LAUNCHING;
    long most = is_setup ? SETUP_STEPS : HELPER_STEPS;
    if (is_limited && f->scopes.steps + most < last_step)
        p->last_step = f->scopes.steps + most;
    own.depth++;
    f->now.aside += following == IS_ASIDE;
    const struct object *result = run_python_function(p, function, values, own);
    f->now.aside -= following == IS_ASIDE;
    *is_costly = is_limited && is_spent(p);
    if (is_limited)
        p->last_step = last_step;
    if (*is_costly)
        undo_trial(f, &trial);
    return *is_costly ? not_followed(function->node, call) : result;
}
