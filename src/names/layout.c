/* Sizes and alignments, as on 64-bit Linux. */
#include "names/scopes.h"

enum { POINTER_SIZE = 8 };

struct layout {
    uint64_t end, alignment;
    bool is_union;
};

uint64_t aligned_by(struct scopes *scopes, const struct node *attributes, const struct scope *scope,
                    uint64_t natural)
{
    EACH_NODE (attribute, attributes) {
        const char *name = attribute->symbol->text;
        if (is_word_in(name, "packed __packed__") || attribute->flags & NODE_UNKNOWN_MACRO)
            return UNKNOWN;
        if (!is_word_in(name, "alignas aligned __aligned__"))
            continue;
        const struct arguments *asked = resolve_arguments(scopes, attribute->a, scope);
        const struct meaning *first = asked && asked->count ? asked->all : NULL;
        uint64_t own = first && first->kind == MEANS_TYPE ? alignment_of(scopes, first->type)
                       : first && first->number && formula_is_whole(first->number)
                           ? narrow((wide)first->number->outcome.host.whole)
                           : UNKNOWN;
        natural = (uint64_t)larger(natural, own);
    }
    return natural;
}

static void place_part(struct layout *layout, uint64_t size, uint64_t alignment)
{
    if (!known(size) || !known(alignment) || !known(layout->end)) {
        layout->end = UNKNOWN;
        return;
    }
    wide start = layout->is_union ? 0 : round_up(layout->end, alignment);
    layout->end = narrow(larger(layout->end, start + size));
    layout->alignment = (uint64_t)larger(layout->alignment, alignment);
}

static bool is_polymorphic(struct scopes *scopes, const struct record *record, bool with_own)
{
    bool is = false;
    for (const struct entity *member =
             with_own && record->definition ? record->definition->first_member : NULL;
         member; member = member->next_member)
        is |= member->kind == ENTITY_FUNCTION && member->node->flags & NODE_VIRTUAL;
    for (size_t i = 0; i < record->bases.count && ++scopes->steps < scopes->most_steps; i++)
        is |= record->bases.all[i]->kind == TY_RECORD &&
              is_polymorphic(scopes, record_of(scopes, record->bases.all[i]), true);
    return is;
}

/* Whether a base's padding is reused turns on more than is followed here. */
static void place_bases(struct scopes *scopes, const struct record *record, struct layout *layout)
{
    if (is_polymorphic(scopes, record, true) && !is_polymorphic(scopes, record, false))
        place_part(layout, POINTER_SIZE, POINTER_SIZE);
    EACH_NODE (base, record->definition->node->b)
        layout->end = base->flags & NODE_VIRTUAL ? UNKNOWN : layout->end;
    for (size_t i = 0; i < record->bases.count; i++) {
        uint64_t size = size_of(scopes, record->bases.all[i]);
        const struct record *base = known(size) ? record_of(scopes, record->bases.all[i]) : NULL;
        if (base && is_polymorphic(scopes, base, true))
            place_part(layout, i ? UNKNOWN : base->data_size, base->alignment);
        else if (!base || base->data_size)
            place_part(layout, base && base->data_size == size ? size : UNKNOWN,
                       base ? base->alignment : 1);
    }
}

static void place_member(struct scopes *scopes, const struct record *record,
                         const struct entity *member, struct layout *layout)
{
    const struct node *node = member->node;
    bool is_anonymous =
        member->kind == ENTITY_RECORD && !node->a && is_word(node->end, W_SEMICOLON);
    if (member->shares_storage || !(is_anonymous || is_field(member)))
        return;
    const struct code_type *type =
        resolve_type(scopes, is_anonymous ? node : node->a, record->scope);
    if (type->kind == TY_REFERENCE)
        type = pointer_to(scopes, type);
    place_part(layout, node->flags & NODE_BIT_FIELD ? UNKNOWN : size_of(scopes, type),
               aligned_by(scopes, node->d, record->scope, alignment_of(scopes, type)));
}

static const struct record *laid_out(struct scopes *scopes, const struct code_type *type)
{
    struct record *record = record_of(scopes, type);
    if (record->size)
        return record;
    record->size = record->alignment = UNKNOWN;
    if (record->is_opaque || record->definition->node->first->flags & IN_DOUBT)
        return record;
    const struct node *node = record->definition->node;
    struct layout layout = {0, aligned_by(scopes, node->d, record->scope, 1),
                            node->flags & NODE_UNION};
    /* GNU's attributes may follow the braces. */
    layout.end = is_word(node->end, W_ATTRIBUTE) || !known(layout.alignment) ? UNKNOWN : 0;
    place_bases(scopes, record, &layout);
    for (const struct entity *member = record->definition->first_member; member;
         member = member->next_member)
        place_member(scopes, record, member, &layout);
    if (known(layout.end)) {
        record->data_size = layout.end;
        record->alignment = layout.alignment;
        record->size = narrow(round_up(larger(layout.end, 1), layout.alignment));
    }
    return record;
}

uint64_t size_of(struct scopes *scopes, const struct code_type *type)
{
    static const uint8_t sizes[] = {1, 1, 1, 2, 2, 4, 4, 8, 8, 0, 4, 8};
    type = without_reference(type);
    if (is_arithmetic(type))
        return type->builtin == BUILTIN_LONG_DOUBLE ? 2 * POINTER_SIZE : sizes[type->value];
    if (type->kind == TY_RECORD)
        return laid_out(scopes, type)->size;
    if (type->kind != TY_ARRAY)
        return type->kind == TY_POINTER ? POINTER_SIZE : UNKNOWN;
    uint64_t each = size_of(scopes, type->inner);
    return known(each) && type->length && formula_is_whole(type->length) &&
                   type->length->outcome.host.whole >= 0
               ? narrow(times(each, (wide)type->length->outcome.host.whole))
               : UNKNOWN;
}

uint64_t alignment_of(struct scopes *scopes, const struct code_type *type)
{
    type = without_reference(type);
    return type->kind == TY_ARRAY    ? alignment_of(scopes, type->inner)
           : type->kind == TY_RECORD ? laid_out(scopes, type)->alignment
                                     : size_of(scopes, type);
}
