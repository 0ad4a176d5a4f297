#include "util/real_path.h"

#include "util/buffer.h"

#include <limits.h>
#include <unistd.h>

/* The root is empty here, so that a slash and a name can follow any folder. */
static void resolve_into(struct buffer *real, const char *folder)
{
    char resolved[PATH_MAX];
    if (!realpath(folder, resolved))
        return;
    real->length = 0;
    buffer_add(real, resolved[1] ? resolved : "");
}

char *real_path(const char *path)
{
    struct buffer real = {0};
    if (*path != '/')
        resolve_into(&real, ".");
    for (size_t length; (length = strcspn(path += strspn(path, "/"), "/")); path += length) {
        if (length == 2 && path[0] == '.' && path[1] == '.') {
            const char *slash = strrchr(buffer_text(&real), '/');
            real.length = slash ? (size_t)(slash - real.text) : 0;
        } else if (length != 1 || *path != '.') {
            buffer_add_char(&real, '/');
            buffer_add_bytes(&real, path, length);
            if (path[length])
                resolve_into(&real, buffer_text(&real));
        }
    }
    buffer_add(&real, real.length ? "" : "/");
    return buffer_text(&real);
}

char *real_target(const char *path)
{
    enum { MOST_LINKS = 40 };
    char *real = real_path(path);
    char link[PATH_MAX];
    ssize_t length;
    for (int i = 0; i < MOST_LINKS && (length = readlink(real, link, sizeof link)) > 0; i++) {
        int kept = *link == '/' ? 0 : (int)(strrchr(real, '/') + 1 - real);
        char *next = xasprintf("%.*s%.*s", kept, real, (int)length, link);
        free(real);
        real = real_path(next);
        free(next);
    }
    return real;
}

char *path_from_folder(const char *folder, const char *path)
{
    size_t shared = 0;
    for (size_t i = 0; folder[i] && folder[i] == path[i]; i++)
        shared = folder[i] == '/' ? i + 1 : shared;
    struct buffer way = {0};
    for (folder += shared; *folder; folder++)
        buffer_add(&way, *folder == '/' ? "../" : "");
    buffer_add(&way, path + shared);
    return buffer_text(&way);
}
