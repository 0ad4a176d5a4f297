#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

/* A writable copy with `extra` null bytes after it, so that ASan sees a read beyond those. */
static inline char *copy_of(const uint8_t *data, size_t size, size_t extra)
{
    char *copy = calloc(size + extra ? size + extra : 1, 1);
    REQUIRE(copy);
    return memcpy(copy, data, size);
}

/* Bytes that arrive in pieces of a given size. */
struct pieces {
    const uint8_t *data;
    size_t left, piece;
};

static inline ptrdiff_t next_piece(void *context, char *bytes, size_t room)
{
    struct pieces *pieces = context;
    size_t size = pieces->left < pieces->piece ? pieces->left : pieces->piece;
    size = size < room ? size : room;
    if (size)
        memcpy(bytes, pieces->data, size);
    pieces->data += size;
    pieces->left -= size;
    return (ptrdiff_t)size;
}

/* A file with these bytes. It is the same file at each call. */
static inline const char *file_with(const uint8_t *data, size_t size)
{
    static int file;
    static char path[32];
    if (!file)
        snprintf(path, sizeof path, "/proc/self/fd/%d", file = memfd_create("input", 0));
    REQUIRE(ftruncate(file, 0) == 0 && pwrite(file, data, size, 0) == (ssize_t)size);
    return path;
}

#endif
