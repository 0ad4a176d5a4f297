/* Shared memory that is written in terms of the block, so that a fix can recompute it. */
#ifndef FORMULA_BLOCK_SMEM_H
#define FORMULA_BLOCK_SMEM_H

#include "formula/launch_formula.h"

/* Null if the two share no name. The parts are constants, and the result lives in their pool. */
const struct smem_formula *smem_in_terms_of_block(const struct launch_formula *launch);

#endif
