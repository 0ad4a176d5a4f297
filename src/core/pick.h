/* A good block for a launch that names none. docs/performance.md measures the rule. */
#ifndef CORE_PICK_H
#define CORE_PICK_H

#include "core/device.h"
#include "core/launch.h"

/* The launch must have a size. `why` gets the reason, in one line. */
struct shape pick_block(const struct launch *launch, const struct device *device, struct text *why);

#endif
