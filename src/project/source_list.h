/* The files of one run, and how each is compiled. */
#ifndef PROJECT_SOURCE_LIST_H
#define PROJECT_SOURCE_LIST_H

#include "project/compile_database.h"
#include "project/exclusions.h"

struct source_entry {
    const char *path;
    const struct compile_flags *flags; /* null where no database tells them */
};

/* Zero is empty. Threads share it, and do not change it. */
struct source_list {
    VECTOR(struct source_entry) checked; /* a file that is built in several ways is here for each */
    VECTOR(const char *) offered;        /* what a quoted include may find by its trailing path */
    struct exclusions exclusions;        /* filled first */
    struct arena arena;
};

/* Adds a file, or a folder's sources, with the flags that the database has for them. */
bool source_list_add(struct source_list *list, const char *path, struct compile_database *database,
                     struct error *error);
/* Adds the database's files that are not listed yet: those under `folder`, or all for null. */
bool source_list_add_built(struct source_list *list, const char *folder,
                           struct compile_database *database, struct error *error);
/* Whether the launches of this file, which may be any header, are left out of the answer. */
bool source_list_excludes(const struct source_list *list, const char *path);
void source_list_free(struct source_list *list);

#endif
