/* What the evaluator learns at a launch, each time that it gets there. */
#ifndef FLOW_VISIT_H
#define FLOW_VISIT_H

#include "core/dialect.h"
#include "flow/carriers.h"
#include "flow/link_index.h"
#include "formula/launch_formula.h"
#include "names/scopes.h"

/* The conditions on the way to a place, the latest first. */
struct guard {
    const struct formula *condition;
    const struct guard *before;
    uint32_t depth;
    bool is_test;   /* where it is false the program goes on; else it ends, or throws */
    bool is_unsure; /* it may never hold, by constants or code that are out of sight */
};

/* A kernel with its template arguments. The same instance is one object. */
struct instance {
    const struct entity *definition; /* or a declaration; null if the kernel is out of sight */
    const struct arguments *arguments;
    const void *identity; /* of one that is out of sight */

    const struct entity *declaration;
    const struct scope *outer;
    const struct symbol *name; /* null for a pointer of which nothing is known */
    bool is_addressed;
};

/* What a kernel's source tells, on one architecture. A null formula is not told. */
struct kernel_facts {
    const struct formula *launch_bounds, *static_smem;
    struct shape required_cluster;
    uint64_t extern_element_bytes; /* of its extern __shared__: 0 without, UNKNOWN if not known */
    const struct token *grid_sync; /* a call that needs a cooperative launch, or null */
    const char *lost;              /* why a declared limit could not be read, or null */
    bool may_skip_grid_sync;
    bool only_passes_extern; /* as an argument, which an instance may leave unused */
    bool has_head, has_body; /* they are in sight, and were read in full */
};

/* As the library's __launch_attributes has them. */
enum launch_attribute {
    HAS_CLUSTER,
    IS_COOPERATIVE,
    ALLOWS_LARGE_SMEM,
    FORBIDS_LARGE_SMEM,
    ALLOWS_LARGE_CLUSTER,
    FORBIDS_LARGE_CLUSTER,
    LAUNCH_ATTRIBUTES
};

/* A whole number or a dim3 that a call gives to a parameter. */
struct passed_constant {
    const struct symbol *name;
    struct shape value;
    const struct passed_constant *next;
};

/* As a launch of Triton was given them. */
struct triton_settings {
    const struct formula *warps, *programs[AXES];
    bool is_for_other_maker; /* whose own Triton takes any length */
    bool has_foreign_option; /* NVIDIA's Triton would refuse it */
};

struct visit {
    const struct token *mark; /* <<<, or the name of the launching function */
    const struct token *end;  /* of the launch; <<<>>> ends before its arguments */
    const struct token *kernel, *kernel_end;
    const struct token *call;             /* the outermost through which it was reached, or null */
    const struct passed_constant *passed; /* by that call */
    const char *lost;                     /* why nothing more is known of it, or null */
    const struct instance *instance;
    const struct formula *grid[AXES], *block[AXES], *cluster[AXES], *smem;
    struct trace *trace;                  /* or null */
    const struct kernel_facts *facts;     /* of a kernel in Python; else null */
    struct unit *unit;                    /* of a kernel that Python gives as C++; else null */
    const struct triton_settings *triton; /* or null */

    const struct token *missed_switch; /* if it is no launch, as that has no case for the value */
    const struct formula *missed_value;
    const struct formula *opt_in; /* the dynamic shared memory opted in to on the way; -1: none */
    const struct formula *cluster_opt_in; /* the same for clusters of over 8 blocks: 0 or 1 */
    const struct formula *resident; /* the blocks that CUDA has said to fit at once, or null */
    const struct formula *fits;     /* with `resident`: where that is not 0 */
    const struct formula *multiprocessors; /* the target's, for a cooperative launch */
    const struct guard *guard;
    const struct guard
        *choice; /* those that lead to its function, or pick its kernel or attributes */
    const struct entity *root; /* in which the reading began */
    const char *root_name;     /* or null */
    code_id root_code;
    code_id callee;         /* the first on the way that is also read by itself, or 0 */
    carrier_set wide_sizes; /* if it is repeated: those made of a size of 64 bits */
    enum dialect dialect;
    bool omits_smem;
    bool takes_empty_grid;
    bool is_one_of_several;    /* it is in a loop, or another launch soon follows */
    bool has_remainder_launch; /* a later launch has a % in it, or in the test before it */
    bool has_allocation;       /* an argument points into one that is in sight */
    bool has_fallback; /* another launch runs instead if the opt-in to its very bytes fails */
    bool is_cooperation_unsure; /* IS_COOPERATIVE is set, as it may be */
    bool is_open;               /* a template's arguments were left open */
    bool is_repeated;           /* its function is also read by itself, for all of its inputs */
    bool is_dead;               /* no path reaches it here */
    unsigned attributes;        /* a bit for each enum launch_attribute */
};

static inline bool has_attribute(const struct visit *visit, enum launch_attribute attribute)
{
    return visit->attributes >> attribute & 1;
}

static inline bool is_surely_cooperative(const struct visit *visit)
{
    return has_attribute(visit, IS_COOPERATIVE) && !visit->is_cooperation_unsure;
}

/* A call that sets a kernel's attribute, or that may. */
struct attribute_call {
    const struct instance *instance;
    enum attribute_kind { SETS_SMEM, SETS_LARGE_CLUSTER, SETS_REQUIRED_CLUSTER } kind;
    const struct formula *value;
    const struct entity *root;
    bool is_open; /* as a visit is */
    bool may_be_left_out;
};

/* Where code stands, for a message or a correction. */
struct place {
    enum { PLACE_OPERATION, PLACE_CAST, PLACE_DECLARATION, PLACE_CONVERSION, PLACE_PITFALL } kind;
    const struct token *first, *end;
    const struct token *part, *part_end; /* the type, or the divisor */
};

/* The detail of a sizeof's OP_NAMED. */
extern const char sizeof_name[];

enum likeness compare_instances(const struct instance *a, const struct instance *b);
/* "name<32, ?>", with a ? for what is not known. */
void spell_instance(const struct instance *instance, struct text *text);
void visit_parts(const struct visit *visit, struct launch_formula *launch);

#endif
