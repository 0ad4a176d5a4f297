#include "watch/origin.h"

#include "binary/binary.h"

#include <dlfcn.h>
#include <dwarf.h>
#include <elfutils/libdwfl.h>

/* clang-format off */
#define LIBDW_CALLS(EACH)                                                                       \
    EACH(dwfl_begin) EACH(dwfl_end) EACH(dwfl_report_elf) EACH(dwfl_report_end)                 \
    EACH(dwfl_standard_find_debuginfo) EACH(dwfl_module_addrinfo) EACH(dwfl_module_getsrc)      \
    EACH(dwfl_lineinfo) EACH(dwfl_module_addrdie) EACH(dwarf_getscopes) EACH(dwarf_tag)         \
    EACH(dwarf_getscopes_die) EACH(dwarf_diename) EACH(dwarf_attr) EACH(dwarf_formudata)        \
    EACH(dwarf_getsrcfiles) EACH(dwarf_filesrc)
/* clang-format on */

static struct {
#define DECLARE(call) __typeof__(call) *(call);
    LIBDW_CALLS(DECLARE)
#undef DECLARE
} libdw;

struct module {
    Dwfl *session;
    Dwfl_Module *file;
};

static bool find(void *library, const char *name, void *call)
{
    void *address = dlsym(library, name);
    memcpy(call, &address, sizeof address);
    return address != NULL;
}

static Dwfl_Module *open_module(struct origins *origins, const char *path)
{
    static Dwfl_Callbacks callbacks;
    void *library = callbacks.find_debuginfo ? NULL : dlopen("libdw.so.1", RTLD_LAZY | RTLD_LOCAL);
#define FIND(call) &&find(library, #call, &libdw.call)
    if (library LIBDW_CALLS(FIND))
        callbacks.find_debuginfo = libdw.dwfl_standard_find_debuginfo;
    struct module *module = map_add_text(&origins->modules, path, sizeof *module);
    if (callbacks.find_debuginfo && !module->session &&
        (module->session = libdw.dwfl_begin(&callbacks))) {
        module->file = libdw.dwfl_report_elf(module->session, path, path, -1, 0, true);
        libdw.dwfl_report_end(module->session, NULL, NULL);
    }
    return module->file;
}

static bool starts_with_any(const char *text, const char *const *starts)
{
    while (*starts && strncmp(text, *starts, strlen(*starts)) != 0)
        starts++;
    return *starts != NULL;
}

static bool is_cudas_module(const char *path)
{
    static const char *const names[] = {"libcuda.so", "libcudart", "libcupti",
                                        "libcudacfg-recorder", NULL};
    return starts_with_any(strrchr(path, '/') ? strrchr(path, '/') + 1 : path, names);
}

/* Without its namespaces and template arguments. */
static struct word bare_name(const char *name)
{
    size_t length = strcspn(name, "<");
    const char *colon = memrchr(name, ':', length);
    const char *start = colon ? colon + 1 : name;
    return word_printf("%.*s", (int)(name + length - start), start);
}

/* A static runtime is part of the program, and so are the stubs that nvcc writes. */
static bool is_cudas_function(const char *name, const char *kernel)
{
    static const char *const names[] = {"cudaLaunchKernel",
                                        "cudaLaunchCooperativeKernel",
                                        "cudaGraphAdd",
                                        "cudaGraphExecKernel",
                                        "cudaGraphExecNode",
                                        "cudaGraphKernelNode",
                                        "cudaGraphNodeSet",
                                        "__cuda",
                                        "libcudart_static",
                                        "cudart::",
                                        "__device_stub_",
                                        "__wrapper__device_stub_",
                                        NULL};
    return name && (starts_with_any(name, names) || starts_with_any(bare_name(name).s, names) ||
                    (kernel && strcmp(bare_name(name).s, bare_name(kernel).s) == 0));
}

/* The caller frees it. Null if it is not known. */
static char *function_at(struct origins *origins, const struct frame_address *frame)
{
    Dwfl_Module *module = open_module(origins, frame->module);
    GElf_Off offset = 0;
    GElf_Sym symbol = {0};
    const char *name = module ? libdw.dwfl_module_addrinfo(module, frame->address - 1, &offset,
                                                           &symbol, NULL, NULL, NULL)
                              : NULL;
    name = name && offset < symbol.st_size ? name : frame->exported;
    return *name ? kernel_name(name) : NULL;
}

