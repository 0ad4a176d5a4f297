/*
 * The one evaluator. It runs a tree with formulas for numbers, over all paths at once. What it
 * cannot follow becomes a doubtful value, and so does all that such code could touch.
 */
#ifndef FLOW_FLOW_H
#define FLOW_FLOW_H

#include "flow/call_graph.h"
#include "flow/inputs.h"
#include "flow/paths.h"
#include "flow/store.h"
#include "flow/translation.h"

enum { DEEPEST_CALL = 64, DEEPEST_EVALUATION = 1200, MOST_RIVALS = 4, MOST_STATIC_SMEM = 49152 };

struct label {
    const struct node *node;
    struct junction junction;
    struct label *outer;
};

struct frame {
    const struct frame *caller;
    const struct function *function; /* null for a lambda, and outside all functions */
    const struct scope *scope;
    const struct node *body;
    const struct node *call; /* the innermost that the library's own code does not make */
    const struct code_type *result_type; /* with its `auto`, until a return deduces that */
    struct cell *result;
    const struct cell *returned; /* a local that is becoming the result */
    struct junction *returns, *breaks, *continues;
    struct label *labels;
    struct loan *loan; /* or null */
    /* A lambda has these six of the function that it stands in. */
    const struct guard *entry_guard;
    const struct token *outermost_call;
    const struct passed_constant *passed;
    const struct entity *callee; /* as in struct visit, and so the next two */
    bool is_repeated, is_open;
    bool may_have_other_callers; /* it is a lambda with parameters or an override, or is in one */
    bool deduces_result;
    int depth;
};

/* What is known only while one function is read, with all that it calls. */
struct reading {
    const struct entity *root;
    struct map cells, parts, kept, class_traits, likenesses;
    VECTOR(struct change) trail; /* the values before each write */
    VECTOR(struct write {
        struct cell *cell;
        const struct datum *value;
        bool is_computed;
    })
    writes;                         /* while they are gathered */
    VECTOR(struct cell *) exposed;  /* globals, and what has escaped */
    VECTOR(struct cell *) managed;  /* globals that kernels can write */
    VECTOR(struct cell *) cleanups; /* the locals of the open blocks */
    VECTOR(struct cell *) opt_ins;
    VECTOR(struct way) ways;
    VECTOR(struct closure *) closures; /* that lead to launches */
    struct cell *aliases;              /* that another pointer may lead to */
    struct occupancy_query *queries;
    const struct guard *guard;
    size_t ends; /* paths that were thrown, aborted or narrowed */
    const struct node *last_unseen_call;
    long soft_limit;     /* of steps: after it no call is followed, and no loop unrolled */
    long reserved_steps; /* before that, in which no call that launches is followed */
    long helper_steps;   /* that functions without launches may still take besides */
    uint32_t serial, stamp, write_count;
    int depth, gathering, aside, initialising;
    const struct token
        *succeeded; /* the call whose success has picked this way over another launch */
    bool is_dead, in_helper, in_other_file;
    bool is_borrowed; /* its root is another file's, and is read only for its opt-ins */
    bool wants_type_only;
};

struct shared_variable {
    const struct node *declaration;
    const struct arguments *arguments; /* of its function, */
    const struct scope *outer;         /* and of that's class */
    const struct code_type *type;
    const struct datum *address;
    uint64_t alignment;
    bool is_used;
};

/* What a kernel's body is searched for, while no variable is followed. */
struct kernel_search {
    struct kernel_facts *facts;
    unsigned wanted; /* the reach_bits */
    bool skips_nothing;
    VECTOR(const struct symbol *) names; /* of locals that lead to what is wanted */
    VECTOR(struct shared_variable) variables;
};

struct flow {
    struct symbols *symbols;
    struct translation *home;
    struct linker linker;
    unsigned architecture; /* of what it links */
    struct parser *library_parser;
    const struct names *given;
    struct map *shared_inputs;   /* by name, for all readings of a file */
    const struct device *device; /* for pasted code; else its properties are inputs */
    const struct datum *(*merge_python)(struct flow *f, const struct formula *condition,
                                        const struct datum *a, const struct datum *b);
    bool is_pasted, lets_sizes_be_empty, in_directive;
    bool only_calls; /* the unit has no launch of its own */
    bool has_unread_roots;
    bool is_whole_program; /* nothing in the unit speaks of another */

