/*
 * Follows C++ through its tokens, with formulas for values. It builds no tree, so code that it does
 * not understand costs only the values that such code may change.
 */
#ifndef SOURCE_INTERPRETER_H
#define SOURCE_INTERPRETER_H

#include "parse/number.h"
#include "source/visit.h"

enum type_flag {
    TYPE_UNKNOWN = 1 << 0,
    TYPE_AUTO = 1 << 1,
    TYPE_DIM3 = 1 << 2,
    TYPE_VOID = 1 << 3,
    TYPE_POINTER = 1 << 4,
    TYPE_ARRAY = 1 << 5,
    TYPE_LAUNCH_CONFIG = 1 << 6,
    /* These belong to a declaration, not to a value. */
    TYPE_CONST = 1 << 7,
    TYPE_REFERENCE = 1 << 8,
    TYPE_STATIC = 1 << 9,
    TYPE_EXTERN = 1 << 10,
    TYPE_SHARED = 1 << 11,
};

/* With TYPE_POINTER or TYPE_ARRAY, the other members describe an element. */
struct code_type {
    enum value_type value;
    unsigned flags;
    uint64_t bytes;    /* 0 if not known */
    uint64_t elements; /* of an array; 0 if not known */
    struct declaration *record;
    const struct template_arguments *arguments;
    const struct token *first, *end; /* its name */
};

enum { MOST_TEMPLATE_ARGUMENTS = 24, MOST_ARGUMENTS = 64, DEEPEST_MEMBER = 5, DEEPEST_CODE = 400 };

struct template_argument {
    const struct formula *value; /* null for a type */
    struct code_type type;
};

struct template_arguments {
    size_t count;
    struct template_argument all[];
};

struct variable {
    struct symbol *symbol;
    const char *name;
    const struct formula *value;
    const struct formula *unread; /* its value, if that is a new input which nothing has used */
    const struct formula *merged, *incoming;
    struct code_type type;
    struct variable *shadowed, *below; /* of its name; in the stack of all */
    struct variable *target;           /* of a reference */
    const struct frame *frame;
    size_t serial;
    bool is_type;
    bool is_marked;   /* while a set of variables is gathered */
    bool is_outer;    /* a global, a member of this, or a name out of sight */
    bool has_escaped; /* anything may change it at any time */
};

struct operand {
    const struct formula *value;
    struct code_type type;
    const struct token *first;
    struct variable *variable; /* in which it lies, or null */
    const char *members[DEEPEST_MEMBER];
    int depth;
    bool is_within; /* somewhere within those members */
    bool is_address;
};

/* ns::Name<...>::name<...> */
struct path {
    const struct token *first, *end, *name;
    const struct token *qualifier;                       /* the name before the last ::, or null */
    const struct token *qualifier_arguments, *arguments; /* their <, or null */
};

/* What a value that is no number stands for. */
struct referent {
    struct path path;
    const struct template_arguments *arguments;
    const struct token *lambda;
    struct variable *variable;
};

struct change {
    struct variable *variable;
    const struct formula *value;
};

/* Where paths that have parted meet again. */
struct junction {
    size_t mark, serial, losses;
    const struct guard *guard;
    bool was_dead;
    struct way *last_way;
};

struct frame {
    struct declaration *scope; /* the function, or what else names are looked up from */
    struct junction *returns, *breaks, *continues; /* null where such a path is just dropped */
    struct variable *result;
    const struct guard *entry_guard;
    const struct token *call; /* outermost */
    int depth;
};

struct interpreter {
    struct formulas *pool;
    struct map *symbols;
    const struct names *names;
    const struct tokens *tokens;

    const struct device *device; /* for pasted code; else its properties are inputs */
    bool is_pasted, used_device;
    struct text assumptions;

    struct declarations index;
    VECTOR(struct visit) visits;
    VECTOR(struct attribute_call) attribute_calls;

