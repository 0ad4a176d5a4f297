#include "formula/block_smem.h"

#include "formula/program.h"

struct block_smem {
    struct smem_formula interface;
    const struct formula *smem, *block[AXES];
    const struct formula *knob[AXES]; /* the name by which each axis is changed, or null */
};

/* The outermost name in `formula` that the program has too. */
static const struct formula *shared_name(const struct formula *formula,
                                         const struct program *program, int *budget)
{
    if (formula->operation == OP_NAMED && program_find(program, formula) != NO_STEP &&
        formula_is_whole(formula))
        return formula;
    const struct formula *found = NULL;
    for (int i = 0; i < 3 && formula->operand[i] && !found && --*budget > 0; i++)
        found = shared_name(formula->operand[i], program, budget);
    return found;
}

static signed_wide turned(const struct block_smem *self, const struct formula *formula,
                          const signed_wide *values)
{
    struct program program = {.opens_constants = true};
    size_t last = program_add(&program, formula);
    for (size_t i = 0; i <= last; i++)
        for (int axis = X; axis < AXES; axis++)
            if (program.steps.all[i].formula == self->knob[axis])
                program.steps.all[i].input = (size_t)axis;
    program_run(&program, values);
    struct outcome outcome = program.outcomes[last];
    program_free(&program);
    return outcome.problem || outcome.culprit ? -1 : outcome.host.whole;
}

static uint64_t bytes_for(const struct smem_formula *interface, struct shape block)
{
    const struct block_smem *self = (const void *)interface;
    signed_wide values[AXES] = {0};
    for (int axis = X; axis < AXES; axis++) {
        if (!self->knob[axis])
            continue;
        signed_wide before = self->block[axis]->outcome.host.whole;
        values[axis] = before ? self->knob[axis]->outcome.host.whole * block.axis[axis] / before
                              : block.axis[axis];
    }
    /* An axis that the memory does not follow may shrink, but not take over another's threads. */
    for (int axis = X; axis < AXES; axis++) {
        signed_wide now = turned(self, self->block[axis], values);
        if (self->knob[axis] ? now != block.axis[axis] : now < block.axis[axis])
            return UNKNOWN;
    }
    signed_wide bytes = turned(self, self->smem, values);
    return bytes < 0 ? UNKNOWN : narrow((wide)bytes);
}

const struct smem_formula *smem_in_terms_of_block(const struct launch_formula *launch)
{
    struct block_smem found = {{bytes_for}, launch->part[PART_SMEM], {0}, {0}};
    if (!found.smem)
        return NULL;
    struct formulas *pool = found.smem->pool;
    struct program program = {.opens_constants = true};
    bool has_knob = false;
    program_add(&program, found.smem);
    for (int axis = X; axis < AXES; axis++) {
        const struct formula *part = launch->part[PART_BLOCK + axis];
        int budget = 1000;
        found.block[axis] = part ? part : formula_whole(pool, VALUE_EXACT, INT32_MAX);
        found.knob[axis] = shared_name(found.block[axis], &program, &budget);
        has_knob |= found.knob[axis] != NULL;
    }
    program_free(&program);
    return has_knob ? arena_copy(&pool->arena, &found, sizeof found) : NULL;
}
