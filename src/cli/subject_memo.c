#include "cli/subject_memo.h"

#include "util/hash.h"
#include "util/xalloc.h"

#include <stdlib.h>
#include <string.h>

static void forget(struct memo_entry *entry)
{
    subjects_close(&entry->subjects);
    for (int i = 0; i < MEMO_KEYS; i++)
        free(entry->keys[i]);
    *entry = (struct memo_entry){0};
}

static bool has_keys(const struct memo_entry *entry, const char *const *keys)
{
    for (int i = 0; i < MEMO_KEYS; i++)
        if (keys[i] && entry->keys[i] ? strcmp(keys[i], entry->keys[i]) != 0
                                      : keys[i] != entry->keys[i])
            return false;
    return entry->subjects.count > 0;
}

const struct subjects *memo_find(struct subject_memo *memo, const char *targets, const char *path,
                                 const char *pattern, const struct target_options *options,
                                 struct error *error)
{
    const char *keys[MEMO_KEYS] = {targets, path, path ? pattern : NULL};
    uint64_t hash = targets ? hash_bytes(HASH_START, targets, strlen(targets)) : 0;
    struct memo_entry *entries = memo->entries + (path ? MEMO_PLAIN : 0);
    size_t room = path ? MEMO_WITH_FILE : MEMO_PLAIN;
    size_t *added = &memo->added[path != NULL];
    for (size_t i = 0; i < *added && i < room; i++)
        if (entries[i].hash == hash && has_keys(&entries[i], keys))
            return &entries[i].subjects;

    struct memo_entry *entry = &entries[*added % room];
    forget(entry);
    entry->hash = hash;
    for (int i = 0; i < MEMO_KEYS; i++)
        entry->keys[i] = keys[i] ? xalloc_check(strdup(keys[i])) : NULL;
    if (!subjects_open(entry->keys[0], entry->keys[1], entry->keys[2], options, &entry->subjects,
                       error)) {
        forget(entry);
        return NULL;
    }
    ++*added;
    return &entry->subjects;
}

void memo_free(struct subject_memo *memo)
{
    for (size_t i = 0; i < COUNT_OF(memo->entries); i++)
        forget(&memo->entries[i]);
}
