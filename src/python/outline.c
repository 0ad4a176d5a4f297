#include "python/outline.h"

#include "source/python_lexer.h"

const char changing_methods[] = "append extend insert pop popitem remove clear sort reverse update "
                                "setdefault add discard";

struct place_in_tree {
    const struct node *node, *owner;
    struct outer_function *function;
};

struct walk {
    struct outline *outline;
    bool uses_cupy;
    VECTOR(struct place_in_tree) waiting;
    VECTOR(struct call_place) subscripts;
};

static struct name_facts *facts_for(struct outline *outline, const struct symbol *name)
{
    return map_add(&outline->names, &name, sizeof(const struct symbol *),
                   sizeof(struct name_facts));
}

const struct name_facts *facts_of_name(const struct outline *outline, const struct symbol *name)
{
    static const struct name_facts none;
    const struct name_facts *facts =
        map_find(&outline->names, &name, sizeof(const struct symbol *));
    return facts ? facts : &none;
}

const struct outer_function *outer_function_of(const struct outline *outline,
                                               const struct node *node)
{
    return map_find(&outline->functions, &node, sizeof(const struct node *));
}

const struct node *root_of_path(const struct node *path)
{
    while (path->kind == NODE_MEMBER)
        path = path->a;
    return path->kind == NODE_NAME ? path : NULL;
}

/* The last name of a.b.c, or null. */
static const struct symbol *last_name(const struct node *path)
{
    return path->kind == NODE_MEMBER ? path->b->symbol
           : path->kind == NODE_NAME ? path->symbol
                                     : NULL;
}

static void note_change(struct walk *walk, const struct node *object)
{
    while (object->kind == NODE_INDEX)
        object = object->a;
    if (last_name(object))
        facts_for(walk->outline, last_name(object))->is_changed = true;
}

static void note_target(struct walk *walk, const struct node *target, struct place_in_tree place)
{
    EACH_NODE (item, target->kind == NODE_LIST ? target->a : NULL)
        note_target(walk, item, place);
    if (place.function && (target->kind == NODE_INDEX || target->kind == NODE_MEMBER))
        note_change(walk, target->a);
    if (target->kind == NODE_MEMBER &&
        !(place.function && is(place.function->node->c->token, "__init__")))
        facts_for(walk->outline, target->b->symbol)->is_stored_as_field = true;
}

bool names_grid_and_block(const struct node *call)
{
    const struct node *grid = call->b->a;
    const struct node *block = grid ? grid->next : NULL;
    return block && block->next && last_name(grid) && last_name(block) &&
           strcmp(last_name(grid)->text, "grid") == 0 &&
           strcmp(last_name(block)->text, "block") == 0;
}

/* kernel(grid, block, arguments), as CuPy has it. */
static bool looks_like_cupy(const struct walk *walk, const struct node *call)
{
    const struct node *root = root_of_path(call->a);
    size_t count = 0;
    bool has_tuple = false;
    EACH_NODE (argument, call->b->a) {
        if (argument->kind == NODE_DESIGNATED && is(argument->token, "grid"))
            return true;
        count += argument->kind != NODE_DESIGNATED;
        has_tuple |= count == 3 && argument->kind == NODE_LIST;
    }
    return count == 3 &&
           (walk->uses_cupy || names_grid_and_block(call) ||
            (has_tuple && root && facts_of_name(walk->outline, root->symbol)->is_imported));
}

static void note_arguments(struct walk *walk, struct place_in_tree place)
{
    static const char readers[] =
        "len min max sum tuple list dict sorted enumerate zip isinstance print";
    const struct node *callee = place.node->a;
    const struct node *first = place.node->b->a;
    if (is(callee->end - 1, "partial") && first && first->kind == NODE_INDEX)
        PUSH(walk->outline->candidates, (struct call_place){first, .function = place.function});
    EACH_NODE (argument, place.function && callee->kind == NODE_NAME ? first : NULL)
        if (argument->kind == NODE_NAME && !is_any(callee->token, readers))
            facts_for(walk->outline, argument->symbol)->is_handed_on = true;
}

static void note_call(struct walk *walk, struct place_in_tree place)
{
    const struct node *callee = place.node->a;
    struct call_place call = {place.node, .function = place.function};
    bool is_forall = callee->kind == NODE_CALL && callee->a->kind == NODE_MEMBER &&
                     is(callee->a->b->token, "forall");
    if ((callee->kind == NODE_INDEX && !is_python_string(callee->b->first)) || is_forall ||
        looks_like_cupy(walk, place.node))
        PUSH(walk->outline->candidates, call);
    if (place.function && callee->kind == NODE_MEMBER && is_any(callee->b->token, changing_methods))
        note_change(walk, callee->a);
    if (!last_name(callee))
        return;
    note_arguments(walk, place);
    struct name_facts *facts = facts_for(walk->outline, last_name(callee));
    call.next = facts->calls;
    facts->calls = arena_copy(&walk->outline->names.arena, &call, sizeof call);
    facts->other_uses--;
}

static void note_function(struct walk *walk, struct place_in_tree *place)
{
    struct name_facts *facts = facts_for(walk->outline, place->node->c->symbol);
    facts->is_decorated |= place->node->a->c != NULL;
    facts->other_uses--;
    if (place->function)
        return;
    place->function = map_add(&walk->outline->functions, &place->node, sizeof(const struct node *),
                              sizeof *place->function);
    *place->function = (struct outer_function){place->node, .owner = place->owner};
}

