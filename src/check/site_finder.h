/* From a launch's mark in a unit to its site, which all units share. */
#ifndef CHECK_SITE_FINDER_H
#define CHECK_SITE_FINDER_H

#include "check/site.h"
#include "flow/unit.h"

/* Set all but the last, and free that. */
struct site_finder {
    struct sites *sites;
    const struct unit *unit;
    rule_set ignored;
    /* For a waiver that cannot be read. */
    void (*complain)(void *context, const char *path, const char *why);
    void *context;
    struct map by_mark;
};

/* Adds the site if it is new. */
struct site *site_of_mark(struct site_finder *finder, const struct token *mark);

#endif
