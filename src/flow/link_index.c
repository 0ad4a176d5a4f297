#include "flow/link_index.h"

#include "flow/reach.h"

struct link_name *link_index_name(struct link_index *index, const char *key)
{
    return map_add_text(&index->names, key, sizeof(struct link_name));
}

void link_index_place(struct link_index *index, struct link_places *places, struct link_place place)
{
    const uint64_t key[] = {(uintptr_t)places, place.code};
    if (map_add_key(&index->places, key, sizeof key))
        PUSH(*places, place);
}

static void take_name(struct link_index *index, const struct link_name *own)
{
    struct link_name *name = link_index_name(index, map_key_of(own));
    name->reach |= own->reach;
    for (size_t i = 0; i < own->definitions.count; i++)
        link_index_place(index, &name->definitions, own->definitions.all[i]);
    for (size_t i = 0; i < own->users.count; i++)
        link_index_place(index, &name->users, own->users.all[i]);
    for (size_t i = 0; i < own->importers.count; i++)
        PUSH(name->importers, own->importers.all[i]);
    for (size_t i = 0; i < own->dependents.count; i++)
        PUSH(name->dependents, link_index_name(index, map_key_of(own->dependents.all[i])));
}

void link_index_take(struct link_index *index, struct link_index *own)
{
    MAP_EACH (entry, &own->names)
        take_name(index, map_value(entry));
    MAP_EACH (entry, &own->undeclared)
        map_add_key(&index->undeclared, entry->key, entry->length);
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
        index->misses_code |= name->importers.count && !name->definitions.count;
        if (name->reach)
            PUSH(changed, name);
    }
    while (changed.count) {
        const struct link_name *name = changed.all[--changed.count];
        for (size_t i = 0; i < name->importers.count; i++)
            calls_launches[name->importers.all[i]] |= name->reach & REACHES_LAUNCH;
        for (size_t i = 0; i < name->dependents.count; i++) {
            struct link_name *dependent = name->dependents.all[i];
            if (name->reach & ~dependent->reach)
                PUSH(changed, dependent);
            dependent->reach |= name->reach;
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
    map_free(&index->templates);
    map_free(&index->places);
    *index = (struct link_index){0};
}
