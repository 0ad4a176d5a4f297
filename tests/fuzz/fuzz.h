#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

/* A writable copy with `extra` null bytes after it, so that ASan sees a read beyond those. */
static inline char *copy_of(const uint8_t *data, size_t size, size_t extra)
{
    char *copy = calloc(size + extra ? size + extra : 1, 1);
    REQUIRE(copy);
    return memcpy(copy, data, size);
}

#endif
