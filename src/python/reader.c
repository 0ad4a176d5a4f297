#include "python/reader.h"

#include "flow/reading.h"
#include "flow/unit.h"
#include "python/attributes.h"
#include "python/callers.h"
#include "python/calls.h"
#include "python/expressions.h"
#include "python/functions.h"
#include "python/imports.h"
#include "python/launches.h"
#include "python/opens.h"
#include "python/scopes.h"

enum { LEAST_STEPS = 400000, STEPS_FOR_EACH_TOKEN = 40, FILE_STEPS = 1000000 };

static void begin_reading(struct python *p, struct activation *top, const struct node *code)
{
    *top = (struct activation){.scope = scope_of_module(p, p->home), .depth = -1};
    p->now = top;
    p->last_step =
        p->flow.scopes.steps + LEAST_STEPS + STEPS_FOR_EACH_TOKEN * (code->end - code->first);
    map_free(&p->input_names);
    map_free(&p->renamings);
}

static void end_reading(struct python *p)
{
    junction_undo(&p->flow, &(struct junction){0});
    p->closures.count = 0;
    p->now = NULL;
}

static bool launches_elsewhere(struct python *p, const struct node *call)
{
    const struct node *root = root_of_path(call->a);
    if (!root || !call->b->a || !is_import(p, p->now->scope, root->symbol))
        return false;
    const struct object *callee = evaluate_in_scope(p, p->now->scope, call->a);
    const struct module *module =
        callee->kind == PY_FUNCTION ? callee->function->scope->module : NULL;
    const struct outer_function *function =
        module ? outer_function_of(&module->outline, callee->function->node) : NULL;
    return function && function->leads_to_launch && module->libraries;
}

static void find_roots(struct python_reader *reader)
{
    struct python *p = &reader->python;
    const struct outline *outline = &p->home->outline;
    struct activation top;
    struct map callers = {0};
    begin_reading(p, &top, p->home->block);
    MAP_EACH (entry, &outline->names)
        for (const struct call_place *call = ((const struct name_facts *)map_value(entry))->calls;
             call && p->home->libraries; call = call->next)
            if (call->function && !call->function->leads_to_launch &&
                launches_elsewhere(p, call->node))
                add_to_set(&callers, call->function);
    MAP_EACH (entry, &outline->functions) {
        const struct outer_function *function = map_value(entry);
        if ((function->leads_to_launch || is_in_set(&callers, function)) &&
            !has_decorator(function->node, "jit rawkernel"))
            PUSH(reader->roots, function);
    }
    map_free(&callers);
    end_reading(p);
}

/* What was judged of a launch before the steps ran out may not be all. */
static void give_up_visits(struct python *p)
{
    for (size_t i = 0; i < p->flow.visits.count; i++)
        p->flow.visits.all[i].lost = too_many_steps;
}

void python_open(struct python_reader *reader)
{
    struct python *p = &reader->python;
    const struct unit_source *source = &reader->source;
    *p = (struct python){{reader->modules->files->symbols, .given = source->given,
                          .shared_inputs = &p->shared_inputs, .merge_python = merge_python_data,
                          .is_pasted = source->is_pasted,
                          .lets_sizes_be_empty = source->lets_sizes_be_empty, .pool = source->pool},
                         reader->modules,
                         reader->module,
                         .library = source->library};
    p->flow.scopes.pool = source->pool;
    source->pool->is_python = true;
    p->root = python_code_id(p, p->home->block->first) + 1;
    EACH_NODE (statement, source->is_pasted ? p->home->block->a : NULL)
        p->last_statement = statement;
    scope_of_module(p, p->home);
    if (p->has_spent_home)
        give_up_visits(p);
    find_roots(reader);
}

/* A default is what a caller that is out of sight may leave. */
static void call_with_defaults(struct python *p, struct python_function *function,
                               const struct object **values)
{
    bool has_number = false;
    const struct object **value = values;
    EACH_NODE (parameter, function->node->a->b) {
        const struct object *usual = default_of(p, function, parameter);
        if (usual && is_whole_value(usual) && usual->number->outcome.host.whole > 1) {
            *value = usual;
            has_number = true;
        }
        value++;
    }
    map_free(&p->input_names);
    if (has_number)
        run_python_function(p, function, values,
                            (struct activation){.callee = p->root, .is_repeated = true});
}

