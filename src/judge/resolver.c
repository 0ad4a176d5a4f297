#include "judge/resolver.h"

#include "binary/match.h"

enum { MOST_KEPT_SUBJECTS = 1 << 18 };

struct known_binary {
    struct binary binary;
    struct error *error; /* of opening it */
};

static void subjects_free(struct subjects *subjects)
{
    free(subjects->all);
    free(subjects->targets.all);
}

static void forget_selections(struct resolver *resolver)
{
    MAP_EACH (entry, &resolver->selections)
        subjects_free(map_value(entry));
    map_free(&resolver->selections);
    resolver->selected = 0;
}

const struct binary *resolve_binary(struct resolver *resolver, const char *path,
                                    const struct targets *targets, bool name_kernels,
                                    struct error *error)
{
    struct known_binary *entry = map_add_text(&resolver->binaries, path, sizeof *entry);
    if (!entry->binary.path && !binary_open(path, &entry->binary, error))
        entry->error = arena_copy(&resolver->binaries.arena, error, sizeof *error);
    if (entry->error) {
        *error = *entry->error;
        return NULL;
    }
    unsigned *ccs = xcalloc(targets->count, sizeof *ccs);
    struct binary_request request = {
        ccs, 0, targets->count == 0, name_kernels, resolver->progress, resolver->context};
    for (size_t i = 0; i < targets->count; i++) {
        if (targets->all[i]->portable)
            request.all = true;
        else
            ccs[request.cc_count++] = targets->all[i]->cc;
    }
    size_t before = entry->binary.kernels.count;
    bool read = binary_read(&entry->binary, &request, error);
    if (before && entry->binary.kernels.count != before) /* they point at kernels that have moved */
        forget_selections(resolver);
    free(ccs);
    return read ? &entry->binary : NULL;
}

struct selection {
    struct resolver *resolver;
    const struct selector *selector;
    struct subjects *subjects;
    const struct binary *binary;
    struct kernel_filter filter;
    VECTOR(struct copies) matches;
    size_t named; /* the targets from here on stand for the file's own architectures */
};

/* One copy that runs will do: a library may keep a copy for each GPU. */
static void add_copies(const struct selection *selection, struct copies copies,
                       struct subject subject, bool exactly)
{
    const struct binary *binary = selection->binary;
    struct subjects *subjects = selection->subjects;
    size_t before = subjects->count;
    unsigned cc = subject.device->cc;
    for (size_t i = 0; i < copies.count; i++) {
        const struct image *image = &binary->images.all[copies.all[i].image];
        subject.kernel = &copies.all[i];
        subject.arch = &image->arch;
        if (exactly ? image->is_wanted && arch_runs_as(image->arch) == cc
                    : binary_copy_runs(binary, copies, i, cc))
            PUSH(*subjects, subject);
    }
    if (exactly || subjects->count > before)
        return;
    const struct image *tile = binary_tile_ir(binary, copies.all->image, cc);
    subject.kernel = copies.all;
    subject.arch = tile ? &tile->arch : NULL;
    subject.is_compiled_on_load = tile;
    PUSH(*subjects, subject);
}

static void add_kernels(const struct selection *selection)
{
    const struct targets *targets = &selection->subjects->targets;
    struct subject *each = xcalloc(targets->count, sizeof *each);
    for (size_t i = 0; i < targets->count; i++)
        each[i] = (struct subject){
            .device = targets->all[i],
            .path = selection->binary->path,
            .beside_unread_code = binary_has_unread_code(
                selection->binary, i < selection->named ? targets->all[i]->cc : 0),
        };
    for (size_t match = 0; match < selection->matches.count; match++)
        for (size_t i = 0; i < targets->count; i++)
            add_copies(selection, selection->matches.all[match], each[i], i >= selection->named);
    free(each);
}

