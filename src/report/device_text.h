/* A target's limits for people, in the order of the thread hierarchy. */
#ifndef REPORT_DEVICE_TEXT_H
#define REPORT_DEVICE_TEXT_H

#include "core/device.h"

void print_device(const struct device *device);

#endif
