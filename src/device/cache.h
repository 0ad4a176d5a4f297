/* The driver's answers, kept under XDG_CACHE_HOME. Every failure is a silent miss. */
#ifndef DEVICE_CACHE_H
#define DEVICE_CACHE_H

#include "device/identity.h"
#include "device/live.h"

bool cache_load(const struct identity *identity, int ordinal, struct live_gpu *gpu);
void cache_store(const struct identity *identity, int ordinal, const struct live_gpu *gpu);

#endif
