#include "check/site.h"

const char site_status_names[SITE_STATUSES][12] = {"valid", "conditional", "unknown", "invalid"};

enum site_status site_status(const struct site *site)
{
    for (size_t i = 0; i < site->findings.count; i++)
        if (site->findings.all[i].severity == SEVERITY_ERROR)
            return SITE_INVALID;
    return site->reason ? SITE_UNKNOWN : site->conditions.count ? SITE_CONDITIONAL : SITE_VALID;
}

const char *sites_text(struct sites *sites, const char *text)
{
    return text ? map_key_of(map_add_text(&sites->texts, text, 0)) : NULL;
}

static const char *kept(struct sites *sites, const char *text)
{
    return text && *text ? sites_text(sites, text) : NULL;
}

static struct in_kernel kept_place(struct sites *sites, struct in_kernel place)
{
    place.at.file = kept(sites, place.at.file);
    place.kernel.file = kept(sites, place.kernel.file);
    place.note = kept(sites, place.note);
    place.fix = kept(sites, place.fix);
    place.reach = kept(sites, place.reach);
    return place;
}

/* What callers have added stands on their own code, and stays. */
static void drop_own_entries(struct site *site)
{
    size_t kept = 0;
    for (size_t i = 0; i < site->findings.count; i++)
        if (site->findings.all[i].is_from_call)
            site->findings.all[kept++] = site->findings.all[i];
    site->findings.count = kept;
    kept = 0;
    for (size_t i = 0; i < site->conditions.count; i++)
        if (site->conditions.all[i].is_from_call)
            site->conditions.all[kept++] = site->conditions.all[i];
    site->conditions.count = kept;
}

bool site_take_basis(struct site *site, enum site_basis basis)
{
    if (basis > site->basis && site->basis == OPEN_TEMPLATE) {
        site->reason = site->cause = NULL;
        site->edition++;
        site->late_visits = 0;
        site->is_described = false;
        site->unchecked = site->inputs.count = 0;
        drop_own_entries(site);
    }
    site->basis = basis > site->basis ? basis : site->basis;
    return basis == site->basis;
}

void site_describe(struct site *site, struct shape grid, struct shape block, uint64_t smem)
{
    site->grid = !site->is_described || shape_equal(grid, site->grid) ? grid : NO_SHAPE;
    site->block = !site->is_described || shape_equal(block, site->block) ? block : NO_SHAPE;
    site->smem = !site->is_described || smem == site->smem ? smem : UNKNOWN;
    site->is_described = true;
}

void site_add_finding(struct sites *sites, struct site *site, struct site_finding finding)
{
    enum { MOST_OF_A_CALL = 3, MOST_OF_A_RULE = 64 };
    size_t same_rule = 0;
    size_t same_call = 0;
    finding.call.file = kept(sites, finding.call.file);
    for (size_t i = 0; i < site->findings.count; i++) {
        const struct site_finding *other = &site->findings.all[i];
        if (other->rule != finding.rule || other->severity != finding.severity)
            continue;
        bool is_same_call = is_same_line(other->call, finding.call);
        bool is_same_fault = strcmp(other->message, finding.message) == 0 ||
                             (other->value == finding.value && other->limit == finding.limit);
        /* Each call that breaks it is a fault of its own, unless the launch has it by itself. */
        if (++same_rule == MOST_OF_A_RULE || finding.severity != SEVERITY_ERROR ||
            (is_same_call && ++same_call == MOST_OF_A_CALL) ||
            (is_same_fault &&
             (is_same_call || !other->is_from_call || !finding.is_from_call ||
              other->function == finding.callee || other->callee == finding.function)))
            return;
    }
    if ((site->ignored | finding.in_kernel.waived) & RULE_BIT(finding.rule))
        return;
    finding.message = kept(sites, finding.message);
    finding.advice = kept(sites, finding.advice);
    finding.arguments = kept(sites, finding.arguments);
    finding.caller = kept(sites, finding.caller);
    finding.in_kernel = kept_place(sites, finding.in_kernel);
    PUSH(site->findings, finding);
}

static void add_roots(struct sites *sites, struct condition *condition,
                      const struct root_link *roots)
{
    for (; roots; roots = roots->next)
        if (map_add_key(&sites->roots, (const uint64_t[]){condition->serial, roots->code},
                        2 * sizeof(uint64_t)))
            condition->roots =
                arena_copy(&sites->by_place.arena,
                           &(struct root_link){roots->code, condition->roots}, sizeof *roots);
}

static void take_point(struct sites *sites, struct condition *condition, struct condition from)
{
    condition->breaks_at = arena_copy(&sites->by_place.arena, from.breaks_at,
                                      from.input_count * sizeof *from.breaks_at);
    condition->input_count = from.input_count;
    condition->product = from.product;
    condition->is_upper = from.is_upper;
    condition->is_unlikely = from.is_unlikely;
}

/* A product of several sizes gets there before any one of them does. */
bool breaks_sooner(const struct condition *a, const struct condition *b)
{
    if (a->is_unlikely != b->is_unlikely)
        return b->is_unlikely;
    bool are_near = a->product / 2 < b->product && b->product / 2 < a->product;
    return are_near && a->factors != b->factors ? a->factors > b->factors : a->product < b->product;
}

static struct condition kept_condition(struct sites *sites, struct condition condition)
{
    const struct root_link *roots = condition.roots;
    condition.text = kept(sites, condition.text);
    condition.limited = kept(sites, condition.limited);
    take_point(sites, &condition, condition);
    condition.roots = NULL;
    condition.serial = sites->conditions_made++;
    add_roots(sites, &condition, roots);
    return condition;
}

