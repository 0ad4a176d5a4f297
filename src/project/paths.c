#include "project/paths.h"

#include "util/buffer.h"

#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_of_current_folder(struct arena *arena, struct error *error)
{
    char folder[PATH_MAX];
    if (getcwd(folder, sizeof folder))
        return arena_text(arena, folder);
    error_set(error, STATUS_BAD_INPUT, "cannot find the current folder: %s", strerror(errno));
    return NULL;
}

/* Above a link is the folder that holds its target. */
static void go_up(struct buffer *path)
{
    char real[PATH_MAX];
    if (realpath(buffer_text(path), real)) {
        path->length = 0;
        buffer_add(path, real);
    }
    while (path->length && path->text[--path->length] != '/') {
    }
}

char *path_absolute(struct arena *arena, const char *folder, const char *path)
{
    struct buffer whole = {0};
    buffer_add(&whole, *path == '/' || !folder[1] ? "" : folder);
    for (size_t length; *(path += strspn(path, "/")); path += length) {
        length = strcspn(path, "/");
        if (length == 2 && strncmp(path, "..", 2) == 0) {
            go_up(&whole);
        } else if (length > 1 || *path != '.') {
            buffer_add_char(&whole, '/');
            buffer_add_bytes(&whole, path, length);
        }
    }
    char *own = arena_text(arena, whole.length ? buffer_text(&whole) : "/");
    free(whole.text);
    return own;
}

const char *path_real(struct arena *arena, const char *path)
{
    char real[PATH_MAX];
    return realpath(path, real) ? arena_text(arena, real) : path;
}

const char *path_below(const char *folder, const char *path)
{
    size_t length = folder[1] ? strlen(folder) : 0;
    if (strcmp(folder, path) == 0)
        return ".";
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

const char *path_short(struct arena *arena, const char *folder, const char *path)
{
    const char *rest = path_below(folder, path);
    rest = rest ? rest : path_below(folder, path_real(arena, path));
    return rest ? rest : path;
}

bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}
