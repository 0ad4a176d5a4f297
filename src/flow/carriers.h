/* What brings a size to a kernel: its grid's axes, and its integer arguments in their order. */
#ifndef FLOW_CARRIERS_H
#define FLOW_CARRIERS_H

#include "core/shape.h"

typedef uint32_t carrier_set;

static inline carrier_set grid_carrier(int axis)
{
    return 1U << axis;
}

/* The last bit stands for all further ones. */
static inline carrier_set argument_carrier(size_t place)
{
    return 1U << (unsigned)smaller(AXES + place, 31);
}

#endif
