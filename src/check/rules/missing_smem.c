/* An extern __shared__ array that the launch gives too few bytes. */
#include "check/rules/rules.h"

static bool uses_sizeof(const struct formula *formula)
{
    struct program program = {.opens_constants = true};
    bool uses = false;
    program_add(&program, formula);
    for (size_t i = 0; i < program.steps.count; i++)
        uses |= program.steps.all[i].formula->detail == sizeof_name;
    program_free(&program);
    return uses;
}

void check_missing_smem(const struct launch_check *check)
{
    uint64_t element = check->facts->extern_element_bytes;
    const struct visit *visit = check->visit;
    if (!element || (check->facts->only_passes_extern && visit->instance->arguments &&
                     !visit->omits_smem && formula_equals(visit->smem, 0)))
        return;
    const struct formula *smem = check->launch.part[PART_SMEM];
    const struct formula *threads = volume_of(&check->launch, PART_BLOCK);
    bool is_a_byte_each =
        formula_bare(smem) == formula_bare(threads) ||
        (formula_is_whole(smem) && formula_equals(threads, smem->outcome.host.whole));
    struct text text = {0};
    text_add(&text, "%.200s declares extern __shared__ memory", check->site->kernel);
    if (formula_equals(smem, 0))
        text_add(&text, ", and the launch gives it 0 bytes; add them as %s",
                 visit->dialect == DIALECT_CUPY ? "shared_mem" : "its third argument");
    else if (known(element) && element > 1 && is_a_byte_each && !uses_sizeof(smem))
        text_add(
            &text,
            " of %s-byte elements, and the launch gives each thread 1 byte; multiply by sizeof",
            decimal(element).s);
    else
        return;
    warn(check, RULE_MISSING_SMEM, text.s);
}
