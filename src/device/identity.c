#include "device/identity.h"

#include "util/arithmetic.h"
#include "util/hash.h"
#include "util/text.h"

#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

enum { TEXT_ROOM = 4096 };

static void add_text(uint64_t *hash, const char *text)
{
    *hash = hash_bytes(*hash, text, strlen(text) + 1);
}

static bool read_text(const char *path, char text[static TEXT_ROOM])
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    ssize_t length = read(file, text, TEXT_ROOM - 1);
    close(file);
    text[length > 0 ? length : 0] = '\0';
    return length > 0;
}

static bool add_content(uint64_t *hash, const char *path)
{
    char text[TEXT_ROOM];
    if (!read_text(path, text))
        return false;
    add_text(hash, text);
    return true;
}

/* Only the slot and the UUID: the other lines can change as the GPU wakes and sleeps. */
static bool add_gpu(uint64_t *hash, const char *path)
{
    char text[TEXT_ROOM];
    const char *uuid = read_text(path, text) ? strstr(text, "GPU-") : NULL;
    if (!uuid)
        return false;
    size_t length = strcspn(uuid, "\n");
    add_text(hash, path);
    *hash = hash_bytes(*hash, uuid, length);
    return !memchr(uuid, '?', length);
}

/* Slurm and containers withhold GPUs through their device files; access() sees that too. */
static bool add_device_file(uint64_t *hash, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && faccessat(AT_FDCWD, path, R_OK | W_OK, 0) == 0) {
        add_text(hash, path);
        *hash = hash_bytes(*hash, &status.st_rdev, sizeof status.st_rdev);
    }
    return true;
}

static bool add_age(uint64_t *hash, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0)
        *hash = hash_bytes(*hash, &status.st_mtim, sizeof status.st_mtim);
    return true;
}

/* True if some file matches, and `add` took each. With no `add`, whether some file matches. */
static bool add_matches(const char *root, const char *pattern, uint64_t *hash,
                        bool (*add)(uint64_t *, const char *))
{
    char rooted[PATH_MAX];
    snprintf(rooted, sizeof rooted, "%s%s", root, pattern);
    glob_t matches;
    if (glob(rooted, 0, NULL, &matches) != 0)
        return false;
    bool added = true;
    for (size_t i = 0; add && added && i < matches.gl_pathc; i++)
        added = add(hash, matches.gl_pathv[i]);
    globfree(&matches);
    return added;
}

/* The loader's variables choose the driver's library. A sum does not depend on their order. */
static bool add_variables(uint64_t *hash)
{
    uint64_t sum = 0;
    for (char **variable = environ; *variable; variable++) {
        if (starts_with(*variable, "CUDA_MPS_") ||
            (starts_with(*variable, "CUDA_VISIBLE_DEVICES=") && strstr(*variable, "MIG")))
            return false;
        if (starts_with(*variable, "CUDA_") || starts_with(*variable, "NVIDIA_VISIBLE_DEVICES=") ||
            starts_with(*variable, "LD_"))
            sum += hash_bytes(HASH_START, *variable, strlen(*variable));
    }
    *hash = hash_bytes(*hash, &sum, sizeof sum);
    return true;
}

/* MIG instances and an MPS server change what CUDA sees, and nothing here says to what. */
static bool is_partitioned(const char *root)
{
    static const char *const signs[] = {
        "/proc/driver/nvidia/capabilities/gpu*/mig/gi*",
        "/tmp/nvidia-mps/control",
    };
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (add_matches(root, signs[i], NULL, NULL))
            return true;
    /* Where /proc hides the instances, their capability files show them. 1 and 2 always exist. */
    return add_matches(root, "/dev/nvidia-caps/nvidia-cap[3-9]", NULL, NULL) ||
           add_matches(root, "/dev/nvidia-caps/nvidia-cap[1-9][0-9]*", NULL, NULL);
}

bool identity_read(const char *root, struct identity *identity)
{
    *identity = (struct identity){HASH_START, HASH_START};
    struct utsname host;
    if (!add_matches(root, "/proc/driver/nvidia/version", &identity->epoch, add_content) ||
        !add_matches(root, "/proc/sys/kernel/random/boot_id", &identity->epoch, add_content) ||
        !add_variables(&identity->view) || is_partitioned(root) || uname(&host) != 0)
        return false;
    /* An upgrade replaces the driver's library before the kernel's module. */
    add_matches(root, "/etc/ld.so.cache", &identity->epoch, add_age);
    add_text(&identity->view, host.nodename);
    return add_matches(root, "/proc/driver/nvidia/gpus/*/information", &identity->view, add_gpu) &&
           add_matches(root, "/dev/nvidia[0-9c]*", &identity->view, add_device_file);
}
