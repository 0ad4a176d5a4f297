/* NVIDIA does not document this format; the offsets are those of files from CUDA 12 and 13. */
#include "binary/reader.h"

#include <inttypes.h>

enum { FATBIN_HEADER = 16, ENTRY_HEADER = 64, MOST_ENTRIES = 256 };
enum { KIND_PTX = 1, KIND_CUBIN = 2 };
enum { FLAG_ZLIB = 0x1000, FLAG_LZ4 = 0x2000, FLAG_ZSTD = 0x8000 };
enum { FLAG_SPECIFIC = 0x100000, FLAG_FAMILY = 0x200000 };

struct entry {
    struct bytes payload;
    uint64_t kind, cc, flags, packed_size, unpacked_size;
};

bool is_fatbin(struct bytes bytes)
{
    return bytes.size >= 4 && little_endian(bytes.start, 4) == 0xba55ed50;
}

/* Splits a header and the content that it announces off the front of `rest`. */
static bool take(struct bytes *rest, uint64_t header_size, uint64_t size, struct bytes *content)
{
    if ((wide)header_size + size > rest->size)
        return false;
    *content = (struct bytes){rest->start + header_size, size};
    *rest = (struct bytes){content->start + size, rest->size - header_size - size};
    return true;
}

static bool take_entry(struct bytes *rest, struct entry *entry, struct error *error)
{
    const char *at = rest->start;
    if (rest->size < ENTRY_HEADER)
        return bad_input(error, "damaged fatbin: an entry's header is cut off");
    uint64_t header_size = little_endian(at + 4, 4);
    uint64_t size = little_endian(at + 8, 8);
    entry->kind = little_endian(at, 2);
    entry->packed_size = little_endian(at + 16, 4);
    entry->cc = little_endian(at + 28, 4);
    entry->flags = little_endian(at + 40, 8);
    entry->unpacked_size = little_endian(at + 56, 8);
    uint64_t claimed = (uint64_t)larger(size, entry->unpacked_size);
    if (claimed > LARGEST_IMAGE)
        return bad_input(error, "a fatbin entry claims %" PRIu64 " bytes; the limit is 1 GiB",
                         claimed);
    if (header_size < ENTRY_HEADER || entry->packed_size > size ||
        !take(rest, header_size, size, &entry->payload))
        return bad_input(error, "damaged fatbin: an entry does not fit in it");
    return (entry->cc >= 10 && entry->cc <= 999) ||
           bad_input(error, "damaged fatbin: an entry is for architecture %" PRIu64, entry->cc);
}

static struct arch arch_of(const struct entry *entry)
{
    struct arch arch = {.cc = (unsigned)entry->cc, .ptx = entry->kind == KIND_PTX};
    if (entry->flags & (FLAG_SPECIFIC | FLAG_FAMILY))
        arch.suffix = entry->flags & FLAG_SPECIFIC ? 'a' : 'f';
    return arch;
}

static bool add_job(struct reader *reader, const struct entry *entry, size_t image)
{
    struct job job = {entry->payload, entry->unpacked_size, image, COMPRESSION_NONE};
    if (entry->flags & FLAG_ZLIB)
        return bad_input(reader->error, "a fatbin entry is compressed by neither lz4 nor zstd");
    if (entry->flags & (FLAG_LZ4 | FLAG_ZSTD)) {
        job.bytes.size = entry->packed_size;
        job.compression = entry->flags & FLAG_LZ4 ? COMPRESSION_LZ4 : COMPRESSION_ZSTD;
    }
    return reader_add_job(reader, job);
}

static bool is_wanted(const struct reader *reader, size_t image)
{
    const struct binary_request *request = reader->request;
    for (size_t i = 0; i < request->cc_count; i++)
        if (binary_image_chosen(reader->binary, image, request->ccs[i]))
            return true;
    if (!request->all)
        return false;
    const struct image *images = reader->binary->images;
    for (size_t i = images[image].unit_start; images[image].arch.ptx && i < images[image].unit_end;
         i++)
        if (!images[i].arch.ptx && images[i].arch.cc == images[image].arch.cc)
            return false;
    return true;
}

static bool read_unit(struct reader *reader, struct bytes rest)
{
    struct entry entries[MOST_ENTRIES];
    size_t first = reader->binary->image_count;
    size_t count = 0;
    while (rest.size) {
        if (count == MOST_ENTRIES)
            return bad_input(reader->error, "a fatbin has over %d entries", MOST_ENTRIES);
        struct entry *entry = &entries[count];
        if (!take_entry(&rest, entry, reader->error))
            return false;
        if (entry->kind != KIND_PTX && entry->kind != KIND_CUBIN)
            reader->saw_lto = true;
        else if (!reader_add_image(reader, arch_of(entry), count++ == 0))
            return false;
    }

    bool named = !reader->request->name_kernels;
    for (size_t i = 0; i < count; i++) {
        if (!is_wanted(reader, first + i))
            continue;
        if (!add_job(reader, &entries[i], first + i))
            return false;
        named = true;
    }
    return named || count == 0 || add_job(reader, &entries[0], first);
}

bool read_fatbins(struct reader *reader, struct bytes rest)
{
    while (rest.size) {
        struct bytes unit;
        if (*rest.start == '\0') { /* the linker's padding */
            take(&rest, 1, 0, &unit);
            continue;
        }
        if (!is_fatbin(rest))
            return bad_input(reader->error, "damaged fatbin: bad magic number");
        uint64_t header_size = rest.size < FATBIN_HEADER ? 0 : little_endian(rest.start + 6, 2);
        if (header_size < FATBIN_HEADER ||
            !take(&rest, header_size, little_endian(rest.start + 8, 8), &unit))
            return bad_input(reader->error,
                             "truncated or damaged fatbin: it claims more than is there");
        if (!read_unit(reader, unit))
            return false;
    }
    return true;
}
