/* Follows a declaration into the file that defines it. A file is linked when it is first needed. */
#ifndef FLOW_LINKING_H
#define FLOW_LINKING_H

#include "flow/flow.h"

/* The places that may define what a file declares. */
struct definitions {
    struct link_place all[MOST_DEFINITIONS + 1];
    size_t count;
    bool are_all; /* else there are more, or one under an #if that was skipped */
};

const struct definitions *definitions_of(struct flow *f, const struct entity *entity);
/* Null if no other file can know it. */
const struct link_name *link_name_of(struct flow *f, const struct entity *entity);
/* The file's own translation, or another's. Null if it cannot be read, or past the budget. */
struct translation *link_file(struct flow *f, size_t file);
/* True if all its definitions in the run mean the same; it then has the first. */
bool link_function(struct flow *f, struct function *function);
/* The same for a variable. Null if it has none. */
const struct entity *link_variable(struct flow *f, const struct entity *variable);
/* Whether the run is one whole program, in which no code may write it. */
bool is_never_written(struct flow *f, const struct entity *variable, const struct code_type *type);

static inline bool is_foreign(const struct flow *f, const struct entity *entity)
{
    return !is_in_library(entity) && !entities_hold(&f->home->entities, entity->node->first);
}

#endif