static void read_root(struct python *p, const struct outer_function *root)
{
    const struct node *node = root->node;
    struct activation top;
    begin_reading(p, &top, node);

    assume_defined(p, node);
    struct python_function *function = function_value(p, node)->function;
    const struct object *class = root->owner ? class_at(p, root->owner) : NULL;
    const struct object **values = match_arguments(
        p, node, &(struct python_call){.has_more_arguments = true, .has_more_keywords = true});
    p->root = python_code_id(p, node->token);
    p->root_name = node->c->symbol->text;
    if (class && node->a->b && !has_decorator(node, "staticmethod"))
        *values = has_decorator(node, "classmethod")
                      ? class
                      : any_instance(p, class, node->a->b->c->symbol->text);
    struct junction before = junction_open(&p->flow);
    run_python_function(p, function, values, (struct activation){0});
    if (is_spent(p))
        give_up_visits(p);
    junction_undo(&p->flow, &before);
    if (!root->owner)
        call_with_defaults(p, function, values);

    end_reading(p);
}

static void add_unreached(struct python *p, const struct call_place *place)
{
    const struct node *node = place->node;
    const struct node *callee = node->kind == NODE_CALL ? node->a : node;
    const struct node *named = callee->kind == NODE_INDEX ? callee->a
                               : callee->kind == NODE_CALL && callee->a->kind == NODE_MEMBER
                                   ? callee->a->a
                                   : callee;
    bool is_dead = is_in_set(&p->passed_over, node);
    if (is_in_set(&p->met, node) || !root_of_path(named) ||
        (place->function && has_decorator(place->function->node, "jit rawkernel")))
        return;
    const struct object *kernel = decorated(p, evaluate_in_scope(p, p->now->scope, named));
    /* What is not called where it is subscripted may as well be a local table. */
    bool is_used_so = node != callee || is_import(p, p->now->scope, root_of_path(named)->symbol);
    bool may_be_kernel = !is_dead && kernel->kind == PY_OPEN && callee->kind == NODE_INDEX &&
                         is_used_so && callee->b->kind != NODE_LITERAL &&
                         p->home->libraries & (USES_TRITON | USES_NUMBA);
    if (kernel->kind != PY_KERNEL && !may_be_kernel)
        return;
    struct visit visit =
        begin_visit(p, may_be_kernel ? DIALECT_TRITON : kernel->kernel->dialect, callee, node);
    visit.lost = "the code around it could not be followed";
    visit.is_dead = is_dead;
    PUSH(p->flow.visits, visit);
}

bool python_read_next(struct python_reader *reader)
{
    struct python *p = &reader->python;
    struct activation top;
    for (; p->flow.visits.count; p->flow.visits.count--)
        trace_release(LAST(p->flow.visits).trace);
    if (reader->done > reader->roots.count)
        return false;
    if (reader->done++ < reader->roots.count) {
        /* All that a reading makes lasts as long as its file. The launches of the rest are unknown.
         */
        if (p->flow.scopes.steps + p->kernel_steps <
            FILE_STEPS + STEPS_FOR_EACH_TOKEN * (long)p->home->tokens.count)
            read_root(p, reader->roots.all[reader->done - 1]);
        return true;
    }
    for (size_t i = 0; i < p->home->outline.candidates.count; i++) {
        begin_reading(p, &top, p->home->outline.candidates.all[i].node);
        add_unreached(p, &p->home->outline.candidates.all[i]);
        end_reading(p);
    }
    note_open_functions(p);
    return true;
}

void python_close(struct python_reader *reader)
{
    struct python *p = &reader->python;
    struct map *const maps[] = {&p->memory,        &p->libraries,   &p->texts,
                                &p->shared_inputs, &p->input_names, &p->lasting_names,
                                &p->renamings,     &p->met,         &p->followed,
                                &p->passed_over,   &p->cxx_sources};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        map_free(maps[i]);
    for (size_t i = 0; i < p->cxx_units.count; i++) {
        unit_close(p->cxx_units.all[i]);
        free(p->cxx_units.all[i]);
    }
    reading_free(&p->flow);
    flow_free(&p->flow);
    free(p->cxx_units.all);
    free(p->closures.all);
    free(reader->roots.all);
}
