/* What a launch's kernel has been allowed: by the launch, on the way to it, or elsewhere. */
#ifndef CHECK_KERNEL_ATTRIBUTES_H
#define CHECK_KERNEL_ATTRIBUTES_H

#include "check/launch_check.h"

/* Once for a unit, before its launches are judged. */
void sort_attribute_calls(struct flow *flow);
/* Sets the opt-ins of the check's record and launch, which must have its static shared memory. */
void take_kernel_attributes(struct launch_check *check);

#endif
