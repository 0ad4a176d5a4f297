#include "flow/link_index.h"

#include "flow/reach.h"

struct link_name *link_index_name(struct link_index *index, const char *key, const char *text)
{
    struct link_name *name = map_add_text(&index->names, key, sizeof *name);
    name->text = name->text ? name->text : arena_text(&index->names.arena, text);
    return name;
}

static struct link_name *name_like(struct link_index *index, const struct link_name *own)
{
    return link_index_name(index, map_key_of(own), own->text);
}

void link_index_place(struct link_index *index, struct link_places *places, struct link_place place)
{
    const uint64_t key[] = {(uintptr_t)places, place.code,
                            place.is_included ? SIZE_MAX : place.file};
    if (map_add_key(&index->places, key, sizeof key))
        PUSH(*places, place);
}

static void take_name(struct link_index *index, const struct link_name *own)
{
    struct link_name *name = name_like(index, own);
    name->leads_to |= own->leads_to;
    for (size_t i = 0; i < own->definitions.count; i++)
        link_index_place(index, &name->definitions, own->definitions.all[i]);
    for (size_t i = 0; i < own->users.count; i++)
        link_index_place(index, &name->users, own->users.all[i]);
    for (size_t i = 0; i < own->importers.count; i++)
        PUSH(name->importers, own->importers.all[i]);
    for (size_t i = 0; i < own->dependents.count; i++)
        PUSH(name->dependents, name_like(index, own->dependents.all[i]));
}

void link_index_take(struct link_index *index, struct link_index *own)
{
    MAP_EACH (entry, &own->names)
        take_name(index, map_value(entry));
    map_add_keys(&index->undeclared, &own->undeclared);
    map_add_keys(&index->rivals, &own->rivals);
    map_add_keys(&index->unknown_names, &own->unknown_names);
    MAP_EACH (entry, &own->templates)
        if (!map_find(&index->templates, entry->key, entry->length))
            memcpy(map_add(&index->templates, entry->key, entry->length, sizeof(size_t)),
                   map_value(entry), sizeof(size_t));
    index->mains += own->mains;
    index->misses_code |= own->misses_code;
    link_index_free(own);
}

void link_index_finish(struct link_index *index, bool *calls_launches)
{
    VECTOR(struct link_name *) changed = {0};
    MAP_EACH (entry, &index->names) {
        struct link_name *name = map_value(entry);
        /* With C's linkage, it may be defined in another namespace. */
        if (name->importers.count && !name->definitions.count) {
            index->misses_code = true;
            map_add_text(&index->undeclared, name->text, 0);
        }
        if (name->leads_to)
            PUSH(changed, name);
    }
    while (changed.count) {
        const struct link_name *name = changed.all[--changed.count];
        for (size_t i = 0; i < name->importers.count; i++)
            calls_launches[name->importers.all[i]] |= name->leads_to & REACHES_LAUNCH;
        for (size_t i = 0; i < name->dependents.count; i++) {
            struct link_name *dependent = name->dependents.all[i];
            if (name->leads_to & ~dependent->leads_to)
                PUSH(changed, dependent);
            dependent->leads_to |= name->leads_to;
        }
    }
    free(changed.all);
    map_free(&index->places);
}

void link_index_free(struct link_index *index)
{
    MAP_EACH (entry, &index->names) {
        struct link_name *name = map_value(entry);
        free(name->definitions.all);
        free(name->users.all);
        free(name->dependents.all);
        free(name->importers.all);
    }
    map_free(&index->names);
    map_free(&index->undeclared);
    map_free(&index->unknown_names);
    map_free(&index->rivals);
    map_free(&index->templates);
    map_free(&index->places);
    *index = (struct link_index){0};
}
