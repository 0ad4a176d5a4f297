#include "project/compiler_options.h"

#include "project/paths.h"
#include "project/source_tree.h"
#include "util/whole_file.h"

#include <string.h>

enum { MOST_RESPONSE_FILES = 64, LARGEST_RESPONSE_MIB = 16 };

/* A value may always be the next word, or follow an equals sign. */
enum form {
    JOINED = 1,    /* it may also follow at once */
    LIST = 2,      /* commas part its items */
    NVCC_LIST = 4, /* they do for nvcc only */
};

/* The first that fits counts. */
static const struct spelling {
    char name[24];
    enum setting_kind kind;
    unsigned form;
} spellings[] = {
    {"-iquote", SET_QUOTE_FOLDER, JOINED},
    {"-I", SET_INCLUDE_FOLDER, JOINED | NVCC_LIST},
    {"--include-path", SET_INCLUDE_FOLDER, LIST},
    {"--include-directory", SET_INCLUDE_FOLDER, 0},
    {"-isystem", SET_SYSTEM_FOLDER, JOINED | NVCC_LIST},
    {"--system-include", SET_SYSTEM_FOLDER, LIST},
    {"-idirafter", SET_LAST_FOLDER, JOINED},
    {"-include-pch", SET_NOTHING, 0},
    {"-include", SET_FORCED_INCLUDE, JOINED | NVCC_LIST},
    {"--include", SET_FORCED_INCLUDE, 0},
    {"--pre-include", SET_FORCED_INCLUDE, LIST},
    {"-imacros", SET_FORCED_INCLUDE, JOINED},
    {"-D", SET_DEFINE, JOINED | NVCC_LIST},
    {"--define-macro", SET_DEFINE, NVCC_LIST},
    {"-U", SET_UNDEFINE, JOINED | NVCC_LIST},
    {"--undefine-macro", SET_UNDEFINE, NVCC_LIST},
    {"-x", SET_LANGUAGE, JOINED},
    {"--x", SET_LANGUAGE, 0},
    {"-std", SET_STANDARD, 0},
    {"--std", SET_STANDARD, 0},
    {"-arch", SET_ARCHITECTURE, 0},
    {"--gpu-architecture", SET_ARCHITECTURE, 0},
    {"-code", SET_CODE, 0},
    {"--gpu-code", SET_CODE, 0},
    {"-gencode", SET_GENERATED_CODE, 0},
    {"--generate-code", SET_GENERATED_CODE, 0},
    {"--cuda-gpu-arch", SET_OFFLOAD, LIST},
    {"--offload-arch", SET_OFFLOAD, LIST},
    {"--no-cuda-gpu-arch", SET_NO_OFFLOAD, LIST},
    {"--no-offload-arch", SET_NO_OFFLOAD, LIST},
    {"@", SET_OPTIONS_FILE, JOINED},
    {"-optf", SET_OPTIONS_FILE, LIST},
    {"--options-file", SET_OPTIONS_FILE, LIST},
    {"-Xcompiler", SET_HANDED_ON, LIST},
    {"--compiler-options", SET_HANDED_ON, LIST},
    {"-Wp,", SET_HANDED_ON, JOINED | LIST},
    /* What these hand to other tools may look like the above. */
    {"-Xptxas", SET_NOTHING, 0},
    {"--ptxas-options", SET_NOTHING, 0},
    {"-Xcuda-ptxas", SET_NOTHING, 0},
    {"-Xnvlink", SET_NOTHING, 0},
    {"--nvlink-options", SET_NOTHING, 0},
    {"-Xlinker", SET_NOTHING, 0},
    {"--linker-options", SET_NOTHING, 0},
    {"-Xassembler", SET_NOTHING, 0},
    {"-Xcudafe", SET_NOTHING, 0},
    {"-Xfatbin", SET_NOTHING, 0},
    {"-o", SET_NOTHING, 0},
};

struct reader {
    struct arena *arena;
    struct settings *settings;
    struct shell_words handed_on; /* to the host's compiler, or to the preprocessor */
    unsigned response_files;
    bool is_nvcc;
    struct error *error;
};

/* Null after the last. Clang's -Xclang only hands on the word that follows it. */
static const char *next_word(const struct shell_words *words, size_t *place)
{
    while (*place < words->count) {
        const char *word = words->all[(*place)++];
        if (strcmp(word, "-Xclang") != 0 && strcmp(word, "-Xpreprocessor") != 0)
            return word;
    }
    return NULL;
}

/* The next option that the table has, or null. Its value is null if the words end first. */
static const struct spelling *next_option(const struct shell_words *words, size_t *place,
                                          const char **value)
{
    for (const char *word; (word = next_word(words, place));) {
        for (const struct spelling *at = spellings; at < spellings + COUNT_OF(spellings); at++) {
            size_t length = strlen(at->name);
            if (strncmp(word, at->name, length) != 0)
                continue;
            const char *rest = word + length;
            if (*rest && *rest != '=' && !(at->form & JOINED))
                continue;
            *value = *rest ? rest + (*rest == '=') : next_word(words, place);
            return at;
        }
    }
    return NULL;
}

