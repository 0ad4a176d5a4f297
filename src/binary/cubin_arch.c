/* The architecture of a cubin that has no fatbin entry to tell it. */
#include "binary/attributes.h"
#include "binary/elf_file.h"

/* The layout of e_flags changed with this ABI version, in CUDA 12.8 for sm_100 and in 13 for all.
 */
enum { NEW_ABI = 8, OLD_SPECIFIC_FLAG = 0x800, NEW_SPECIFIC_FLAG = 0x8 };

static void read_suffix(const char *section, struct bytes content, struct arch *arch)
{
    if (strcmp(section, ".nv.compat") == 0) {
        for (struct attribute attribute; attribute_next(&content, &attribute);)
            if (attribute.id == COMPAT_ACCELERATOR_TARGET && attribute.value[0])
                arch->suffix = 'a';
        return;
    }
    /* Only the compiler's command line, kept in a note, tells sm_100f from sm_100. */
    struct word family = word_printf("-arch sm_%uf", arch->cc);
    if (!arch->suffix && memmem(content.start, content.size, family.s, strlen(family.s)))
        arch->suffix = 'f';
}

bool cubin_arch(struct elf_file *file, struct arch *arch)
{
    unsigned flags = file->header.e_flags;
    bool is_new = file->header.e_ident[EI_ABIVERSION] >= NEW_ABI;
    *arch = (struct arch){.cc = (is_new ? flags >> 8 : flags) & 0xff};
    if (flags & (is_new ? NEW_SPECIFIC_FLAG : OLD_SPECIFIC_FLAG))
        arch->suffix = 'a';
    for (size_t i = 1; i < file->section_count; i++) {
        struct section section;
        struct bytes content;
        if (!elf_file_section(file, i, &section))
            return false;
        if (strcmp(section.name, ".nv.compat") != 0 && strcmp(section.name, ".note.nv.tkinfo") != 0)
            continue;
        if (!elf_file_content(file, &section, &content))
            return false;
        read_suffix(section.name, content, arch);
    }
    return arch->cc >= 10 || damaged_elf(file, "it names no architecture");
}
