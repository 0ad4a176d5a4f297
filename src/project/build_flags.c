#include "project/build_flags.h"

#include "parse/scanner.h"
#include "project/build_targets.h"
#include "project/paths.h"
#include "project/source_tree.h"
#include "source/token.h"
#include "util/buffer.h"

#include <unistd.h>

/* Flags in the making. Each path is the store's one copy, so equal lists have equal bytes. */
struct draft {
    VECTOR(const char *) paths;
    size_t counts[SET_FORCED_INCLUDE + 1]; /* of the paths of each kind, in this order */
    struct buffer macros;
    struct text targets;
    struct arena scratch;
};

static const char *kept_path(struct flag_store *store, struct draft *draft, const char *folder,
                             const char *name)
{
    const char *path = path_absolute(&draft->scratch, folder, name);
    const char **kept = map_add_text(&store->short_paths, path, sizeof *kept);
    if (!*kept)
        *kept = arena_text(store->arena, path_short(&draft->scratch, store->current_folder, path));
    return *kept;
}

/* It is looked for where the compiler ran, and then as a quoted include is. */
static const char *folder_of_forced(const struct flag_store *store, struct draft *draft,
                                    const char *own, const char *name)
{
    if (access(path_absolute(&draft->scratch, own, name), F_OK) == 0)
        return own;
    for (size_t i = 0; i < draft->paths.count; i++) {
        const char *folder =
            path_absolute(&draft->scratch, store->current_folder, draft->paths.all[i]);
        if (access(path_absolute(&draft->scratch, folder, name), F_OK) == 0)
            return folder;
    }
    return own;
}

static void add_paths(struct flag_store *store, const struct settings *settings,
                      enum setting_kind kind, struct draft *draft)
{
    EACH_SETTING (each, settings) {
        if (each->kind != kind)
            continue;
        const char *folder = kind == SET_FORCED_INCLUDE
                                 ? folder_of_forced(store, draft, settings->folder, each->value)
                                 : settings->folder;
        PUSH(draft->paths, kept_path(store, draft, folder, each->value));
        draft->counts[kind]++;
    }
}

static void add_standard(const char *standard, struct buffer *macros)
{
    static const char years[][2][12] = {
        {"98 03", "199711"}, {"11 0x", "201103"}, {"14 1y", "201402"}, {"17 1z", "201703"},
        {"20 2a", "202002"}, {"23 2b", "202302"}, {"26 2c", "202400"},
    };
    const char *year = standard ? strstr(standard, "++") : NULL;
    for (size_t i = 0; year && i < COUNT_OF(years); i++)
        if (is_word_in(year + 2, years[i][0]))
            buffer_add(macros, word_printf("#define __cplusplus %sL\n", years[i][1]).s);
}

/* Wrappers of nvcc take C++ files for CUDA, and show it only by naming a GPU. */
static bool is_cuda(const char *file, const struct settings *settings)
{
    const char *language = settings_last(settings, SET_LANGUAGE);
    return has_suffix(file, "cu cuh") || (language && is_word_in(language, "cu cuda")) ||
           (!settings->is_nvcc && (settings_last(settings, SET_ARCHITECTURE) ||
                                   settings_last(settings, SET_GENERATED_CODE)));
}

static bool add_macro(const struct setting *setting, struct buffer *macros, struct error *error)
{
    const char *text = setting->value;
    bool defines = setting->kind == SET_DEFINE;
    if (!name_length(text) || is_digit(*text))
        return bad_input(error, "-%c %s: expected the name of a macro", defines ? 'D' : 'U',
                         quoted(text).s);
    size_t length = strcspn(text, "=\n");
    const char *value = text[length] == '=' ? text + length + 1 : "1";
    buffer_add(macros, defines ? "#define " : "#undef ");
    buffer_add_bytes(macros, text, length);
    buffer_add_char(macros, ' ');
    buffer_add_bytes(macros, value, defines ? strcspn(value, "\n") : 0);
    /* The comment keeps a last backslash from joining the next line. */
    buffer_add(macros, macros->text[macros->length - 1] == '\\' ? "/**/\n" : "\n");
    return true;
}

static bool add_macros(const char *file, const struct settings *settings, struct buffer *macros,
                       struct error *error)
{
    add_standard(settings_last(settings, SET_STANDARD), macros);
    if (!is_cuda(file, settings)) {
        buffer_add(macros, "#undef __CUDACC__\n");
        buffer_add(macros, settings->is_nvcc ? "" : "#undef __NVCC__\n");
    }
    EACH_SETTING (each, settings)
        if ((each->kind == SET_DEFINE || each->kind == SET_UNDEFINE) &&
            !add_macro(each, macros, error))
            return false;
    return true;
}

static const struct compile_flags *copy_of(struct draft *draft, struct arena *arena)
{
    const size_t *counts = draft->counts;
    const char **paths = arena_copy(arena, draft->paths.all, draft->paths.count * sizeof *paths);
    struct compile_flags *flags = arena_alloc(arena, sizeof *flags);
    struct path_list *lists[] = {&flags->quote_folders, &flags->include_folders,
                                 &flags->system_folders, &flags->system_folders,
                                 &flags->forced_includes};
    for (size_t kind = 0; kind < COUNT_OF(lists); paths += counts[kind++]) {
        lists[kind]->all = lists[kind]->all ? lists[kind]->all : paths;
        lists[kind]->count += counts[kind];
    }
    flags->macros = arena_text(arena, buffer_text(&draft->macros));
    flags->targets = draft->targets.length ? arena_text(arena, draft->targets.s) : NULL;
    return flags;
}

static const struct compile_flags *keep(struct flag_store *store, struct draft *draft)
{
    struct buffer key = {0};
    buffer_add_bytes(&key, draft->counts, sizeof draft->counts);
    for (size_t i = 0; i < draft->paths.count; i++)
        buffer_add_bytes(&key, &draft->paths.all[i], sizeof(const char *));
    buffer_add(&key, buffer_text(&draft->macros));
    buffer_add(&key, draft->targets.s);
    const struct compile_flags **kept =
        map_add(&store->by_content, key.text, key.length, sizeof(const struct compile_flags *));
    free(key.text);
    if (!*kept)
        *kept = copy_of(draft, store->arena);
    return *kept;
}

const struct compile_flags *flag_store_add(struct flag_store *store, const char *file,
                                           const struct settings *settings, struct error *error)
{
    struct draft draft = {0};
    for (enum setting_kind kind = 0; kind <= SET_FORCED_INCLUDE; kind++)
        add_paths(store, settings, kind, &draft);
    bool is_read = add_macros(file, settings, &draft.macros, error) &&
                   (store->has_targets || build_targets_list(settings, &draft.targets, error));
    const struct compile_flags *flags = is_read ? keep(store, &draft) : NULL;
    free(draft.paths.all);
    free(draft.macros.text);
    arena_free(&draft.scratch);
    return flags;
}

void flag_store_free(struct flag_store *store)
{
    map_free(&store->by_content);
    map_free(&store->short_paths);
}
