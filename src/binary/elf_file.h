/* An ELF file, with its damage turned into errors. */
#ifndef BINARY_ELF_FILE_H
#define BINARY_ELF_FILE_H

#include "binary/libelf_calls.h"
#include "binary/reader.h"

enum { MACHINE_CUDA = 190 };

struct elf_file {
    Elf *elf;
    GElf_Ehdr header;
    char *memory; /* null for an adopted file */
    uint64_t size;
    size_t section_count, names_section;
    size_t budget; /* bytes left to read; sections that overlap would make the work quadratic */
    struct error *error;
};

struct section {
    GElf_Shdr header;
    const char *name;
};

bool is_elf(struct bytes bytes);

/* Close the file even if opening fails. */
bool elf_file_open(struct bytes bytes, struct elf_file *file, struct error *error);
/* For a file on disk. `elf` stays the caller's, and may be null. */
bool elf_file_adopt(Elf *elf, uint64_t size, struct elf_file *file, struct error *error);
void elf_file_close(struct elf_file *file);

bool elf_file_section(const struct elf_file *file, size_t index, struct section *section);
/* Checks that the section lies in the file, and counts it as read. */
bool elf_file_claim(struct elf_file *file, const struct section *section);
bool elf_file_content(struct elf_file *file, const struct section *section, struct bytes *content);
/* For symbols and relocations, which libelf must translate. */
Elf_Data *elf_file_table(struct elf_file *file, size_t index);
bool elf_file_spend(struct elf_file *file, size_t bytes);

#define damaged_elf(file, what) bad_input((file)->error, "damaged ELF file: %s", what)

#endif
