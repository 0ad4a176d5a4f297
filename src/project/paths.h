/* The spellings of a path. What these return lies in the arena, or in the path given. */
#ifndef PROJECT_PATHS_H
#define PROJECT_PATHS_H

#include "util/arena.h"

/* Null, with the error set, if the folder has been removed. */
const char *path_of_current_folder(struct arena *arena, struct error *error);
/* With no `.`, `..` or doubled slash; links keep their names. `folder` is such a path too. */
char *path_absolute(struct arena *arena, const char *folder, const char *path);
/* With no links either. A path that leads nowhere stays as it is. */
const char *path_real(struct arena *arena, const char *path);

/* These take absolute paths. The rest of `path`, or null if it does not lie in `folder`. */
const char *path_below(const char *folder, const char *path);
/* From `folder` if it lies there, by any link. */
const char *path_short(struct arena *arena, const char *folder, const char *path);

bool is_folder(const char *path);

#endif
