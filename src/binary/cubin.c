/*
 * A kernel is a symbol marked as an entry. Its attributes, shared memory and relocations are
 * sections that point at its code section; its registers and stack are in the common .nv.info.
 */
#include "binary/attributes.h"
#include "binary/elf_file.h"
#include "core/device.h"

#include <stdlib.h>

enum { SYMBOL_ENTRY = 0x10, SYMBOL_SPACE = 0xe0, SYMBOL_SHARED = 0x40 }; /* in st_other */
enum { FIRST_CC_WITH_RESERVE = 90, RESERVED_SMEM = 1024 };

struct cubin {
    struct reader *reader;
    struct elf_file file;
    size_t image;
    Elf_Data *symbols, *large_indices;
    size_t symbol_names;
    size_t *kernel_at; /* for each code section, 1 + its kernel's place in the reader, or 0 */
};

typedef bool section_reader(struct cubin *cubin, size_t index, const struct section *section);

static bool is_unlinked(const struct cubin *cubin)
{
    return cubin->file.header.e_type == ET_REL;
}

static bool get_symbol(const struct cubin *cubin, uint64_t index, GElf_Sym *symbol, size_t *section)
{
    Elf32_Word large = 0;
    if (!cubin->symbols || index > INT32_MAX ||
        !libelf.gelf_getsymshndx(cubin->symbols, cubin->large_indices, (int)index, symbol, &large))
        return false;
    *section = symbol->st_shndx == SHN_XINDEX ? large : symbol->st_shndx;
    return true;
}

static struct binary_kernel *kernel_in(const struct cubin *cubin, size_t section)
{
    if (section >= cubin->file.section_count || !cubin->kernel_at[section])
        return NULL;
    return &cubin->reader->found.all[cubin->kernel_at[section] - 1];
}

static struct binary_kernel *kernel_of_symbol(const struct cubin *cubin, uint64_t index)
{
    GElf_Sym symbol;
    size_t section;
    bool is_entry = get_symbol(cubin, index, &symbol, &section) && symbol.st_other & SYMBOL_ENTRY;
    return is_entry ? kernel_in(cubin, section) : NULL;
}

static bool add_kernel(struct cubin *cubin, const GElf_Sym *symbol, size_t index)
{
    struct elf_file *file = &cubin->file;
    const char *name = libelf.elf_strptr(file->elf, cubin->symbol_names, symbol->st_name);
    struct section code;
    if (!name || !*name || index >= file->section_count || cubin->kernel_at[index])
        return damaged_elf(file, "bad kernel symbol");
    if (!elf_file_section(file, index, &code) || !elf_file_spend(file, strlen(name)))
        return false;
    struct binary_kernel *kernel =
        reader_add_kernel(cubin->reader, cubin->image, name, strlen(name));
    cubin->kernel_at[index] = cubin->reader->found.count;
    /* Older cubins keep these in the section's header; an attribute overrides them. */
    kernel->resources.regs = code.header.sh_info >> 24 ? code.header.sh_info >> 24 : UNKNOWN;
    kernel->resources.barriers = code.header.sh_flags >> 20 & 0x7f;
    kernel->resources.static_smem = 0;
    return true;
}

static bool find_kernels(struct cubin *cubin)
{
    GElf_Sym symbol;
    size_t section;
    for (size_t i = 1; get_symbol(cubin, i, &symbol, &section); i++)
        if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_other & SYMBOL_ENTRY &&
            section != SHN_UNDEF && !add_kernel(cubin, &symbol, section))
            return false;
    return true;
}

static bool find_symbols(struct cubin *cubin, size_t index, const struct section *section)
{
    if (section->header.sh_type == SHT_SYMTAB && !cubin->symbols) {
        cubin->symbol_names = section->header.sh_link;
        cubin->symbols = elf_file_table(&cubin->file, index);
        return cubin->symbols;
    }
    if (section->header.sh_type == SHT_SYMTAB_SHNDX && !cubin->large_indices) {
        cubin->large_indices = elf_file_table(&cubin->file, index);
        return cubin->large_indices;
    }
    return true;
}

