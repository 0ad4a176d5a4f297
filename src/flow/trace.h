/* What a kernel does with its indices in one launch, as formulas of the sizes and of the thread. */
#ifndef FLOW_TRACE_H
#define FLOW_TRACE_H

#include "core/dialect.h"
#include "formula/formula.h"
#include "syntax/tree.h"

struct code_type;
struct guard;

enum buffer_kind {
    BUFFER_GLOBAL,  /* a pointer leads to it */
    BUFFER_DYNAMIC, /* the launch's shared memory */
    BUFFER_DECLARED,
    BUFFER_ARRAY, /* one axis of an array; it counts in elements, and the others in bytes */
};

enum { MOST_RANK = 8 };

/* Of a tensor whose rank is known. What the code has not asked for is null. */
struct tensor_layout {
    const struct formula *axes[MOST_RANK], *strides[MOST_RANK];
    int rank;
};

/* What an index leads into. */
struct indexed {
    enum buffer_kind kind;
    const char *name;
    const struct formula *size;         /* or null */
    const void *identity;               /* only to compare, within one trace */
    const struct tensor_layout *layout; /* or null */
    bool is_moved_on;                   /* the host has added to the start of an allocation */
    bool starts_within;                 /* the host may have moved the pointer on */
    bool counts_elements;               /* in its size and offsets, and not bytes */
    bool may_be_padded;                 /* the host has made it in a way that was not followed */
    bool is_resized;                    /* the host has set its size, even if that is not known */
    bool wraps_round;                   /* a negative index counts from its end */
};

enum access_kind {
    ACCESS_READ,
    ACCESS_WRITE,
    ACCESS_HANDOVER, /* the address goes to code that is out of sight */
    ACCESS_STEP,     /* `offset` is a loop's counter after its step, and nothing is indexed */
};

struct access {
    enum access_kind kind;
    struct indexed indexed;
    const struct formula *offset;
    uint64_t unit, width; /* of the offset, and of what is touched; 0 if not known */
    const struct guard *guard;
    const struct code_type *element; /* if it is a number, else null */
    const struct node *node;
    size_t occurrences; /* so many came before it */
    bool is_unsure;     /* a thread that passes its guards may yet not get here */
};

/* An expression that gave an integer of at most 32 bits. */
struct occurrence {
    const struct formula *value;
    const struct node *node;
    const struct node *type; /* of the variable that it names, or null */
    bool is_widened;         /* by a cast, or by what it is stored in */
};

/* A loop that halves its counter, with the accesses of a pass. */
struct halving {
    const struct node *loop;
    const struct formula *start, *counter, *runs;
    size_t first, end;
};

enum { MOST_TILE_AXES = 6, LARGEST_TILE = 1 << 20 };

/* Of Triton: a place along one axis of a tensor, as an input. Axes count from the last. */
struct lane {
    const struct formula *index, *count;
    int axis;
};

/* A shape that Triton must compile, without its axes of length 1. */
struct tile_use {
    const struct formula *lengths[MOST_TILE_AXES];
    int rank;
    const struct guard *guard;
    const struct node *node;
};

static inline const struct formula *size_of_tile(const struct tile_use *use)
{
    const struct formula *size = use->lengths[use->rank - 1];
    for (int axis = use->rank - 1; axis--;)
        size = formula_binary(OP_MULTIPLY, size, use->lengths[axis]);
    return size;
}

struct trace {
    const struct formula *block_index[AXES], *thread_index[AXES];
    struct access *accesses;
    struct occurrence *occurrences;
    struct halving *halvings;
    const struct formula *const *arguments; /* those that are integers */
    struct lane *lanes;
    struct tile_use *tiles;
    size_t access_count, occurrence_count, halving_count, argument_count;
    unsigned lane_count, tile_count;
    enum dialect dialect;     /* of the kernel's own code */
    const struct token *name; /* of the kernel, at its definition */
    unsigned holders;         /* its visits, and its reading while that lasts */
    bool is_complete;         /* there are no other accesses */
    bool has_unplaced;        /* where some of them lead is not known, though their arithmetic is */
    bool has_unknown_tile;
    bool mixes_earlier_configs; /* each of its constants has been in one of them */
};

/* Both pass over a null. The last release frees it. */
struct trace *trace_hold(struct trace *trace);
void trace_release(struct trace *trace);

/* Why a value is lost that is only data: a float, or what other threads have written. */
extern const char device_data[];
/* The name of each input that counts a loop's passes. */
extern const char loop_pass[];

/* For has_input_where. */
static inline bool is_pass(const struct input *input)
{
    return input->is_of_thread && input->name == loop_pass;
}

/* Whether a part of it is lost for another reason than that it is data. */
bool has_lost_index(const struct formula *offset);

/* The host holds one of its sizes in 64 bits, so the author meant large sizes to work. */
bool has_wide_size(const struct formula *formula);

#endif
