/* What an image was compiled for, and which image a driver takes. */
#ifndef BINARY_ARCH_H
#define BINARY_ARCH_H

#include "util/text.h"

struct arch {
    unsigned cc;
    char suffix; /* 'a', 'f' or '\0' */
    bool ptx;
};

/* "sm_90a", or "compute_90" for PTX */
struct word arch_name(struct arch arch);

/* Its compute capability today: sm_101 was renamed sm_110. */
unsigned arch_runs_as(struct arch arch);

/* 0 if a GPU of that compute capability cannot run it; else the higher, the more it is wanted. */
unsigned arch_preference(struct arch arch, unsigned cc);

#endif
