#include "flow/call_graph.h"

struct callee *call_graph_callee(struct call_graph *graph, code_id code)
{
    return map_add(&graph->callees, &code, sizeof code, sizeof(struct callee));
}

const struct callee *known_callers(const struct call_graph *graph, code_id code)
{
    const struct callee *callee = map_find(&graph->callees, &code, sizeof code);
    if (!callee || callee->is_loose || !callee->callers.count)
        return NULL;
    return callee->name && map_find(&graph->loose_names, callee->name, strlen(callee->name))
               ? NULL
               : callee;
}

void call_graph_add(struct call_graph *graph, struct caller caller, code_id callee)
{
    const code_id key[] = {caller.code, callee};
    struct callee *own = call_graph_callee(graph, callee);
    size_t *place = map_add(&graph->calls, key, sizeof key, sizeof *place);
    if (!*place) {
        PUSH(own->callers, caller);
        *place = own->callers.count;
    }
    own->callers.all[*place - 1].is_partial |= caller.is_partial;
}

void call_graph_take(struct call_graph *graph, struct call_graph *own)
{
    MAP_EACH (entry, &own->callees) {
        const struct callee *theirs = map_value(entry);
        code_id code;
        memcpy(&code, entry->key, sizeof code);
        struct callee *callee = call_graph_callee(graph, code);
        if (theirs->name && !callee->name)
            callee->name = arena_text(&graph->callees.arena, theirs->name);
        callee->is_loose |= theirs->is_loose;
        callee->is_private |= theirs->is_private;
        for (size_t i = 0; i < theirs->callers.count; i++)
            call_graph_add(graph, theirs->callers.all[i], code);
    }
    map_add_keys(&graph->loose_names, &own->loose_names);
    call_graph_free(own);
}

void call_graph_free(struct call_graph *graph)
{
    MAP_EACH (entry, &graph->callees)
        free(((struct callee *)map_value(entry))->callers.all);
    map_free(&graph->callees);
    map_free(&graph->calls);
    map_free(&graph->loose_names);
}
