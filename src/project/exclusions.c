#include "project/exclusions.h"

#include "project/paths.h"

#include <fnmatch.h>
#include <string.h>

/* A path or a pattern, split at its slashes. */
struct parts {
    const char **all;
    size_t count;
};

struct exclusion {
    struct parts folder, globs;
    bool is_negated, wants_folder, may_be_absolute;
};

/* There is room for two more. */
static struct parts parts_of(const char *path, struct arena *arena)
{
    struct parts parts = {arena_alloc(arena, (strlen(path) / 2 + 3) * sizeof(char *)), 0};
    char *rest = arena_text(arena, path);
    for (const char *part; (part = strsep(&rest, "/"));)
        if (*part && strcmp(part, ".") != 0)
            parts.all[parts.count++] = part;
    return parts;
}

static bool is_any_depth(const char *glob)
{
    return strcmp(glob, "**") == 0;
}

bool exclusions_add(struct exclusions *exclusions, const char *pattern, const char *folder,
                    struct error *error)
{
    struct arena *arena = &exclusions->arena;
    struct exclusion new = {.is_negated = *pattern == '!'};
    const char *glob = pattern + new.is_negated;
    const char *slash = strchr(glob, '/');
    bool is_anchored = slash && slash[1];
    folder = path_absolute(arena, exclusions->current_folder, folder);
    for (; strncmp(glob, "../", 3) == 0; glob += 3)
        folder = path_absolute(arena, folder, "..");
    new.folder = parts_of(folder, arena);
    new.globs = parts_of(glob, arena);
    if (!new.globs.count)
        return bad_input(error, "--exclude %s names no file or folder", quoted(pattern).s);
    new.wants_folder = glob[strlen(glob) - 1] == '/';
    new.may_be_absolute = *glob == '/';
    if (!is_anchored) {
        new.globs.all[new.globs.count++] = *new.globs.all;
        *new.globs.all = "**";
    }
    /* At the end it stands for what is in a folder, and not for the folder. */
    if (is_any_depth(new.globs.all[new.globs.count - 1]))
        new.globs.all[new.globs.count++] = "*";
    PUSH(exclusions->patterns, new);
    return true;
}

void exclusions_add_top(struct exclusions *exclusions, const char *path)
{
    if (exclusions->patterns.count && is_folder(path))
        PUSH(exclusions->tops, path_absolute(&exclusions->arena, exclusions->current_folder, path));
}

/* Only the latest ** ever needs to take more. */
static bool globs_match(struct parts globs, const char *const *names, size_t count)
{
    size_t glob = 0;
    size_t after_stars = 0;
    for (size_t name = 0, taken = 0; name < count;) {
        if (glob < globs.count && is_any_depth(globs.all[glob])) {
            after_stars = ++glob;
            taken = name;
        } else if (glob < globs.count && fnmatch(globs.all[glob], names[name], 0) == 0) {
            glob++;
            name++;
        } else if (after_stars) {
            glob = after_stars;
            name = ++taken;
        } else {
            return false;
        }
    }
    return glob == globs.count;
}

/* `top` counts the parts of the path that the user gave. */
static bool pattern_matches(const struct exclusion *pattern, struct parts path, size_t depth,
                            size_t top)
{
    size_t start = 0;
    while (start < smaller(pattern->folder.count, path.count) &&
           strcmp(pattern->folder.all[start], path.all[start]) == 0)
        start++;
    if (start < pattern->folder.count)
        start = (size_t)larger(start, top);
    return depth > start &&
           (globs_match(pattern->globs, path.all + start, depth - start) ||
            (pattern->may_be_absolute && start && globs_match(pattern->globs, path.all, depth)));
}

/* The last pattern that matches decides, and nothing comes back from an excluded folder. */
static bool excludes(const struct exclusions *exclusions, const char *path, struct arena *scratch)
{
    struct parts parts = parts_of(path, scratch);
    size_t top = 0;
    for (size_t i = 0; i < exclusions->tops.count && !top; i++)
        if (path_below(exclusions->tops.all[i], path))
            top = parts_of(exclusions->tops.all[i], scratch).count;
    for (size_t depth = 1; depth <= parts.count; depth++) {
        for (size_t i = exclusions->patterns.count; i--;) {
            const struct exclusion *pattern = &exclusions->patterns.all[i];
            if (!pattern_matches(pattern, parts, depth, top) ||
                (pattern->wants_folder && depth == parts.count && !is_folder(path)))
                continue;
            if (!pattern->is_negated)
                return true;
            break;
        }
    }
    return false;
}

bool exclusions_match(const struct exclusions *exclusions, const char *path)
{
    if (!exclusions->patterns.count || !*path || strcmp(path, "-") == 0)
        return false;
    struct arena scratch = {0};
    const char *here = exclusions->current_folder;
    const char *absolute = path_absolute(&scratch, here, path);
    /* A path from outside may lead here through a link. */
    absolute = path_absolute(&scratch, here, path_short(&scratch, here, absolute));
    bool is_excluded = excludes(exclusions, absolute, &scratch);
    arena_free(&scratch);
    return is_excluded;
}

void exclusions_free(struct exclusions *exclusions)
{
    free(exclusions->patterns.all);
    free(exclusions->tops.all);
    arena_free(&exclusions->arena);
}
