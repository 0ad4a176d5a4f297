#include "check/entry_list.h"

#include "check/fingerprints.h"

static void add_entry(entry_list *list, struct standing *standing, struct listed_entry entry)
{
    entry.amount = smaller(entry.amount, WIDE_MAX >> 1); /* so that it is written in digits */
    entry.standing = standing;
    entry.serial = list->count + 1;
    PUSH(*list, entry);
}

static struct listed_entry finding_entry(const struct site *site,
                                         const struct site_finding *finding)
{
    struct listed_entry entry = {site->file, site->kernel, rule_name(finding->rule),
                                 .fingerprint = finding_key(site, finding)};
    entry.kind = finding->severity == SEVERITY_ERROR ? ENTRY_ERROR : ENTRY_WARNING;
    if (finding->value != NO_FIGURE && finding->limit != NO_FIGURE) {
        entry.measure = OFF_BY;
        entry.amount =
            larger(finding->value, finding->limit) - smaller(finding->value, finding->limit);
    }
    return entry;
}

static struct listed_entry condition_entry(const struct site *site,
                                           const struct condition *condition)
{
    struct listed_entry entry = {site->file, site->kernel, rule_name(condition->rule),
                                 condition->text, .fingerprint = condition_key(site, condition)};
    entry.kind = condition->standing.is_quiet ? ENTRY_QUIET_CONDITION : ENTRY_CONDITION;
    /* n >= 256 breaks at 1, as n >= 512 does. */
    if (condition->at_least) {
        entry.measure = AT_LEAST;
        entry.amount = condition->at_least;
    } else if (condition->input_count) {
        entry.measure = BREAKS_AT;
        entry.amount =
            condition->soonest_by_callers ? condition->soonest_by_callers : condition->product;
    }
    return entry;
}

static void add_site(entry_list *list, struct site *site)
{
    for (size_t i = 0; i < site->findings.count; i++)
        add_entry(list, &site->findings.all[i].standing,
                  finding_entry(site, &site->findings.all[i]));
    for (size_t i = 0; i < site->conditions.count; i++)
        add_entry(list, &site->conditions.all[i].standing,
                  condition_entry(site, &site->conditions.all[i]));
    if (site_status(site) == SITE_UNKNOWN)
        add_entry(list, &site->standing,
                  (struct listed_entry){site->file, site->kernel, .kind = ENTRY_UNKNOWN,
                                        .fingerprint = unknown_key(site)});
}

static int compare(wide a, wide b)
{
    return (a > b) - (a < b);
}

static int by_key(const struct listed_entry *a, const struct listed_entry *b)
{
    int order = compare(key_of(a->fingerprint), key_of(b->fingerprint));
    return order ? order : strcmp(a->file, b->file);
}

static int by_likeness(const void *left, const void *right)
{
    const struct listed_entry *a = left;
    const struct listed_entry *b = right;
    int order = by_key(a, b);
    order = order ? order : compare(a->measure, b->measure);
    order = order ? order : compare(a->amount, b->amount) * (a->measure == BREAKS_AT ? 1 : -1);
    return order ? order : compare(a->serial, b->serial);
}

bool entries_are_alike(const struct listed_entry *a, const struct listed_entry *b)
{
    return a->measure == b->measure && by_key(a, b) == 0;
}

void sort_entries(entry_list *list)
{
    if (list->count)
        qsort(list->all, list->count, sizeof *list->all, by_likeness);
}

entry_list list_entries(struct sites *sites)
{
    entry_list list = {0};
    for (size_t i = 0; i < sites->all.count; i++)
        add_site(&list, sites->all.all[i]);
    for (size_t i = 0; i < sites->skipped.count; i++) {
        struct skipped_site *skipped = &sites->skipped.all[i];
        add_entry(&list, &skipped->standing,
                  (struct listed_entry){skipped->file, .text = skipped->macro,
                                        .kind = ENTRY_SKIPPED,
                                        .fingerprint = skipped_key(skipped)});
    }
    /* Equal keys are numbered from the worst, so that launches may change places. */
    sort_entries(&list);
    for (size_t i = 0; i < list.count; i++) {
        struct listed_entry *entry = &list.all[i];
        if (i && by_key(entry - 1, entry) == 0)
            entry->fingerprint = entry[-1].fingerprint + 1;
        entry->standing->fingerprint = entry->fingerprint;
    }
    return list;
}
