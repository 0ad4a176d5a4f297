/* The evaluator's life: for a unit, for one function that is read, and for a look aside. */
#ifndef FLOW_READING_H
#define FLOW_READING_H

#include "flow/flow.h"

void flow_open(struct flow *f, const struct unit_source *source, struct translation *home,
               struct map *shared_inputs);
void flow_free(struct flow *f);
void reading_open(struct flow *f, struct frame *frame, const struct entity *root, long steps);
void reading_close(struct flow *f);
/* Only frees its lists: the store stays as it is. */
void reading_free(struct flow *f);
/* Evaluates apart from the current path, and leaves no trace on it. */
struct aside {
    struct junction junction;
    struct frame frame;
    struct frame *outer;
    struct kernel_search *search;
    struct tracer *tracer;
    size_t gathered, closures;
    bool wanted_type_only;
};
void step_aside(struct flow *f, struct aside *aside, const struct scope *scope);
void step_back(struct flow *f, struct aside *aside);
/* The place for a message: for the library's code, that of the call. */
const struct token *source_place(const struct flow *f, const struct node *node);
/* In pasted code, the formulas made next remember this place. */
void note_place(struct flow *f, struct place place);

#endif
