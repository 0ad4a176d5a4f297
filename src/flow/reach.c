#include "flow/reach.h"

#include "source/launch_marks.h"

struct named {
    const struct mention *mentions, *bearers;
    unsigned bits;
    unsigned walk; /* the latest that has met it */
};

typedef VECTOR(const struct symbol *) symbol_list;

static struct named *named(struct reach *reach, const struct symbol *name)
{
    return side_item(&reach->symbols, name, sizeof(struct named));
}

static unsigned own_bits(const struct symbol *symbol, bool is_extern)
{
    switch (symbol->word) {
    case W_SHARED:
        return is_extern ? REACHES_EXTERN_SMEM : REACHES_STATIC_SMEM;
    case W_THIS_GRID:
        return REACHES_GRID;
    case W_SYNC:
        return REACHES_SYNC;
    case W_SET_ATTRIBUTE:
    case W_CU_SET_ATTRIBUTE:
        return REACHES_ATTRIBUTE;
    default:
        return 0;
    }
}

/* The first of the names that only device code has, from this token on. */
static const struct device_name *device_names_from(const struct reach *reach,
                                                   const struct token *token)
{
    const struct device_name *first = reach->omissions->device_names.all;
    size_t position = (size_t)(token - reach->tokens->all);
    for (size_t count = reach->omissions->device_names.count; count;) {
        size_t half = count / 2;
        bool is_before = first[half].position < position;
        first += is_before ? half + 1 : 0;
        count = is_before ? count - half - 1 : half;
    }
    return first;
}

/* With an entity, its names are listed as mentioned by it. */
static unsigned see(struct reach *reach, const struct symbol *symbol, const struct entity *entity)
{
    struct named *name = named(reach, symbol);
    if (entity && (!name->mentions || name->mentions->entity != entity))
        name->mentions =
            arena_copy(&reach->of_nodes.arena, &(struct mention){entity, name->mentions},
                       sizeof(struct mention));
    return name->bits;
}

static unsigned scan(struct reach *reach, const struct node *node, const struct entity *entity)
{
    unsigned bits = 0;
    bool has_gap = false;
    for (const struct token *at = node->first; at < node->end; at++) {
        has_gap |= at->flags & BY_ARCHITECTURE;
        if (word_of(at) && is_launch_mark(at))
            bits |= REACHES_LAUNCH;
        else if (word_of(at))
            bits |= own_bits(at->symbol, is_word(at - 1, W_EXTERN) || is_word(at + 1, W_EXTERN) ||
                                             is_word(at - 2, W_EXTERN));
        if (is_identifier(at))
            bits |= see(reach, at->symbol, entity);
    }
    if (!has_gap)
        return bits;
    const struct device_name *end = device_names_from(reach, node->end);
    for (const struct device_name *name = device_names_from(reach, node->first); name < end; name++)
        bits |= (own_bits(name->symbol, name->follows_extern) | see(reach, name->symbol, entity)) &
                ~(unsigned)REACHES_LAUNCH;
    return bits | REACHES_ARCHITECTURE;
}

bool device_code_shares_names(struct reach *reach, const struct node *node)
{
    const struct device_name *first = device_names_from(reach, node->first);
    const struct device_name *end = device_names_from(reach, node->end);
    struct map names = {0};
    bool shares = false;
    for (const struct device_name *name = first; name < end; name++)
        add_to_set(&names, name->symbol);
    for (const struct token *at = node->first; at < node->end && names.count && !shares; at++)
        shares =
            is_identifier(at) && !is_word(at + 1, W_LEFT_PAREN) && is_in_set(&names, at->symbol);
    map_free(&names);
    return shares;
}

const struct symbol *called_by(const struct entity *entity)
{
    if (!entity->name || entity->name->kind == TOKEN_NAME)
        return entity->name;
    if (entity->is_outside)
        return entity->node->c->a->symbol;
    return entity->parent && entity->parent->kind == ENTITY_RECORD ? entity->parent->name : NULL;
}

static void add_to_name(struct reach *reach, const struct symbol *name, unsigned bits,
                        symbol_list *changed)
{
    if (!name || !(bits & ~named(reach, name)->bits))
        return;
    named(reach, name)->bits |= bits;
    PUSH(*changed, name);
}

