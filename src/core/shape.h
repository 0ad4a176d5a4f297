/* Three numbers: the extent of a grid, a block or data, or a place in one. */
#ifndef CORE_SHAPE_H
#define CORE_SHAPE_H

#include "util/text.h"

enum { X, Y, Z, AXES };
#define AXIS_NAMES "xyz"

struct shape {
    uint64_t axis[AXES];
};

#define SHAPE(x, y, z) ((struct shape){{x, y, z}})
#define NO_SHAPE SHAPE(UNKNOWN, UNKNOWN, UNKNOWN)

static inline bool shape_given(struct shape shape)
{
    return known(shape.axis[X]);
}

static inline wide shape_volume(struct shape shape)
{
    return times((wide)shape.axis[X] * shape.axis[Y], shape.axis[Z]);
}

static inline bool shape_equal(struct shape a, struct shape b)
{
    return a.axis[X] == b.axis[X] && a.axis[Y] == b.axis[Y] && a.axis[Z] == b.axis[Z];
}

/* How many axes are left without the trailing 1s. */
static inline int shape_axes(struct shape shape)
{
    if (shape.axis[Z] != 1)
        return 3;
    return shape.axis[Y] != 1 ? 2 : 1;
}

/* How many pieces of `share` cover `whole`, on each axis. */
static inline struct shape shares_of(struct shape whole, struct shape share)
{
    for (int axis = X; axis < AXES; axis++)
        whole.axis[axis] = narrow(divide_up(whole.axis[axis], share.axis[axis]));
    return whole;
}

/* Reverses the first `axes` axes. */
struct shape shape_reversed(struct shape shape, int axes);
/* "120x68" */
struct word shape_text(struct shape shape);
/* "dim3(120, 68)", or "256" */
struct word shape_code(struct shape shape);

#endif
