/* Which images, and which copies of a kernel, a GPU's driver takes. */
#ifndef BINARY_CHOICE_H
#define BINARY_CHOICE_H

#include "binary/binary.h"

/* All copies of one kernel; some may be of images that are not wanted now. */
struct copies {
    const struct binary_kernel *all;
    size_t count;
};

/* Whether the driver of such a GPU takes this image from its unit. */
bool binary_image_chosen(const struct binary *binary, size_t image, unsigned cc);
void binary_mark_wanted(struct binary *binary, const struct binary_request *request);

/* Start with zero. False after the last kernel of the wanted images. */
bool binary_next_kernel(const struct binary *binary, struct copies *copies);
bool binary_copy_runs(const struct binary *binary, struct copies copies, size_t i, unsigned cc);

/* The Tile IR from which such a GPU's driver would compile the kernels of the image's unit. */
const struct image *binary_tile_ir(const struct binary *binary, size_t image, unsigned cc);
/* Whether such a GPU may get kernels that cannot be listed. With 0, whether any GPU may. */
bool binary_has_unread_code(const struct binary *binary, unsigned cc);

#endif
