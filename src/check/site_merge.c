#include "check/site_merge.h"

static struct site *site_like(struct sites *sites, const struct site *own)
{
    struct site *site = map_add_text(&sites->by_place, map_key_of(own), sizeof *site);
    if (site->file)
        return site;
    *site = (struct site){sites_text(sites, own->file),
                          sites_text(sites, own->kernel),
                          own->line,
                          own->column,
                          own->identity,
                          sites->all.count,
                          NO_SHAPE,
                          NO_SHAPE,
                          UNKNOWN,
                          .ignored = own->ignored,
                          .waived = own->waived,
                          .is_of_system = true,
                          .is_python = own->is_python};
    PUSH(sites->all, site);
    return site;
}

static void take_description(struct sites *sites, struct site *site, const struct site *own)
{
    if (own->is_described && !site->is_described)
        site->kernel = sites_text(sites, own->kernel);
    if (own->is_described)
        site_describe(site, own->grid, own->block, own->smem);
    site->cause = site->reason ? site->cause : sites_text(sites, own->cause);
    site_give_up(sites, site, own->reason);
    site->unchecked |= own->unchecked;
    for (size_t i = 0; i < own->inputs.count; i++)
        site_add_input(sites, site, own->inputs.all[i]);
}

static void merge_site(struct sites *sites, const struct site *own)
{
    struct site *site = site_like(sites, own);
    bool counts = site_take_basis(site, own->basis);
    site->is_of_system &= own->is_of_system;
    site->crowded |= own->crowded;
    site->unchecked |= own->basis == NOT_VISITED ? own->unchecked : 0;
    site->wide_in_callers |= own->wide_in_callers;
    if (counts)
        take_description(sites, site, own);
    for (size_t i = 0; i < own->findings.count; i++)
        if (counts || own->findings.all[i].is_from_call)
            site_add_finding(sites, site, own->findings.all[i]);
    for (size_t i = 0; i < own->conditions.count; i++)
        if ((counts || own->conditions.all[i].is_from_call) &&
            !site_add_condition(sites, site, own->conditions.all[i]))
            site->crowded |= own->conditions.all[i].limit;
}

void sites_merge(struct sites *sites, struct sites *own)
{
    for (size_t i = 0; i < own->all.count; i++)
        merge_site(sites, own->all.all[i]);
    MAP_EACH (entry, &own->outcomes) {
        const struct call_outcome *theirs = map_value(entry);
        struct call_key key;
        memcpy(&key, entry->key, sizeof key);
        key.site = site_like(sites, key.site);
        struct call_outcome *outcome = sites_outcome(sites, key);
        outcome->unmet |= theirs->unmet;
        outcome->unstated |= theirs->unstated;
    }
    call_graph_take(&sites->calls, &own->calls);
    map_add_keys(&sites->read_files, &own->read_files);
    for (size_t i = 0; i < own->skipped.count; i++)
        sites_add_skipped(sites, own->skipped.all[i]);
    MAP_EACH (entry, &own->header_names)
        sites_add_missing_header(sites, entry->key, entry->length);
    for (size_t i = 0; i < own->faults.count; i++)
        sites_add_fault(sites, own->faults.all[i].path, own->faults.all[i].why);
}