static void replace_portable(struct selection *selection)
{
    enum { CCS = 1000 };
    struct targets *targets = &selection->subjects->targets;
    const struct binary *binary = selection->binary;
    for (size_t i = 0; i < targets->count; i++)
        if (!targets->all[i]->portable)
            targets->all[selection->named++] = targets->all[i];
    if (selection->named == targets->count)
        return;

    targets->count = selection->named;
    bool present[CCS] = {false};
    for (size_t match = 0; match < selection->matches.count; match++) {
        struct copies copies = selection->matches.all[match];
        for (size_t i = 0; i < copies.count; i++) {
            const struct image *image = &binary->images.all[copies.all[i].image];
            present[arch_runs_as(image->arch)] |= image->is_wanted;
        }
    }
    for (unsigned cc = 0; cc < CCS; cc++)
        if (present[cc])
            PUSH(*targets, resolve_architecture(selection->resolver, cc, selection->selector->sms));
}

static bool finds_match(struct selection *selection, struct error *error)
{
    const struct selector *selector = selection->selector;
    selection->filter = (struct kernel_filter){
        selector->kernel, selector->kernel_is_hint ? MATCH_AS_CODE : MATCH_EXACT};
    return binary_find_match(selection->binary, &selection->filter, error);
}

static bool read_for(struct selection *selection, const struct targets *targets,
                     struct error *error)
{
    selection->binary =
        resolve_binary(selection->resolver, selection->selector->binary, targets, true, error);
    return selection->binary;
}

static bool select_kernels(struct selection *selection, struct error *error)
{
    struct subjects *subjects = selection->subjects;
    if (!read_for(selection, &subjects->targets, error))
        return false;
    if (!finds_match(selection, error)) {
        /* The kernel may have been compiled only for other architectures. */
        if (!read_for(selection, &(struct targets){0}, error))
            return false;
        subjects->hint_failed = !finds_match(selection, error);
        if (subjects->hint_failed && (!selection->selector->kernel_is_hint ||
                                      !read_for(selection, &subjects->targets, error)))
            return false;
        if (subjects->hint_failed)
            selection->filter.pattern = NULL;
    }
    for (struct copies copies = {0};
         next_matching_kernel(selection->binary, &selection->filter, &copies);)
        PUSH(selection->matches, copies);
    replace_portable(selection);
    add_kernels(selection);
    free(selection->matches.all);
    return true;
}

static bool select_subjects(struct resolver *resolver, const struct selector *selector,
                            struct subjects *subjects, struct error *error)
{
    if (!resolve_targets(resolver, selector->targets, selector->sms, &subjects->targets, error))
        return false;
    if (selector->binary)
        return select_kernels(
            &(struct selection){.resolver = resolver, .selector = selector, .subjects = subjects},
            error);
    for (size_t i = 0; i < subjects->targets.count; i++)
        PUSH(*subjects, (struct subject){.device = subjects->targets.all[i]});
    return true;
}

static void make_key(struct buffer *key, const struct selector *selector)
{
    const char *texts[] = {selector->targets, selector->binary,
                           selector->binary ? selector->kernel : NULL};
    key->length = 0;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (texts[i])
            buffer_add_bytes(key, texts[i], strlen(texts[i]) + 1);
        buffer_add_char(key, (char)(texts[i] ? 1 + (texts[2] && selector->kernel_is_hint) : 0));
    }
    if (selector->sms)
        buffer_add(key, decimal(selector->sms).s);
}

const struct subjects *resolve_subjects(struct resolver *resolver, const struct selector *selector,
                                        struct error *error)
{
    struct buffer *key = &resolver->key;
    make_key(key, selector);
    struct subjects *kept = map_find(&resolver->selections, key->text, key->length);
    if (kept)
        return kept;
    struct subjects subjects = {0};
    if (!select_subjects(resolver, selector, &subjects, error)) {
        subjects_free(&subjects);
        return NULL;
    }
    if (resolver->selected > MOST_KEPT_SUBJECTS)
        forget_selections(resolver);
    resolver->selected += subjects.room;
    kept = map_add(&resolver->selections, key->text, key->length, sizeof *kept);
    *kept = subjects;
    return kept;
}

void resolver_free(struct resolver *resolver)
{
    forget_selections(resolver);
    MAP_EACH (entry, &resolver->binaries)
        binary_free(&((struct known_binary *)map_value(entry))->binary);
    map_free(&resolver->binaries);
    map_free(&resolver->devices);
    free(resolver->key.text);
}