/* The runtime gives no symbol for a kernel that has no code for the GPU. */
static void name_kernel_by_stub(struct origins *origins, const char *function,
                                struct origin *origin)
{
    static const char prefix[] = "__device_stub_";
    if (origin->kernel || !function || strncmp(function, prefix, strlen(prefix)) != 0)
        return;
    char *name = kernel_name(function + strlen(prefix));
    origin->kernel = arena_text(&origins->modules.arena, name);
    free(name);
}

static Dwarf_Word number_of(Dwarf_Die *scope, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    libdw.dwarf_formudata(libdw.dwarf_attr(scope, name, &attribute), &number);
    return number;
}

/* Where CUDA's functions and the stub were inlined, the launch is the call of the outermost. */
static void find_line(struct origins *origins, Dwfl_Module *module, uint64_t address,
                      struct origin *origin)
{
    Dwfl_Line *row = libdw.dwfl_module_getsrc(module, address);
    int line = 0;
    origin->file = row ? libdw.dwfl_lineinfo(row, NULL, &line, NULL, NULL, NULL) : NULL;
    origin->line = (uint64_t)line;
    Dwarf_Addr bias;
    Dwarf_Die *unit = libdw.dwfl_module_addrdie(module, address, &bias);
    Dwarf_Die *innermost = NULL;
    Dwarf_Die *scopes = NULL;
    Dwarf_Files *files;
    int count = unit && libdw.dwarf_getsrcfiles(unit, &files, NULL) == 0 &&
                        libdw.dwarf_getscopes(unit, address - bias, &innermost) > 0
                    ? libdw.dwarf_getscopes_die(innermost, &scopes)
                    : 0;
    const char *inlined = NULL;
    for (int i = 0; i < count; i++) {
        if (libdw.dwarf_tag(&scopes[i]) != DW_TAG_inlined_subroutine)
            continue;
        const char *name = libdw.dwarf_diename(&scopes[i]);
        inlined = inlined ? inlined : name;
        name_kernel_by_stub(origins, name, origin);
        if (!is_cudas_function(name, origin->kernel))
            continue;
        origin->file =
            libdw.dwarf_filesrc(files, number_of(&scopes[i], DW_AT_call_file), NULL, NULL);
        origin->line = number_of(&scopes[i], DW_AT_call_line);
        inlined = NULL;
    }
    origin->function = inlined ? inlined : origin->function;
    free(innermost);
    free(scopes);
}

void origin_find(struct origins *origins, const struct frame_address *frames, size_t count,
                 struct origin *origin)
{
    /* A runtime's own functions may have no names, so a few frames past each are looked at. */
    enum { LOOK_AHEAD = 4 };
    size_t first = 0;
    for (size_t i = 0; i < count; i++)
        first = is_cudas_module(frames[i].module) ? i + 1 : first;
    for (size_t i = first;
         i < count && i < first + LOOK_AHEAD && strcmp(frames[i].module, frames[first].module) == 0;
         i++) {
        char *name = function_at(origins, &frames[i]);
        name_kernel_by_stub(origins, name, origin);
        bool is_named = name != NULL;
        bool is_cudas = is_cudas_function(name, origin->kernel);
        free(name);
        if (is_named && !is_cudas)
            break;
        first = is_cudas && i + 1 < count ? i + 1 : first;
    }
    if (first >= count)
        return;
    char *name = function_at(origins, &frames[first]);
    Dwfl_Module *module = open_module(origins, frames[first].module);
    origin->module = arena_text(&origins->modules.arena, frames[first].module);
    origin->function = name ? arena_text(&origins->modules.arena, name) : NULL;
    if (module)
        find_line(origins, module, frames[first].address - 1, origin);
    free(name);
}

void origins_free(struct origins *origins)
{
    MAP_EACH (entry, &origins->modules) {
        const struct module *module = map_value(entry);
        if (module->session)
            libdw.dwfl_end(module->session);
    }
    map_free(&origins->modules);
}
