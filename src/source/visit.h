/* What the reader learns at a launch, each time that it gets there. */
#ifndef SOURCE_VISIT_H
#define SOURCE_VISIT_H

#include "formula/launch_formula.h"
#include "source/declarations.h"

/* The conditions on the way to a place, the latest first. */
struct guard {
    const struct formula *condition;
    const struct guard *before;
};

/* What the kernel's source tells. A null formula is not told. */
struct kernel_facts {
    const struct declaration *declaration; /* null if none is in sight */
    const struct formula *launch_bounds, *static_smem, *size[AXES];
    struct shape required_cluster;
    uint64_t extern_element_bytes; /* of its extern __shared__: 0 without, UNKNOWN if not known */
    const struct token *extern_use;
    bool has_unsized_smem, is_overloaded;
    const char *lost; /* why a declared limit could not be read, or null */
};

struct visit {
    const struct token *mark;        /* <<<, or the name of the launching function */
    const struct token *begin, *end; /* of the launch; <<<>>> ends before its arguments */
    const char *lost;                /* what else could not be followed, or null */
    const struct token *call;        /* of the wrapper through which it was reached, or null */
    const char *kernel;              /* as written */
    const char *instance;            /* with the values of its template arguments */
    struct launch_formula launch;
    struct kernel_facts facts;
    const struct formula *opt_in; /* the dynamic shared memory opted in to on the way; -1: none */
    const struct guard *guard;
    const struct declaration *root; /* the function in which the reading began */
    bool is_generic;                /* that has template parameters, which were left open */
    bool is_dead;
    bool is_cooperative;
};

/* A call of cudaFuncSetAttribute. */
struct attribute_call {
    const char *instance;       /* null where the kernel could not be told */
    const struct formula *smem; /* null for the non-portable cluster size */
    const struct declaration *root;
};

/* Where code stands, for a message or a correction. */
struct place {
    enum { PLACE_OPERATION, PLACE_CAST, PLACE_DECLARATION, PLACE_CONVERSION, PLACE_SLIP } kind;
    const struct token *first, *end;
    const struct token *part, *part_end; /* the type, or the divisor */
};

#endif
