/* The guards that keep an index below a size, and the elements that such an index passes over. */
#ifndef CHECK_REACHES_H
#define CHECK_REACHES_H

#include "check/kernel_check.h"

enum { MOST_REACHES = 6, MOST_GAPS = 8 };

/* index + k < size, for some constants k, guards every access of some buffer. */
struct reach_of_index {
    const struct access *access;
    const struct clause *way; /* to the access, without that guard */
    const struct polynomial *index;
    const struct formula *written, *size;
    int64_t first, last, step;      /* of the constants */
    const struct polynomial *share; /* what the block's index is multiplied by, or null */
    int axis;                       /* of that index, or NO_AXIS */
    bool is_shifted;                /* the launch or the kernel adds an offset to it */
    bool shows_holes;               /* a thread takes no more elements than its index says */
    bool has_own_end;               /* each access also stops at one end of its block's part */
    bool has_other_axes;
};

struct gap {
    const struct formula *element;
    const struct formula *hazard; /* it is below the size, and no thread has it */
    bool is_end;                  /* nor any later element */
};

size_t find_reaches(struct kernel_check *kernel, struct reach_of_index reaches[MOST_REACHES]);
size_t list_gaps(struct kernel_check *kernel, const struct reach_of_index *reach,
                 struct gap gaps[MOST_GAPS]);

#endif
