/* What the readers of each format share. */
#ifndef BINARY_READER_H
#define BINARY_READER_H

#include "binary/binary.h"

#include <string.h>

#define LARGEST_IMAGE (UINT64_C(1) << 30)

struct elf_file;

enum compression { COMPRESSION_NONE, COMPRESSION_LZ4, COMPRESSION_ZSTD };

/* An image that is to be read. */
struct job {
    struct bytes bytes;
    uint64_t unpacked_size;
    size_t image;
    enum compression compression;
};

struct reader {
    struct binary *binary;
    const struct binary_request *request;
    struct error *error;
    struct job *jobs;
    size_t job_count, job_room, image_room, kernel_room;
    struct unpacker *unpacker;
    bool saw_lto;
};

/* Starts a unit with `new_unit`, else joins the last one. */
bool reader_add_image(struct reader *reader, struct arch arch, bool new_unit);
/* Valid until the next call. Null, with the error set, without memory. */
struct binary_kernel *reader_add_kernel(struct reader *reader, size_t image, const char *symbol,
                                        size_t length);

bool reader_add_job(struct reader *reader, struct job job);

/* First the containers are read, which adds images and jobs; then the jobs, which adds kernels. */
bool read_jobs(struct reader *reader);
bool read_container(struct reader *reader, struct bytes bytes);
/* One or more fatbins, end to end. */
bool read_fatbins(struct reader *reader, struct bytes bytes);
bool read_cubin(struct reader *reader, struct bytes bytes, size_t image);
bool read_ptx(struct reader *reader, struct bytes bytes, size_t image);

bool is_fatbin(struct bytes bytes);
bool cubin_arch(struct elf_file *file, struct arch *arch);
/* False if this is not PTX. */
bool ptx_arch(struct bytes bytes, struct arch *arch);

/* The result is valid until the next call. */
bool unpack(struct reader *reader, const struct job *job, struct bytes *unpacked);
void unpacker_free(struct unpacker *unpacker);

/* Null without memory. */
char *kernel_name(const char *symbol);

/* NVIDIA's formats are little-endian, and not always aligned. */
static inline uint64_t little_endian(const char *at, size_t width)
{
    uint64_t value = 0;
    while (width--)
        value = value << 8 | (unsigned char)at[width];
    return value;
}

#endif
