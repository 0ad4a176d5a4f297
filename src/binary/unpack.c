#include "binary/reader.h"

#include <lz4.h>
#include <stdlib.h>
#include <zstd.h>

/* Kept from one entry to the next: fresh pages would cost more than the decompression. */
struct unpacker {
    ZSTD_DCtx *zstd;
    char *buffer;
    size_t room;
};

/* A false size must not cause a large allocation. */
static bool is_plausible(enum compression compression, struct bytes packed, uint64_t size)
{
    /* The best ratios that the formats allow. */
    enum { LZ4_RATIO = 255, ZSTD_RATIO = 1 << 15 };
    if (size == 0)
        return false;
    if (compression == COMPRESSION_LZ4)
        return size / LZ4_RATIO <= packed.size;
    unsigned long long declared = ZSTD_getFrameContentSize(packed.start, packed.size);
    return size / ZSTD_RATIO <= packed.size &&
           (declared == size || declared == ZSTD_CONTENTSIZE_UNKNOWN);
}

static bool make_room(struct reader *reader, size_t size)
{
    if (!reader->unpacker)
        reader->unpacker = calloc(1, sizeof *reader->unpacker);
    struct unpacker *unpacker = reader->unpacker;
    if (unpacker && !unpacker->zstd)
        unpacker->zstd = ZSTD_createDCtx();
    if (!unpacker || !unpacker->zstd)
        return false;
    if (size <= unpacker->room)
        return true;
    char *buffer = realloc(unpacker->buffer, size);
    if (!buffer)
        return false;
    unpacker->buffer = buffer;
    unpacker->room = size;
    return true;
}

bool unpack(struct reader *reader, const struct job *job, struct bytes *unpacked)
{
    enum compression compression = job->compression;
    struct bytes packed = job->bytes;
    uint64_t size = job->unpacked_size;
    *unpacked = packed;
    if (compression == COMPRESSION_NONE)
        return true;
    const char *format = compression == COMPRESSION_LZ4 ? "lz4" : "zstd";
    if (!is_plausible(compression, packed, size))
        return bad_input(reader->error, "damaged %s entry: it cannot hold the size it claims",
                         format);
    if (!make_room(reader, size))
        return out_of_memory(reader->error);
    char *buffer = reader->unpacker->buffer;
    size_t got =
        compression == COMPRESSION_LZ4
            ? (size_t)LZ4_decompress_safe(packed.start, buffer, (int)packed.size, (int)size)
            : ZSTD_decompressDCtx(reader->unpacker->zstd, buffer, size, packed.start, packed.size);
    *unpacked = (struct bytes){buffer, size};
    return got == size ||
           bad_input(reader->error, "damaged %s entry: it does not decompress", format);
}

void unpacker_free(struct unpacker *unpacker)
{
    if (!unpacker)
        return;
    ZSTD_freeDCtx(unpacker->zstd);
    free(unpacker->buffer);
    free(unpacker);
}
