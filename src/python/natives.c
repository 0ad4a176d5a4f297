#include "python/natives.h"

#include "flow/arithmetic_calls.h"
#include "python/numba.h"
#include "python/opens.h"

/* The first whose path fits has the say. */
static const struct {
    const char *path;
    const struct native *tables[3];
} libraries[] = {
    {"triton.language", {tile_natives}},
    {"triton", {triton_natives}},
    {"numba.cuda", {numba_natives, array_natives}},
    {"numba", {math_natives}},
    {"cupyx.jit", {numba_natives}},
    {"cupyx", {0}},
    {"cupy", {cupy_natives, array_natives, math_natives}},
    {"numpy", {array_natives, math_natives, check_natives}},
    {"torch.library", {triton_natives}},
    {"torch._library", {triton_natives}},
    {"torch", {array_natives, check_natives}},
    {"math", {math_natives}},
    {"builtins", {builtin_natives}},
    {"functools", {builtin_natives}},
    {"itertools", {builtin_natives}},
    {"textwrap", {builtin_natives}},
    {"operator", {0}},
    {"typing", {0}},
    {"logging", {0}},
    {"warnings", {0}},
    {"os", {0}},
    {"sys", {0}},
};

native_call *native_in(const struct native *table, const char *name)
{
    while (table && table->names && !is_word_in(name, table->names))
        table++;
    return table ? table->call : NULL;
}

const struct object *library_named(struct python *p, const char *path)
{
    size_t place = 0;
    for (; place < COUNT_OF(libraries); place++) {
        size_t length = strlen(libraries[place].path);
        if (strncmp(path, libraries[place].path, length) == 0 &&
            (!path[length] || path[length] == '.'))
            break;
    }
    if (place == COUNT_OF(libraries))
        return NULL;
    struct object *value = map_add_text(&p->libraries, path, sizeof *value);
    if (value->library)
        return value;
    path = map_key_of(value);
    struct library_name own = {path, .name = strrchr(path, '.') ? strrchr(path, '.') + 1 : path};
    for (size_t i = 0; i < COUNT_OF(libraries[place].tables) && !own.call; i++)
        own.call = native_in(libraries[place].tables[i], own.name);
    *value = (struct object){PY_LIBRARY, .library = python_copy(p, &own, sizeof own)};
    return value;
}

const struct object *library_member(struct python *p, const struct object *library,
                                    const struct symbol *name)
{
    const struct object *index = p->kernel ? numba_index(p, library->library, name) : NULL;
    const struct object **member = remembered(p, library, name, sizeof(const struct object *));
    if (!*member)
        *member =
            library_named(p, word_printf("%.90s.%.40s", library->library->path, name->text).s);
    /* The targets are NVIDIA's. */
    return index                                                        ? index
           : strcmp((*member)->library->path, "torch.version.hip") == 0 ? &none_value
                                                                        : *member;
}

const struct object *known_member(struct python *p, const struct object *library,
                                  const struct symbol *name)
{
    const struct object *member = library_member(p, library, name);
    return member->kind != PY_LIBRARY || member->library->call || is_library(member, "cuda")
               ? member
               : NULL;
}

/* Pasted code mostly comes without its imports. */
static const struct object *usual_library(struct python *p, const struct symbol *name)
{
    static const char usual[][2][24] = {
        {"np", "numpy"},           {"cp", "cupy"},
        {"tl", "triton.language"}, {"cuda", "numba.cuda"},
        {"jit", "cupyx.jit"},      {"next_power_of_2", "triton.next_power_of_2"}};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (strcmp(name->text, usual[i][0]) == 0)
            return library_named(p, usual[i][1]);
    if (is_word_in(name->text, "ceil floor sqrt log2"))
        return library_member(p, library_named(p, "math"), name);
    return is_word_in(name->text, "triton numba numpy cupy cupyx math torch")
               ? library_named(p, name->text)
               : NULL;
}

const struct object *unbound_library_name(struct python *p, const struct symbol *name)
{
    static const char others[] = "str bytes type object slice print repr format id hash open iter "
                                 "sorted set frozenset round next super callable issubclass "
                                 "staticmethod classmethod property complex";
    const struct object *usual = p->flow.is_pasted ? usual_library(p, name) : NULL;
    if (usual || !(is_word_in(name->text, others) || native_in(builtin_natives, name->text)) ||
        is_word_in(name->text, "partial reduce product dedent"))
        return usual;
    return library_member(p, library_named(p, "builtins"), name);
}

const struct object *library_as_open(struct python *p, const struct object *library)
{
    struct library_name *own = library->library;
    if (!own->as_open)
        own->as_open =
            open_value(p, (struct open){own->path, .traits = {.low = 1, .is_fixed = true}});
    return own->as_open;
}
