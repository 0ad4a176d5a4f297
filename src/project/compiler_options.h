/* The options of a compiler's command that bear on what its source means. */
#ifndef PROJECT_COMPILER_OPTIONS_H
#define PROJECT_COMPILER_OPTIONS_H

#include "project/shell_words.h"

enum setting_kind {
    SET_QUOTE_FOLDER,
    SET_INCLUDE_FOLDER,
    SET_SYSTEM_FOLDER,
    SET_LAST_FOLDER,
    SET_FORCED_INCLUDE,
    SET_DEFINE,
    SET_UNDEFINE,
    SET_LANGUAGE,
    SET_STANDARD,
    SET_ARCHITECTURE,
    SET_CODE,
    SET_GENERATED_CODE,
    SET_OFFLOAD,
    SET_NO_OFFLOAD,
    /* These never reach a list of settings. */
    SET_OPTIONS_FILE,
    SET_HANDED_ON,
    SET_NOTHING
};

struct setting {
    enum setting_kind kind;
    const char *value; /* one item, where the option took a list */
};

struct settings {
    struct setting *all; /* in the order in which they take effect; the caller frees it */
    size_t count, room;
    const char *folder; /* in which the compiler ran */
    bool is_nvcc;
};

/* What -x says in the words themselves, or null. No file is read. */
const char *language_of_command(const struct shell_words *words);
/* `settings` has its folder. Response files are read, and the values lie in the arena. */
bool settings_read(const struct shell_words *words, struct arena *arena, struct settings *settings,
                   struct error *error);
/* Null if there is none. */
const char *settings_last(const struct settings *settings, enum setting_kind kind);

#define EACH_SETTING(each, settings)                                                               \
    for (const struct setting *(each) = (settings)->all;                                           \
         (each) && (each) < (settings)->all + (settings)->count; (each)++)

#endif
