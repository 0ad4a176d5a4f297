/* compile_commands.json: the C, C++ and CUDA files of a build, and their commands. */
#ifndef PROJECT_COMPILE_DATABASE_H
#define PROJECT_COMPILE_DATABASE_H

#include "project/build_flags.h"

struct built_file {
    const char *path;       /* from the current folder, if it lies there */
    VECTOR(size_t) entries; /* their places in the database */
    bool is_listed;         /* for the caller */
};

/* Zero is empty. */
struct compile_database {
    const char *path, *folder;
    struct json_t *entries;
    struct map files; /* from a real path to its struct built_file, in the database's order */
    struct flag_store store;
};

/* `path` is the file or its folder, and `store` is set up. Free it even if this fails. */
bool compile_database_open(struct compile_database *database, const char *path,
                           struct error *error);
/* Null on failure. A command is understood only now, so a file that is left out cannot fail. */
const struct compile_flags *compile_database_flags(struct compile_database *database, size_t entry,
                                                   struct error *error);
void compile_database_free(struct compile_database *database);

#endif