static void apply_common(const struct cubin *cubin, const struct attribute *attribute)
{
    /* Until linking adds up the frames of all callees, a kernel's own is all there is. */
    unsigned stack = is_unlinked(cubin) ? ATTRIBUTE_FRAME_SIZE : ATTRIBUTE_MIN_STACK_SIZE;
    if (attribute->id != ATTRIBUTE_REGCOUNT && attribute->id != stack)
        return;
    struct binary_kernel *kernel = kernel_of_symbol(cubin, attribute->value[0]);
    if (kernel && attribute->id == ATTRIBUTE_REGCOUNT)
        kernel->resources.regs = attribute->value[1];
    else if (kernel) /* all ones: recursion */
        kernel->resources.local_memory =
            attribute->value[1] == UINT32_MAX ? UNKNOWN : attribute->value[1];
}

static bool apply_own(struct kernel *kernel, const struct attribute *attribute)
{
    struct shape shape = SHAPE(attribute->value[X], attribute->value[Y], attribute->value[Z]);
    switch (attribute->id) {
    case ATTRIBUTE_MAX_THREADS:
        kernel->launch_bounds = narrow(shape_volume(shape));
        return kernel->launch_bounds != 0;
    case ATTRIBUTE_REQNTID:
        kernel->required_block = shape;
        return shape_volume(shape) != 0;
    case ATTRIBUTE_CTA_PER_CLUSTER:
        kernel->required_cluster = shape;
        return shape_volume(shape) != 0;
    case ATTRIBUTE_EXPLICIT_CLUSTER:
        kernel->needs_cluster = true;
        return true;
    case ATTRIBUTE_BLOCKS_ARE_CLUSTERS:
        kernel->grid_counts_clusters = true;
        return true;
    case ATTRIBUTE_MAX_CLUSTER_RANK:
        kernel->max_cluster_blocks = attribute->value[0];
        return true;
    case ATTRIBUTE_VRC_CTA_INIT_COUNT:
        kernel->tensor_memory = attribute->value[0];
        return true;
    case ATTRIBUTE_NUM_BARRIERS:
        kernel->barriers = attribute->value[0];
        return kernel->barriers <= MAX_BARRIERS;
    default:
        return true;
    }
}

/* With no `kernel`, these are the attributes of the whole cubin. */
static bool read_attributes(struct cubin *cubin, const struct section *section,
                            struct binary_kernel *kernel)
{
    struct bytes rest;
    if (!elf_file_content(&cubin->file, section, &rest))
        return false;
    bool sound = true;
    for (struct attribute attribute; sound && attribute_next(&rest, &attribute);) {
        if (kernel)
            sound = apply_own(&kernel->resources, &attribute);
        else
            apply_common(cubin, &attribute);
    }
    return (sound && rest.size == 0) || damaged_elf(&cubin->file, "bad kernel attribute");
}

static bool has_prefix(const struct section *section, const char *prefix)
{
    return strncmp(section->name, prefix, strlen(prefix)) == 0;
}

static bool read_resources(struct cubin *cubin, size_t index, const struct section *section)
{
    (void)index;
    if (strcmp(section->name, ".nv.info") == 0)
        return read_attributes(cubin, section, NULL);
    struct binary_kernel *kernel = kernel_in(cubin, section->header.sh_info);
    if (kernel && has_prefix(section, ".nv.info."))
        return read_attributes(cubin, section, kernel);
    if (!kernel || !has_prefix(section, ".nv.shared."))
        return true;

    uint64_t bytes = section->header.sh_size;
    unsigned cc = cubin->reader->binary->images.all[cubin->image].arch.cc;
    if (cc >= FIRST_CC_WITH_RESERVE && !is_unlinked(cubin) && bytes >= RESERVED_SMEM)
        bytes -= RESERVED_SMEM;
    kernel->resources.static_smem = bytes;
    return bytes <= UINT32_MAX || damaged_elf(&cubin->file, "bad size of shared memory");
}

