#include "formula/launch_formula.h"

#include "formula/program.h"

uint64_t *launch_part(struct launch *launch, int part)
{
    struct shape *shapes[] = {&launch->grid, &launch->block,      &launch->cluster,
                              &launch->size, &launch->per_thread, &launch->per_block};
    uint64_t *numbers[] = {&launch->smem,
                           &launch->kernel.static_smem,
                           &launch->kernel.regs,
                           &launch->kernel.barriers,
                           &launch->kernel.local_memory,
                           &launch->element_bytes,
                           &launch->kernel.launch_bounds,
                           &launch->smem_limit,
                           &launch->carveout};
    return part < PART_SMEM ? &shapes[part / AXES]->axis[part % AXES] : numbers[part - PART_SMEM];
}

void launch_set_part(struct launch *launch, int part, signed_wide value)
{
    *launch_part(launch, part) =
        (uint64_t)clamped(value, 0, part == PART_SMEM ? UNKNOWN - 1 : INT64_MAX);
}

struct word part_name(int part)
{
    static const char *const shapes[] = {"grid", "block",      "cluster",
                                         "size", "per-thread", "per-block"};
    return part < PART_SMEM ? word_printf("%s.%c", shapes[part / AXES], AXIS_NAMES[part % AXES])
                            : (struct word){"shared memory"};
}

size_t launch_formula_pitfalls(const struct launch_formula *launch, const struct pitfall **pitfalls,
                               size_t room)
{
    struct program program = {.opens_constants = true};
    size_t count = 0;
    for (int part = 0; part < PARTS; part++)
        if (launch->part[part] && launch->part[part]->input_bits & PITFALL_BIT)
            program_add(&program, launch->part[part]);
    for (size_t i = 0; i < program.steps.count && count < room; i++)
        if (program.steps.all[i].formula->operation == OP_PITFALL)
            pitfalls[count++] = program.steps.all[i].formula->detail;
    program_free(&program);
    return count;
}
