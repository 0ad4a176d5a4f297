/* Values that never change, and the cells of the store that hold them. */
#ifndef FLOW_DATA_H
#define FLOW_DATA_H

#include "flow/visit.h"

struct flow;

/* Why a value could not be followed. */
struct doubt {
    const char *why;
    const struct token *place;
};

/* A field's symbol, an element's index as a formula, or the text of a method's call. */
struct key {
    enum { KEY_FIELD, KEY_INDEX, KEY_CALL } kind;
    const void *which;
};

/* A value that the source leaves open. What is read from it is made when it is first needed. */
struct opening {
    const struct code_type *type;
    const char *name; /* or null, where it is a part of `parent`, or `node` spells it */
    const struct node *node;
    const struct datum *parent;
    struct key key;
    struct doubt doubt;             /* with a null `why`, it is an input */
    uint64_t about;                 /* as in struct input */
    const struct datum *typical;    /* of an array that a loop has lost; or null */
    const struct datum *earlier;    /* the first value, of which this may be a change */
    const struct code_type *unseen; /* the name that it stands for, if that is out of sight */
    uint32_t serial;                /* as a cell's */
    bool is_size_of_type;
    bool is_setting; /* as in struct input */
    bool is_parameter, is_persistent, is_status;
    bool is_blank;     /* a variable that has no value yet */
    bool may_be_zero;  /* it is no size */
    bool is_fresh;     /* a pointer to what nothing else points to */
    bool is_of_device; /* it may be a member of cudaDeviceProp */
    bool is_from_loop;
    bool is_loaded; /* as in struct input */
    bool is_kept;   /* by code out of sight, with all that it may point to */

    const struct formula *number, *truth;
    const struct formula *bytes; /* that were allocated for a pointer, or null */
    struct cell *pointee;
    struct opening *first_part, *next_part;
};

struct component {
    struct key key;
    const struct code_type *type;
    const struct datum *datum;
};

struct closure {
    const struct node *lambda;
    const struct scope *scope; /* with its copies of what it captures */
    const struct frame *home;  /* a copy of the frame that made it */
    const struct guard *guard; /* on the way to where it was made */
    uint32_t seen_at;          /* the reading's `write_count` when it was made or kept */
    int running;
    bool has_run;
    bool is_kept; /* by code out of sight */
};

enum datum_kind {
    DATUM_NUMBER,
    DATUM_ZERO, /* in every part */
    DATUM_OPEN,
    DATUM_PARTS, /* `base`, but for these parts; later ones stand over earlier ones */
    DATUM_ADDRESS,
    DATUM_FUNCTIONS,
    DATUM_CLOSURE,
    DATUM_CHOICE,
    DATUM_LIST, /* braces that have no type yet */
    DATUM_PYTHON,
};

struct datum {
    enum datum_kind kind;
    uint32_t count; /* of parts or items; the leaves of a choice */
    union {
        const struct formula *number;
        struct opening *open;
        struct cell *cell;
        struct closure *closure;
        struct {
            const struct datum *base;
            const struct component *parts;
        };
        struct {
            const struct overloads *overloads;
            const struct arguments *arguments;
            const struct node *name; /* as the source has it, or null */
        };
        struct {
            const struct formula *condition;
            const struct datum *arms[2]; /* the first where it is true */
        };
        const struct operand *items;
        const struct object *python;
    };
};

/* An object, or a part of one. The same place is one cell; only a root holds a value. */
struct cell {
    struct cell *root, *parent;
    struct key key;
    const struct code_type *type;
    const char *name;             /* of a root */
    const struct node *type_node; /* of a variable */
    const struct datum *value;    /* of a root */
    const struct datum *address;
    const struct datum *escaped_with; /* its value when all that it leads to last escaped */
    struct cell *next_alias;
    const struct formula *bytes; /* as in struct opening */
    const struct spot *spot;     /* of a root in a kernel's memory, or null */
    uint32_t serial;     /* of a root: what is made later has a higher one; 0 for a global */
    uint32_t written_at; /* of a root: the reading's `write_count` */
    uint32_t stamp, slot;
    enum { CELL_LOCAL, CELL_GLOBAL, CELL_OUTSIDE, CELL_ALLOCATED, CELL_OWN, CELL_MEMORY } kind;
    bool has_escaped; /* code out of sight can reach it */
    bool is_kept;     /* it had escaped before it was made, which counts once it is used */
    bool is_gone, is_listed, is_written, shares_storage;
};

/* What an expression gives. */
struct operand {
    const struct code_type *type; /* null for a braced list */
    const struct datum *datum;    /* of an lvalue, its address */
    const struct node *node;
    bool is_lvalue;
    bool is_moved; /* an lvalue that overloads take for none */
};

extern const struct datum zero_datum;

struct datum *new_datum(struct flow *f, enum datum_kind kind);
const struct datum *number_datum(struct flow *f, const struct formula *number);
const struct datum *open_datum(struct flow *f, struct opening opening);
const struct datum *doubtful(struct flow *f, const struct code_type *type, struct doubt doubt);
struct key index_key(struct flow *f, const struct formula *index);
struct key element_key(struct flow *f, size_t index);
/* `whole` is of the type `owner`, and the part of the type `type`. */
const struct datum *component_of(struct flow *f, const struct datum *whole,
                                 const struct code_type *owner, struct key key,
                                 const struct code_type *type);
const struct datum *with_part(struct flow *f, const struct datum *whole, struct component part);
const struct datum *merged(struct flow *f, const struct formula *condition, const struct datum *a,
                           const struct datum *b);
const struct formula *number_of(struct flow *f, const struct datum *datum,
                                const struct code_type *type);
const struct formula *truth_of(struct flow *f, const struct datum *datum,
                               const struct code_type *type);
/* Whether it holds numbers that the code in sight has made. */
bool holds_numbers(const struct datum *datum);
/* A size that a loop has put into the array, at a place that varies. Or null. */
const struct datum *typical_element(const struct datum *array);

#endif
