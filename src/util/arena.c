#include "util/arena.h"

#include <string.h>

enum { FIRST_BLOCK = 2048, LARGEST_BLOCK = 1 << 16 };

struct arena_block {
    struct arena_block *before;
    max_align_t bytes[];
};

static void *take_room(struct arena *arena, size_t size)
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
    return (char *)arena->last->bytes + arena->used - size;
}

void *arena_alloc(struct arena *arena, size_t size)
{
    return memset(take_room(arena, size), 0, size);
}

void *arena_copy(struct arena *arena, const void *bytes, size_t size)
{
    void *copy = take_room(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_text(struct arena *arena, const char *text)
{
    return arena_copy(arena, text, strlen(text) + 1);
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
