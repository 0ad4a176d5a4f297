#include "device/target.h"

#include "device/cache.h"
#include "device/catalog.h"
#include "device/profile.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct device device_of_gpu(const struct live_gpu *gpu, int ordinal)
{
    struct device device = device_of_cc(gpu->cc);
    struct limits unreported = device.limits;
    memcpy(device.name, gpu->name, sizeof device.name);
    device.ordinal = ordinal;
    device.limits = gpu->limits;
    device.limits.max_regs_per_thread = unreported.max_regs_per_thread;
    device.limits.local_memory_per_thread = unreported.local_memory_per_thread;
    if (gpu->limits.max_nonportable_cluster_size)
        return device;
    struct device product;
    struct error unlisted;
    if (gpu->limits.clusters && catalog_find(gpu->name, &product, &unlisted)) {
        unreported = product.limits;
        device.refused_cluster = product.refused_cluster;
    }
    /* A slice may have too few SMs in one place for the chip's largest cluster. */
    device.limits.max_nonportable_cluster_size =
        strstr(gpu->name, "MIG") ? UNKNOWN : unreported.max_nonportable_cluster_size;
    return device;
}

enum live_result target_here(int ordinal, const struct target_options *options,
                             struct device *device, int *count, struct error *error)
{
    struct identity identity;
    struct live_gpu gpu;
    bool identified = options->use_cache && identity_read(options->root, &identity);
    bool cached = identified && cache_load(&identity, ordinal, &gpu);
    enum live_result result = cached ? LIVE_FOUND : live_query(ordinal, &gpu, error);
    if (result != LIVE_FOUND)
        return result;
    bool asks =
        options->largest_cluster && gpu.limits.clusters && !gpu.limits.max_nonportable_cluster_size;
    if (asks)
        gpu.limits.max_nonportable_cluster_size = options->largest_cluster(ordinal);
    /* Starting the driver can itself change what identifies it. */
    struct identity after;
    if ((!cached || asks) && identified && identity_read(options->root, &after) &&
        memcmp(&after, &identity, sizeof after) == 0)
        cache_store(&identity, ordinal, &gpu);
    *device = device_of_gpu(&gpu, ordinal);
    device->source = cached ? SOURCE_CACHE : SOURCE_LIVE;
    *count = gpu.count;
    return LIVE_FOUND;
}

const char *target_from_environment(void)
{
    const char *name = getenv("CUDACFG_DEVICE");
    return name && *name ? name : NULL;
}

static bool offer_names(struct error *error)
{
    text_add(&error->message,
             "; to go on without it, name a target: -d portable, -d sm_86, -d h100");
    return false;
}

static bool find_default(const struct target_options *options, struct device *device,
                         struct error *error)
{
    const char *name = target_from_environment();
    if (name)
        return target_find(name, options, device, error) || failed_at(error, "CUDACFG_DEVICE: ");
    int count;
    enum live_result result = target_here(0, options, device, &count, error);
    if (result == LIVE_ABSENT)
        *device = device_portable();
    return result != LIVE_FAILED || offer_names(error);
}

static bool find_by_number(const char *name, const struct target_options *options,
                           struct device *device, struct error *error)
{
    int ordinal = (int)smaller(strtoull(name, NULL, 10), INT_MAX);
    int count;
    if (target_here(ordinal, options, device, &count, error) == LIVE_FOUND)
        return true;
    error_prefix(error, "cannot use GPU %s: ", quoted(name).s);

    static const char prefixes[][4] = {"sm_", "rtx", "gtx"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        struct word meant = word_printf("%s%s", prefixes[i], name);
        struct error ignored;
        if (catalog_find(meant.s, device, &ignored)) {
            text_add(&error->message, "; did you mean %s?", meant.s);
            return false;
        }
    }
    return offer_names(error);
}

bool target_find(const char *name, const struct target_options *options, struct device *device,
                 struct error *error)
{
    if (!name)
        return find_default(options, device, error);
    if (*name && !name[strspn(name, "0123456789")])
        return find_by_number(name, options, device, error);
    if (strchr(name, '/') || strcasestr(name, ".json"))
        return profile_load(name, device, error);
    return catalog_find(name, device, error) ||
           (access(name, F_OK) == 0 && profile_load(name, device, error));
}