static void add_bits(struct reach *reach, const struct entity *entity, unsigned bits,
                     symbol_list *changed)
{
    const struct symbol *name = called_by(entity);
    reach->of_unit |= bits;
    /* A launch leads to what its kernel launches only on the device. */
    if (entity->node->flags & NODE_KERNEL)
        return;
    add_to_name(reach, name, bits, changed);
    /* An operator outside all classes is called by the names of its operands' types. */
    EACH_NODE (parameter, !name && entity->kind == ENTITY_FUNCTION ? entity->node->a->b : NULL) {
        const struct node *type =
            parameter->a->kind == NODE_REFERENCE ? parameter->a->a : parameter->a;
        if (type->kind == NODE_NAME)
            add_to_name(reach, type->symbol, bits & ~(unsigned)REACHES_ARCHITECTURE, changed);
    }
}

static void add_entity(struct reach *reach, const struct entity *entity, symbol_list *changed)
{
    const struct symbol *name = called_by(entity);
    if (!is_in_library(entity))
        add_bits(reach, entity, scan(reach, entity->node, entity), changed);
    else if (entity->name->word == W_CONSTRUCTOR && mentions_word(entity->node, W_SHARED))
        add_bits(reach, entity, REACHES_STATIC_SMEM, changed);
    if (name)
        named(reach, name)->bearers = arena_copy(
            &reach->of_nodes.arena, &(struct mention){entity, named(reach, name)->bearers},
            sizeof(struct mention));
}

static void spread(struct reach *reach, symbol_list changed)
{
    while (changed.count) {
        const struct symbol *name = changed.all[--changed.count];
        for (const struct mention *each = named(reach, name)->mentions; each; each = each->next)
            add_bits(reach, each->entity, named(reach, name)->bits, &changed);
    }
    free(changed.all);
}

void reach_open(struct reach *reach, const struct entities *entities, const struct tokens *tokens,
                const struct omissions *omissions)
{
    symbol_list changed = {0};
    reach->tokens = tokens;
    reach->omissions = omissions;
    for (; entities; entities = entities->library)
        for (size_t i = 0; i < entities->all.count; i++)
            add_entity(reach, entities->all.all[i], &changed);
    spread(reach, changed);
}

void reach_add(struct reach *reach, const struct entity *entity, unsigned bits)
{
    symbol_list changed = {0};
    add_bits(reach, entity, bits, &changed);
    spread(reach, changed);
}

unsigned reach_of(struct reach *reach, const struct node *node)
{
    enum { IS_KNOWN = 1 << 15, SHORT = 16 };
    if (!reach->tokens || node->first->flags & IN_LIBRARY)
        return 0;
    if (node->end - node->first < SHORT)
        return scan(reach, node, NULL);
    const struct token *span[] = {node->first, node->end};
    unsigned *bits = map_add(&reach->of_nodes, span, sizeof span, sizeof *bits);
    *bits = *bits ? *bits : scan(reach, node, NULL) | IS_KNOWN;
    return *bits & ~(unsigned)IS_KNOWN;
}

unsigned reach_of_name(struct reach *reach, const struct symbol *name)
{
    return named(reach, name)->bits;
}

const struct mention *mentions_of(struct reach *reach, const struct symbol *name)
{
    return named(reach, name)->mentions;
}

const struct mention *bearers_of(struct reach *reach, const struct symbol *name)
{
    return named(reach, name)->bearers;
}

bool is_used(struct reach *reach, const struct entity *entity)
{
    const struct symbol *name = called_by(entity);
    const struct mention *each = name ? mentions_of(reach, name) : NULL;
    while (each && called_by(each->entity) == name &&
           !(each->entity->kind == ENTITY_FUNCTION && each->entity->node->d))
        each = each->next;
    return each;
}

void list_callers(struct reach *reach, const struct entity *entity, struct entity_list *callers)
{
    reach->walks++;
    PUSH(*callers, entity);
    for (size_t i = 0; i < callers->count; i++) {
        const struct symbol *name = called_by(callers->all[i]);
        if (!name || callers->all[i]->node->flags & NODE_KERNEL ||
            named(reach, name)->walk == reach->walks)
            continue;
        named(reach, name)->walk = reach->walks;
        for (const struct mention *each = mentions_of(reach, name); each; each = each->next)
            PUSH(*callers, each->entity);
    }
}

void reach_free(struct reach *reach)
{
    free(reach->symbols.items);
    map_free(&reach->of_nodes);
}
