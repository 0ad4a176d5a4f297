/* Tells what a file is, and finds the GPU code in objects, programs, libraries and archives. */
#include "binary/elf_file.h"

#include <ar.h>
#include <stdlib.h>

static bool starts_with(struct bytes bytes, const char *magic)
{
    return bytes.size >= strlen(magic) && memcmp(bytes.start, magic, strlen(magic)) == 0;
}

static bool read_sections(struct reader *reader, struct elf_file *file, const char *name,
                          bool *found)
{
    for (size_t i = 1; i < file->section_count; i++) {
        struct section section;
        struct bytes content;
        if (!elf_file_section(file, i, &section))
            return false;
        if (strcmp(section.name, name) != 0 || section.header.sh_type == SHT_NOBITS)
            continue;
        *found = true;
        if (!elf_file_content(file, &section, &content) || !read_fatbins(reader, content))
            return false;
    }
    return true;
}

static bool read_lone_image(struct reader *reader, struct bytes bytes, struct arch arch)
{
    size_t image = reader->binary->image_count;
    return reader_add_image(reader, arch, true) &&
           reader_add_job(reader, (struct job){.bytes = bytes, .image = image});
}

static bool read_elf(struct reader *reader, struct bytes bytes)
{
    struct elf_file file;
    struct arch arch;
    bool found = false;
    bool read = elf_file_open(bytes, &file, reader->error);
    if (read && file.header.e_machine == MACHINE_CUDA)
        read = cubin_arch(&file, &arch) && read_lone_image(reader, bytes, arch);
    else if (read) /* A linked program keeps its unlinked code too, which never runs. */
        read = read_sections(reader, &file, ".nv_fatbin", &found) &&
               (found || read_sections(reader, &file, "__nv_relfatbin", &found));
    elf_file_close(&file);
    return read;
}

static bool read_member(struct reader *reader, struct bytes archive, Elf *member, size_t *end)
{
    const Elf_Arhdr *header = libelf.elf_getarhdr(member);
    size_t start = (size_t)libelf.elf_getbase(member);
    if (!header || start < *end + sizeof(struct ar_hdr) || start > archive.size)
        return bad_input(reader->error, "damaged archive");
    /* libelf quietly shortens a member that the file cuts off, so take its size as written. */
    const struct ar_hdr *written = (const void *)(archive.start + start - sizeof *written);
    size_t size = strtoul(word_printf("%.10s", written->ar_size).s, NULL, 10);
    if (size > archive.size - start)
        return bad_input(reader->error, "truncated archive");
    *end = start + size;

    struct bytes bytes = {archive.start + start, size};
    struct word name = quoted(header->ar_name);
    bool read =
        is_fatbin(bytes) ? read_fatbins(reader, bytes) : !is_elf(bytes) || read_elf(reader, bytes);
    return read || failed_at(reader->error, "member %s: ", name.s);
}

static bool read_archive(struct reader *reader, struct bytes bytes)
{
    if (!libelf_open(reader->error))
        return false;
    Elf *archive = libelf.elf_memory(bytes.start, bytes.size);
    size_t end = SARMAG;
    bool read = true;
    Elf *member;
    for (Elf_Cmd next = ELF_C_READ_MMAP;
         read && archive && (member = libelf.elf_begin(-1, next, archive));) {
        read = read_member(reader, bytes, member, &end);
        next = libelf.elf_next(member);
        libelf.elf_end(member);
    }
    libelf.elf_end(archive);
    return read && (end + end % 2 >= bytes.size ||
                    bad_input(reader->error, "truncated or damaged archive"));
}

bool read_container(struct reader *reader, struct bytes bytes)
{
    struct arch arch;
    if (is_elf(bytes))
        return read_elf(reader, bytes);
    if (is_fatbin(bytes))
        return read_fatbins(reader, bytes);
    if (starts_with(bytes, ARMAG))
        return read_archive(reader, bytes);
    if (starts_with(bytes, "!<thin>\n"))
        return bad_input(reader->error, "a thin archive holds no code; name its members");
    if (ptx_arch(bytes, &arch))
        return read_lone_image(reader, bytes, arch);
    return bad_input(reader->error, "it is not a cubin, fatbin, PTX file, ELF object, archive, "
                                    "program or shared library");
}
