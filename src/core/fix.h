/* The nearest valid launch that does the same work with the same kernel resources. */
#ifndef CORE_FIX_H
#define CORE_FIX_H

#include "core/verdict.h"

/* What became of the axes. The last three change how the kernel finds its place. */
enum layout { LAYOUT_KEPT, LAYOUT_SWAPPED, LAYOUT_MOVED, LAYOUT_FOLDED, LAYOUT_SPILLED };

struct fix {
    struct launch launch; /* with its grid given */
    struct shape blocks;  /* before a fold */
    enum layout layout;
    bool was_flat;  /* before a fold, the kernel flattened already */
    int moved_axis; /* the one exchanged with x */
};

/* `verdict` is that of `launch`. False if nothing fits. */
bool fix_find(const struct launch *launch, const struct verdict *verdict,
              const struct device *device, struct fix *fix);

/* What to change besides the grid and block, a step on each line. */
void fix_steps(const struct fix *fix, const struct launch *original, struct text *steps);

#endif
