/* NVIDIA does not document this format; the offsets are those of files from CUDA 12 and 13. */
#include "binary/reader.h"

#include <inttypes.h>

enum { FATBIN_HEADER = 16, ENTRY_HEADER = 64, MOST_ENTRIES = 256, SCANNED_AT_ONCE = 1 << 18 };
enum { ENTRY_PTX = 1, ENTRY_CUBIN = 2, ENTRY_LTO = 8, ENTRY_TILE_IR = 0x80, ENTRY_GROUP = 0x100 };
enum { FLAG_ZLIB = 0x1000, FLAG_LZ4 = 0x2000, FLAG_ZSTD = 0x8000 };
enum { FLAG_SPECIFIC = 0x100000, FLAG_FAMILY = 0x200000 };

/* The magic number, version 1, and the header's size. */
static const char usual_start[] = {0x50, (char)0xed, 0x55, (char)0xba, 1, 0, FATBIN_HEADER, 0};

struct unit {
    struct reader *reader;
    struct image images[MOST_ENTRIES];
    size_t count;
    bool is_fallback;
};

bool is_fatbin(struct bytes bytes)
{
    return bytes.size >= 4 && memcmp(bytes.start, usual_start, 4) == 0;
}

/* Splits a header and the content that it announces off the front of `rest`. */
static bool take(struct extent *rest, uint64_t header_size, uint64_t size, struct extent *content)
{
    if ((wide)header_size + size > rest->size)
        return false;
    *content = (struct extent){rest->offset + header_size, size};
    *rest = (struct extent){content->offset + size, rest->size - header_size - size};
    return true;
}

static enum image_kind kind_of(uint64_t entry, bool is_fallback)
{
    if (entry == ENTRY_CUBIN && is_fallback)
        return KIND_LINKED_ALREADY;
    if (entry == ENTRY_PTX || entry == ENTRY_CUBIN)
        return KIND_READABLE;
    if (entry == ENTRY_LTO)
        return is_fallback ? KIND_LINKED_ALREADY : KIND_LTO;
    return entry == ENTRY_TILE_IR ? KIND_TILE_IR : KIND_UNKNOWN;
}

/* `image` has its place in the file; the header tells the rest. */
static bool add_image(struct unit *unit, const char *header, struct image image)
{
    struct error *error = unit->reader->error;
    uint64_t entry = little_endian(header, 2);
    uint64_t cc = little_endian(header + 28, 4);
    uint64_t flags = little_endian(header + 40, 8);
    image.kind = kind_of(entry, unit->is_fallback);
    image.is_fallback = unit->is_fallback;
    image.arch = (struct arch){.cc = (unsigned)cc, .ptx = entry != ENTRY_CUBIN};
    if (flags & (FLAG_SPECIFIC | FLAG_FAMILY))
        image.arch.suffix = flags & FLAG_SPECIFIC ? 'a' : 'f';
    if (image.kind != KIND_UNKNOWN && (cc < 10 || cc > 999))
        return bad_input(error, "damaged fatbin: an entry is for architecture %" PRIu64, cc);
    if (image.kind == KIND_READABLE && flags & FLAG_ZLIB)
        return bad_input(error, "a fatbin entry is compressed by neither lz4 nor zstd");
    if (unit->count == MOST_ENTRIES)
        return bad_input(error, "a fatbin has over %d entries", MOST_ENTRIES);
    unit->images[unit->count++] = image;
    return true;
}

/* nvcc --concat packs images together; a count, a size and a header for each follow the group's. */
static bool add_group(struct unit *unit, struct extent table, struct image image)
{
    char header[ENTRY_HEADER];
    struct extent skipped;
    uint64_t unpacked_size = image.inside.size;
    uint64_t offset = table.offset;
    if (!take(&table, 8, 0, &skipped))
        return bad_input(unit->reader->error, "damaged fatbin: a group has no table");
    if (!reader_fetch(unit->reader, (struct extent){offset, 8}, header))
        return false;
    for (uint64_t left = little_endian(header, 4); left; left--) {
        struct extent place;
        if (!take(&table, 0, ENTRY_HEADER, &place))
            return bad_input(unit->reader->error, "damaged fatbin: a group's table is cut off");
        if (!reader_fetch(unit->reader, place, header))
            return false;
        image.inside = (struct extent){little_endian(header + 4, 4), little_endian(header + 8, 8)};
        if ((wide)image.inside.offset + image.inside.size > unpacked_size)
            return bad_input(unit->reader->error, "damaged fatbin: an image is outside its group");
        if (!add_image(unit, header, image))
            return false;
    }
    return true;
}

