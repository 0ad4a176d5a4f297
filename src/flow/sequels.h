/* Signs that a launch shares its data with others, and so need not cover all of it. */
#ifndef FLOW_SEQUELS_H
#define FLOW_SEQUELS_H

#include "flow/flow.h"

/* Sets the visit's is_one_of_several and has_remainder_launch. */
void note_other_launches(const struct frame *frame, struct visit *visit);

#endif
