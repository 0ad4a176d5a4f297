/*
 * What a kernel computes. Triton's tensors are followed for one lane of each axis, which is an
 * input as a thread's index is. Numba's values are tiles with no axis.
 */
#ifndef PYTHON_TILES_H
#define PYTHON_TILES_H

#include "flow/tracing.h"
#include "python/python.h"

struct tile_shape {
    int rank;
    const struct formula *lengths[MOST_TILE_AXES]; /* from the last axis on */
};

/*
 * With neither a number nor a base it is data. With both, it comes from an argument that may be an
 * integer or a pointer: nothing in Python says which, until the kernel uses it.
 */
struct tile {
    const struct formula *number;
    const struct object *base;
    const struct formula *offset;   /* from that, in elements */
    const struct tile_shape *shape; /* null for a scalar */
    bool is_block_pointer;
};

struct kernel_run {
    const struct visit *visit;
    struct trace trace;
    enum value_type index_type;
    VECTOR(struct lane) lanes;
    VECTOR(struct tile_use) tiles;
    struct map known_tiles;
    const struct formula *retyping; /* a test of sizes that picks between types, or null */
    struct kernel_facts facts;
    bool fails_assertion;
};

extern const struct tile_shape unknown_shape;

static inline bool is_address(const struct tile *tile)
{
    return tile->base && !tile->number;
}

static inline bool is_data(const struct object *value)
{
    return value->kind == PY_TILE && !value->tile->base && !value->tile->number;
}

static inline bool is_same_tile(const struct tile *a, const struct tile *b)
{
    return a->number == b->number && a->base == b->base && a->offset == b->offset;
}

static inline bool is_tile_operand(const struct object *value)
{
    return value->kind == PY_TILE || value->kind == PY_NUMBER || value->kind == PY_OPEN ||
           value->kind == PY_CHOICE;
}

/* tiles.c */
const struct object *tile_value(struct python *p, struct tile tile);
const struct object *number_tile(struct python *p, const struct formula *number,
                                 const struct tile_shape *shape);
const struct object *data_tile(struct python *p, const struct tile_shape *shape);
/* An integer gets the type that its value needs, as Triton gives it. Other objects stay. */
const struct object *as_tile(struct python *p, const struct object *value);
const struct object *as_kernel_variable(struct python *p, const struct object *value);
const struct formula *tile_number(struct python *p, const struct object *value);
const struct formula *tile_truth(struct python *p, const struct object *value);
const struct object *tile_operation(struct python *p, enum word_id word, const struct object *a,
                                    const struct object *b, const struct node *node);
const struct object *tile_extreme(struct python *p, enum operation operation,
                                  const struct object *a, const struct object *b,
                                  const struct node *node);
const struct object *selected_tile(struct python *p, const struct object *const operands[3],
                                   const struct node *node);
const struct object *inverted_tile(struct python *p, const struct object *value, bool is_logical);
const struct object *converted_tile(struct python *p, const struct object *value,
                                    const struct object *dtype, const struct node *node);
/* Null if they stay a choice. */
const struct object *either_tile(struct python *p, const struct formula *condition,
                                 const struct object *a, const struct object *b);
const struct object *tile_after_passes(struct python *p, const struct object *value,
                                       struct doubt doubt);
/* Of a tile's number that has been made exact. */
bool has_64_bits(const struct formula *exact);

/* lanes.c */
const struct formula *lane_of(struct python *p, int axis, const struct formula *length);
/* Of a tuple of lengths, which must be one that Triton can compile. */
const struct tile_shape *shape_of_lengths(struct python *p, const struct object *lengths,
                                          const struct node *node);
/* Makes the lanes of `b` those of `a`, where they have one axis. Returns the shape of both. */
const struct tile_shape *broadcast(struct python *p, const struct tile *a, struct tile *b,
                                   const struct node *node);
/* `order` has for each new axis, from the last on, the old one; or NO_AXIS for one of length 1. */
const struct object *with_axes(struct python *p, const struct tile *tile, const int *order,
                               int rank);
const struct object *tile_item(struct python *p, const struct object *value,
                               const struct object *key, const struct node *node);

/* kernel_runs.c */
/* Sets the visit's trace and facts. False if a static assertion fails. */
bool trace_python_kernel(struct python *p, struct visit *visit, const struct object *function,
                         const struct object *const *arguments);
void note_tile(struct python *p, const struct object *value, const struct node *node);
/* `mask` may be null. */
void note_access(struct python *p, struct access access, const struct formula *mask);
const struct object *loaded_tile(struct python *p, struct open *tensor,
                                 const struct tile_shape *shape, const struct node *node);
const struct object *unseen_in_kernel(struct python *p, const struct python_call *call);

/* triton_language.c. The first gives null for a method that is not known. */
const struct object *tile_method(struct python *p, const struct object *value, const char *name,
                                 const struct python_call *call);
const struct object *tile_attribute(struct python *p, const struct object *value,
                                    const struct symbol *name, const struct node *node);

#endif
