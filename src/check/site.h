/* A launch in the source, with all that its visits have shown. */
#ifndef CHECK_SITE_H
#define CHECK_SITE_H

#include "judge/range_answer.h"
#include "util/map.h"

/* Each outweighs those before it. */
enum site_status { SITE_VALID, SITE_CONDITIONAL, SITE_UNKNOWN, SITE_INVALID, SITE_STATUSES };

enum { MOST_CONDITIONS = 64 };

/* Conditions that need this product of their inputs are shown only with --all. */
#define FAR_PRODUCT ((wide)1 << 30)

/* Of an entry: a finding, a condition, a launch that is unknown, or one that is skipped. */
struct standing {
    uint64_t fingerprint;
    bool is_quiet;    /* only --all shows it */
    bool is_accepted; /* the baseline has it */
};

/* A line of 0 is none. Columns count bytes, from 1. */
struct source_place {
    const char *file;
    unsigned line, column;
};

struct site_finding {
    enum rule rule;
    enum severity severity;
    const char *message, *advice; /* the latter may be null */
    wide value, limit;
    struct source_place call; /* that leads to it */
    struct standing standing;
};

struct condition {
    enum rule rule;
    const char *text;
    const char *limited; /* "grid.y" */
    const struct named_value *breaks_at;
    size_t input_count;
    wide product;
    bool is_upper;   /* it holds below `breaks_at` */
    bool is_relayed; /* it only hands the limit on to a parameter */
    bool is_from_call;
    bool is_met_by_callers;
    struct source_place call; /* in whose terms it is */
    struct standing standing;
};

/* What the site's entries come from. Each stands over those before it. */
enum site_basis { NOT_VISITED, NEVER_RUN, OPEN_TEMPLATE, REAL_CODE };

struct site {
    const char *file, *kernel;
    unsigned line, column;
    size_t serial;
    struct shape grid, block; /* NO_SHAPE and UNKNOWN where they are not constant */
    uint64_t smem;
    const char *reason;       /* why it is unknown, or null */
    struct standing standing; /* of that */
    VECTOR(const char *) inputs;
    VECTOR(struct site_finding) findings;
    VECTOR(struct condition) conditions;
    rule_set ignored, waived; /* findings; conditions */
    rule_set unchecked;
    enum site_basis basis;
    unsigned late_visits; /* with an open block or smem, since it became unknown */
    bool has_hard_guards; /* a search with them has ended on its budget */
    bool is_described;    /* it has its kernel and shapes from a visit */
};

/* A launch under an #if on a macro of which nothing is known. */
struct skipped_site {
    const char *file, *macro;
    unsigned line;
    struct standing standing;
};

/* Zero is empty. */
struct sites {
    struct map by_place; /* its arena has the sites' texts */
    VECTOR(struct site *) all;
    struct map header_names;
    VECTOR(struct skipped_site) skipped;
    VECTOR(const char *) missing_headers;
};

extern const char site_status_names[SITE_STATUSES][12];

enum site_status site_status(const struct site *site);
/* False if the site stands on something better. Entries that stand on less are dropped. */
bool site_take_basis(struct site *site, enum site_basis basis);
/* Each copies its texts, and drops what the site has already or ignores. */
void site_add_finding(struct sites *sites, struct site *site, struct site_finding finding);
void site_add_condition(struct sites *sites, struct site *site, struct condition condition);
void site_add_input(struct sites *sites, struct site *site, const char *name);
void site_give_up(struct sites *sites, struct site *site, const char *reason);

bool site_has_condition(const struct site *site, enum rule rule, const char *text);
/* Whether another of the site's conditions is the stricter. */
bool condition_is_implied(const struct site *site, const struct condition *condition);
void sites_add_missing_header(struct sites *sites, const char *name, size_t length);
/* After the last unit: gives up on what none has visited, and sorts all by file and line. */
void sites_finish(struct sites *sites);
void sites_free(struct sites *sites);

#endif