    const struct token *at, *end;
    struct arena arena;
    struct frame *frame;
    struct variable *variables;
    size_t serial;
    struct map outers, inputs, referents, instances;
    VECTOR(struct change) trail;      /* the values before each assignment */
    VECTOR(struct variable *) writes; /* in dead code too */
    const struct guard *guard;
    size_t losses; /* paths that ended or were narrowed, and met no junction yet */
    const struct declaration *root;
    struct kernel_facts *kernel; /* while one is read */
    long effort;                 /* what is left for following calls and loops */
    size_t launches_passed;
    int depth, unrolling;
    bool is_dead, is_dry, is_generic, in_directive, has_scanned_writes;
};

struct cursor {
    const struct token *at, *end;
};

static inline const struct token *peek(const struct interpreter *in)
{
    return in->at < in->end ? in->at : &end_token;
}

static inline bool takes(struct interpreter *in, const char *text)
{
    bool found = is(peek(in), text);
    in->at += found;
    return found;
}

/* Reads these tokens until `leave`. */
static inline struct cursor enter(struct interpreter *in, const struct token *first,
                                  const struct token *end)
{
    struct cursor outer = {in->at, in->end};
    in->at = first;
    in->end = end;
    return outer;
}

static inline void leave(struct interpreter *in, struct cursor outer)
{
    in->at = outer.at;
    in->end = outer.end;
}

/* Reads what the bracket here holds; `leave` then goes on after it. */
static inline struct cursor enter_group(struct interpreter *in)
{
    const struct token *opener = in->at;
    in->at = after(opener);
    return enter(in, opener + 1, opener + opener->span);
}

static inline const struct formula *int_value(const struct interpreter *in, signed_wide value)
{
    return formula_whole(in->pool, VALUE_I32, value);
}

static inline const struct formula *negation(const struct formula *condition)
{
    return formula_unary(OP_NOT, condition);
}

static inline bool is_scalar(struct code_type type)
{
    return type.value != VALUE_OBJECT && !(type.flags & (TYPE_UNKNOWN | TYPE_POINTER | TYPE_ARRAY));
}

/* code_types.c */
extern const struct code_type unknown_type, dim3_type;
struct code_type scalar_type(enum value_type value);
struct code_type type_of_value(const struct formula *value);
/* Specifiers and a type's name. With `guess`, any name that is no variable will do. */
bool read_type(struct interpreter *in, bool guess, struct code_type *type);
/* Any *, & and const after that. */
void read_pointers(struct interpreter *in, struct code_type *type);
/* Returns the count of elements, or null if it has no [N] here. */
const struct formula *read_array_bounds(struct interpreter *in, struct code_type *type);
uint64_t size_of_type(struct interpreter *in, struct code_type type);
struct code_type element_type(struct code_type type);
struct code_type member_type(struct interpreter *in, struct code_type object,
                             const struct token *name);

struct code_type type_of_declaration(struct interpreter *in, struct declaration *variable,
                                     struct code_type owner);

/* names.c */
bool read_path(struct interpreter *in, struct path *path);
const struct template_arguments *read_template_arguments(struct interpreter *in,
                                                         const struct token *less);
/* Binds the parameters in the current frame. False if some stay open. */
bool bind_template(struct interpreter *in, const struct token *parameters,
                   const struct template_arguments *arguments);
/* Returns how many fit equally, of which it keeps `room`; `owner` gets the qualifier's type. */
size_t find_declarations(struct interpreter *in, const struct path *path, unsigned kinds,
                         struct declaration **found, size_t room, struct code_type *owner);
struct operand evaluate_name(struct interpreter *in, const struct path *path);

/* values.c */
const char *keep_text(struct interpreter *in, const char *format, ...) PRINTF_LIKE(2);
const char *spelling(struct interpreter *in, const struct token *first, const struct token *end);
const struct formula *lost_value(struct interpreter *in, struct code_type type, const char *why,
                                 const struct token *place);
