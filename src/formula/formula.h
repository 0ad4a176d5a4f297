/*
 * Expressions over open inputs, with C++'s types. Equal formulas are one node, and each knows both
 * what the host computes and what exact arithmetic would.
 */
#ifndef FORMULA_FORMULA_H
#define FORMULA_FORMULA_H

#include "util/map.h"

/* In the order of C++'s usual conversions. VALUE_EXACT is the calculator's and Python's integer. */
enum value_type {
    VALUE_BOOL,
    VALUE_I8,
    VALUE_U8,
    VALUE_I16,
    VALUE_U16,
    VALUE_I32,
    VALUE_U32,
    VALUE_I64,
    VALUE_U64,
    VALUE_EXACT,
    VALUE_FLOAT,
    VALUE_DOUBLE,
    VALUE_OBJECT,
};

enum operation {
    OP_LITERAL,
    OP_INPUT,
    OP_NAMED,   /* a constant, with its name as the detail */
    OP_PITFALL, /* its operand, with a struct pitfall as the detail */
    OP_CAST,
    OP_COUNT, /* the calculator's result: it must be whole, and not negative */
    OP_CEIL,
    OP_FLOOR,
    OP_ROUND,
    OP_SQRT,
    OP_LOG2,
    OP_LOG,
    OP_NEXT_POWER,
    OP_NOT,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_FLOOR_DIVIDE,
    OP_POWER,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_BIT_AND,
    OP_BIT_OR,
    OP_BIT_XOR,
    OP_MIN,
    OP_MAX,
    OP_LESS,
    OP_EQUAL,
    OP_AND,
    OP_OR,
    OP_SELECT,
    OP_DIM3,
};

/* Far enough inside 128 bits that sums and negation are safe. */
#define HUGE_WHOLE ((signed_wide)1 << 125)

union value {
    signed_wide whole;
    double real;
};

struct outcome {
    union value host, exact;
    const struct formula *culprit; /* where the two parted; null if they agree */
    const struct formula *suspect; /* where they would have, had an assumed type been real */
    const char *problem;           /* why there is no value, or null */
};

/* Of Python's inputs. */
enum input_role {
    ROLE_SIZE,
    ROLE_EXTENT, /* of a tensor, as the next two are */
    ROLE_STRIDE,
    ROLE_RANK,
    ROLE_CONFIG,       /* a tuner or heuristic that is out of sight picks it */
    ROLE_HOST_COUNTER, /* the variable of a loop on the host */
};

struct loop_range {
    const struct formula *start, *end, *step;
    const struct formula *counter; /* the variable, before it is given its type */
    bool is_static;                /* it is unrolled when the kernel is compiled */
};

struct input {
    const char *name;
    signed_wide low, high;
    const char *lost;              /* for a value that the reader could not follow: why */
    const void *place;             /* where it was lost; of a status, its call */
    const char *property;          /* the key of the target's limit that it stands for, or null */
    const struct formula *earlier; /* what it was before something out of sight could change it */
    uint64_t about; /* of a lost value: the input_bits of what it may turn on; 0 for all */
    union {
        const void *tuned_for;          /* the kernel, or null if it is not known */
        const void *owner;              /* in Python: the shape that it is part of, or null */
        const struct loop_range *range; /* of the passes of a Python kernel's for; or null */
    };
    uint8_t role;      /* an enum input_role */
    bool is_given;     /* -D gave its range */
    bool is_counter;   /* a loop takes it through all that the guards allow */
    bool is_of_thread; /* a thread's or a block's index, or the passes of a kernel's loop */
    bool is_loaded;    /* a kernel reads it from memory */
    bool is_parameter;
    bool is_setting; /* a global that starts as 0, or what a call with no arguments gives */
    bool is_fixed;   /* a constant of the program, whose value is out of sight */
    bool is_size_of_type;
    bool is_element;    /* of an array, at a place that varies; or a part of one */
    bool is_status;     /* of a call to CUDA */
    bool is_tuned;      /* CUDA's occupancy functions chose it to fit */
    bool is_persistent; /* an earlier call may have set it */
};

struct formula {
    struct outcome outcome; /* of a constant */
    const struct formula *operand[3];
    const void *detail;
    const char *alias; /* of a variable that holds it, or null */
    const void *place; /* the pool's, when it was first made */
    struct formulas *pool;
    struct formula *next;
    const struct input_list *inputs; /* once they have been asked for */
    uint64_t input_bits;             /* a hash of each input, and the marks below */
    uint32_t seen_by, step;          /* for programs */
    uint16_t depth;
    uint8_t operation, type;
    uint8_t cases; /* of a choice among a few whole constants: how many; else 0 */
    bool is_constant;
    bool is_assumed; /* the type is a guess, so nothing wraps */
    bool is_scratch;
};

/* Marks among a formula's input_bits. Formulas with no other bit in common share no input. */
enum {
    PITFALL_BIT = 1,
    LOST_BIT = 2,
    STATUS_BIT = 4,
    PARAMETER_BIT = 8,
    PERSISTENT_BIT = 16,
    TUNED_BIT = 32,
    PINNED_BIT = 64, /* a target or -D gives its values */
    GIVEN_BIT = 128,
    MARK_BITS = 255
};

struct formula_table {
    struct formula **buckets;
    size_t count, room;
};