/* Whatever an unlinked kernel calls may use more of everything. */
static bool forget_callers(struct cubin *cubin, const struct section *section)
{
    struct bytes pairs;
    if (!elf_file_content(&cubin->file, section, &pairs))
        return false;
    for (size_t at = 0; at + 8 <= pairs.size; at += 8) {
        struct binary_kernel *kernel = kernel_of_symbol(cubin, little_endian(pairs.start + at, 4));
        if (!kernel)
            continue;
        kernel->resources.regs = kernel->resources.static_smem = UNKNOWN;
        kernel->resources.barriers = kernel->resources.local_memory = UNKNOWN;
        kernel->resources.image = IMAGE_UNLINKED;
    }
    return true;
}

static bool relocated_symbol(Elf_Data *table, int index, uint64_t *symbol)
{
    GElf_Rel plain;
    GElf_Rela with_addend;
    if (table->d_type == ELF_T_REL && libelf.gelf_getrel(table, index, &plain))
        *symbol = GELF_R_SYM(plain.r_info);
    else if (table->d_type == ELF_T_RELA && libelf.gelf_getrela(table, index, &with_addend))
        *symbol = GELF_R_SYM(with_addend.r_info);
    else
        return false;
    return true;
}

/* The linker has yet to place a shared variable that is declared outside the kernel. */
static bool forget_outside_smem(struct cubin *cubin, size_t index, size_t code)
{
    Elf_Data *table = elf_file_table(&cubin->file, index);
    uint64_t number;
    for (int i = 0; table && relocated_symbol(table, i, &number); i++) {
        GElf_Sym symbol;
        size_t home;
        struct section section;
        if (!get_symbol(cubin, number, &symbol, &home))
            return damaged_elf(&cubin->file, "bad relocation");
        bool is_dynamic = home == SHN_UNDEF && symbol.st_size == 0;
        if ((symbol.st_other & SYMBOL_SPACE) != SYMBOL_SHARED || is_dynamic)
            continue;
        if (!elf_file_section(&cubin->file, home, &section))
            return false;
        if (section.header.sh_info != code) {
            kernel_in(cubin, code)->resources.static_smem = UNKNOWN;
            kernel_in(cubin, code)->resources.image = IMAGE_UNLINKED;
        }
    }
    return table;
}

static bool forget_unsettled(struct cubin *cubin, size_t index, const struct section *section)
{
    const GElf_Shdr *header = &section->header;
    if (strcmp(section->name, ".nv.callgraph") == 0)
        return forget_callers(cubin, section);
    if ((header->sh_type == SHT_REL || header->sh_type == SHT_RELA) &&
        kernel_in(cubin, header->sh_info))
        return forget_outside_smem(cubin, index, header->sh_info);
    return true;
}

static bool each_section(struct cubin *cubin, section_reader *read)
{
    for (size_t i = 1; i < cubin->file.section_count; i++) {
        struct section section;
        if (!elf_file_section(&cubin->file, i, &section) || !read(cubin, i, &section))
            return false;
    }
    return true;
}

static bool read_kernels(struct cubin *cubin)
{
    const struct reader *reader = cubin->reader;
    size_t first = reader->found.count;
    if (cubin->file.header.e_machine != MACHINE_CUDA)
        return damaged_elf(&cubin->file, "it is not for a GPU");
    cubin->kernel_at = xcalloc(cubin->file.section_count + 1, sizeof *cubin->kernel_at);
    if (!each_section(cubin, find_symbols) || !find_kernels(cubin) ||
        !each_section(cubin, read_resources))
        return false;
    for (size_t i = first; i < reader->found.count; i++)
        if (!known(reader->found.all[i].resources.regs))
            return damaged_elf(&cubin->file, "a kernel has no register count");
    return !is_unlinked(cubin) || each_section(cubin, forget_unsettled);
}

bool read_cubin(struct reader *reader, struct bytes bytes, size_t image)
{
    struct cubin cubin = {.reader = reader, .image = image};
    bool read = elf_file_open(bytes, &cubin.file, reader->error) && read_kernels(&cubin);
    elf_file_close(&cubin.file);
    free(cubin.kernel_at);
    return read;
}
