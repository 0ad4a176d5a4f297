#include "flow/linking.h"

#include "flow/writers.h"

enum { MOST_LINKED_FILES = 64, MOST_LINKED_TOKENS = 2000000 };

struct translation *link_file(struct flow *f, size_t file)
{
    size_t tokens = 0;
    if (file == f->home->number)
        return f->home;
    for (size_t i = 0; i < f->scopes.linked.count; i++) {
        struct translation *linked = translation_of(f->scopes.linked.all[i]);
        if (linked->number == file)
            return linked;
        tokens += linked->tokens.count;
    }
    if (f->scopes.linked.count == MOST_LINKED_FILES || tokens > MOST_LINKED_TOKENS)
        return NULL;
    struct translation *other = f->linker.open(f->linker.context, file, f->architecture);
    /* Of several programs, none is known to be the one that this file is part of. */
    if (!other || (bearers_of(&other->reach, word_symbol(f, W_MAIN)) && f->linker.index->mains > 1))
        return NULL;
    PUSH(f->scopes.linked, &other->entities);
    return other;
}

const struct link_name *link_name_of(struct flow *f, const struct entity *entity)
{
    if (!f->linker.index)
        return NULL;
    struct lookup {
        const struct link_name *name;
        bool is_done;
    } *lookup = map_add(&f->link_names, &entity, sizeof(const struct entity *), sizeof *lookup);
    if (!lookup->is_done && has_linkage(entity))
        lookup->name = link_index_find(f->linker.index, link_key(entity).s);
    lookup->is_done = true;
    return lookup->name;
}

/* Of several programs, a file belongs with the definitions in its own folder, if there are any. */
static struct definitions find_definitions(const struct flow *f, const struct link_name *name)
{
    const struct link_index *index = f->linker.index;
    const struct link_places *all = &name->definitions;
    struct definitions found = {0};
    uint64_t folder = folder_id(f->home);
    for (size_t i = 0; index->mains > 1 && i < all->count && found.count <= MOST_DEFINITIONS; i++)
        if (all->all[i].folder == folder)
            found.all[found.count++] = all->all[i];
    if (!found.count && all->count)
        memcpy(found.all, all->all,
               (found.count = (size_t)smaller(all->count, MOST_DEFINITIONS + 1)) *
                   sizeof *all->all);
    found.are_all = found.count <= MOST_DEFINITIONS &&
                    !map_find(&index->rivals, name->text, strlen(name->text));
    return found;
}

const struct definitions *definitions_of(struct flow *f, const struct entity *entity)
{
    static const struct definitions none;
    const struct link_name *name = link_name_of(f, entity);
    size_t known = f->link_names.count;
    struct definitions *found =
        name ? map_add(&f->link_names, &name, sizeof(const struct link_name *), sizeof *found)
             : NULL;
    if (f->link_names.count > known)
        *found = find_definitions(f, name);
    return found ? found : &none;
}

typedef VECTOR(const struct symbol *) name_list;

static bool spells_alike(const struct node *a, const struct node *b, struct map *seen,
                         name_list *names)
{
    if (!is_spelled_alike(a, b))
        return false;
    for (const struct token *at = a->first; at < a->end; at++)
        if (is_identifier(at) && add_to_set(seen, at->symbol))
            PUSH(*names, at->symbol);
    return true;
}

static bool compare_twins(const struct entity *a, const struct entity *b)
{
    struct map seen = {0};
    name_list names = {0};
    add_to_set(&seen, a->name);
    bool are = spells_alike(a->node, b->node, &seen, &names);
    for (size_t i = 0; are && i < names.count; i++) {
        const struct mention *own = bearers_of(&translation_of(a->table)->reach, names.all[i]);
        const struct mention *other = bearers_of(&translation_of(b->table)->reach, names.all[i]);
        for (; are && own && other; own = own->next, other = other->next)
            are = own->entity == other->entity ||
                  spells_alike(own->entity->node, other->entity->node, &seen, &names);
        are &= !own && !other;
    }
    map_free(&seen);
    free(names.all);
    return are;
}

/* Two files define it alike, and so all that it names, as a constant of each file's own may be. */
static bool are_twins(struct flow *f, const struct entity *a, const struct entity *b)
{
    struct answer {
        bool is_known, are_twins;
    } *answer = map_add(&f->twins, (const void *[]){a, b}, 2 * sizeof(void *), sizeof *answer);
    if (!answer->is_known)
        *answer = (struct answer){true, compare_twins(a, b)};
    return answer->are_twins;
}

bool link_function(struct flow *f, struct function *function)
{
    const struct definitions *places = definitions_of(f, function->declaration);
    struct function found = {0};
    for (size_t i = 0; i < places->count; i++) {
        const struct translation *other =
            places->are_all ? link_file(f, places->all[i].file) : NULL;
        struct function own = *function;
        if (!other)
            return false;
        if (!find_definition_in(&f->scopes, &other->entities, &own))
            continue;
        if (found.definition && !are_twins(f, found.definition, own.definition))
            return false;
        found = found.definition ? found : own;
    }
    *function = found.definition ? found : *function;
    return found.definition;
}

/* The declaration that this translation has of it: the one with its value, if any has. */
static const struct entity *variable_in(const struct translation *other,
                                        const struct entity *variable)
{
    const struct entity *found = NULL;
    for (const struct entity *each =
             entities_find(&other->entities, variable->parent, variable->name);
         each; each = each->earlier)
        if (each->kind == ENTITY_VARIABLE && (!found || each->node->b))
            found = each;
    return found;
}

const struct entity *link_variable(struct flow *f, const struct entity *variable)
{
    if (!is_constant_variable(variable) && !is_one_program(f->linker.index))
        return NULL;
    const struct definitions *places = definitions_of(f, variable);
    const struct entity *found = NULL;
    for (size_t i = 0; i < places->count; i++) {
        const struct translation *other =
            places->are_all ? link_file(f, places->all[i].file) : NULL;
        const struct entity *own = other ? variable_in(other, variable) : NULL;
        if (!own || (found && !are_twins(f, found, own)))
            return NULL;
        found = found ? found : own;
    }
    return found;
}

bool is_never_written(struct flow *f, const struct entity *variable, const struct code_type *type)
{
    const struct link_name *name =
        is_one_program(f->linker.index) ? link_name_of(f, variable) : NULL;
    if (name && map_find(&f->linker.index->unknown_names, name->text, strlen(name->text)))
        return false;
    for (size_t i = 0; name && i < name->users.count; i++) {
        const struct translation *user = link_file(f, name->users.all[i].file);
        const struct entity *own = user ? variable_in(user, variable) : NULL;
        if (!own || may_be_written(f, own->node, type, NULL))
            return false;
    }
    return name;
}
