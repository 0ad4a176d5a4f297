/* Sizes start at 1. But a value that is only tested, as a flag or a mode is, may be less. */
#ifndef CHECK_FLAGS_H
#define CHECK_FLAGS_H

#include "check/launch_check.h"

static inline signed_wide lowest_of(const struct formula *input)
{
    return input->type < VALUE_EXACT ? type_low(input->type) : INT64_MIN;
}

/* Lets the range's flags be 0. Returns a bit for each that is compared with a negative number. */
uint32_t let_flags_be_zero(const struct launch_check *check, struct range *range);
void let_flags_be_negative(struct range *range, uint32_t flags);
/* Lets each size be 0, or less, if a test asks whether it is. False if that changes nothing. */
bool let_tested_sizes_fall(const struct range *range, struct box *box);

#endif
