/* What is said of an access that leaves its bounds. */
#ifndef CHECK_BOUNDS_ENTRIES_H
#define CHECK_BOUNDS_ENTRIES_H

#include "check/kernel_entries.h"

static inline const struct formula *exact_number(const struct kernel_check *kernel,
                                                 signed_wide value)
{
    return formula_whole(kernel->algebra.pool, VALUE_EXACT, value);
}

static inline signed_wide value_at_witness(const struct fault *fault, const struct formula *formula)
{
    return outcome_at(&fault->question, formula).exact.whole;
}

static inline bool is_size(const struct input *input)
{
    return !input->is_of_thread;
}

/* As the left side of a comparison. Empty if it cannot be written twice. */
struct word testable_index(const struct access *access);
void name_access(const struct kernel_check *kernel, const struct access *access,
                 const struct in_kernel *place, signed_wide index, struct text *note);
/* The condition has its place, and may have a text. */
void report_out_of_bounds(struct kernel_check *kernel, const struct suspicion *suspicion,
                          const struct fault *fault, struct condition condition, bool is_certain);
/* As far as is known. If so, it closes the fault. */
bool is_in_bounds(struct kernel_check *kernel, const struct access *access, struct fault *fault);
signed_wide element_at(const struct access *access, const struct fault *fault);

#endif
