/* Which thread gets which index, in a launch that the driver accepts. */
#ifndef CORE_INDEX_MAP_H
#define CORE_INDEX_MAP_H

#include "core/geometry.h"

#define NO_ELEMENT WIDE_MAX

struct thread_place {
    wide index, rank;
    wide element; /* the first that it handles, or NO_ELEMENT */
    struct shape block, thread, global;
    unsigned warp, lane;
};

struct thread_place place_of(const struct geometry *geometry, struct shape block,
                             struct shape thread);
struct thread_place place_at_rank(const struct geometry *geometry, wide rank);

/* The rank of the thread with that index, which must be below the number of threads. */
wide rank_of_index(const struct geometry *geometry, wide index);
/* The rank of the thread that handles an element of the size. False if none does. */
bool rank_of_element(const struct geometry *geometry, bool grid_stride, wide element, wide *rank);

#endif
