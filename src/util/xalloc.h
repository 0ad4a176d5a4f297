/*
 * The one policy for failed allocation: the program ends with status 3. No call of libcudacfg
 * allocates here, so the library never exits.
 */
#ifndef UTIL_XALLOC_H
#define UTIL_XALLOC_H

#include "util/text.h"

#include <stdio.h>
#include <stdlib.h>

#define NEVER_NULL __attribute__((returns_nonnull))

/* For memory from elsewhere: returns `pointer`, unless it is null. */
void *xalloc_check(void *pointer) NEVER_NULL;
void *xmalloc(size_t size) NEVER_NULL;
void *xcalloc(size_t count, size_t size) NEVER_NULL;
void *xreallocarray(void *array, size_t count, size_t size) NEVER_NULL;
char *xstrdup(const char *text) NEVER_NULL;
char *xstrndup(const char *text, size_t length) NEVER_NULL;
char *xasprintf(const char *format, ...) PRINTF_LIKE(1) NEVER_NULL;

/* An array that grows. Zero is empty; free `all`. */
#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        type *all;                                                                                 \
        size_t count, room;                                                                        \
    }
#define PUSH(vector, ...)                                                                          \
    ((vector).all = with_room((vector).all, (vector).count, &(vector).room,                        \
                              sizeof(__typeof__(*(vector).all))),                                  \
     (vector).all[(vector).count++] = (__VA_ARGS__))
#define LAST(vector) ((vector).all[(vector).count - 1])

/* `array`, with room for an item after the first `count`. */
static inline void *with_room(void *array, size_t count, size_t *room, size_t size)
{
    if (array && count < *room)
        return array;
    *room = 2 * count + (size < 32 ? 4 : 1); /* most lists of large items stay short */
    return xreallocarray(array, *room, size);
}

#endif