static bool take_entry(struct unit *unit, struct extent *rest)
{
    struct error *error = unit->reader->error;
    uint64_t start = rest->offset;
    char header[ENTRY_HEADER];
    if (rest->size < ENTRY_HEADER)
        return bad_input(error, "damaged fatbin: an entry's header is cut off");
    if (!reader_fetch(unit->reader, (struct extent){start, ENTRY_HEADER}, header))
        return false;
    uint64_t header_size = little_endian(header + 4, 4);
    uint64_t size = little_endian(header + 8, 8);
    uint64_t packed_size = little_endian(header + 16, 4);
    uint64_t flags = little_endian(header + 40, 8);
    struct image image = {.unpacked_size = little_endian(header + 56, 8), .inside = {0, size}};
    uint64_t claimed = (uint64_t)larger(size, image.unpacked_size);
    if (claimed > LARGEST_IMAGE)
        return bad_input(error, "a fatbin entry claims %" PRIu64 " bytes; the limit is 1 GiB",
                         claimed);
    if (header_size < ENTRY_HEADER || packed_size > size ||
        !take(rest, header_size, size, &image.packed))
        return bad_input(error, "damaged fatbin: an entry does not fit in it");
    if (flags & (FLAG_LZ4 | FLAG_ZSTD)) {
        image.packed.size = packed_size;
        image.inside.size = image.unpacked_size;
        image.compression = flags & FLAG_LZ4 ? COMPRESSION_LZ4 : COMPRESSION_ZSTD;
    }
    if (little_endian(header, 2) != ENTRY_GROUP)
        return add_image(unit, header, image);
    uint64_t table = (uint64_t)smaller(little_endian(header + 20, 4), header_size);
    return add_group(unit, (struct extent){start + table, header_size - table}, image);
}

static bool take_fatbin(struct reader *reader, struct extent *rest, bool is_fallback)
{
    char header[FATBIN_HEADER] = {0};
    struct extent entries = {rest->offset, (uint64_t)smaller(sizeof header, rest->size)};
    if (!reader_fetch(reader, entries, header))
        return false;
    if (*header == '\0') { /* the linker's padding */
        size_t zeros = 1;
        while (zeros < entries.size && !header[zeros])
            zeros++;
        return take(rest, zeros, 0, &entries);
    }
    if (!is_fatbin((struct bytes){header, sizeof header}))
        return bad_input(reader->error, "damaged fatbin: bad magic number");
    uint64_t header_size = little_endian(header + 6, 2);
    if (header_size < FATBIN_HEADER ||
        !take(rest, header_size, little_endian(header + 8, 8), &entries))
        return bad_input(reader->error,
                         "truncated or damaged fatbin: it claims more than is there");
    struct unit unit;
    unit.reader = reader;
    unit.count = 0;
    unit.is_fallback = is_fallback;
    while (entries.size)
        if (!take_entry(&unit, &entries))
            return false;
    reader_add_unit(reader, unit.images, unit.count);
    return true;
}

bool read_fatbins(struct reader *reader, struct extent extent, bool is_fallback)
{
    while (extent.size)
        if (!take_fatbin(reader, &extent, is_fallback))
            return false;
    return true;
}

/* What begins like a fatbin and does not go on like one is code of an unknown kind. */
static void take_found(struct reader *reader, struct extent *rest)
{
    struct extent ahead = *rest;
    if (take_fatbin(reader, &ahead, false)) {
        *rest = ahead;
        return;
    }
    reader_add_unit(reader, &(struct image){.kind = KIND_UNKNOWN}, 1);
    take(rest, sizeof usual_start, 0, &ahead);
}

bool find_fatbins(struct reader *reader, struct extent extent)
{
    char *piece = xmalloc(SCANNED_AT_ONCE);
    bool read = true;
    while (read && extent.size >= FATBIN_HEADER + ENTRY_HEADER) {
        struct extent window = {extent.offset, (uint64_t)smaller(extent.size, SCANNED_AT_ONCE)};
        uint64_t end = window.offset + window.size;
        read = reader_fetch(reader, window, piece);
        struct extent skipped;
        const char *found;
        while (read && extent.offset < end &&
               (found = memmem(piece + (extent.offset - window.offset), end - extent.offset,
                               usual_start, sizeof usual_start))) {
            take(&extent, window.offset + (uint64_t)(found - piece) - extent.offset, 0, &skipped);
            take_found(reader, &extent);
        }
        /* The start of a fatbin may lie across two windows. */
        if (extent.offset < end - sizeof usual_start)
            take(&extent, end - sizeof usual_start - extent.offset, 0, &skipped);
    }
    free(piece);
    return read;
}
