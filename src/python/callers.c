#include "python/callers.h"

#include "python/containers.h"
#include "python/functions.h"
#include "python/tensors.h"

static bool is_private(const struct outer_function *function)
{
    return !function->owner && *function->node->c->symbol->text == '_';
}

static bool holds_kernel(const struct object *value)
{
    if (value->kind == PY_CHOICE)
        return holds_kernel(value->arms[0]) || holds_kernel(value->arms[1]);
    return value->kind == PY_KERNEL || value->kind == PY_LAUNCHER ||
           (value->kind == PY_FUNCTION && value->function->node->a->c);
}

/* Whether the callee's own reading, with an input in its place, has missed something. */
static bool tells_more(const struct object *value)
{
    if (value->kind == PY_OPEN)
        return value->open->fields || (value->open->class && !value->open->traits.is_parameter) ||
               has_own_shape(value->open);
    if (value->kind == PY_NUMBER)
        return value->number->type != VALUE_BOOL && !(value->number->input_bits & LOST_BIT) &&
               (!input_of(formula_bare(value->number)) || value->number->input_bits & GIVEN_BIT);
    return value->kind == PY_TUPLE || value->kind == PY_LIST || value->kind == PY_FUNCTION;
}

static void note_constant(struct python *p, const struct node *parameter,
                          const struct object *value, struct activation *callee)
{
    if (!is_whole_value(value) || value->number->outcome.host.whole < 0)
        return;
    struct passed_constant constant = {parameter->c->symbol,
                                       SHAPE((uint64_t)value->number->outcome.host.whole, 1, 1),
                                       callee->passed};
    callee->passed = python_copy(p, &constant, sizeof constant);
}

enum following enter_callee(struct python *p, const struct python_function *function,
                            const struct python_call *call, const struct object *const *values,
                            struct activation *callee)
{
    const struct module *module = function->scope->module;
    const struct outer_function *own = outer_function_of(&module->outline, function->node);
    if (p->kernel ||
        !(own ? own->leads_to_launch : may_launch(&module->outline, function->node->d)))
        return p->kernel ? IS_LAUNCHING : IS_HELPER;
    if (!own)
        return IS_LAUNCHING;
    bool has_kernel = false;
    bool is_worth_it = is_private(own) || p->loading;
    bool is_first = !callee->outermost_call;
    EACH_NODE (parameter, function->node->a->b) {
        has_kernel |= holds_kernel(*values);
        is_worth_it |= tells_more(*values);
        if (is_first)
            note_constant(p, parameter, *values, callee);
        values++;
    }
    /* Its own reading cannot know that it launches what it is given. */
    bool is_read_by_itself = module->file->offer && !has_kernel && !p->flow.is_pasted;
    if (p->flow.now.aside || (is_read_by_itself && !is_worth_it))
        return IS_ASIDE;
    callee->entry_guard = p->flow.now.guard;
    callee->outermost_call = is_first ? call->node->first : callee->outermost_call;
    if (!is_read_by_itself || callee->is_repeated)
        return IS_LAUNCHING;
    callee->is_repeated = true;
    callee->callee = python_code_id(p, function->node->token);
    call_graph_add(&p->flow.calls, (struct caller){.code = p->root}, callee->callee);
    call_graph_callee(&p->flow.calls, callee->callee)->is_loose |=
        !is_private(own) || callee->callee == p->root;
    add_to_set(&p->followed, call->node);
    return IS_LAUNCHING;
}

void note_open_functions(struct python *p)
{
    const struct outline *outline = &p->home->outline;
    MAP_EACH (entry, &outline->functions) {
        const struct outer_function *function = map_value(entry);
        const struct name_facts *facts = facts_of_name(outline, function->node->c->symbol);
        bool is_loose = facts->other_uses || !is_private(function);
        for (const struct call_place *call = facts->calls; call && !is_loose; call = call->next)
            is_loose = !is_in_set(&p->followed, call->node);
        if (function->leads_to_launch && is_loose)
            call_graph_callee(&p->flow.calls, python_code_id(p, function->node->token))->is_loose =
                true;
    }
}
