/* The program has nothing to save when memory runs out, so these end it with a message. */
#ifndef UTIL_XALLOC_H
#define UTIL_XALLOC_H

#include <stdio.h>

/* Returns `pointer`, unless it is null. */
void *xalloc_check(void *pointer) __attribute__((returns_nonnull));

/* A string of any length, written through `out`. */
struct buffer {
    FILE *out;
    char *text;
    size_t size;
};

void buffer_open(struct buffer *buffer);
/* The caller frees the result. */
char *buffer_close(struct buffer *buffer);

#endif