/* A new input, or what -D or the target gives for its name. */
const struct formula *open_value(struct interpreter *in, struct code_type type, struct input input);
/* The same input for the same `key` and name. */
const struct formula *shared_input(struct interpreter *in, const void *key, struct code_type type,
                                   struct input input);
/* What -D gives for the name, or null. */
const struct formula *given_value(struct interpreter *in, struct code_type type, const char *name);
const struct formula *convert_value(struct interpreter *in, const struct formula *value,
                                    struct code_type type);
const struct formula *as_dim3(struct interpreter *in, const struct formula *value);
const struct formula *make_dim3(const struct formula *const *axes, size_t count);
const struct formula *member_of(struct interpreter *in, const struct formula *object,
                                const char *member, struct code_type type);
const struct formula *with_member(const struct formula *object, const char *member,
                                  const struct formula *value);
/* ".x", "[3]": the same pointer for the same text. */
const char *member_key(struct interpreter *in, const char *joint, const char *name);
const char *element_key(struct interpreter *in, signed_wide index);
const struct formula *refer_to(struct interpreter *in, const char *name, struct referent referent);
const struct referent *referent_of(const struct interpreter *in, const struct formula *value);
/* In pasted code, the formulas made next remember this place. */
void note_place(struct interpreter *in, struct place place);

/* variables.c */
struct variable *declare_variable(struct interpreter *in, const struct token *name,
                                  struct code_type type, const struct formula *value);
struct variable *find_variable(const struct interpreter *in, const struct token *name);
struct variable *outer_variable(struct interpreter *in, const char *name, struct code_type type,
                                const struct formula *value);
/* Ends the variables above `below`. */
void close_scope(struct interpreter *in, struct variable *below);
struct operand operand_of(struct interpreter *in, struct variable *variable,
                          const struct token *name);
/* In pasted code a constant keeps its variable, which gives a fix something to change. */
const struct formula *named_value(const struct formula *value, const struct variable *variable);
void assign(struct interpreter *in, struct variable *variable, const struct formula *value);
void store(struct interpreter *in, const struct operand *target, const struct formula *value);
/* Its value; a variable whose address this is then escapes. */
const struct formula *value_of(struct interpreter *in, const struct operand *operand);
/* After code that may have changed it. With `fills`, that code reads its value from outside. */
void forget_operand(struct interpreter *in, const struct operand *operand, const char *why,
                    bool fills);
void forget_variable(struct interpreter *in, struct variable *variable, const char *why,
                     const struct token *place);
/* For one whose value was read only in part, even if it is const. */
void spoil_variable(struct interpreter *in, struct variable *variable, const struct token *place);
void forget_outers(struct interpreter *in, const struct token *place);
void escape(struct interpreter *in, struct variable *variable);
/* By the look of the tokens around this use of a name. With `in_calls`, an argument may be. */
bool looks_written(const struct token *name, bool in_calls);

/* paths.c */
/* Takes the path on which the condition holds. */
void follow(struct interpreter *in, const struct formula *condition);
/* Ends the paths on which it does not. */
void require(struct interpreter *in, const struct formula *condition);
void end_path(struct interpreter *in);
struct junction junction_open(struct interpreter *in);
/* The current path waits at the junction, or with none ends. */
void junction_reach(struct interpreter *in, struct junction *junction);
/* Back to where it was opened. */
void junction_restart(struct interpreter *in, const struct junction *junction);
/* Goes on with all paths that reached it. Of two, `condition`, if not null, tells the first. */
void junction_join(struct interpreter *in, struct junction *junction,
                   const struct formula *condition);

/* literals.c */
const struct formula *evaluate_literal(struct interpreter *in, const struct token *token);

/* primaries.c, operators.c */
struct operand evaluate_postfix(struct interpreter *in);
struct operand evaluate_unary(struct interpreter *in);
struct operand evaluate_assignment(struct interpreter *in);
struct operand evaluate_expression(struct interpreter *in);
/* All of these tokens, as one expression or braced list. */
struct operand evaluate_tokens(struct interpreter *in, const struct token *first,
                               const struct token *end);
