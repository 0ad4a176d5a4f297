/* Random launches that crowd around a device's limits. */
#ifndef TESTS_SUPPORT_NEAR_LIMITS_H
#define TESTS_SUPPORT_NEAR_LIMITS_H

#include "core/device.h"
#include "core/launch.h"
#include "support/random.h"

struct launch launch_near_limits(struct random *random, const struct kernel *kernel,
                                 const struct device *device);

#endif
