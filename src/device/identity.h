/* Everything that decides which GPU the driver would show, read without starting it. */
#ifndef DEVICE_IDENTITY_H
#define DEVICE_IDENTITY_H

#include <stdbool.h>
#include <stdint.h>

struct identity {
    uint64_t view;  /* the host, the GPUs that this process may open, and CUDA's variables */
    uint64_t epoch; /* the boot and the driver */
};

/* False where only the driver can tell. `root` goes before each path: "" outside tests. */
bool identity_read(const char *root, struct identity *identity);

#endif
