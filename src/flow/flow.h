/*
 * The one evaluator. It runs a tree with formulas for numbers, over all paths at once. What it
 * cannot follow becomes a doubtful value, and so does all that such code could touch.
 */
#ifndef FLOW_FLOW_H
#define FLOW_FLOW_H

#include "flow/paths.h"
#include "flow/reach.h"
#include "syntax/parser.h"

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
    /* A lambda has these four of the function that it stands in. */
    const struct guard *entry_guard;
    const struct token *outermost_call;
    bool is_repeated, is_open; /* as in struct visit */
    bool deduces_result;
    int depth;
};

/* What is known only while one function is read, with all that it calls. */
struct reading {
    const struct entity *root;
    struct map cells, parts, kept;
    VECTOR(struct change) trail; /* the values before each write */
    VECTOR(struct write {
        struct cell *cell;
        bool is_computed;
    })
    writes;                         /* while they are gathered */
    VECTOR(struct cell *) exposed;  /* globals, and what has escaped */
    VECTOR(struct cell *) managed;  /* globals that kernels can write */
    VECTOR(struct cell *) cleanups; /* the locals of the open blocks */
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
    bool is_dead, in_helper;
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

/* Set what stands before `pool`, through unit.h. */
struct flow {
    struct symbols *symbols;
    struct parser *parser;
    struct parser *library_parser;
    const struct names *given;
    struct map *shared_inputs;   /* by name, for all readings of a file */
    const struct device *device; /* for pasted code; else its properties are inputs */
    bool is_pasted, lets_sizes_be_empty, in_directive;
    bool is_whole_program; /* nothing in the unit speaks of another */

    struct formulas *pool;
    struct scopes scopes;
    const struct code_type *dim3;
    struct reach reach;
    struct map instances, constants, written_names;
    struct map costly, measures, entered, given_up, passed_over, unguarded; /* sets of code */
    VECTOR(const struct instance *) addressed; /* that lead to launches, and may run at any time */
    VECTOR(struct visit) visits;
    VECTOR(struct attribute_call) attribute_calls;
    struct text assumptions;
    bool used_device;

