#include "util/arena.h"

#include <string.h>

enum { FIRST_BLOCK = 2048, LARGEST_BLOCK = 1 << 16 };

struct arena_block {
    struct arena_block *before;
    max_align_t bytes[];
};

void *arena_alloc(struct arena *arena, size_t size)
{
    size = (size + _Alignof(max_align_t) - 1) & ~(_Alignof(max_align_t) - 1);
    if (!arena->last || size > arena->size - arena->used) {
        size_t usual = (size_t)smaller(2 * arena->size + FIRST_BLOCK, LARGEST_BLOCK);
        arena->size = (size_t)larger(size, usual);
        struct arena_block *block = xmalloc(sizeof *block + arena->size);
        block->before = arena->last;
        arena->last = block;
        arena->used = 0;
    }
    arena->used += size;
    return memset((char *)arena->last->bytes + arena->used - size, 0, size);
}

void *arena_copy(struct arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_alloc(arena, size + 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_text(struct arena *arena, const char *text)
{
    return arena_copy(arena, text, strlen(text));
}

void arena_free(struct arena *arena)
{
    while (arena->last) {
        struct arena_block *before = arena->last->before;
        free(arena->last);
        arena->last = before;
    }
    *arena = (struct arena){0};
}
