/* A launch in the source, with all that its visits have shown. */
#ifndef CHECK_SITE_H
#define CHECK_SITE_H

#include "flow/call_graph.h"
#include "flow/carriers.h"
#include "formula/launch_formula.h"
#include "judge/range_answer.h"
#include "source/offers.h"

/* Each outweighs those before it. */
enum site_status { SITE_VALID, SITE_CONDITIONAL, SITE_UNKNOWN, SITE_INVALID, SITE_STATUSES };

enum { MOST_CONDITIONS = 64, MOST_IN_KERNEL = 24 };

/* They follow the index into the kernel. */
#define KERNEL_RULES                                                                               \
    (RULE_BIT(RULE_INDEX_OVERFLOW) | RULE_BIT(RULE_OUT_OF_BOUNDS) | RULE_BIT(RULE_COVERAGE) |      \
     RULE_BIT(RULE_ASSUMED_BLOCK) | RULE_BIT(RULE_TRITON_TILE))

/* Conditions that need this product of their inputs are shown only with --all. */
#define FAR_PRODUCT ((wide)1 << 30)

/* A bit for each rule, and for each axis of the rules that have axes. */
typedef uint64_t limit_set;
#define EVERY_LIMIT UINT64_MAX

/* `part` is an axis of a shape, or NO_AXIS. */
static inline limit_set limit_bit(enum rule rule, int part)
{
    _Static_assert(RULES + 2 * PART_SIZE <= 64, "each limit has a bit");
    if (rule == RULE_ZERO_DIMENSION)
        return RULE_BIT(RULES + part);
    return rule == RULE_GRID_DIMENSION || rule == RULE_BLOCK_DIMENSION
               ? RULE_BIT(RULES + PART_SIZE + part)
               : RULE_BIT(rule);
}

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

/* Of one `struct sites`, in which equal texts are one copy. */
static inline bool is_same_line(struct source_place a, struct source_place b)
{
    return a.file == b.file && a.line == b.line;
}

static inline bool is_same_column(struct source_place a, struct source_place b)
{
    return is_same_line(a, b) && a.column == b.column;
}

/* What an entry of the kernel's side has besides. The launch's own have no line in `at`. */
struct in_kernel {
    struct source_place at, kernel; /* the expression, and the kernel's definition */
    struct shape block, thread;     /* of the witness */
    rule_set waived;                /* by a comment at the expression */
    bool has_witness;
    const char *note; /* what goes wrong there, for a condition */
    const char *fix;
    const char *reach; /* "8 GiB of float"; each of the three may be null */
};

struct site_finding {
    enum rule rule;
    enum severity severity;
    const char *message, *advice; /* the latter may be null */
    wide value, limit;
    struct source_place call; /* that leads to it */
    code_id function, callee; /* that make and take that call */
    bool is_from_call;
    const char *caller;    /* with is_from_call, the name of `function`; or null */
    const char *arguments; /* the constants which that passes, or null */
    struct in_kernel in_kernel;
    struct standing standing;
};

struct root_link {
    code_id code;
    const struct root_link *next;
};

struct condition {
    enum rule rule;
    const char *text;
    const char *limited; /* "grid.y" */
    const struct named_value *breaks_at;
    size_t input_count;
    wide product;
    size_t factors;          /* in a kernel: the sizes that its text has */
    carrier_set carriers;    /* of those */
    wide soonest_by_callers; /* the least product of the forms that it stands for, or 0 */
    bool is_upper;           /* it holds below `breaks_at` */
    bool is_relayed;         /* it only hands the limit on to a parameter */
    bool is_of_given_shape;  /* that parameter is a whole dim3 */
    size_t left_length;      /* of the text, if it compares that much with a bound; else 0 */
    signed_wide bound;       /* negated if it is a lower one, so that less is stricter */
    wide at_least; /* of a lower limit: how much it asks for, by its bound or its divisors */
    bool bounds_above;
    bool is_unlikely;    /* by what must break it, such as a sizeof(T) */
    bool is_choice;      /* a test that leads to a call which breaks the launch */
    bool is_in_words;    /* its text names the kernel's expression, and no sizes */
    bool is_meant_large; /* the source shows that sizes past 2^31 should work */
    bool is_from_call;
    bool is_met_by_callers;
    bool is_restated; /* another of the site's conditions says it in the callers' terms */
    size_t serial;
    limit_set limit;
    const struct root_link *roots; /* the functions in whose terms it is */
    code_id callee;                /* with is_from_call, */
    struct source_place call;      /* and where that is called */
    struct in_kernel in_kernel;
    struct standing standing;
};