    struct reading now;
    struct frame *frame;
    struct kernel_search *search; /* or null */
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

static inline bool leads_to_launch(struct flow *f, const struct node *node)
{
    return reach_of(&f->reach, node) & (REACHES_LAUNCH | REACHES_ATTRIBUTE);
}

/* True the first time that it is asked of this thing. */
static inline bool add_to_set(struct map *set, const void *thing)
{
    size_t count = set->count;
    map_add(set, &thing, sizeof thing, 0);
    return set->count > count;
}

static inline bool is_in_set(const struct map *set, const void *thing)
{
    return map_find(set, &thing, sizeof thing);
}

static inline bool has_steps_left(const struct flow *f)
{
    return f->scopes.steps < f->now.soft_limit;
}

/* reading.c */
void flow_open(struct flow *f, struct entities *entities, struct formulas *pool);
void flow_free(struct flow *f);
void reading_open(struct flow *f, struct frame *frame, const struct entity *root, long steps);
void reading_close(struct flow *f);
/* Evaluates apart from the current path, and leaves no trace on it. */
struct aside {
    struct junction junction;
    struct frame frame;
    struct frame *outer;
    struct kernel_search *search;
    size_t gathered, closures;
    bool wanted_type_only;
};
void step_aside(struct flow *f, struct aside *aside, const struct scope *scope);
void step_back(struct flow *f, struct aside *aside);
/* The place for a message: for the library's code, that of the call. */
const struct token *source_place(const struct flow *f, const struct node *node);
/* In pasted code, the formulas made next remember this place. */
void note_place(struct flow *f, struct place place);

/* expressions.c */
struct operand evaluate(struct flow *f, const struct node *node);
/* As a statement of its own. */
void evaluate_discarded(struct flow *f, const struct node *node);
/* Counts a step. Null if it may be taken; else why not. */
const char *why_not_evaluated(struct flow *f);
/* For its type, without its effects. */
struct operand evaluate_aside(struct flow *f, const struct node *node, const struct scope *scope);
struct operand number_operand(struct flow *f, const struct formula *number);
struct operand doubtful_operand(struct flow *f, const struct node *node, const char *why);
/* The items of a list, which may be null, with its packs expanded. */
struct call evaluate_arguments(struct flow *f, const struct node *node, const struct node *list);
const struct formula *size_formula(struct flow *f, const struct code_type *type);

/* members.c */
struct operand member_of(struct flow *f, struct operand object, const struct symbol *name);
struct operand field_of(struct flow *f, struct operand object, const struct meaning *field);
/* The place of the field itself, though it is a reference. */
struct operand field_slot(struct flow *f, struct operand object, const struct meaning *field);
struct operand element_of(struct flow *f, struct operand array, const struct formula *index);
struct operand dereference(struct flow *f, struct operand pointer);
/* What `.` or `->` applies to, as an lvalue. */
struct operand evaluate_object(struct flow *f, const struct node *member);
struct operand evaluate_index(struct flow *f, const struct node *node);
const struct datum *offset_address(struct flow *f, const struct datum *address,
                                   const struct code_type *element, const struct formula *offset);

/* operators.c */
struct operand evaluate_unary(struct flow *f, const struct node *node);
struct operand evaluate_binary(struct flow *f, const struct node *node);
struct operand evaluate_assignment(struct flow *f, const struct node *node);
struct operand evaluate_conditional(struct flow *f, const struct node *node);
struct operand evaluate_fold(struct flow *f, const struct node *node);

/* literals.c */
struct operand evaluate_literal(struct flow *f, const struct node *node);
/* In pasted code, what is no C++ at all may still be the calculator's. */
struct operand as_calculated(struct flow *f, struct operand operand, bool is_bytes);

/* variables.c */
struct operand evaluate_name(struct flow *f, const struct node *name);
struct operand operand_of(struct flow *f, struct meaning meaning, const struct node *name);
struct operand unseen_value(struct flow *f, const struct code_type *name,
                            const struct code_type *type);
/* False outside a method. */
bool find_self(struct flow *f, struct operand *self);
void bind_object(struct flow *f, const struct symbol *name, struct operand object);
/* A new variable of a type that may have `auto` in it, from one value. Returns it as an lvalue. */
struct operand new_variable(struct flow *f, const struct node *declaration,
                            const struct code_type *type, struct operand value);
/* The same from its declaration's initialiser. */
struct operand make_variable(struct flow *f, const struct node *declaration);
/* A local variable or a structured binding. With a null `value`, its own initialiser counts. */
struct operand declare(struct flow *f, const struct node *declaration, const struct operand *value);
/* The same for one whose declaration is not run. */
void declare_doubtful(struct flow *f, const struct node *declaration, const char *why);

/* globals.c */
struct operand global_variable(struct flow *f, struct meaning meaning, const struct node *name);
struct operand static_variable(struct flow *f, const struct node *declaration);

/* writers.c: whether any code may write a variable of this name; `within` is null for a global. */
bool may_be_written(struct flow *f, const struct node *declaration, const struct code_type *type,
                    const struct node *within);

/* conversions.c */
const struct datum *value_of(struct flow *f, struct operand operand);
const struct formula *as_number(struct flow *f, struct operand operand);
const struct formula *as_truth(struct flow *f, struct operand operand);
/* A temporary, if it is no lvalue. */
struct operand as_lvalue(struct flow *f, struct operand operand);
/* For a reference type, the address that it binds. */
const struct datum *convert(struct flow *f, struct operand operand, const struct code_type *type);
/* The type with the operand's for its `auto`. */
const struct code_type *deduced(struct flow *f, const struct code_type *type,
                                struct operand operand);
bool has_auto(const struct code_type *type);

/* dim3.c */
const struct code_type *dim3_type(struct flow *f);
const struct datum *make_dim3(struct flow *f, const struct call *call);
void read_dim3(struct flow *f, struct operand operand, const struct formula *axes[AXES]);

/* objects.c */
enum initialisation { BY_DEFAULT, BY_PARENTHESES, BY_BRACES };
void construct(struct flow *f, struct operand object, const struct call *call,
               enum initialisation how);
/* `name` may be null. */
struct cell *new_object(struct flow *f, const struct code_type *type, const char *name,
                        const struct call *call, enum initialisation how);
struct operand new_temporary(struct flow *f, const struct code_type *type, const struct call *call,
                             enum initialisation how);
/* The bases and fields, for the constructor whose frame is the current one. */
void construct_members(struct flow *f, struct operand self, const struct node *constructor);
/* Writes the value to an object that may be the base of a larger one. */
void copy_into(struct flow *f, struct operand object, const struct datum *value);
/* Destroys the locals after the first `kept`, and leaves them listed. */
void destroy_locals(struct flow *f, size_t kept);
/* Destroys and forgets them. */
void close_locals(struct flow *f, size_t kept);
void destroy(struct flow *f, struct operand object);
/* The field after `before`, which may be null. */
const struct entity *next_field(const struct record *record, const struct entity *before);

/* calls.c */
struct operand evaluate_call(struct flow *f, const struct node *node, bool is_discarded);
struct operand call_value(struct flow *f, struct operand callee, const struct call *call);
/* False, with nothing done, if no operator that is declared fits these operands. */
bool call_operator(struct flow *f, const struct node *node, enum word_id word,
                   struct operand *operands, size_t count, struct operand *result);
struct operand call_one_of(struct flow *f, const struct function *functions, size_t count,
                           const struct call *call);
/* A null `call` takes the address. Returns how many functions may be meant. */
size_t choose_for_call(struct flow *f, const struct overloads *overloads,
                       const struct arguments *explicit_arguments, const struct call *call,
                       struct function best[MOST_RIVALS]);

/* functions.c */
struct operand call_function(struct flow *f, const struct function *function,
                             const struct call *call);
/* Runs its body, whatever that costs. */
struct operand enter_function(struct flow *f, const struct function *function,
                              const struct call *call);
void frame_open(struct flow *f, struct frame *frame, const struct scope *scope,
                const struct node *call);
/* With a null `call`, the parameters are inputs. `function` is null for a lambda. */
void bind_arguments(struct flow *f, const struct node *signature, const struct function *function,
                    const struct call *call);
/* Runs the current frame's body, and closes the frame. */
struct operand run_frame(struct flow *f, const struct node *function, size_t cleanups);
void return_value(struct flow *f, struct operand value);
const struct node *body_of(struct flow *f, const struct entity *function);
/* Reads it by itself, with inputs for its parameters. */
void run_function(struct flow *f, const struct function *function);
/* Null while calls can be followed; else why not. */
const char *why_not_followed(const struct flow *f);

/* lambdas.c */
struct operand evaluate_lambda(struct flow *f, const struct node *node);
/* With a null `call`, its parameters are inputs. */
struct operand call_closure(struct flow *f, struct closure *closure, const struct call *call);
/* Code out of sight has it from now on, and may call it any number of times. */
void keep_closure(struct flow *f, struct closure *closure);
/* At the end of their block: reads those that may yet be called, after the first `kept`. */
void close_closures(struct flow *f, size_t kept);

/* effects.c */
enum effect {
    EFFECT_READS_INPUT,
    EFFECT_ON_DEVICE,
    EFFECT_OVERWRITES,
    EFFECT_UNKNOWN,
    EFFECT_UNKNOWN_AND_KEEPS
};
/* An input stays one, of the same name: it may or may not be what it was. */
const struct datum *changed_input(struct flow *f, const struct datum *datum,
                                  const struct code_type *type);
/* Something may have written it. What the code in sight had computed is in doubt. */
void change_cell(struct flow *f, struct cell *cell, struct doubt doubt);
/* Has the effect on all that the value points to. With `is_const`, not on the first such object. */
void affect(struct flow *f, const struct datum *datum, bool is_const, enum effect effect,
            struct doubt doubt);
void let_escape(struct flow *f, const struct datum *datum);
/* From now on, any code out of sight may change it. */
void expose(struct flow *f, struct cell *root);
void change_exposed(struct flow *f, struct doubt doubt);
/* For code that is not run: all that it names may change, and its launches are not known. */
void give_up_on(struct flow *f, const struct node *node, struct doubt doubt);
void give_up_launches(struct flow *f, const struct node *node, struct doubt doubt);
/* For code that no path reaches. */
void pass_over(struct flow *f, const struct node *node);

/* unseen.c */
/* A function that is only declared, or that is not followed for this reason, which may be null. */
struct operand call_declared(struct flow *f, const struct function *function,
                             const struct call *call, const char *why);
/* `callee` is a name or a value that tells it from others; it may be null. */
struct operand call_unseen(struct flow *f, const void *callee, const struct call *call);
struct operand call_unseen_method(struct flow *f, const struct symbol *name,
                                  const struct call *call);
/* What a constructor that is out of sight makes of these arguments. */
const struct datum *unseen_object(struct flow *f, const struct code_type *type,
                                  const struct call *call);
/* object[argument], as an lvalue. */
struct operand unseen_element(struct flow *f, const struct call *call);
/* Each call may give another value; the first of them stands for what they have in common. */
const struct datum *free_result(struct flow *f, const void *callee, const struct call *call,
                                struct opening result);
/* One value for as long as the object and the arguments stay the same. */
const struct datum *method_result(struct flow *f, const void *callee, const struct symbol *name,
                                  const struct call *call, struct opening result);

/* helpers.c: functions that lead to no launch. */
struct operand run_helper(struct flow *f, const struct function *function, const struct call *call);
/* What leads to no launch has steps of its own, so that it cannot use up those of the launches. */
struct allowance {
    long steps, soft_limit, most_steps;
    bool in_helper;
};
struct allowance open_allowance(struct flow *f);
/* False if they were not enough. */
bool close_allowance(struct flow *f, struct allowance before);

/* intrinsics.c: false if the library's function is none. */
bool call_intrinsic(struct flow *f, const struct function *function, const struct call *call,
                    struct operand *result);
/* In pasted code, and for the helpers of -D. False if the name means nothing there. */
bool call_assumed(struct flow *f, const struct node *name, bool is_unseen_name,
                  const struct call *call, struct operand *result);

/* statements.c */
void run_statement(struct flow *f, const struct node *node);
/* A switch's has a `selector`. The result is that of ({ ... }). */
struct operand run_block(struct flow *f, const struct node *block, const struct formula *selector);
const struct formula *evaluate_condition(struct flow *f, const struct node *node);

/* jumps.c */
void run_jump(struct flow *f, const struct node *node);
void run_switch(struct flow *f, const struct node *node);
void run_try(struct flow *f, const struct node *node);
void run_opaque(struct flow *f, const struct node *node, const char *why);
/* Lists the labels of this block in the frame. With a `selector`, the paths go to its cases. */
void open_labels(struct flow *f, const struct node *block, const struct formula *selector);
void reach_label(struct flow *f, const struct node *node);

/* loops.c */
void run_loop(struct flow *f, const struct node *node);
void run_range_for(struct flow *f, const struct node *node);

/* repetition.c */
/* Code that runs any number of times. */
struct repetition {
    const struct node *node;
    void (*pass)(struct flow *f, struct repetition *repetition);
    struct cell *counter; /* which is known to be written, or null */
    struct doubt doubt;
    bool exposes; /* it may also run whenever code out of sight does */
    bool surely_runs;
    bool needs_another_round; /* as the pass has found that it assumed too much */
};
/* Runs one pass that stands for all, and leaves in doubt all that a pass writes. False if not. */
bool run_repeatedly(struct flow *f, struct repetition *repetition);
size_t gather_writes(struct flow *f);
/* Ends that. What was written is in doubt, unless it is younger than `serial`. */
void doubt_gathered(struct flow *f, size_t first, uint32_t serial, struct doubt doubt);
/* Code that is run, and may then be taken back. */
struct trial {
    struct junction junction;
    size_t visits, attribute_calls, closures;
};
struct trial open_trial(struct flow *f);
void undo_trial(struct flow *f, const struct trial *trial);

/* instances.c */
/* These outlast the reading. */
const struct instance *instance_of(struct flow *f, const struct function *function);
const struct datum *lasting_functions(struct flow *f, const struct datum *functions);
/* For a value that is no choice; `call` gives the arguments, or is null. */
size_t instances_named(struct flow *f, const struct datum *kernel, const struct call *call,
                       const struct instance *instances[MOST_RIVALS]);
struct function function_of_instance(struct flow *f, const struct instance *instance);
/* Templates that lead to launches are read later, as anything may call them. */
void note_addressed(struct flow *f, const struct datum *functions);
/* By itself, with inputs for its parameters. False if it cannot be. */
bool read_later(struct flow *f, const struct function *function);
void note_instance_addressed(struct flow *f, const struct instance *instance);

/* launches.c */
struct operand evaluate_launch(struct flow *f, const struct node *node);
struct operand launch_by_call(struct flow *f, const struct call *call);
struct operand set_attribute(struct flow *f, const struct call *call);
struct operand ask_occupancy(struct flow *f, const struct call *call);
/* Code out of sight has been given these functions. */
void hand_over_functions(struct flow *f, const struct datum *functions, struct doubt doubt);

/* kernels.c */
/* What the kernel's code may lead to, in its head and in all. */
unsigned reach_of_kernel(struct flow *f, const struct instance *kernel,
                         bool *is_head_by_architecture);
/* `wanted` tells what its body is searched for. */
void read_kernel(struct flow *f, const struct instance *instance, unsigned wanted,
                 struct kernel_facts *facts);
void note_shared_variable(struct flow *f, const struct node *declaration, struct operand variable,
                          const struct scope *scope);
void note_use(struct flow *f, const struct datum *address);
/* For code that is not run. */
void note_shared_uses(struct flow *f, const struct node *node);
struct operand note_grid_sync(struct flow *f, const struct call *call);
/* Whether a kernel's search has no need of this statement, and has dealt with it. */
bool search_skips(struct flow *f, const struct node *node);

/* textbook.c: sets the visit's sizes, if the kernel has the textbook index and guard. */
void read_textbook_guard(struct flow *f, const struct instance *instance, const struct call *call,
                         struct visit *visit);

#endif
