/* Who calls the functions that lead to launches. Those of several files add up. */
#ifndef FLOW_CALL_GRAPH_H
#define FLOW_CALL_GRAPH_H

#include "flow/link_index.h"

struct caller {
    code_id code;
    bool is_partial; /* its reading may not have got to each launch behind the call */
};

struct callee {
    VECTOR(struct caller) callers;
    const char *name; /* null unless other files can call it */
    bool is_loose;    /* it has a use that was not followed, as when its address is taken */
    bool is_private;  /* no code outside its file can call it */
};

/* Zero is empty. */
struct call_graph {
    struct map callees, calls;
    struct map loose_names; /* that are called, and have too many definitions to list */
};

struct callee *call_graph_callee(struct call_graph *graph, code_id code);
/* Null unless the function has callers, and all are known. */
const struct callee *known_callers(const struct call_graph *graph, code_id code);
void call_graph_add(struct call_graph *graph, struct caller caller, code_id callee);
/* Adds another's calls, and frees that. */
void call_graph_take(struct call_graph *graph, struct call_graph *own);
void call_graph_free(struct call_graph *graph);

#endif
