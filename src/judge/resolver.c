#include "judge/resolver.h"

#include "binary/match.h"
#include "device/catalog.h"
#include "output/terminal.h"
#include "util/xalloc.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct device *new_target(struct targets *targets)
{
    targets->all =
        xalloc_check(reallocarray(targets->all, targets->count + 1, sizeof *targets->all));
    return &targets->all[targets->count++];
}

static char *trimmed(char *text)
{
    for (size_t length = strlen(text); length && text[length - 1] == ' ';)
        text[--length] = '\0';
    return text + strspn(text, " ");
}

bool targets_find(const char *list, const struct target_options *options, struct targets *targets,
                  struct error *error)
{
    *targets = (struct targets){0};
    if (!list && target_from_environment())
        return targets_find(target_from_environment(), options, targets, error) ||
               failed_at(error, "CUDACFG_DEVICE: ");
    /* A file's name may have a comma. */
    if (!list || !strchr(list, ',') || access(list, F_OK) == 0)
        return target_find(list, options, new_target(targets), error);
    char *copy = xalloc_check(strdup(list));
    bool found = true;
    for (char *rest = copy; found && rest;)
        found = target_find(trimmed(strsep(&rest, ",")), options, new_target(targets), error);
    free(copy);
    return found;
}

bool binary_load_for(const char *path, const struct targets *targets, bool name_kernels,
                     struct binary *binary, struct error *error)
{
    unsigned *ccs = xalloc_check(calloc(targets->count + 1, sizeof *ccs));
    struct progress progress = progress_start("reading");
    struct binary_request request = {
        .ccs = ccs,
        .all = targets->count == 0,
        .name_kernels = name_kernels,
        .progress = progress_update,
        .context = &progress,
    };
    for (size_t i = 0; i < targets->count; i++) {
        if (targets->all[i].portable)
            request.all = true;
        else
            ccs[request.cc_count++] = targets->all[i].cc;
    }
    bool loaded = binary_load(path, &request, binary, error);
    progress_end(&progress);
    free(ccs);
    return loaded;
}

struct selection {
    struct subjects *subjects;
    const char *path, *pattern;
    enum match match;
};

static void add(const struct selection *selection, const struct device *device,
                const struct binary_kernel *kernel, bool has_image)
{
    struct subjects *subjects = selection->subjects;
    if ((subjects->count & (subjects->count - 1)) == 0) /* 0 or a power of two: it is full */
        subjects->all = xalloc_check(
            reallocarray(subjects->all, 2 * subjects->count + 1, sizeof *subjects->all));
    subjects->all[subjects->count++] = (struct subject){
        device, kernel, has_image ? &subjects->binary.images[kernel->image].arch : NULL,
        selection->path};
}

/* `copies` share a symbol. One that runs will do: a library may keep a copy for each GPU. */
static void add_copies(const struct selection *selection, const struct binary_kernel *copies,
                       size_t count, const struct device *device, bool exactly)
{
    const struct binary *binary = &selection->subjects->binary;
    size_t before = selection->subjects->count;
    for (size_t i = 0; i < count; i++)
        if (exactly ? binary->images[copies[i].image].arch.cc == device->cc
                    : binary_image_chosen(binary, copies[i].image, device->cc))
            add(selection, device, &copies[i], true);
    if (!exactly && selection->subjects->count == before)
        add(selection, device, copies, false);
}

/* The targets from `named` on stand for the file's own architectures. */
static void add_kernels(const struct selection *selection, size_t named)
{
    const struct subjects *subjects = selection->subjects;
    const struct binary_kernel *kernels = subjects->binary.kernels;
    for (size_t first = 0, end; first < subjects->binary.kernel_count; first = end) {
        end = first + 1;
        while (end < subjects->binary.kernel_count && !binary_is_first_copy(&subjects->binary, end))
            end++;
        if (!kernel_matches(&kernels[first], selection->pattern, selection->match))
            continue;
        for (size_t i = 0; i < subjects->targets.count; i++)
            add_copies(selection, &kernels[first], end - first, &subjects->targets.all[i],
                       i >= named);
    }
}

/* Returns how many targets were named; the file's architectures follow them. */
static size_t replace_portable(const struct selection *selection)
{
    enum { CCS = 1000 };
    struct targets *targets = &selection->subjects->targets;
    const struct binary *binary = &selection->subjects->binary;
    size_t named = 0;
    for (size_t i = 0; i < targets->count; i++)
        if (!targets->all[i].portable)
            targets->all[named++] = targets->all[i];
    if (named == targets->count)
        return named;

    targets->count = named;
    bool present[CCS] = {false};
    for (size_t i = 0; i < binary->kernel_count; i++) {
        unsigned cc = binary->images[binary->kernels[i].image].arch.cc;
        present[cc] = present[cc] ||
                      kernel_matches(&binary->kernels[i], selection->pattern, selection->match);
    }
    for (unsigned cc = 0; cc < CCS; cc++)
        if (present[cc])
            *new_target(targets) = device_of_cc(cc);
    return named;
}

static bool select_kernels(struct selection *selection, struct error *error)
{
    struct subjects *subjects = selection->subjects;
    if (!binary_load_for(selection->path, &subjects->targets, true, &subjects->binary, error))
        return false;
    if (!binary_find_match(&subjects->binary, selection->pattern, &selection->match, error)) {
        /* The kernel may have been compiled only for other architectures. */
        binary_free(&subjects->binary);
        selection->match = MATCH_EXACT;
        if (!binary_load_for(selection->path, &(struct targets){0}, true, &subjects->binary,
                             error) ||
            !binary_find_match(&subjects->binary, selection->pattern, &selection->match, error))
            return false;
    }
    add_kernels(selection, replace_portable(selection));
    return true;
}

bool subjects_open(const char *targets, const char *path, const char *pattern,
                   const struct target_options *options, struct subjects *subjects,
                   struct error *error)
{
    *subjects = (struct subjects){0};
    struct selection selection = {subjects, path, pattern, MATCH_EXACT};
    if (!targets_find(targets, options, &subjects->targets, error))
        return false;
    if (path)
        return select_kernels(&selection, error);
    for (size_t i = 0; i < subjects->targets.count; i++)
        add(&selection, &subjects->targets.all[i], NULL, false);
    return true;
}

void subjects_close(struct subjects *subjects)
{
    free(subjects->all);
    free(subjects->targets.all);
    binary_free(&subjects->binary);
}
