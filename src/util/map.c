#include "util/map.h"

#include "util/hash.h"

/* A word at a time, as most keys are made of pointers. */
static uint64_t hash_key(const char *key, size_t length)
{
    uint64_t hash = HASH_START;
    for (uint64_t word; length >= sizeof word; key += sizeof word, length -= sizeof word) {
        memcpy(&word, key, sizeof word);
        hash = hash_word(hash, word);
    }
    return hash_bytes(hash, key, length);
}

static struct map_entry **slot_of(const struct map *map, uint64_t hash, const void *key,
                                  size_t length)
{
    for (size_t i = hash;; i++) {
        struct map_entry **slot = &map->slots[i & (map->room - 1)];
        if (!*slot || ((*slot)->hash == hash && (*slot)->length == length &&
                       memcmp((*slot)->key, key, length) == 0))
            return slot;
    }
}

static void grow(struct map *map)
{
    free(map->slots);
    map->room = map->room ? 4 * map->room : 64;
    map->slots = xcalloc(map->room, sizeof(struct map_entry *));
    MAP_EACH (entry, map)
        *slot_of(map, entry->hash, entry->key, entry->length) = entry;
}

void *map_find(const struct map *map, const void *key, size_t length)
{
    if (!map->count)
        return NULL;
    struct map_entry *entry = *slot_of(map, hash_key(key, length), key, length);
    return entry ? entry->value : NULL;
}

void *map_add(struct map *map, const void *key, size_t length, size_t value_size)
{
    if (2 * map->count >= map->room)
        grow(map);
    uint64_t hash = hash_key(key, length);
    struct map_entry **slot = slot_of(map, hash, key, length);
    if (*slot)
        return (*slot)->value;
    struct map_entry *entry = arena_alloc(&map->arena, sizeof *entry + value_size + length + 1);
    entry->key = memcpy((char *)entry->value + value_size, key, length);
    entry->length = length;
    entry->hash = hash;
    *(map->last ? &map->last->next : &map->first) = entry;
    map->last = *slot = entry;
    map->count++;
    return entry->value;
}

void map_add_keys(struct map *set, const struct map *other)
{
    MAP_EACH (entry, other)
        map_add(set, entry->key, entry->length, 0);
}

void map_free(struct map *map)
{
    arena_free(&map->arena);
    free(map->slots);
    *map = (struct map){0};
}
