/* Kernels as values, and what their launches have in common. */
#ifndef PYTHON_LAUNCHES_H
#define PYTHON_LAUNCHES_H

#include "python/python.h"

enum { USUAL_WARPS = 4 };

/* What stands between a launch and a Triton kernel. */
struct layer {
    enum { TUNES, COMPUTES } kind;
    const struct object *values; /* the configs, or the heuristics */
    bool prunes;
    const struct layer *inner;
};

struct python_kernel {
    enum dialect dialect;
    const struct object *function; /* null if it is out of sight, or in C++ */
    const struct layer *layers;
    const struct python_call *options; /* with which it was made, or null */
    const struct object *name;         /* in CuPy's source; null for the whole module */
    struct open *settings;             /* of CuPy's */
};

struct launcher {
    const struct python_kernel *kernel;
    const struct object *settings; /* in the brackets; of forall, its arguments as a tuple */
    const struct node *node;       /* from the kernel to the end of those */
    bool is_forall;
};

const struct object *kernel_value(struct python *p, struct python_kernel kernel);
/* kernel[...] is a launcher. Of anything else it is an item. */
const struct object *subscript_of(struct python *p, const struct object *whole,
                                  const struct object *key, const struct node *node);
/* whole[key](...), which may show by its form that it launches a kernel out of sight. */
const struct object *call_subscripted(struct python *p, const struct object *whole,
                                      const struct object *key, const struct python_call *call);
/* The same for callee(...). Null if it is no launch. */
const struct object *call_as_launch(struct python *p, const struct object *callee,
                                    const struct python_call *call);
/* Of a kernel or a launcher. */
const struct object *call_kernel(struct python *p, const struct object *callee,
                                 const struct python_call *call);
/* Null for a method that is not known. */
const struct object *kernel_method(struct python *p, const struct object *value, const char *name,
                                   const struct python_call *call);

/* With a block and a grid of 1. `callee` is the call's, or what has prepared that. */
struct visit begin_visit(struct python *p, enum dialect dialect, const struct node *callee,
                         const struct node *call);
/* Of a number, or a tuple that is no choice. */
void read_axes(struct python *p, const struct object *value, const struct node *node,
               const struct formula *axes[AXES]);
/* Goes on only where it is not empty, for a library that then skips the launch. */
void skip_empty_grid(struct python *p, struct visit *visit);
/* CuPy makes each axis of the grid and the block at least 1. */
void fill_empty_axes(struct python *p, struct visit *visit);
void add_python_visit(struct python *p, struct visit visit);

/* triton_kernels.c */
/* A decorator of the project's own stands over it. */
const struct object *wrapped_kernel(struct python *p, const struct object *kernel,
                                    const struct node *decorator);
/* triton.c */
void launch_triton(struct python *p, const struct launcher *launcher,
                   const struct python_call *call);
/* numba.c: also cupyx.jit, which has the same form. */
void launch_numba(struct python *p, const struct launcher *launcher,
                  const struct python_call *call);
/* cupy.c: also PyCUDA, when it is pasted. */
void launch_cupy(struct python *p, const struct python_kernel *kernel,
                 const struct python_call *call);

#endif
