/* Findings, conditions, unknown and skipped launches in one form, which a baseline can hold. */
#ifndef CHECK_ENTRY_LIST_H
#define CHECK_ENTRY_LIST_H

#include "check/site.h"

enum entry_kind {
    ENTRY_ERROR,
    ENTRY_WARNING,
    ENTRY_CONDITION,
    ENTRY_QUIET_CONDITION,
    ENTRY_UNKNOWN,
    ENTRY_SKIPPED,
    ENTRY_KINDS
};

/* How bad an entry is, as far as a number tells. */
enum measure {
    NO_MEASURE,
    BREAKS_AT, /* the product of its inputs; lower is worse */
    AT_LEAST,  /* a lower bound; higher is worse */
    OFF_BY,    /* from a finding's value to its limit; higher is worse */
    MEASURES
};

struct listed_entry {
    const char *file;
    const char *kernel, *rule, *text; /* for people; each may be null, and none has a line number */
    enum entry_kind kind;
    enum measure measure;
    wide amount;
    uint64_t fingerprint;
    size_t serial;             /* in the order of the source, from 1; 0 if it is a baseline's */
    struct standing *standing; /* null if it is a baseline's */
    bool is_matched;
};

typedef VECTOR(struct listed_entry) entry_list;

/* Gives each entry of the sites its fingerprint. Free `all`. */
entry_list list_entries(struct sites *sites);
/* Whether they have the same file, key and measure, so that one may stand for the other. */
bool entries_are_alike(const struct listed_entry *a, const struct listed_entry *b);
/* Those that are alike come together, the worst first, and then by serial. */
void sort_entries(entry_list *list);

#endif
