/* Open values as numbers: their names and ranges, and what -D or the target gives for them. */
#ifndef FLOW_INPUTS_H
#define FLOW_INPUTS_H

#include "flow/data.h"

/* The name of each value that a loop has lost. */
extern const char lost_in_loop[];
const char *member_name(struct flow *f, const char *whole, const char *joint, const char *member);
const char *name_of(struct flow *f, struct opening *open);
const struct formula *open_number(struct flow *f, struct opening *open,
                                  const struct code_type *type);
/* The one input for this member of cudaDeviceProp. The first name that it is given stays. */
const struct formula *property_input(struct flow *f, const char *name, const char *member);
const struct formula *lost_number(struct flow *f, enum value_type type, struct doubt doubt);
/* `about` is as in struct input. */
const struct formula *doubtful_flag(struct flow *f, struct doubt doubt, uint64_t about);
/* Like the success of a call to CUDA, so that errors on its way are reported. */
const struct formula *taken_to_hold(struct flow *f, struct doubt doubt);
bool is_given(const struct flow *f, const char *name);
/* Whether -D gives it as a shape, such as 16x16. */
bool is_given_shape(struct flow *f, struct opening *open);
const char *keep_text(struct flow *f, const char *format, ...) PRINTF_LIKE(2);
const char *spelling(struct flow *f, const struct token *first, const struct token *end);

#endif
