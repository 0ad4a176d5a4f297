#include "check/site.h"

const char site_status_names[SITE_STATUSES][12] = {"valid", "conditional", "unknown", "invalid"};

enum site_status site_status(const struct site *site)
{
    for (size_t i = 0; i < site->findings.count; i++)
        if (site->findings.all[i].severity == SEVERITY_ERROR)
            return SITE_INVALID;
    return site->reason ? SITE_UNKNOWN : site->conditions.count ? SITE_CONDITIONAL : SITE_VALID;
}

static const char *kept(struct sites *sites, const char *text)
{
    return text && *text ? arena_text(&sites->by_place.arena, text) : NULL;
}

bool site_take_basis(struct site *site, enum site_basis basis)
{
    if (basis > site->basis) {
        site->basis = basis;
        site->reason = NULL;
        site->late_visits = 0;
        site->is_described = false;
        site->unchecked = site->inputs.count = site->findings.count = site->conditions.count = 0;
    }
    return basis == site->basis;
}

void site_add_finding(struct sites *sites, struct site *site, struct site_finding finding)
{
    enum { MOST_OF_A_RULE = 3 };
    size_t same_rule = 0;
    for (size_t i = 0; i < site->findings.count; i++) {
        const struct site_finding *other = &site->findings.all[i];
        if (other->rule != finding.rule || other->severity != finding.severity)
            continue;
        if (++same_rule == MOST_OF_A_RULE || finding.severity != SEVERITY_ERROR ||
            strcmp(other->message, finding.message) == 0 ||
            (other->value == finding.value && other->limit == finding.limit))
            return;
    }
    if (site->ignored & RULE_BIT(finding.rule))
        return;
    finding.message = kept(sites, finding.message);
    finding.advice = kept(sites, finding.advice);
    PUSH(site->findings, finding);
}

void site_add_condition(struct sites *sites, struct site *site, struct condition condition)
{
    enum { LONGEST_FROM_CALL = 100 };
    if (site->waived & RULE_BIT(condition.rule) ||
        (condition.is_from_call && strlen(condition.text) > LONGEST_FROM_CALL))
        return;
    for (size_t i = 0; i < site->conditions.count; i++) {
        const struct condition *other = &site->conditions.all[i];
        /* A caller's condition adds nothing where the launch has its own for that limit. */
        if (other->rule == condition.rule &&
            (strcmp(other->text, condition.text) == 0 ||
             (condition.is_from_call && !other->is_from_call && !other->is_relayed &&
              strcmp(other->limited, condition.limited) == 0)))
            return;
    }
    if (site->conditions.count == MOST_CONDITIONS) {
        if (!condition.is_from_call)
            site_give_up(sites, site, "it has over 64 conditions");
        return;
    }
    condition.text = kept(sites, condition.text);
    condition.limited = kept(sites, condition.limited);
    condition.breaks_at = arena_copy(&sites->by_place.arena, condition.breaks_at,
                                     condition.input_count * sizeof *condition.breaks_at);
    PUSH(site->conditions, condition);
}

void site_add_input(struct sites *sites, struct site *site, const char *name)
{
    enum { MOST_NAMED_INPUTS = 64 };
    for (size_t i = 0; i < site->inputs.count; i++)
        if (i == MOST_NAMED_INPUTS || strcmp(site->inputs.all[i], name) == 0)
            return;
    PUSH(site->inputs, arena_text(&sites->by_place.arena, name));
}

void site_give_up(struct sites *sites, struct site *site, const char *reason)
{
    site->reason = site->reason ? site->reason : kept(sites, reason);
}

bool site_has_condition(const struct site *site, enum rule rule, const char *text)
{
    for (size_t i = 0; i < site->conditions.count; i++)
        if (site->conditions.all[i].rule == rule && strcmp(site->conditions.all[i].text, text) == 0)
            return true;
    return false;
}

bool condition_is_implied(const struct site *site, const struct condition *condition)
{
    for (size_t i = 0; condition->is_upper && i < site->conditions.count; i++) {
        const struct condition *other = &site->conditions.all[i];
        if (other->is_upper &&
            strcmp(other->breaks_at->name.s, condition->breaks_at->name.s) == 0 &&
            (other->product < condition->product ||
             (other->product == condition->product && other < condition)))
            return true;
    }
    return false;
}

static int by_place(const void *left, const void *right)
{
    const struct site *a = *(struct site *const *)left;
    const struct site *b = *(struct site *const *)right;
    if (a->file != b->file)
        return strcmp(a->file, b->file);
    if (a->line != b->line || a->column != b->column)
        return a->line < b->line || (a->line == b->line && a->column < b->column) ? -1 : 1;
    return a->serial < b->serial ? -1 : a->serial > b->serial;
}

void sites_add_missing_header(struct sites *sites, const char *name, size_t length)
{
    size_t count = sites->header_names.count;
    const char *own = map_key_of(map_add(&sites->header_names, name, length, 0));
    if (sites->header_names.count > count)
        PUSH(sites->missing_headers, own);
}

static int by_line(const void *left, const void *right)
{
    const struct skipped_site *a = left;
    const struct skipped_site *b = right;
    if (a->file != b->file)
        return strcmp(a->file, b->file);
    return a->line != b->line ? (a->line > b->line) - (a->line < b->line)
                              : strcmp(a->macro, b->macro);
}

static int by_text(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* True the first time that it is asked of this line. */
static bool is_new_line(struct map *lines, const char *file, unsigned line)
{
    const uintptr_t place[] = {(uintptr_t)file, line};
    return map_add_key(lines, place, sizeof place);
}

/* What one unit has skipped, another may have read. */
static void keep_skipped_by_all(struct sites *sites)
{
    struct map lines = {0};
    size_t kept = 0;
    qsort(sites->skipped.all, sites->skipped.count, sizeof *sites->skipped.all, by_line);
    for (size_t i = 0; i < sites->all.count; i++)
        is_new_line(&lines, sites->all.all[i]->file, sites->all.all[i]->line);
    for (size_t i = 0; i < sites->skipped.count; i++)
        if (is_new_line(&lines, sites->skipped.all[i].file, sites->skipped.all[i].line))
            sites->skipped.all[kept++] = sites->skipped.all[i];
    sites->skipped.count = kept;
    map_free(&lines);
}

void sites_finish(struct sites *sites)
{
    for (size_t i = 0; i < sites->all.count; i++)
        if (sites->all.all[i]->basis == NOT_VISITED)
            site_give_up(sites, sites->all.all[i], "the code around it could not be read");
    if (sites->all.count)
        qsort(sites->all.all, sites->all.count, sizeof(struct site *), by_place);
    if (sites->skipped.count)
        keep_skipped_by_all(sites);
    if (sites->missing_headers.count)
        qsort(sites->missing_headers.all, sites->missing_headers.count, sizeof(const char *),
              by_text);
}

void sites_free(struct sites *sites)
{
    for (size_t i = 0; i < sites->all.count; i++) {
        free(sites->all.all[i]->inputs.all);
        free(sites->all.all[i]->findings.all);
        free(sites->all.all[i]->conditions.all);
    }
    free(sites->all.all);
    free(sites->skipped.all);
    free(sites->missing_headers.all);
    map_free(&sites->header_names);
    map_free(&sites->by_place);
}
