/* Patterns of files to leave out, as in .gitignore. */
#ifndef PROJECT_EXCLUSIONS_H
#define PROJECT_EXCLUSIONS_H

#include "util/arena.h"

/* Zero excludes nothing. Once it is filled, threads may share it. */
struct exclusions {
    const char *current_folder; /* set before anything is added */
    VECTOR(struct exclusion) patterns;
    VECTOR(const char *) tops;
    struct arena arena;
};

/* The pattern is read as if from a .gitignore in `folder`. */
bool exclusions_add(struct exclusions *exclusions, const char *pattern, const char *folder,
                    struct error *error);
/*
 * Git has no files outside a pattern's folder. For those the pattern starts from the path that the
 * user gave, which is added here; else from the folder that holds both.
 */
void exclusions_add_top(struct exclusions *exclusions, const char *path);
bool exclusions_match(const struct exclusions *exclusions, const char *path);
void exclusions_free(struct exclusions *exclusions);

#endif
