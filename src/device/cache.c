#include "device/cache.h"

#include "config.h"
#include "util/hash.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct entry {
    struct live_gpu gpu;
    uint64_t seal;
};

/* Matches only for the same bytes, identity and release. */
static uint64_t seal_of(const struct entry *entry, const struct identity *identity, int ordinal)
{
    static const char release[] = VERSION CUDA_SUPPORT;
    uint64_t hash = hash_bytes(HASH_START, release, sizeof release);
    hash = hash_bytes(hash, identity, sizeof *identity);
    hash = hash_bytes(hash, &ordinal, sizeof ordinal);
    return hash_bytes(hash, &entry->gpu, sizeof entry->gpu);
}

/* The name leaves out the boot, so that a reboot replaces entries and does not add to them. */
static bool entry_path(const struct identity *identity, int ordinal, char path[PATH_MAX])
{
    const char *base = getenv("XDG_CACHE_HOME");
    const char *below = "";
    if (!base || base[0] != '/') {
        base = getenv("HOME");
        below = "/.cache";
    }
    return base && base[0] == '/' &&
           snprintf(path, PATH_MAX, "%s%s/cudacfg/%016" PRIx64 "-%d", base, below, identity->view,
                    ordinal) < PATH_MAX;
}

bool cache_load(const struct identity *identity, int ordinal, struct live_gpu *gpu)
{
    char path[PATH_MAX];
    int file =
        entry_path(identity, ordinal, path) ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    if (file < 0)
        return false;
    struct entry entry;
    bool sound = read(file, &entry, sizeof entry) == (ssize_t)sizeof entry &&
                 entry.seal == seal_of(&entry, identity, ordinal);
    close(file);
    if (sound)
        *gpu = entry.gpu;
    return sound;
}

static void make_folders_for(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

void cache_store(const struct identity *identity, int ordinal, const struct live_gpu *gpu)
{
    char path[PATH_MAX];
    char temporary[PATH_MAX + sizeof ".XXXXXX"];
    if (!entry_path(identity, ordinal, path))
        return;
    make_folders_for(path);
    snprintf(temporary, sizeof temporary, "%s.XXXXXX", path);
    int file = mkostemp(temporary, O_CLOEXEC);
    if (file < 0)
        return;

    struct entry entry;
    memcpy(&entry.gpu, gpu, sizeof *gpu);
    entry.seal = seal_of(&entry, identity, ordinal);
    bool written = write(file, &entry, sizeof entry) == (ssize_t)sizeof entry;
    /* Readers on any node see the old entry or the new one, never a part. */
    if (close(file) != 0 || !written || rename(temporary, path) != 0)
        unlink(temporary);
}
