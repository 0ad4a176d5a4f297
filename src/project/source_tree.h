/* The source files under a path. */
#ifndef PROJECT_SOURCE_TREE_H
#define PROJECT_SOURCE_TREE_H

#include "util/text.h"
#include "util/xalloc.h"

struct source_paths {
    char **all;
    size_t count, room;
};

/* `suffixes` has spaces between them, and no dots. */
bool has_suffix(const char *path, const char *suffixes);
bool has_source_suffix(const char *path);
bool has_host_suffix(const char *path);
bool has_header_suffix(const char *path);
bool has_python_suffix(const char *path);
/*
 * Adds a file as it is, and a folder's sources in the order of their names. What cannot be looked
 * at is added too, so that reading it names the cause.
 */
void source_tree_walk(const char *path, struct source_paths *paths);
void source_paths_free(struct source_paths *paths);

#endif
