#include "core/shape.h"

#include <string.h>

struct shape shape_reversed(struct shape shape, int axes)
{
    struct shape reversed = shape;
    for (int axis = 0; axis < axes; axis++)
        reversed.axis[axis] = shape.axis[axes - 1 - axis];
    return reversed;
}

static char *put_joined(char *end, struct shape shape, const char *joint)
{
    for (int axis = X; axis < shape_axes(shape); axis++)
        end = put_decimal(stpcpy(end, axis ? joint : ""), shape.axis[axis]);
    return end;
}

struct word shape_text(struct shape shape)
{
    struct word word;
    put_joined(word.s, shape, "x");
    return word;
}

struct word shape_code(struct shape shape)
{
    if (shape_axes(shape) == 1)
        return decimal(shape.axis[X]);
    struct word word;
    stpcpy(put_joined(stpcpy(word.s, "dim3("), shape, ", "), ")");
    return word;
}
