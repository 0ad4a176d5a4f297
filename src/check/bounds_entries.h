/* What is said of an access that leaves its bounds. */
#ifndef CHECK_BOUNDS_ENTRIES_H
#define CHECK_BOUNDS_ENTRIES_H

#include "check/kernel_entries.h"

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

/* In words, as the kernel may have no name for the size. */
void describe_mask(const struct formula *size, struct text *fix);

struct overrun {
    const struct access *access;
    struct suspicion suspicion;
    struct fault fault;
    struct in_kernel place;
    struct text note, fix;
};

/* If its suspicion proves true, starts the note. Then report it, which also closes it. */
bool find_overrun(struct kernel_check *kernel, const struct access *access,
                  struct overrun *overrun);
/* `text` is the condition's, or null to derive that from the ceiling. */
void report_overrun(struct kernel_check *kernel, struct overrun *overrun, const char *text,
                    bool is_certain);

#endif
