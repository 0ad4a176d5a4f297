/* From a compiler's command to its struct compile_flags. */
#ifndef PROJECT_BUILD_FLAGS_H
#define PROJECT_BUILD_FLAGS_H

#include "project/compiler_options.h"
#include "source/compile_flags.h"
#include "util/map.h"

/* Equal flags are kept once. */
struct flag_store {
    const char *current_folder;
    bool has_targets;    /* the user has named them, so the build's are not asked for */
    struct arena *arena; /* holds the flags, which outlast the store */
    struct map by_content, short_paths;
};

/* Null if the settings are faulty. */
const struct compile_flags *flag_store_add(struct flag_store *store, const char *file,
                                           const struct settings *settings, struct error *error);
void flag_store_free(struct flag_store *store);

#endif
