#include "core/shape.h"

#include <inttypes.h>

struct shape shape_reversed(struct shape shape, int axes)
{
    struct shape reversed = shape;
    for (int axis = 0; axis < axes; axis++)
        reversed.axis[axis] = shape.axis[axes - 1 - axis];
    return reversed;
}

static struct word joined(struct shape shape, const char *joint)
{
    struct word word = decimal(shape.axis[X]);
    for (int axis = Y; axis < shape_axes(shape); axis++)
        word = word_printf("%s%s%" PRIu64, word.s, joint, shape.axis[axis]);
    return word;
}

struct word shape_text(struct shape shape)
{
    return joined(shape, "x");
}

struct word shape_code(struct shape shape)
{
    if (shape_axes(shape) == 1)
        return decimal(shape.axis[X]);
    return word_printf("dim3(%s)", joined(shape, ", ").s);
}
