#include "binary/elf_file.h"

bool is_elf(struct bytes bytes)
{
    return bytes.size >= SELFMAG && memcmp(bytes.start, ELFMAG, SELFMAG) == 0;
}

static bool truncated(const struct elf_file *file)
{
    return bad_input(file->error, "truncated ELF file: it ends after %s",
                     counted(file->size, "byte").s);
}

bool elf_file_adopt(Elf *elf, uint64_t size, struct elf_file *file, struct error *error)
{
    *file = (struct elf_file){.elf = elf, .size = size, .budget = 4 * size, .error = error};
    if (file->size < sizeof(Elf64_Ehdr))
        return truncated(file);
    if (!file->elf || !libelf.gelf_getehdr(file->elf, &file->header))
        return damaged_elf(file, "bad header");
    /* libelf takes a file that has lost its section table for one that never had any. */
    const GElf_Ehdr *header = &file->header;
    if ((wide)header->e_shoff + (wide)header->e_shnum * header->e_shentsize > file->size)
        return truncated(file);
    if (libelf.elf_getshdrnum(file->elf, &file->section_count) != 0 ||
        libelf.elf_getshdrstrndx(file->elf, &file->names_section) != 0)
        return damaged_elf(file, "bad section table");
    /* A cubin ends with its program headers. */
    if ((wide)header->e_phoff + (wide)header->e_phnum * header->e_phentsize > file->size)
        return truncated(file);
    return true;
}

bool elf_file_open(struct bytes bytes, struct elf_file *file, struct error *error)
{
    file->elf = NULL;
    if (!libelf_open(error) ||
        !elf_file_adopt(libelf.elf_memory(bytes.start, bytes.size), bytes.size, file, error))
        return false;
    file->memory = bytes.start;
    return true;
}

void elf_file_close(struct elf_file *file)
{
    if (file->elf)
        libelf.elf_end(file->elf);
}

bool elf_file_section(const struct elf_file *file, size_t index, struct section *section)
{
    if (!libelf.gelf_getshdr(libelf.elf_getscn(file->elf, index), &section->header))
        return damaged_elf(file, "bad section header");
    section->name = libelf.elf_strptr(file->elf, file->names_section, section->header.sh_name);
    return section->name || damaged_elf(file, "bad section name");
}

bool elf_file_spend(struct elf_file *file, size_t bytes)
{
    if (bytes > file->budget)
        return damaged_elf(file, "its parts overlap");
    file->budget -= bytes;
    return true;
}

bool elf_file_claim(struct elf_file *file, const struct section *section)
{
    if ((wide)section->header.sh_offset + section->header.sh_size > file->size)
        return damaged_elf(file, "a section lies beyond its end");
    return elf_file_spend(file, section->header.sh_size);
}

bool elf_file_content(struct elf_file *file, const struct section *section, struct bytes *content)
{
    if (!elf_file_claim(file, section))
        return false;
    *content = (struct bytes){file->memory + section->header.sh_offset, section->header.sh_size};
    return true;
}

Elf_Data *elf_file_table(struct elf_file *file, size_t index)
{
    Elf_Data *table = libelf.elf_getdata(libelf.elf_getscn(file->elf, index), NULL);
    if (!table) {
        error_set(file->error, STATUS_BAD_INPUT, "damaged ELF file: bad table");
        return NULL;
    }
    return elf_file_spend(file, table->d_size) ? table : NULL;
}
