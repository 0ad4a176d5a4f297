/* Answers of the search, kept by all that they depend on, so that they outlive their formulas. */
#ifndef JUDGE_RANGE_MEMORY_H
#define JUDGE_RANGE_MEMORY_H

#include "util/buffer.h"
#include "util/map.h"

struct range;
struct box;

/* Zero is empty. It serves one thread, and starts afresh when it has grown to some megabytes. */
struct range_memory {
    struct map answers;
    struct map settings;   /* a number for each launch record on its subject */
    const size_t *setting; /* the latest of them */
    struct buffer key;
    size_t bytes;
};

struct kept_answer {
    bool is_known, is_found, gave_up;
    signed_wide point[]; /* a value for each input */
};

/* The question's answer, or room for it, until the next call. Null if it cannot be kept. */
struct kept_answer *range_memory_find(struct range_memory *memory, const struct range *range,
                                      const struct box *box, long budget);
void range_memory_free(struct range_memory *memory);

#endif