/* The (...) or {...} here, for a new value of the type. */
const struct formula *evaluate_construction(struct interpreter *in, struct code_type type);
struct operand plain_operand(const struct formula *value, const struct token *first);
void step_into(struct interpreter *in, struct operand *operand, const char *member,
               struct code_type type);
/* The detail of a sizeof's OP_NAMED. */
extern const char sizeof_name[];
struct operand unreadable(struct interpreter *in, const struct token *place);

/* calls.c, builtins.c */
struct call {
    struct path path;
    const struct template_arguments *template_arguments;
    struct operand *arguments;
    size_t count;
    const struct token *end;
};
/* The bracket is next. */
void read_arguments(struct interpreter *in, struct call *call);
struct operand evaluate_call(struct interpreter *in, const struct path *path);
struct operand evaluate_method(struct interpreter *in, const struct operand *object,
                               const struct token *name);
struct operand evaluate_lambda(struct interpreter *in);
/* Null if it is none. */
const struct formula *call_builtin(struct interpreter *in, const struct call *call);
/* False if it is none of CUDA's queries. */
bool call_cuda(struct interpreter *in, const struct call *call);
/* Whether the function, which is out of sight, is of a kind that changes no argument. */
bool keeps_arguments(const struct token *name);
bool may_take_reference(const struct token *name);
/* "name<32, ?>", with a ? for what is not known. */
const char *instance_name(struct interpreter *in, const char *name,
                          const struct template_arguments *arguments);
/* The one definition that fits, or else a declaration, or null. */
struct declaration *choose_function(struct interpreter *in, const struct call *call,
                                    struct code_type *owner);
struct activation {
    struct frame frame;
    struct frame *outer;
    struct variable *below;
    struct variable *parameters[MOST_ARGUMENTS];
    const struct formula *passed[MOST_ARGUMENTS];
    size_t count;
    bool is_bound; /* no template parameter is open */
};
void activate(struct interpreter *in, struct activation *activation, struct declaration *scope);
void deactivate(struct interpreter *in, struct activation *activation);
/* Binds the template's parameters and the function's. Those that get no value are inputs. */
void bind_function(struct interpreter *in, struct activation *activation,
                   const struct declaration *function, const struct call *call, bool with_values);
/* Reads a function by itself; with a `call`, for that call's template arguments. */
void run_function(struct interpreter *in, struct declaration *function, const struct call *call);

/* statements.c, loops.c */
void run_statement(struct interpreter *in);
void run_statements(struct interpreter *in, const struct token *first, const struct token *end);
/* False, with nothing read, if no declaration stands here. */
bool run_declaration(struct interpreter *in);
/* The head of an if, while or switch, which may declare. */
const struct formula *evaluate_condition(struct interpreter *in);
const struct token *statement_end(const struct token *at, const struct token *end);
/* For tokens that cannot be read: what they may change is lost. */
void give_up_on(struct interpreter *in, const struct token *first, const struct token *end);
void run_for(struct interpreter *in);
void run_while(struct interpreter *in);
void run_do(struct interpreter *in);
/* Statements that something out of sight may run any number of times. */
void run_repeatedly(struct interpreter *in, const struct token *first, const struct token *end);

/* launches.c, kernel_source.c */
bool holds_launch(const struct declaration *function);
bool is_launch_mark(const struct token *token);
/* The first token of the launch whose mark this is. */
const struct token *launch_begin(const struct token *mark, const struct token *limit);
/* <<< is next. */
void read_launch(struct interpreter *in, const struct operand *kernel);
/* False if the call is no launch, and sets no attribute. */
bool read_launching_call(struct interpreter *in, const struct call *call);
void read_kernel(struct interpreter *in, const struct call *call,
                 const struct launch_formula *launch, struct kernel_facts *facts);

#endif
