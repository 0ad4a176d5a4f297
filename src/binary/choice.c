#include "binary/choice.h"

bool binary_image_chosen(const struct binary *binary, size_t image, unsigned cc)
{
    const struct image *images = binary->images.all;
    const struct image *mine = &images[image];
    unsigned preference = mine->kind == KIND_READABLE ? arch_preference(mine->arch, cc) : 0;
    for (size_t i = mine->unit_start; preference && i < mine->unit_end; i++) {
        unsigned other = images[i].kind == KIND_READABLE ? arch_preference(images[i].arch, cc) : 0;
        if (other > preference || (other == preference && i < image))
            return false;
    }
    return preference != 0;
}

static bool is_wanted(const struct binary *binary, const struct binary_request *request,
                      size_t image)
{
    const struct image *images = binary->images.all;
    const struct image *mine = &images[image];
    for (size_t i = 0; i < request->cc_count; i++)
        if (binary_image_chosen(binary, image, request->ccs[i]))
            return true;
    for (size_t i = mine->unit_start; request->all && mine->arch.ptx && i < mine->unit_end; i++)
        if (images[i].kind <= KIND_LINKED_ALREADY && !images[i].arch.ptx &&
            images[i].arch.cc == mine->arch.cc)
            return false;
    return request->all && mine->kind == KIND_READABLE;
}

void binary_mark_wanted(struct binary *binary, const struct binary_request *request)
{
    struct image *images = binary->images.all;
    /* Only the linked code tells which kernels the linker kept. */
    bool needs_names = request->name_kernels;
    for (size_t i = 0; i < binary->images.count; i++)
        needs_names |= images[i].is_fallback;
    for (size_t first = 0; first < binary->images.count; first = images[first].unit_end) {
        bool named = !needs_names;
        for (size_t i = first; i < images[first].unit_end; i++)
            named |= images[i].is_wanted = is_wanted(binary, request, i);
        for (size_t i = first; !named && i < images[first].unit_end; i++)
            named = images[i].is_wanted = images[i].kind == KIND_READABLE;
    }
}

/* Fallback code holds kernels that the linker saw and dropped. */
static bool shows_kernel(const struct binary *binary, const struct binary_kernel *copy)
{
    const struct image *image = &binary->images.all[copy->image];
    for (size_t i = image->unit_start; image->is_fallback && i < image->unit_end; i++)
        if (binary->images.all[i].kind == KIND_LINKED_ALREADY)
            return false;
    return image->is_wanted;
}

bool binary_next_kernel(const struct binary *binary, struct copies *copies)
{
    if (binary->kernels.count == 0)
        return false;
    const struct binary_kernel *end = binary->kernels.all + binary->kernels.count;
    for (bool shown = false; !shown;) {
        const struct binary_kernel *first =
            copies->all ? copies->all + copies->count : binary->kernels.all;
        if (first == end)
            return false;
        *copies = (struct copies){first, 0};
        for (; first + copies->count < end && first[copies->count].symbol == first->symbol;
             copies->count++)
            shown = shown || shows_kernel(binary, &first[copies->count]);
    }
    return true;
}

bool binary_copy_runs(const struct binary *binary, struct copies copies, size_t i, unsigned cc)
{
    const struct image *images = binary->images.all;
    for (size_t other = 0; images[copies.all[i].image].is_fallback && other < copies.count; other++)
        if (!images[copies.all[other].image].is_fallback &&
            binary_image_chosen(binary, copies.all[other].image, cc))
            return false;
    return binary_image_chosen(binary, copies.all[i].image, cc);
}

const struct image *binary_tile_ir(const struct binary *binary, size_t image, unsigned cc)
{
    const struct image *images = binary->images.all;
    for (size_t i = images[image].unit_start; i < images[image].unit_end; i++)
        if (images[i].kind == KIND_TILE_IR && arch_preference(images[i].arch, cc))
            return &images[i];
    return NULL;
}

bool binary_has_unread_code(const struct binary *binary, unsigned cc)
{
    const struct image *images = binary->images.all;
    for (size_t first = 0; first < binary->images.count; first = images[first].unit_end) {
        bool is_opaque = false;
        bool is_listed = false;
        for (size_t i = first; i < images[first].unit_end; i++) {
            if (images[i].kind == KIND_UNKNOWN)
                return true;
            /* A linked program has compiled its LTO code already. */
            is_opaque |= images[i].kind >= KIND_TILE_IR && !images[i].is_fallback;
            is_listed |= cc ? binary_image_chosen(binary, i, cc) : images[i].kind == KIND_READABLE;
        }
        if (is_opaque && !is_listed)
            return true;
    }
    return false;
}
