/* The kernels in a compiled file. Nothing in the file is run or loaded. */
#ifndef BINARY_BINARY_H
#define BINARY_BINARY_H

#include "binary/arch.h"
#include "core/launch.h"
#include "util/map.h"

#include <time.h>

/* A part of the file. */
struct extent {
    uint64_t offset, size;
};

enum compression { COMPRESSION_NONE, COMPRESSION_LZ4, COMPRESSION_ZSTD };

enum image_kind {
    KIND_READABLE,       /* a cubin or PTX */
    KIND_LINKED_ALREADY, /* an unlinked cubin that a linked program keeps, and never runs */
    KIND_TILE_IR,
    KIND_LTO,
    KIND_UNKNOWN,
};

/* The driver takes one image from each unit: a fatbin, or a lone cubin. */
struct image {
    struct arch arch;
    size_t unit_start, unit_end; /* in binary.images */
    struct extent packed;
    struct extent inside; /* of the unpacked bytes, which several images may share */
    uint64_t unpacked_size;
    enum compression compression;
    enum image_kind kind;
    bool is_fallback; /* the driver relinks it only where the linked code cannot run */
    bool is_wanted;   /* by the latest request */
    bool is_read;
};

struct binary_kernel {
    const char *symbol; /* copies of a kernel share this pointer */
    const char *name;   /* demangled, with no return type or parameters */
    size_t image;
    struct kernel resources;
};

struct binary {
    char *path;
    uint64_t size;
    struct timespec changed; /* with `size`, it shows that the file is still the same */
    VECTOR(struct image) images;
    VECTOR(struct binary_kernel) kernels; /* by symbol, then by architecture */
    struct map names;                     /* by symbol */
};

/* Which images to unpack. */
struct binary_request {
    const unsigned *ccs; /* those that these compute capabilities would run */
    size_t cc_count;
    bool all;          /* all others too, except PTX that has machine code beside it */
    bool name_kernels; /* and one of a unit that runs on none, to learn its kernels' names */
    /* May be null. It is called on the caller's thread. */
    void (*progress)(void *context, uint64_t done, uint64_t total);
    void *context;
};

/* Finds the images, and unpacks none. Free the binary even on failure. */
bool binary_open(const char *path, struct binary *binary, struct error *error);
/* Marks the images that are wanted, and reads those not read before. That moves the kernels. */
bool binary_read(struct binary *binary, const struct binary_request *request, struct error *error);
void binary_free(struct binary *binary);

/* Demangled, with no return type or parameters. The caller frees it. */
char *kernel_name(const char *symbol);

#endif
