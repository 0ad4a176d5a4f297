#include "check/baseline_match.h"

#include <errno.h>
#include <unistd.h>

/* Its graver form has the same key, and is not accepted by it. */
static bool is_mild(const struct listed_entry *entry)
{
    return entry->kind == ENTRY_WARNING || entry->kind == ENTRY_QUIET_CONDITION;
}

/*
 * The worst come first, so each of today's may take any saved one that is waiting. It takes the
 * latest, which is its equal if it has one: then what has changed is what is left over.
 */
static size_t match(entry_list *both, bool takes_mild)
{
    VECTOR(struct listed_entry *) waiting = {0};
    size_t matches = 0;
    for (size_t i = 0; i < both->count; i++) {
        struct listed_entry *entry = &both->all[i];
        if (i && !entries_are_alike(entry - 1, entry))
            waiting.count = 0;
        if (entry->is_matched || (is_mild(entry) && !takes_mild))
            continue;
        if (!entry->standing) {
            PUSH(waiting, entry);
        } else if (waiting.count && is_mild(entry) == takes_mild) {
            waiting.all[--waiting.count]->is_matched = entry->is_matched = true;
            entry->standing->is_accepted = true;
            matches++;
        }
    }
    free(waiting.all);
    return matches;
}

size_t baseline_accept(struct baseline *baseline, const entry_list *entries)
{
    entry_list *both = &baseline->saved;
    for (size_t i = 0; i < entries->count; i++) {
        PUSH(*both, entries->all[i]);
        LAST(*both).file = baseline_file(baseline, entries->all[i].file);
    }
    sort_entries(both);
    size_t matches = match(both, false);
    matches += match(both, true);
    size_t kept = 0;
    for (size_t i = 0; i < both->count; i++)
        if (!both->all[i].standing && !both->all[i].is_matched)
            both->all[kept++] = both->all[i];
    both->count = kept;
    return matches;
}

size_t baseline_count_gone(const struct baseline *baseline, const struct map *covered)
{
    size_t count = 0;
    for (size_t i = 0; i < baseline->saved.count; i++) {
        const char *file = baseline->saved.all[i].file;
        count += map_find(covered, file, strlen(file)) ||
                 (access(file, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR));
    }
    return count;
}