/* A launch keeps the soonest to break for each expression, and of all only so many. */
static bool add_in_kernel(struct sites *sites, struct site *site, struct condition condition)
{
    struct condition *rival = NULL;
    size_t rivals = 0;
    condition.in_kernel = kept_place(sites, condition.in_kernel);
    for (size_t i = 0; i < site->conditions.count; i++) {
        struct condition *other = &site->conditions.all[i];
        if (!other->in_kernel.at.line || other->is_from_call != condition.is_from_call)
            continue;
        if (other->limit == condition.limit && is_same_line(other->call, condition.call) &&
            is_same_column(other->in_kernel.at, condition.in_kernel.at)) {
            struct condition later = *other;
            if (breaks_sooner(&condition, other))
                *other = kept_condition(sites, condition);
            add_roots(sites, other, other->serial == later.serial ? condition.roots : later.roots);
            other->is_meant_large = later.is_meant_large || condition.is_meant_large;
            return true;
        }
        rivals++;
        rival = rival && breaks_sooner(other, rival) ? rival : other;
    }
    if (rivals < MOST_IN_KERNEL)
        PUSH(site->conditions, kept_condition(sites, condition));
    else if (breaks_sooner(&condition, rival) && !condition.is_from_call)
        *rival = kept_condition(sites, condition);
    return rivals < MOST_IN_KERNEL || !condition.is_from_call;
}

bool site_add_condition(struct sites *sites, struct site *site, struct condition condition)
{
    enum { MOST_FROM_CALLS = 12 };
    const struct root_link *roots = condition.roots;
    size_t rivals = 0;
    if ((site->waived | condition.in_kernel.waived) & RULE_BIT(condition.rule))
        return true;
    condition.call.file = kept(sites, condition.call.file);
    if (condition.in_kernel.at.line)
        return add_in_kernel(sites, site, condition);
    for (size_t i = 0; i < site->conditions.count; i++) {
        struct condition *other = &site->conditions.all[i];
        if (other->is_from_call != condition.is_from_call || other->in_kernel.at.line)
            continue;
        if (other->limit == condition.limit && strcmp(other->text, condition.text) == 0) {
            add_roots(sites, other, roots);
            if (condition.is_unlikely == other->is_unlikely ? condition.product < other->product
                                                            : other->is_unlikely)
                take_point(sites, other, condition);
            return true;
        }
        rivals += !condition.is_from_call || other->limit == condition.limit;
    }
    if (condition.is_from_call &&
        rivals >= (condition.is_choice ? MOST_CONDITIONS : MOST_FROM_CALLS))
        return false;
    if (rivals == MOST_CONDITIONS) {
        site_give_up(sites, site, "it has over 64 conditions");
        return true;
    }
    PUSH(site->conditions, kept_condition(sites, condition));
    return true;
}

void site_add_input(struct sites *sites, struct site *site, const char *name)
{
    enum { MOST_NAMED_INPUTS = 64 };
    for (size_t i = 0; i < site->inputs.count; i++)
        if (i == MOST_NAMED_INPUTS || strcmp(site->inputs.all[i], name) == 0)
            return;
    PUSH(site->inputs, sites_text(sites, name));
}

void site_give_up(struct sites *sites, struct site *site, const char *reason)
{
    site->reason = site->reason ? site->reason : kept(sites, reason);
}

bool condition_has_root(const struct sites *sites, const struct condition *condition,
                        code_id function)
{
    return map_find(&sites->roots, (const uint64_t[]){condition->serial, function},
                    2 * sizeof(uint64_t));
}

struct call_outcome *sites_outcome(struct sites *sites, struct call_key key)
{
    return map_add(&sites->outcomes, &key, sizeof key, sizeof(struct call_outcome));
}

void sites_add_skipped(struct sites *sites, struct skipped_site skipped)
{
    skipped.file = sites_text(sites, skipped.file);
    skipped.macro = sites_text(sites, skipped.macro);
    const uintptr_t key[] = {(uintptr_t)skipped.file, (uintptr_t)skipped.macro, skipped.line,
                             skipped.is_included};
    if (map_add_key(&sites->known_omissions, key, sizeof key))
        PUSH(sites->skipped, skipped);
}

void sites_add_missing_header(struct sites *sites, const char *name, size_t length)
{
    size_t count = sites->header_names.count;
    const char *own = map_key_of(map_add(&sites->header_names, name, length, 0));
    if (sites->header_names.count > count)
        PUSH(sites->missing_headers, own);
}

void sites_add_fault(struct sites *sites, const char *path, const char *why)
{
    struct check_fault fault = {sites_text(sites, path), sites_text(sites, why)};
    if (map_add_key(&sites->known_omissions, &fault, sizeof fault))
        PUSH(sites->faults, fault);
}

void sites_free(struct sites *sites)
{
    MAP_EACH (entry, &sites->by_place) {
        struct site *site = map_value(entry);
        free(site->inputs.all);
        free(site->findings.all);
        free(site->conditions.all);
    }
    free(sites->all.all);
    free(sites->skipped.all);
    free(sites->missing_headers.all);
    free(sites->faults.all);
    call_graph_free(&sites->calls);
    struct map *maps[] = {&sites->by_place,     &sites->outcomes,   &sites->texts,
                          &sites->header_names, &sites->read_files, &sites->known_omissions,
                          &sites->roots};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        map_free(maps[i]);
}

bool site_has_condition(const struct site *site, enum rule rule)
{
    for (size_t i = 0; i < site->conditions.count; i++)
        if (site->conditions.all[i].rule == rule)
            return true;
    return false;
}
