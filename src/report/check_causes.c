#include "report/check_causes.h"

/* The data grows until it meets a limit; a block's size is mostly chosen once, by hand. */
enum urgency { AN_ERROR, A_WARNING, DATA_LIMIT, SMALLEST_SIZE, SETTING, FAR_LIMIT, NOT_KNOWN };

static enum urgency urgency_of(const struct cause *cause)
{
    if (!cause->condition)
        return !cause->finding                              ? NOT_KNOWN
               : cause->finding->severity == SEVERITY_ERROR ? AN_ERROR
                                                            : A_WARNING;
    if (cause->condition->standing.is_quiet)
        return FAR_LIMIT;
    switch (cause->condition->rule) {
    case RULE_GRID_DIMENSION:
    case RULE_SHARED_MEMORY:
    case RULE_SHARED_MEMORY_OPT_IN:
    case RULE_HOST_OVERFLOW:
    case RULE_COVERAGE:
    case RULE_OUT_OF_BOUNDS:
    case RULE_INDEX_OVERFLOW:
        return DATA_LIMIT;
    case RULE_COOPERATIVE_SIZE:
        return SETTING;
    case RULE_ZERO_DIMENSION:
        return SMALLEST_SIZE;
    default:
        return cause->condition->is_relayed || !cause->condition->left_length ? SETTING
                                                                              : DATA_LIMIT;
    }
}

