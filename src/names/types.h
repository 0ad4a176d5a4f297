/* C++'s types. Equal types are one object, and so are equal lists of template arguments. */
#ifndef NAMES_TYPES_H
#define NAMES_TYPES_H

#include "formula/formula.h"
#include "names/entities.h"

struct scopes;

enum code_kind {
    TY_VOID,
    TY_AUTO,
    TY_NUMBER,
    TY_ENUM,
    TY_POINTER,
    TY_REFERENCE,
    TY_ARRAY,
    TY_FUNCTION,
    TY_RECORD,
    TY_CLOSURE,
    TY_TEMPLATE, /* of a class or an alias, without its arguments */
    TY_UNSEEN,   /* a name whose declaration is out of sight; it may as well be a value's */
    TY_INVALID,  /* a substitution failed */
};

enum type_flag {
    TY_CONST = 1,
    TY_RVALUE = 2,   /* && */
    TY_OPEN = 4,     /* it is unseen as a template's parameter has no argument */
    TY_DOUBTFUL = 8, /* it is unseen as it could not be followed */
};

struct code_type {
    uint8_t kind, flags;
    uint8_t builtin, value;            /* enum builtin and enum value_type, of a number or enum */
    uint32_t generation;               /* of a local type */
    const struct code_type *inner;     /* pointee, element or result; an unseen one's qualifier */
    const struct formula *length;      /* of an array, or null */
    const struct entity *entity;       /* its first declaration */
    const struct scope *outer;         /* in which that stands */
    const struct arguments *arguments; /* of a template; a function's parameters */
    const void *identity;              /* an unseen one's symbol; a closure's node */

    const struct code_type *plain; /* without const */
    struct record *record;         /* once it has been needed */
    size_t parts;                  /* the types in it, with every repetition */
};

enum meaning_kind {
    MEANS_NOTHING,
    MEANS_NAMESPACE,
    MEANS_TYPE,
    MEANS_CONSTANT, /* `number`, or else `datum` */
    MEANS_OBJECT,   /* a local variable, whose address is `datum` */
    MEANS_ENTITY,   /* a variable, field or enumerator, declared in `scope` */
    MEANS_FUNCTIONS,
    MEANS_PACK,
};

/* The declarations of a name in one scope. */
struct overloads {
    const struct entity *latest;
    const struct scope *scope;
    const struct overloads *next;
};

/* What a name stands for. A template's argument is a type or a constant. */
struct meaning {
    uintptr_t kind; /* enum meaning_kind, with no padding, as arguments are compared as bytes */
    const struct code_type *type;
    const struct formula *number;
    union {
        const struct datum *datum; /* the evaluator's */
        const struct entity *entity;
        const struct overloads *overloads;
        const struct arguments *items;
    };
    const struct scope *scope;
};

struct arguments {
    size_t count;
    struct meaning all[];
};

/* What a record's definition gives, for its arguments. */
struct record {
    const struct entity *definition; /* null if none is in sight */
    const struct scope *scope;
    VECTOR(const struct code_type *) bases;
    uint64_t size, alignment, data_size; /* 0 until they are known; or UNKNOWN */
    bool is_opaque;                      /* it has members that are out of sight */
    bool is_undecided;                   /* which specialisation it is could not be told */
};

enum likeness { DIFFERENT, MAYBE_SAME, SAME };

const struct code_type *intern_type(struct scopes *scopes, struct code_type wanted);
const struct arguments *intern_arguments(struct scopes *scopes, const struct meaning *items,
                                         size_t count);
const struct code_type *builtin_type(struct scopes *scopes, enum builtin builtin);
/* The usual one of that width and sign; unseen for VALUE_EXACT. */
const struct code_type *number_type(struct scopes *scopes, enum value_type value);
/* `qualifier` and `arguments` may be null. Their openness and doubt pass to it. */
const struct code_type *unseen_type(struct scopes *scopes, const struct code_type *qualifier,
                                    const struct symbol *name, const struct arguments *arguments,
                                    unsigned flags);
const struct code_type *nameless_type(struct scopes *scopes, unsigned flags);
const struct code_type *pointer_to(struct scopes *scopes, const struct code_type *type);
const struct code_type *reference_to(struct scopes *scopes, const struct code_type *type,
                                     bool is_rvalue);
const struct code_type *with_const(struct scopes *scopes, const struct code_type *type);
/* As it is passed by value. */
const struct code_type *decayed(struct scopes *scopes, const struct code_type *type);
/* TY_OPEN and TY_DOUBTFUL, wherever they stand in the arguments. */
unsigned uncertainty_of(const struct arguments *arguments);

enum likeness compare_types(const struct code_type *a, const struct code_type *b);
enum likeness compare_arguments(const struct arguments *a, const struct arguments *b);
/* As C++ writes them, with a ? for a number that is not known. */
void spell_type(const struct code_type *type, struct text *text);
void spell_arguments(const struct arguments *arguments, struct text *text);

/* layout.c; UNKNOWN where it is not known. */
uint64_t size_of(struct scopes *scopes, const struct code_type *type);
uint64_t alignment_of(struct scopes *scopes, const struct code_type *type);
/* The most that these attributes ask for, and at least `natural`. */
uint64_t aligned_by(struct scopes *scopes, const struct node *attributes, const struct scope *scope,
                    uint64_t natural);

static inline enum likeness least_alike(enum likeness a, enum likeness b)
{
    return a < b ? a : b;
}

static inline const struct code_type *without_reference(const struct code_type *type)
{
    return type->kind == TY_REFERENCE ? type->inner : type;
}

static inline bool is_arithmetic(const struct code_type *type)
{
    return type->kind == TY_NUMBER || type->kind == TY_ENUM;
}

static inline bool is_const(const struct code_type *type)
{
    return type->flags & TY_CONST || (type->kind == TY_ARRAY && is_const(type->inner));
}

static inline struct meaning type_meaning(const struct code_type *type)
{
    return (struct meaning){MEANS_TYPE, .type = type};
}

#endif
