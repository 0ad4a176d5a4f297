#include "util/replace_file.h"

#include "util/xalloc.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static mode_t mode_for(const char *path)
{
    struct stat old;
    if (stat(path, &old) == 0)
        return old.st_mode & ALLPERMS;
    mode_t mask = umask(0);
    umask(mask);
    return DEFFILEMODE & ~mask;
}

static bool write_all(int file, const char *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t written = write(file, bytes + done, length - done);
        if (written < 0)
            return false;
        done += (size_t)written;
    }
    return true;
}

bool replace_file(const char *path, const char *bytes, size_t length)
{
    char *temporary = xasprintf("%s.XXXXXX", path);
    int file = mkostemp(temporary, O_CLOEXEC);
    bool is_done = file >= 0 && fchmod(file, mode_for(path)) == 0 &&
                   write_all(file, bytes, length) && fsync(file) == 0 &&
                   rename(temporary, path) == 0;
    int cause = errno;
    if (file >= 0 && !is_done)
        unlink(temporary);
    if (file >= 0)
        close(file);
    free(temporary);
    errno = cause;
    return is_done;
}
