/* What code may lead to, by the names in it. It errs on the side of yes. */
#ifndef FLOW_REACH_H
#define FLOW_REACH_H

#include "names/entities.h"
#include "source/preprocessor.h"

enum reach_bit {
    REACHES_LAUNCH = 1,
    REACHES_ATTRIBUTE = 2, /* a call that sets one */
    REACHES_STATIC_SMEM = 4,
    REACHES_EXTERN_SMEM = 8,
    REACHES_GRID = 16,
    REACHES_SYNC = 32,
    REACHES_ARCHITECTURE = 64,
};

/* An entity whose code has some name. */
struct mention {
    const struct entity *entity;
    const struct mention *next;
};

/* Zero is empty. */
struct reach {
    struct side_table symbols;
    struct map of_nodes;
    const struct tokens *tokens;
    const struct omissions *omissions;
    unsigned walks;
    unsigned of_unit; /* what any of its code leads to */
};

void reach_open(struct reach *reach, const struct entities *entities, const struct tokens *tokens,
                const struct omissions *omissions);
/* What a function that is only declared here leads to. */
void reach_add(struct reach *reach, const struct entity *entity, unsigned bits);
unsigned reach_of(struct reach *reach, const struct node *node);
unsigned reach_of_name(struct reach *reach, const struct symbol *name);
/* Whether a part of it that only a device compiles has a name that its other code has as a value.
 */
bool device_code_shares_names(struct reach *reach, const struct node *node);
const struct mention *mentions_of(struct reach *reach, const struct symbol *name);
/* The functions, variables and aliases of this name, and the constructors of such a class. */
const struct mention *bearers_of(struct reach *reach, const struct symbol *name);
/* A constructor or an operator is called by the name of its class. Null if it has none. */
const struct symbol *called_by(const struct entity *entity);
/* Whether any code but its own declarations has that name. */
bool is_used(struct reach *reach, const struct entity *entity);

struct entity_list {
    const struct entity **all;
    size_t count, room;
};

/* Adds all that may lead to it, some more than once. */
void list_callers(struct reach *reach, const struct entity *entity, struct entity_list *callers);
void reach_free(struct reach *reach);

#endif
