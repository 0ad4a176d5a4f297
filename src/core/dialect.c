#include "core/dialect.h"

#include "core/device.h"

static struct word shape_in(enum dialect dialect, struct shape shape)
{
    struct text axes = {0};
    if (!shape_given(shape))
        return (struct word){"?"};
    if (dialect == DIALECT_CUDA || (dialect == DIALECT_NUMBA && shape_axes(shape) == 1))
        return shape_code(shape);
    for (int axis = X; axis < shape_axes(shape); axis++)
        text_list(&axes, decimal(shape.axis[axis]).s);
    return word_printf("(%.100s%s)", axes.s, shape_axes(shape) == 1 ? "," : "");
}

void spell_launch(enum dialect dialect, struct shape grid, struct shape block, uint64_t smem,
                  struct text *text)
{
    static const struct {
        char start[4], before_smem[16], end[4];
    } forms[] = {[DIALECT_CUDA] = {"<<<", ", ", ">>>"},
                 [DIALECT_NUMBA] = {"[", ", 0, ", "]"},
                 [DIALECT_CUPY] = {"(", ", shared_mem=", ")"}};
    if (dialect == DIALECT_TRITON) {
        text_add(text, "[%s](num_warps=%s)", shape_in(dialect, grid).s,
                 decimal(shape_volume(block) / WARP_SIZE).s);
        return;
    }
    text_add(text, "%s%s, %s%s", forms[dialect].start, shape_in(dialect, grid).s,
             shape_in(dialect, block).s, dialect == DIALECT_CUPY ? ", args" : "");
    if (smem)
        text_add(text, "%s%s", forms[dialect].before_smem, decimal(smem).s);
    text_add(text, "%s", forms[dialect].end);
}

struct word grid_axis_name(enum dialect dialect, int axis)
{
    return dialect == DIALECT_TRITON ? word_printf("grid axis %d", axis)
                                     : word_printf("grid.%c", AXIS_NAMES[axis]);
}