static int by_urgency(const void *left, const void *right)
{
    const struct cause *a = *(struct cause *const *)left;
    const struct cause *b = *(struct cause *const *)right;
    if (urgency_of(a) != urgency_of(b))
        return urgency_of(a) < urgency_of(b) ? -1 : 1;
    if (a->condition && a->condition->product != b->condition->product)
        return a->condition->product < b->condition->product ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

/* Equal texts are one copy, so their addresses make the key. */
static void add_cause(struct causes *causes, const struct site *site, struct cause own)
{
    uintptr_t key[] = {(uintptr_t)own.reason, 0, 0, 0};
    if (own.condition)
        memcpy(
            key,
            (uintptr_t[]){(uintptr_t)own.condition->text, (uintptr_t)own.condition->limited, 0, 0},
            sizeof key);
    else if (own.finding)
        memcpy(key,
               (uintptr_t[]){(uintptr_t)own.finding->message, (uintptr_t)own.finding->advice,
                             (uintptr_t)own.finding->call.file, own.finding->call.line},
               sizeof key);
    struct cause *cause = map_add(&causes->by_text, key, sizeof key, sizeof *cause);
    if (!cause->sites.count) {
        *cause = own;
        cause->serial = causes->entries.count;
        PUSH(causes->entries, cause);
    }
    cause->more_cases = (size_t)larger(cause->more_cases, own.more_cases);
    if (map_add_key(&causes->members, (const void *[]){cause, site}, 2 * sizeof(void *)))
        PUSH(cause->sites, site);
}

static const struct in_kernel *place_of(const struct cause *cause)
{
    const struct in_kernel *place = cause->finding     ? &cause->finding->in_kernel
                                    : cause->condition ? &cause->condition->in_kernel
                                                       : NULL;
    return place && place->at.line ? place : NULL;
}

static bool is_more_urgent(const struct cause *a, const struct cause *b)
{
    return a->condition && b->condition ? breaks_sooner(a->condition, b->condition)
                                        : urgency_of(a) < urgency_of(b);
}

/* Without --all a kernel has one entry, for its most urgent fault. With it, each expression has. */
static void add_in_kernel(const struct check_report *report, struct causes *causes,
                          const struct site *site, struct cause own)
{
    const struct in_kernel *place = place_of(&own);
    const char *text = own.finding ? own.finding->message : own.condition->text;
    const uintptr_t fault[] = {(uintptr_t)place->at.file, place->at.line, place->at.column,
                               own.finding ? own.finding->rule : own.condition->rule,
                               (uintptr_t)text};
    const uintptr_t kernel[] = {(uintptr_t)place->kernel.file, place->kernel.line,
                                place->kernel.column};
    struct cause *cause = report->shows_all
                              ? map_add(&causes->by_text, fault, sizeof fault, sizeof *cause)
                              : map_add(&causes->by_text, kernel, sizeof kernel, sizeof *cause);
    bool is_first = !cause->sites.count;
    if (is_first) {
        cause->serial = causes->entries.count;
        PUSH(causes->entries, cause);
    }
    /* The same expression is the same fault, whatever each launch calls its sizes. */
    cause->more_cases +=
        map_add_key(&causes->members,
                    (const uintptr_t[]){(uintptr_t)cause, fault[0], fault[1], fault[2], fault[3]},
                    sizeof fault) &&
        !is_first;
    if (map_add_key(&causes->members, (const void *[]){cause, site}, 2 * sizeof(void *)))
        PUSH(cause->sites, site);
    if (!is_first && !is_more_urgent(&own, cause))
        return;
    cause->finding = own.finding;
    cause->condition = own.condition;
    size_t at = cause->sites.count - 1;
    while (cause->sites.all[at] != site)
        at--;
    cause->sites.all[at] = *cause->sites.all;
    *cause->sites.all = site;
}

static void add_site(const struct check_report *report, struct causes *causes,
                     const struct site *site)
{
    for (size_t i = 0; i < site->findings.count; i++) {
        struct cause own = {.finding = &site->findings.all[i]};
        if (check_shows(report, own.finding->standing) && place_of(&own))
            add_in_kernel(report, causes, site, own);
        else if (check_shows(report, own.finding->standing))
            add_cause(causes, site, own);
    }
    for (size_t i = 0; i < site->conditions.count; i++) {
        struct cause own = {.condition = &site->conditions.all[i]};
        if (place_of(&own) && shows_condition(report, site, own.condition))
            add_in_kernel(report, causes, site, own);
    }
    if (site_status(site) == SITE_UNKNOWN && check_shows(report, site->standing))
        add_cause(causes, site, (struct cause){.reason = site->cause ? site->cause : site->reason});
}

static void join_conditions(struct causes *causes)
{
    struct map latest = {0};
    size_t kept = 0;
    for (size_t i = 0; i < causes->entries.count; i++) {
        struct cause *cause = causes->entries.all[i];
        struct cause **before =
            cause->condition && !place_of(cause)
                ? map_add(&latest, cause->sites.all, cause->sites.count * sizeof(struct site *),
                          sizeof(struct cause *))
                : &(struct cause *){NULL};
        if (*before)
            (*before)->next = cause;
        else
            causes->entries.all[kept++] = cause;
        *before = cause;
    }
    causes->entries.count = kept;
    map_free(&latest);
}

/* Where a file's strictest bound on the same thing is kept. Null if it is no bound. */
static const struct condition **strictest(struct map *bounds, const struct site *site,
                                          const struct condition *condition)
{
    const uintptr_t what[] = {condition->rule == RULE_COOPERATIVE_SIZE ? 0 : (uintptr_t)site->file,
                              (uintptr_t)condition->limited, condition->bounds_above,
                              (uintptr_t)condition->call.file, condition->call.line};
    struct buffer key = {0};
    if (!condition->left_length)
        return NULL;
    buffer_add_bytes(&key, what, sizeof what);
    buffer_add_bytes(&key, condition->text, condition->left_length);
    const struct condition **kept =
        map_add(bounds, key.text, key.length, sizeof(const struct condition *));
    free(key.text);
    return kept;
}

static bool has_same_inputs(const struct condition *a, const struct condition *b)
{
    bool has = a->input_count == b->input_count;
    for (size_t i = 0; has && i < a->input_count; i++)
        has = strcmp(a->breaks_at[i].name.s, b->breaks_at[i].name.s) == 0;
    return has;
}

/* One limit, for several callers, cases of a switch or instances; or all that is handed in with a
 * dim3. */
static bool are_cases_of_one(const struct condition *a, const struct condition *b)
{
    return (a->is_relayed && b->is_relayed && (a->is_of_given_shape || b->is_of_given_shape)) ||
           (a->limit == b->limit && (a->rule != RULE_HOST_OVERFLOW || has_same_inputs(a, b)));
}

/* False if another case of it breaks sooner, and so stands for it. */
static bool count_cases(const struct check_report *report, const struct site *site,
                        const struct condition *own, size_t *more)
{
    for (size_t i = 0; i < site->conditions.count && !report->shows_all; i++) {
        const struct condition *other = &site->conditions.all[i];
        if (other == own || !shows_condition(report, site, other) || !are_cases_of_one(own, other))
            continue;
        if (other->product < own->product || (other->product == own->product && other < own))
            return false;
        ++*more;
    }
    return true;
}

enum pass { FIND_STRICTEST, ADD_STRICTEST, ADD_IMPLIED, PASSES };

static void take_conditions(const struct check_report *report, const struct site *site,
                            enum pass pass, struct map *bounds, struct causes *causes)
{
    for (size_t i = 0; i < site->conditions.count; i++) {
        const struct condition *own = &site->conditions.all[i];
        size_t more = 0;
        if (own->in_kernel.at.line || !shows_condition(report, site, own) ||
            !count_cases(report, site, own, &more))
            continue;
        const struct condition **best = report->shows_all ? NULL : strictest(bounds, site, own);
        if (best && (!*best || own->bound < (*best)->bound))
            *best = own;
        bool is_implied = best && (*best)->text != own->text;
        if (pass == (is_implied ? ADD_IMPLIED : ADD_STRICTEST))
            add_cause(causes, site,
                      (struct cause){.condition = is_implied ? *best : own, .more_cases = more});
    }
}

/* A bound that another in its file implies is counted with that, after its own launches. */
static void add_conditions(const struct check_report *report, struct causes *causes)
{
    struct map bounds = {0};
    for (enum pass pass = FIND_STRICTEST; pass < PASSES; pass++)
        for (size_t i = 0; i < report->sites->all.count; i++)
            take_conditions(report, report->sites->all.all[i], pass, &bounds, causes);
    map_free(&bounds);
}

/* Few of a project's unknowns can be acted on, so the commonest cause stands for them all. */
static void gather_unknowns(struct causes *causes)
{
    enum { MOST_REASONS = 3 };
    struct cause *commonest = NULL;
    size_t reasons = 0;
    size_t kept = 0;
    for (size_t i = 0; i < causes->entries.count; i++) {
        struct cause *cause = causes->entries.all[i];
        reasons += cause->reason != NULL;
        if (cause->reason && (!commonest || cause->sites.count > commonest->sites.count))
            commonest = cause;
    }
    if (!commonest || reasons <= MOST_REASONS)
        return;
    for (size_t i = 0; i < causes->entries.count; i++) {
        struct cause *cause = causes->entries.all[i];
        if (!cause->reason || cause == commonest)
            causes->entries.all[kept++] = cause;
        else
            for (size_t j = 0; j < cause->sites.count; j++)
                PUSH(commonest->sites, cause->sites.all[j]);
    }
    causes->entries.count = kept;
    commonest->more_cases = reasons - 1;
}

void list_causes(const struct check_report *report, struct causes *causes)
{
    for (size_t i = 0; i < report->sites->all.count; i++)
        add_site(report, causes, report->sites->all.all[i]);
    if (report->sites->files > 1 && !report->is_strict && !report->shows_all)
        gather_unknowns(causes);
    add_conditions(report, causes);
    if (causes->entries.count)
        qsort(causes->entries.all, causes->entries.count, sizeof(struct cause *), by_urgency);
    join_conditions(causes);
}

void causes_free(struct causes *causes)
{
    MAP_EACH (entry, &causes->by_text)
        free(((struct cause *)map_value(entry))->sites.all);
    map_free(&causes->by_text);
    map_free(&causes->members);
    free(causes->entries.all);
}
