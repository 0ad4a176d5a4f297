/* From a launch's mark in a unit to its site, which is the same in all. */
#ifndef CHECK_SITE_FINDER_H
#define CHECK_SITE_FINDER_H

#include "check/site.h"
#include "flow/flow.h"

/* Set all but the last, and free that. */
struct site_finder {
    struct sites *sites;
    const struct flow *flow;
    rule_set ignored;
    struct map by_mark;
};

/* By the comments on these lines, or above the first. One that is wrong is a fault of the file. */
rule_set waived_rules(struct sites *sites, const struct source_file *file, unsigned line,
                      unsigned last_line);
/* For each of its launches, so that one with no visit is not lost. */
void add_sites(struct site_finder *finder, const struct translation *translation);
/* Both add the site if it is new. */
struct site *site_of_mark(struct site_finder *finder, const struct token *mark);

struct site *site_of_python_visit(struct site_finder *finder, const struct source_files *files,
                                  const struct visit *visit);

#endif
