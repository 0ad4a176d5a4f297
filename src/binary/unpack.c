#include "binary/reader.h"
#include "util/buffer.h"

#include <lz4.h>
#include <zstd.h>

/* Kept from one entry to the next: fresh pages would cost more than the decompression. */
struct unpacker {
    ZSTD_DCtx *zstd;
    struct buffer packed, unpacked;
    struct bytes held; /* the images of a group share it */
    uint64_t held_offset;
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

static char *room_for(struct buffer *buffer, size_t size)
{
    if (size > buffer->room || !buffer->text) {
        buffer->text = xreallocarray(buffer->text, size, 1);
        buffer->room = size;
    }
    return buffer->text;
}

static bool unpack_whole(struct reader *reader, const struct image *image, struct bytes *whole)
{
    struct unpacker *unpacker = reader->unpacker;
    struct bytes packed = {room_for(&unpacker->packed, image->packed.size), image->packed.size};
    uint64_t size = image->unpacked_size;
    *whole = packed;
    if (!reader_fetch(reader, image->packed, packed.start))
        return false;
    if (image->compression == COMPRESSION_NONE)
        return true;
    const char *format = image->compression == COMPRESSION_LZ4 ? "lz4" : "zstd";
    if (!is_plausible(image->compression, packed, size))
        return bad_input(reader->error, "damaged %s entry: it cannot hold the size it claims",
                         format);
    *whole = (struct bytes){room_for(&unpacker->unpacked, size), size};
    size_t got =
        image->compression == COMPRESSION_LZ4
            ? (size_t)LZ4_decompress_safe(packed.start, whole->start, (int)packed.size, (int)size)
            : ZSTD_decompressDCtx(unpacker->zstd, whole->start, size, packed.start, packed.size);
    return got == size ||
           bad_input(reader->error, "damaged %s entry: it does not decompress", format);
}

bool unpack(struct reader *reader, const struct image *image, struct bytes *unpacked)
{
    if (!reader->unpacker) {
        reader->unpacker = xcalloc(1, sizeof *reader->unpacker);
        reader->unpacker->zstd = xalloc_check(ZSTD_createDCtx());
    }
    struct unpacker *unpacker = reader->unpacker;
    bool is_held = unpacker->held.start && unpacker->held_offset == image->packed.offset &&
                   image->inside.offset + image->inside.size <= unpacker->held.size;
    if (!is_held && !unpack_whole(reader, image, &unpacker->held))
        return false;
    unpacker->held_offset = image->packed.offset;
    *unpacked = (struct bytes){unpacker->held.start + image->inside.offset, image->inside.size};
    return true;
}

void unpacker_free(struct unpacker *unpacker)
{
    if (!unpacker)
        return;
    ZSTD_freeDCtx(unpacker->zstd);
    free(unpacker->packed.text);
    free(unpacker->unpacked.text);
    free(unpacker);
}
