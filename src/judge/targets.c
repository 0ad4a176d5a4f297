/* Lists of targets: cudacfg's own, CMake's and PyTorch's. */
#include "device/catalog.h"
#include "judge/resolver.h"

#include <unistd.h>

struct known_device {
    struct device device;
    struct error *error; /* a pipe cannot be read again, so a failure is kept too */
    bool is_tried;
};

static const struct device *find_one(struct resolver *resolver, const char *name, uint64_t sms,
                                     struct error *error)
{
    char *key = xasprintf("%s %c%s", decimal(sms).s, name ? '=' : '?', name ? name : "");
    struct known_device *entry = map_add_text(&resolver->devices, key, sizeof *entry);
    free(key);
    if (!entry->is_tried && sms) {
        const struct device *whole = find_one(resolver, name, 0, error);
        if (!whole)
            return NULL;
        entry->device = *whole;
        entry->device.limits.sm_count = sms;
    } else if (!entry->is_tried && !target_find(name, &resolver->options, &entry->device, error)) {
        entry->error = arena_copy(&resolver->devices.arena, error, sizeof *error);
    }
    entry->is_tried = true;
    if (entry->error)
        *error = *entry->error;
    return entry->error ? NULL : &entry->device;
}

const struct device *resolve_architecture(struct resolver *resolver, unsigned cc, uint64_t sms)
{
    struct word key = word_printf("cc %u %s", cc, decimal(sms).s);
    struct device *device = map_find(&resolver->devices, key.s, strlen(key.s));
    if (device)
        return device;
    device = map_add_text(&resolver->devices, key.s, sizeof *device);
    *device = device_of_cc(cc);
    if (sms)
        device->limits.sm_count = sms;
    return device;
}

struct search {
    struct resolver *resolver;
    uint64_t sms;
    struct targets *targets;
    struct error *error;
};

static bool add_target(const struct search *search, const char *name)
{
    const struct device *device = find_one(search->resolver, name, search->sms, search->error);
    if (device)
        PUSH(*search->targets, device);
    return device;
}

static char *trimmed(char *text)
{
    for (size_t length = strlen(text); length && text[length - 1] == ' ';)
        text[--length] = '\0';
    return text + strspn(text, " ");
}

/* "75;80-real" and "7.5 9.0+PTX". A name such as "3060 Ti" has a word that is no architecture. */
static bool is_build_list(const char *list)
{
    size_t words = 0;
    for (const char *at = list; *(at += strspn(at, " ")); words++) {
        size_t length = strcspn(at, " ");
        unsigned cc;
        if (!read_cc(word_printf("sm_%.*s", (int)length, at).s, &cc) &&
            !read_cc(word_printf("%.*s", (int)length, at).s, &cc))
            return strchr(list, ';');
        at += length;
    }
    return words > 1;
}

/* There a number is an architecture, not a GPU here. */
static bool add_build_list(const struct search *search, char *list)
{
    size_t before = search->targets->count;
    const char *separators = strchr(list, ';') ? ";" : " ";
    for (char *item; (item = strsep(&list, separators));) {
        item = trimmed(item);
        bool is_number = !item[strspn(item, "0123456789")];
        if (*item && !(is_build_list(item)
                           ? add_build_list(search, item)
                           : add_target(search, is_number ? word_printf("sm_%s", item).s : item)))
            return false;
    }
    return search->targets->count > before || add_target(search, "");
}

/* A file's name may hold any separator, so the whole text is tried as a file first. */
static bool add_split(const struct search *search, char *list, const char *separators)
{
    bool is_list = *separators ? strpbrk(list, "\n,; ") != NULL : is_build_list(list);
    if (!is_list || access(list, F_OK) == 0)
        return add_target(search, list);
    if (!*separators)
        return add_build_list(search, list);
    for (char *item; (item = strsep(&list, (char[]){*separators, '\0'}));)
        if (!add_split(search, *separators == ',' ? trimmed(item) : item, separators + 1))
            return false;
    return true;
}

bool resolve_targets(struct resolver *resolver, const char *list, uint64_t sms,
                     struct targets *targets, struct error *error)
{
    struct search search = {resolver, sms, targets, error};
    *targets = (struct targets){0};
    if (!list && target_from_environment())
        return resolve_targets(resolver, target_from_environment(), sms, targets, error) ||
               failed_at(error, "CUDACFG_DEVICE: ");
    if (!list)
        return add_target(&search, NULL);
    char *copy = xstrdup(list);
    bool found = add_split(&search, copy, "\n,");
    free(copy);
    return found;
}