/* Zero is empty. */
struct formulas {
    struct arena arena, scratch_arena;
    struct formula_table lasting, scratch;
    size_t count; /* of all that were made */
    uint32_t programs;
    const void *place;
    bool makes_scratch;
    bool is_python; /* so they are printed */
};

enum { DEEPEST_FORMULA = 200 };

void formulas_free(struct formulas *pool);
/* Formulas that are first made between the two calls are gone after the second. */
void formulas_open_scratch(struct formulas *pool);
void formulas_close_scratch(struct formulas *pool);

/* For what must last just as long as the formula. */
static inline struct arena *arena_of(const struct formula *formula)
{
    return formula->is_scratch ? &formula->pool->scratch_arena : &formula->pool->arena;
}

const struct formula *formula_whole(struct formulas *pool, enum value_type type, signed_wide value);
const struct formula *formula_real(struct formulas *pool, enum value_type type, double value);
/* Each call makes another input. */
const struct formula *formula_input(struct formulas *pool, enum value_type type,
                                    struct input input);
const struct formula *formula_lost(struct formulas *pool, enum value_type type, const char *why,
                                   const void *place);

/* These apply C++'s conversions. */
const struct formula *formula_cast(const struct formula *a, enum value_type type);
/* An int, for all that is known; but it is computed exactly. */
const struct formula *formula_assumed(const struct formula *a, enum value_type type);
const struct formula *formula_unary(enum operation operation, const struct formula *a);
const struct formula *formula_binary(enum operation operation, const struct formula *a,
                                     const struct formula *b);
const struct formula *formula_select(const struct formula *condition, const struct formula *a,
                                     const struct formula *b);
/* OP_NAMED, OP_PITFALL or OP_DIM3. */
const struct formula *formula_wrap(enum operation operation, const void *detail,
                                   const struct formula *a, const struct formula *b,
                                   const struct formula *c);

/* What is left of it where the condition has this truth. Passes a null on. */
const struct formula *formula_settled(const struct formula *formula,
                                      const struct formula *condition, bool truth);

struct replacement {
    const struct formula *old, *by;
};

/* `done` gets the new form of each part that may have had one of them. */
const struct formula *formula_replaced(const struct formula *formula, const struct replacement *all,
                                       size_t count, struct map *done);

/* `operands` are the outcomes of the formula's. */
struct outcome formula_step(const struct formula *formula, const struct outcome *const operands[3]);
signed_wide type_low(enum value_type type);
signed_wide type_high(enum value_type type);

/* Without its casts between integers, its name and its pitfalls. */
const struct formula *formula_bare(const struct formula *formula);
/* Adds it as C++, without the casts between integers. If it is long, parts go by their aliases. */
void formula_print(const struct formula *formula, struct text *text);
/* The same, in brackets if a comparison would bind tighter. */
void formula_print_side(const struct formula *formula, struct text *text);
/* An input's name, or its alias if that spares a long path. */
const char *printed_name(const struct formula *input);

/* Only the rule that sizes start at 1, or at 0, keeps it from being lower. */
static inline bool is_free_size(const struct input *input)
{
    return !input->lost && !input->property && !input->is_given && !input->is_counter &&
           !input->is_tuned && !input->is_status;
}

/* For has_input_where. */
static inline bool is_of_thread(const struct input *input)
{
    return input->is_of_thread;
}

static inline bool is_loaded(const struct input *input)
{
    return input->is_loaded;
}

static inline bool is_config(const struct input *input)
{
    return input->role == ROLE_CONFIG;
}

static inline bool is_stride(const struct input *input)
{
    return input->role == ROLE_STRIDE;
}

static inline bool is_of_tensor(const struct input *input)
{
    return input->role >= ROLE_EXTENT && input->role <= ROLE_RANK;
}

/* The largest power of two that is no more than it; 0 if there is none. */
static inline signed_wide power_below(signed_wide value)
{
    signed_wide power = value > 0;
    while (power && power <= value / 2)
        power *= 2;
    return power;
}

static inline bool is_real_type(unsigned type)
{
    return type == VALUE_FLOAT || type == VALUE_DOUBLE;
}

static inline const struct formula *negation(const struct formula *condition)
{
    return formula_unary(OP_NOT, condition);
}

/* `a` is null while there is no condition yet. */
static inline const struct formula *conjoined(const struct formula *a, const struct formula *b)
{
    return a ? formula_binary(OP_AND, a, b) : b;
}

/* A hash of each of its inputs, without the marks. */
static inline uint64_t inputs_of(const struct formula *formula)
{
    return formula ? formula->input_bits & ~(uint64_t)MARK_BITS : 0;
}

/* Null unless the formula is an input. */
static inline struct input *input_of(const struct formula *formula)
{
    return formula->operation == OP_INPUT ? (struct input *)formula->detail : NULL;
}

/* Whether it is a whole number, and the same for host and exact arithmetic. */
static inline bool formula_is_whole(const struct formula *formula)
{
    return formula->is_constant && formula->type <= VALUE_EXACT && !formula->outcome.problem &&
           !formula->outcome.culprit;
}

static inline bool formula_equals(const struct formula *formula, signed_wide value)
{
    return formula_is_whole(formula) && formula->outcome.host.whole == value;
}

#endif
