/* The records of a cubin's .nv.info and .nv.compat sections, named as cuobjdump -elf names them. */
#ifndef BINARY_ATTRIBUTES_H
#define BINARY_ATTRIBUTES_H

#include "binary/reader.h"

enum {
    ATTRIBUTE_MAX_THREADS = 0x05,
    ATTRIBUTE_REQNTID = 0x10,
    ATTRIBUTE_FRAME_SIZE = 0x11,
    ATTRIBUTE_MIN_STACK_SIZE = 0x12,
    ATTRIBUTE_REGCOUNT = 0x2f,
    ATTRIBUTE_CTA_PER_CLUSTER = 0x3d,
    ATTRIBUTE_EXPLICIT_CLUSTER = 0x3e,
    ATTRIBUTE_MAX_CLUSTER_RANK = 0x3f,
    ATTRIBUTE_VRC_CTA_INIT_COUNT = 0x4a,
    ATTRIBUTE_NUM_BARRIERS = 0x4c,
    ATTRIBUTE_BLOCKS_ARE_CLUSTERS = 0x5b,
    COMPAT_ACCELERATOR_TARGET = 0x09,
};

struct attribute {
    unsigned id;
    uint64_t value[AXES]; /* 0 where the record has fewer */
};

/* False at the end, and at a damaged record, which leaves `rest` not empty. */
static inline bool attribute_next(struct bytes *rest, struct attribute *attribute)
{
    /* A format, an id, and 16 bits: the value, or in the last format the size of what follows. */
    enum { HEADER = 4, FORMAT_BYTE = 2, FORMAT_SIZED = 4 };
    const char *at = rest->start;
    if (rest->size < HEADER || at[0] < 1 || at[0] > FORMAT_SIZED)
        return false;
    uint64_t inline_value = little_endian(at + 2, at[0] == FORMAT_BYTE ? 1 : 2);
    size_t size = at[0] == FORMAT_SIZED ? inline_value : 0;
    if (size > rest->size - HEADER)
        return false;
    *attribute =
        (struct attribute){(unsigned char)at[1], {at[0] == FORMAT_SIZED ? 0 : inline_value}};
    for (size_t i = 0; i < AXES && i < size / 4; i++)
        attribute->value[i] = little_endian(at + HEADER + 4 * i, 4);
    *rest = (struct bytes){rest->start + HEADER + size, rest->size - HEADER - size};
    return true;
}

#endif
