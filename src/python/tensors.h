/* Tensors and arrays, as far as their shapes, strides and sizes go. */
#ifndef PYTHON_TENSORS_H
#define PYTHON_TENSORS_H

#include "flow/trace.h"
#include "python/python.h"

enum { NO_RANK = -1 };

/* A shape, which copies and views may share. Its inputs are made when they are first needed. */
struct extent {
    struct open *owner;                        /* which gives them their names */
    int rank;                                  /* where the code has set it */
    const struct formula *axes[2 * MOST_RANK]; /* from -MOST_RANK on */
    const struct formula *count, *open_rank;
    bool is_being_tied;
    struct open *length; /* that it was made with, if that turns out to be a number */
    struct open *whole;  /* of a slice: it has those axes that are not set */
};

struct tensor {
    struct extent *extent;
    const struct formula *strides[2 * MOST_RANK];
    const struct formula *is_contiguous; /* null until it is asked */
    bool is_made_out_of_sight;
    bool is_resized;            /* the code has given it another size, which need not be known */
    bool starts_within;         /* its memory */
    const struct object *dtype; /* null if it is not known */
    enum { IN_ANY_MEMORY, ALLOCATED, SHARED_OR_LOCAL, DYNAMIC_SHARED } storage;
};

struct dtype {
    char names[40];
    enum value_type type; /* VALUE_FLOAT for any that is no integer */
    uint8_t bytes;
};

/* Null unless the value is a library's name for one. */
const struct dtype *dtype_named(const struct object *value);

struct tensor *tensor_of(struct python *p, struct open *open);
/* Of these axes; if they are null, its shape is made of inputs. */
const struct object *new_tensor(struct python *p, const struct object *axes,
                                const struct node *node);
/* Another one of the same shape, strides and type. */
const struct object *tensor_like(struct python *p, struct open *open, const struct node *node);
/* For a number that has turned out to be arithmetic on tensors. */
const struct object *tensor_behind(struct python *p, const struct object *number);
const struct object *either_tensor(struct python *p, const struct formula *condition,
                                   const struct object *a, const struct object *b);
/* It has been resized in place. */
void forget_shape(struct python *p, const struct object *value);
/* The elements that a kernel may index in it, or null if that is not known. */
const struct formula *allocated_count(struct python *p, struct open *open);
/* Null unless its rank is known, and the code has asked for its first stride. */
const struct tensor_layout *layout_of(struct python *p, struct open *open);
/* Whether the code has set it, as in an allocation. */
bool has_own_shape(const struct open *open);
bool is_contiguous(struct python *p, struct open *open);

/* On this path; or NO_RANK. */
int known_rank(struct python *p, struct open *open);
/* A count over MOST_RANK tells nothing. */
void learn_rank(struct python *p, struct open *open, size_t count);
/* `node` may be null in each. */
const struct formula *tensor_rank(struct python *p, struct open *open);
const struct formula *tensor_axis(struct python *p, struct open *open, int axis,
                                  const struct node *node);

const struct formula *tensor_count(struct python *p, struct open *open, const struct node *node);

/* For a PY_SHAPE or PY_STRIDES. The first gives a tuple if the rank is known. */
const struct object *listed_axes(struct python *p, const struct object *axes);
const struct object *axes_value(struct python *p, enum object_kind kind, struct open *open);
const struct object *axis_item(struct python *p, const struct object *axes,
                               const struct object *key, const struct node *node);
/* Null if it cannot be told. */
const struct formula *equals_shape(struct python *p, const struct object *shape,
                                   const struct object *other);

/* arrays.c. These give null for a name that tensors do not have. */
const struct object *tensor_attribute(struct python *p, const struct object *tensor,
                                      const char *name, const struct node *node);
const struct object *tensor_method(struct python *p, const struct object *tensor, const char *name,
                                   const struct python_call *call);
const struct object *sliced_tensor(struct python *p, struct open *open, const struct object *key,
                                   const struct node *node);
const struct object *device_property_named(struct python *p, const struct open *open,
                                           const char *name);

#endif
