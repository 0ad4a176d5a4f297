/* Many small allocations that are freed together. Zero is empty. */
#ifndef UTIL_ARENA_H
#define UTIL_ARENA_H

#include "util/xalloc.h"

struct arena {
    struct arena_block *last;
    size_t used, size; /* of the last block */
};

/* Zeroed, and aligned for any type. */
void *arena_alloc(struct arena *arena, size_t size) NEVER_NULL;
void *arena_copy(struct arena *arena, const void *bytes, size_t size) NEVER_NULL;
char *arena_text(struct arena *arena, const char *text) NEVER_NULL;
void arena_free(struct arena *arena);

#endif