const char *language_of_command(const struct shell_words *words)
{
    const char *language = NULL;
    const char *value;
    size_t place = 0;
    /* Intel's compilers name a processor so, as in -xHost. */
    for (const struct spelling *option; (option = next_option(words, &place, &value));)
        if (option->kind == SET_LANGUAGE && value && *value >= 'a' && *value <= 'z')
            language = strcmp(value, "none") == 0 ? NULL : value;
    return language;
}

/* As nvcc reads a list: a comma in double quotes, or after a backslash, parts nothing. */
static const char *next_item(char **list)
{
    char *item = *list;
    char *at = item;
    char *out = item;
    for (bool is_quoted = false; *at && (is_quoted || *at != ','); at++) {
        is_quoted ^= *at == '"';
        at += *at == '\\' && at[1] && strchr(",\"", at[1]);
        *out++ = *at;
    }
    *list = at + (*at == ',');
    *out = '\0';
    return item;
}

static bool read_words(struct reader *reader, const struct shell_words *words);

static bool read_response_file(struct reader *reader, const char *name)
{
    /* CMake lists C++ modules in such a file, which it writes only during the build. */
    if (has_suffix(name, "modmap"))
        return true;
    if (++reader->response_files > MOST_RESPONSE_FILES)
        return bad_input(reader->error, "over %d response files; does %s name itself?",
                         MOST_RESPONSE_FILES, quoted(name).s);
    const char *path = path_absolute(reader->arena, reader->settings->folder, name);
    struct shell_words words = {0};
    char *text = whole_file_read(path, LARGEST_RESPONSE_MIB, reader->error);
    bool is_read = text && shell_words_split(text, BY_BUILD, reader->arena, &words, reader->error);
    free(text);
    is_read = is_read ? read_words(reader, &words)
                      : failed_at(reader->error, "response file %s: ", quoted(path).s);
    free(words.all);
    return is_read;
}

static bool take(struct reader *reader, enum setting_kind kind, const char *value)
{
    if (kind == SET_OPTIONS_FILE)
        return read_response_file(reader, value);
    /* nvcc starts the host's compiler through a shell. */
    if (kind == SET_HANDED_ON)
        return shell_words_split(value, BY_BUILD, reader->arena, &reader->handed_on, reader->error);
    if (kind != SET_NOTHING)
        PUSH(*reader->settings, (struct setting){kind, value});
    return true;
}

static bool read_words(struct reader *reader, const struct shell_words *words)
{
    const char *value;
    size_t place = 0;
    for (const struct spelling *option; (option = next_option(words, &place, &value));) {
        if (!value)
            return bad_input(reader->error, "%s has no value", option->name);
        bool is_list = option->form & (reader->is_nvcc ? LIST | NVCC_LIST : LIST);
        if (!is_list && !take(reader, option->kind, value))
            return false;
        for (char *list = is_list ? arena_text(reader->arena, value) : NULL; list && *list;)
            if (!take(reader, option->kind, next_item(&list)))
                return false;
    }
    return true;
}

/* A launcher, such as ccache, may come first. */
static bool runs_nvcc(const struct shell_words *words)
{
    for (size_t i = 0; i < words->count; i++)
        if (*words->all[i] != '-' && strcmp(basename(words->all[i]), "nvcc") == 0)
            return true;
    return false;
}

bool settings_read(const struct shell_words *words, struct arena *arena, struct settings *settings,
                   struct error *error)
{
    struct settings nvcc_own = {.folder = settings->folder};
    settings->is_nvcc = runs_nvcc(words);
    struct reader reader = {arena, settings->is_nvcc ? &nvcc_own : settings,
                            .is_nvcc = settings->is_nvcc, .error = error};
    bool is_read = read_words(&reader, words);
    reader.settings = settings;
    reader.is_nvcc = false;
    while (is_read && reader.handed_on.count) {
        struct shell_words handed_on = reader.handed_on;
        reader.handed_on = (struct shell_words){0};
        is_read = read_words(&reader, &handed_on);
        free(handed_on.all);
    }
    /* nvcc puts the host's options before its own. */
    EACH_SETTING (each, &nvcc_own)
        PUSH(*settings, *each);
    free(reader.handed_on.all);
    free(nvcc_own.all);
    return is_read;
}

const char *settings_last(const struct settings *settings, enum setting_kind kind)
{
    for (size_t i = settings->count; i--;)
        if (settings->all[i].kind == kind)
            return settings->all[i].value;
    return NULL;
}