static void note_class(struct walk *walk, const struct node *class)
{
    EACH_NODE (base, class->b ? class->b->a : NULL)
        if (last_name(base))
            facts_for(walk->outline, last_name(base))->is_base = true;
    EACH_NODE (member, class->c->a) {
        const struct node *name = member->kind == NODE_ASSIGN ? member->a
                                  : member->kind == NODE_FUNCTION || member->kind == NODE_VARIABLE
                                      ? member->c
                                      : NULL;
        if (name && name->kind == NODE_NAME)
            facts_for(walk->outline, name->symbol)->class_bindings++;
    }
}

static void note_node(struct walk *walk, struct place_in_tree *place)
{
    const struct node *node = place->node;
    switch (node->kind) {
    case NODE_NAME:
        if (*node->symbol->text == '_')
            facts_for(walk->outline, node->symbol)->other_uses++;
        return;
    case NODE_CALL:
        note_call(walk, *place);
        return;
    case NODE_FUNCTION:
        note_function(walk, place);
        return;
    case NODE_USING:
        facts_for(walk->outline, node->c ? node->c->symbol : node->a->first->symbol)->is_imported =
            true;
        PUSH(walk->outline->imports, node);
        return;
    case NODE_RECORD:
        note_class(walk, node);
        place->owner = node;
        return;
    case NODE_ASSIGN:
    case NODE_VARIABLE:
        note_target(walk, node->kind == NODE_ASSIGN ? node->a : node->c, *place);
        if (node->b && node->b->kind == NODE_INDEX && node->b->a->kind == NODE_NAME)
            PUSH(walk->subscripts, (struct call_place){node->b, .function = place->function});
        return;
    case NODE_GROUP:
        EACH_NODE (name, operator_of(node) == W_DEL ? NULL : node->a) {
            struct name_facts *facts = facts_for(walk->outline, name->symbol);
            *(operator_of(node) == W_PYTHON_GLOBAL ? &facts->is_rebound : &facts->is_nonlocal) =
                true;
        }
        return;
    default:
        return;
    }
}

static int by_end(const void *left, const void *right)
{
    const struct token *a = ((const struct call_place *)left)->node->end;
    const struct token *b = ((const struct call_place *)right)->node->end;
    return (a > b) - (a < b);
}

static void spread_to_callers(struct outline *outline)
{
    VECTOR(struct outer_function *) found = {0};
    for (size_t i = 0; i < outline->candidates.count; i++)
        PUSH(found, outline->candidates.all[i].function);
    while (found.count) {
        struct outer_function *function = found.all[--found.count];
        if (!function)
            continue;
        struct name_facts *facts = facts_for(outline, function->node->c->symbol);
        for (const struct call_place *call = facts->calls; call && !facts->leads_to_launch;
             call = call->next)
            PUSH(found, call->function);
        function->leads_to_launch = facts->leads_to_launch = true;
    }
    free(found.all);
}

void outline_module(struct outline *outline, const struct node *block, bool uses_cupy)
{
    struct walk walk = {outline, .uses_cupy = uses_cupy};
    PUSH(walk.waiting, (struct place_in_tree){.node = block});
    while (walk.waiting.count) {
        struct place_in_tree place = walk.waiting.all[--walk.waiting.count];
        const struct node *const children[] = {place.node->d, place.node->c, place.node->b,
                                               place.node->a};
        if (place.node->next)
            PUSH(walk.waiting,
                 (struct place_in_tree){place.node->next, place.owner, place.function});
        note_node(&walk, &place);
        for (size_t i = 0; i < COUNT_OF(children); i++)
            if ((place.node = children[i]))
                PUSH(walk.waiting, place);
    }
    for (size_t i = 0; i < walk.subscripts.count; i++)
        if (facts_of_name(outline, walk.subscripts.all[i].node->a->symbol)->is_decorated)
            PUSH(outline->candidates, walk.subscripts.all[i]);
    if (outline->candidates.count)
        qsort(outline->candidates.all, outline->candidates.count, sizeof(struct call_place),
              by_end);
    spread_to_callers(outline);
    free(walk.waiting.all);
    free(walk.subscripts.all);
}

size_t first_candidate(const struct outline *outline, const struct token *token)
{
    size_t place = 0;
    for (size_t leap = outline->candidates.count; leap; leap /= 2)
        while (place + leap <= outline->candidates.count &&
               outline->candidates.all[place + leap - 1].node->end <= token)
            place += leap;
    return place;
}

bool may_launch(const struct outline *outline, const struct node *code)
{
    size_t first = first_candidate(outline, code->first);
    bool may =
        first < outline->candidates.count && outline->candidates.all[first].node->end <= code->end;
    for (const struct token *at = code->first; at < code->end && outline->candidates.count && !may;
         at++)
        may = is_word(at + 1, W_LEFT_PAREN) && facts_of_name(outline, at->symbol)->leads_to_launch;
    return may;
}

void outline_free(struct outline *outline)
{
    map_free(&outline->functions);
    map_free(&outline->names);
    free(outline->candidates.all);
    free(outline->imports.all);
}
