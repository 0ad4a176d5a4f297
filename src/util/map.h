/* A hash table from bytes to a value that it holds. Zero is empty. */
#ifndef UTIL_MAP_H
#define UTIL_MAP_H

#include "util/arena.h"

#include <string.h>

struct map_entry {
    struct map_entry *next; /* in order of arrival */
    const char *key;        /* followed by a null byte */
    size_t length;
    uint64_t hash;
    max_align_t value[];
};

struct map {
    struct arena arena;
    struct map_entry **slots, *first, *last;
    size_t count, room;
};

/* The key's value, which never moves, or null. */
void *map_find(const struct map *map, const void *key, size_t length);
/* The same, but a new key gets `value_size` zero bytes. */
void *map_add(struct map *map, const void *key, size_t length, size_t value_size) NEVER_NULL;
void map_free(struct map *map);

static inline void *map_add_text(struct map *map, const char *key, size_t value_size)
{
    return map_add(map, key, strlen(key), value_size);
}

/* For a map that is only a set: true if the key is new. */
static inline bool map_add_key(struct map *set, const void *key, size_t length)
{
    size_t count = set->count;
    map_add(set, key, length, 0);
    return set->count > count;
}

void map_add_keys(struct map *set, const struct map *other);

/* The same for a set of addresses. */
static inline bool add_to_set(struct map *set, const void *thing)
{
    return map_add_key(set, &thing, sizeof thing);
}

static inline bool is_in_set(const struct map *set, const void *thing)
{
    return map_find(set, &thing, sizeof thing);
}

static inline void *map_value(struct map_entry *entry)
{
    return entry->value;
}

static inline const char *map_key_of(const void *value)
{
    const void *entry = (const char *)value - offsetof(struct map_entry, value);
    return ((const struct map_entry *)entry)->key;
}

#define MAP_EACH(entry, map)                                                                       \
    for (struct map_entry * (entry) = (map)->first; (entry); (entry) = (entry)->next)

#endif
