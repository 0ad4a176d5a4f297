/* A launch whose numbers are formulas. */
#ifndef FORMULA_LAUNCH_FORMULA_H
#define FORMULA_LAUNCH_FORMULA_H

#include "core/verdict.h"
#include "formula/formula.h"

/* The first six have a part for each axis. */
enum part {
    PART_GRID = 0,
    PART_BLOCK = PART_GRID + AXES,
    PART_CLUSTER = PART_BLOCK + AXES,
    PART_SIZE = PART_CLUSTER + AXES,
    PART_PER_THREAD = PART_SIZE + AXES,
    PART_PER_BLOCK = PART_PER_THREAD + AXES,
    PART_SMEM = PART_PER_BLOCK + AXES,
    PART_STATIC_SMEM,
    PART_REGS,
    PART_BARRIERS,
    PART_LOCAL_MEMORY,
    PART_ELEMENT_BYTES,
    /* More of these is not worse. */
    PART_LAUNCH_BOUNDS,
    PART_SMEM_LIMIT,
    PART_CARVEOUT,
    PARTS
};

/* A null part is as a plain launch beside it has it. */
struct launch_formula {
    const struct formula *part[PARTS];
};

/* Code that compiles, and does not say what its author meant. */
struct pitfall {
    enum rule rule;
    const struct formula *when; /* it does harm */
    const void *place;
};

uint64_t *launch_part(struct launch *launch, int part);
/* Sets the part, as far as it holds the value. */
void launch_set_part(struct launch *launch, int part, signed_wide value);
/* "grid.y" */
struct word part_name(int part);

/* Adds each OP_PITFALL that the parts are made from, up to `room`. Returns how many. */
size_t launch_formula_pitfalls(const struct launch_formula *launch, const struct pitfall **pitfalls,
                               size_t room);

#endif