    struct formulas *pool;
    struct scopes scopes;
    const struct code_type *dim3;
    struct call_graph calls;
    struct map link_names, foreign_calls, twins;
    long foreign_steps;          /* in other files' functions that launch */
    struct map resolved, unread; /* sets of the names in calls */
    size_t unread_passages;      /* times that code was given up */
    struct map instances, constants, written_names;
    struct map costly, measures, entered, given_up, passed_over; /* sets of code */
    struct map launch_identities;
    struct map traced;      /* the steps that each launch's kernels have taken */
    struct map indices;     /* threadIdx and blockIdx, which traces share, by their ranges */
    long traced_steps[2];   /* for further instances, and for callers' sizes */
    size_t traced_formulas; /* that all of them have made */
    VECTOR(const struct instance *) addressed; /* that lead to launches, and may run at any time */
    VECTOR(struct visit) visits;
    VECTOR(struct attribute_call) attribute_calls;
    struct text assumptions;
    bool used_device;

    struct reading now;
    struct frame *frame;
    struct kernel_search *search; /* or null */
    struct tracer *tracer;        /* or null */
};

/* The arguments of a call. */
struct call {
    const struct node *node;
    const struct arguments *explicit_arguments;
    struct operand *arguments;
    size_t count;
    const struct operand *object; /* of a method, as an lvalue; or null */
    bool is_discarded;            /* it is a statement of its own */
    bool has_rivals;              /* as in struct call_form */
};

static inline void *scratch(struct flow *f, size_t size)
{
    return arena_alloc(&f->scopes.scratch, size);
}

static inline const struct symbol *word_symbol(const struct flow *f, enum word_id word)
{
    return f->symbols->words[word];
}

static inline const struct code_type *builtin(struct flow *f, enum builtin which)
{
    return builtin_type(&f->scopes, which);
}

static inline const struct code_type *any_type(struct flow *f)
{
    return nameless_type(&f->scopes, 0);
}

static inline const struct code_type *type_here(struct flow *f, const struct node *node)
{
    return resolve_type(&f->scopes, node, f->frame->scope);
}

static inline const struct formula *int_value(const struct flow *f, signed_wide value)
{
    return formula_whole(f->pool, VALUE_I32, value);
}

static inline struct operand rvalue(const struct code_type *type, const struct datum *datum)
{
    return (struct operand){type, datum, .is_lvalue = false};
}

static inline struct operand lvalue(const struct code_type *type, const struct datum *address)
{
    return (struct operand){type, address, .is_lvalue = true};
}

static inline struct key field_key(const struct symbol *name)
{
    return (struct key){KEY_FIELD, name};
}

static inline struct operand no_value(struct flow *f)
{
    return rvalue(builtin(f, BUILTIN_VOID), &zero_datum);
}

static inline bool is_record(const struct code_type *type)
{
    return type && type->kind == TY_RECORD;
}

static inline bool is_unseen(const struct code_type *type)
{
    return type && type->kind == TY_UNSEEN;
}

static inline struct translation *translation_at(const struct flow *f, const struct token *token)
{
    return f->scopes.linked.count ? translation_of(entities_at(&f->scopes, token)) : f->home;
}

static inline struct reach *reach_at(const struct flow *f, const struct node *node)
{
    return &translation_at(f, node->first)->reach;
}

/* Of the file whose code is running. */
static inline struct reach *reach_here(const struct flow *f)
{
    const struct frame *frame = f->scopes.linked.count ? f->frame : NULL;
    while (frame && (!frame->body || frame->body->first->flags & IN_LIBRARY))
        frame = frame->caller;
    return frame ? reach_at(f, frame->body) : &f->home->reach;
}

static inline unsigned reach_in(const struct flow *f, const struct node *node)
{
    return reach_of(reach_at(f, node), node);
}

static inline bool leads_to_launch(struct flow *f, const struct node *node)
{
    return reach_in(f, node) & (REACHES_LAUNCH | REACHES_ATTRIBUTE);
}

static inline bool has_steps_left(const struct flow *f)
{
    return f->scopes.steps < f->now.soft_limit;
}

#endif
