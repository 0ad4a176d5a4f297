/* The kernels in a compiled file. Nothing in the file is run or loaded. */
#ifndef BINARY_BINARY_H
#define BINARY_BINARY_H

#include "binary/arch.h"
#include "core/launch.h"

struct bytes {
    char *start;
    size_t size;
};

/* One cubin or PTX text. The driver takes one image from each unit: a fatbin, or a lone cubin. */
struct image {
    struct arch arch;
    size_t unit_start, unit_end; /* in binary.images */
};

struct binary_kernel {
    char *symbol;
    char *name; /* demangled, with no return type or parameters */
    size_t image;
    uint64_t local_bytes; /* for each thread, or UNKNOWN */
    struct kernel resources;
};

struct binary {
    struct image *images;
    struct binary_kernel *kernels; /* by symbol, then by architecture */
    size_t image_count, kernel_count;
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

/* On failure there is nothing to free. */
bool binary_load(const char *path, const struct binary_request *request, struct binary *binary,
                 struct error *error);
bool binary_parse(struct bytes file, const struct binary_request *request, struct binary *binary,
                  struct error *error);
void binary_free(struct binary *binary);

/* Copies of a kernel are neighbours, and share one symbol and one name. */
static inline bool binary_is_first_copy(const struct binary *binary, size_t kernel)
{
    return kernel == 0 || binary->kernels[kernel].symbol != binary->kernels[kernel - 1].symbol;
}

/* Whether the driver of such a GPU takes this image from its unit. */
bool binary_image_chosen(const struct binary *binary, size_t image, unsigned cc);

#endif