/* What the site's entries come from. Each stands over those before it. */
enum site_basis { NOT_VISITED, NEVER_RUN, OPEN_TEMPLATE, REAL_CODE };

struct site {
    const char *file, *kernel;
    unsigned line, column;
    struct file_identity identity;
    size_t serial;
    struct shape grid, block; /* NO_SHAPE and UNKNOWN where they are not constant */
    uint64_t smem;
    const char *reason;       /* why it is unknown, or null */
    struct standing standing; /* of that */
    const char *cause;        /* the start of the reason, without its place; or null */
    VECTOR(const char *) inputs;
    VECTOR(struct site_finding) findings;
    VECTOR(struct condition) conditions;
    rule_set ignored, waived; /* findings; conditions */
    rule_set unchecked;
    carrier_set wide_in_callers; /* one that was not traced gives them a size of 64 bits */
    limit_set crowded;           /* callers have more conditions for these than are kept */
    enum site_basis basis;
    unsigned edition;     /* counts the times that its entries were taken back */
    unsigned late_visits; /* with an open block or smem, since it became unknown */
    bool has_hard_guards; /* a search with them has ended on its budget */
    bool has_hard_grid;   /* so has one for whether all its blocks are resident */
    bool is_of_system;    /* it is in a system header, and so left out */
    bool is_python;
    bool is_described; /* it has its kernel and shapes from a visit */
};

/* A launch under an #if on a macro of which nothing is known. */
struct skipped_site {
    const char *file, *macro;
    unsigned line;
    struct file_identity identity;
    bool is_included; /* its whole file was left out */
    struct standing standing;
};

/* A file that could not be read, or a waiver in it. */
struct check_fault {
    const char *path, *why;
};

struct call_key {
    const struct site *site;
    code_id caller, callee;
};

/* What the calls of one function by another mean for a launch behind them. */
struct call_outcome {
    limit_set unmet;
    limit_set unstated; /* of those: no condition says when they hold */
};

/* Zero is empty. */
struct sites {
    struct map by_place; /* its arena has the sites' texts */
    VECTOR(struct site *) all;
    VECTOR(struct skipped_site) skipped;
    VECTOR(const char *) missing_headers;
    VECTOR(struct check_fault) faults;
    size_t files; /* that were given */
    struct call_graph calls;
    struct map outcomes;
    struct map texts, header_names, read_files, known_omissions, roots; /* sets */
    size_t conditions_made;
};

extern const char site_status_names[SITE_STATUSES][12];

/* Of two in a kernel: whether real data will meet the first sooner. */
bool breaks_sooner(const struct condition *a, const struct condition *b);
enum site_status site_status(const struct site *site);
bool site_has_condition(const struct site *site, enum rule rule);
/* False if the site stands on something better. Entries that stand on less are dropped. */
bool site_take_basis(struct site *site, enum site_basis basis);
/* The shapes stay only as far as all visits agree. */
void site_describe(struct site *site, struct shape grid, struct shape block, uint64_t smem);
/* Each copies its texts, and drops what the site has already or ignores. */
void site_add_finding(struct sites *sites, struct site *site, struct site_finding finding);
/* False if it is a caller's, and there is no room for it. */
bool site_add_condition(struct sites *sites, struct site *site, struct condition condition);
void site_add_input(struct sites *sites, struct site *site, const char *name);
void site_give_up(struct sites *sites, struct site *site, const char *reason);

bool condition_has_root(const struct sites *sites, const struct condition *condition,
                        code_id function);
struct call_outcome *sites_outcome(struct sites *sites, struct call_key key);
/* One copy for all equal texts. Null stays null. */
const char *sites_text(struct sites *sites, const char *text);
void sites_add_skipped(struct sites *sites, struct skipped_site skipped);
void sites_add_missing_header(struct sites *sites, const char *name, size_t length);
void sites_add_fault(struct sites *sites, const char *path, const char *why);
void sites_free(struct sites *sites);

#endif
