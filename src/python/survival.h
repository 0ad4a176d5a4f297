/* A Triton launch that fails raises, so the code after it runs only within its limits. */
#ifndef PYTHON_SURVIVAL_H
#define PYTHON_SURVIVAL_H

#include "python/python.h"

enum { MOST_SURVIVED_LIMITS = 8 };

/* Set `guard`. The rest starts as zero. */
struct survival {
    const struct guard *guard; /* at the launch; a config on another path may not be tried */
    const struct formula *limits[MOST_SURVIVED_LIMITS];
    size_t count;
};

/* For each config. */
void note_limits(struct python *p, struct survival *survival, const struct visit *visit);
/* After the last of them. */
void survive(struct python *p, const struct survival *survival);

#endif
