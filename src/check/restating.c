#include "check/restating.h"

enum { LONGEST_RESTATED = 40, MOST_FOR_A_RELAY = 3, LONGEST_CHAIN = 200 };

/* Each is better than those before it. */
enum meeting { NOT_ASKED_YET, UNMET, MET, MET_FOR_GOOD };

/* The way up from one condition through the callers. */
struct climb {
    const struct sites *sites;
    struct site *site;
    const struct condition *original;
    struct map meetings, restated; /* by function */
    bool *is_chosen;               /* each of the site's conditions */
    int depth;
};

static struct call_outcome outcome_of(const struct climb *climb, struct caller caller,
                                      code_id callee)
{
    if (caller.is_partial)
        return (struct call_outcome){EVERY_LIMIT, EVERY_LIMIT};
    struct call_key key = {climb->site, caller.code, callee};
    const struct call_outcome *outcome = map_find(&climb->sites->outcomes, &key, sizeof key);
    return outcome ? *outcome : (struct call_outcome){0};
}

static enum meeting meeting_at(struct climb *climb, code_id function)
{
    enum meeting *known = map_add(&climb->meetings, &function, sizeof function, sizeof *known);
    const struct callee *callee = known_callers(&climb->sites->calls, function);
    if (*known)
        return *known;
    *known = UNMET;
    if (!callee || climb->depth == LONGEST_CHAIN)
        return UNMET;
    enum meeting meeting = callee->is_private ? MET_FOR_GOOD : MET;
    climb->depth++;
    for (size_t i = 0; i < callee->callers.count && meeting != UNMET; i++)
        if (outcome_of(climb, callee->callers.all[i], function).unmet & climb->original->limit)
            meeting =
                (enum meeting)smaller(meeting, meeting_at(climb, callee->callers.all[i].code));
    climb->depth--;
    return *known = meeting;
}

/* In a kernel each expression has a limit of its own. */
static bool have_same_limit(const struct condition *a, const struct condition *b)
{
    return a->limit == b->limit && is_same_column(a->in_kernel.at, b->in_kernel.at);
}

static bool is_stated_in(const struct climb *climb, const struct condition *condition,
                         code_id caller)
{
    return have_same_limit(condition, climb->original) && condition->is_from_call &&
           condition_has_root(climb->sites, condition, caller);
}

/* A form that only hands the limit on says less than a long one. */
static bool can_restate(const struct climb *climb, code_id caller, const struct condition *lower)
{
    bool can = false;
    for (size_t i = 0; i < climb->site->conditions.count; i++) {
        const struct condition *own = &climb->site->conditions.all[i];
        if (!is_stated_in(climb, own, caller))
            continue;
        can = (lower->is_relayed && !lower->is_from_call) || own->product >= FAR_PRODUCT ||
              strlen(own->text) <= larger(LONGEST_RESTATED, strlen(lower->text));
        if (!can)
            break;
    }
    return can;
}

/* Chooses the highest form of it on each way from this function that no caller makes safe. */
static void restate(struct climb *climb, code_id function, const struct condition *form)
{
    const struct condition *all = climb->site->conditions.all;
    const struct callee *callee = known_callers(&climb->sites->calls, function);
    const uint64_t key[] = {function, (uint64_t)(form - all)};
    if (!callee || climb->depth == LONGEST_CHAIN ||
        !map_add_key(&climb->restated, key, sizeof key)) {
        climb->is_chosen[form - all] |=
            !callee || !form->is_from_call || climb->depth == LONGEST_CHAIN;
        return;
    }
    climb->depth++;
    for (size_t i = 0; i < callee->callers.count; i++) {
        struct caller caller = callee->callers.all[i];
        struct call_outcome outcome = outcome_of(climb, caller, function);
        if (!(outcome.unmet & climb->original->limit) || meeting_at(climb, caller.code) != UNMET)
            continue;
        if ((outcome.unstated | climb->site->crowded) & climb->original->limit ||
            !can_restate(climb, caller.code, form)) {
            climb->is_chosen[form - all] = true;
            continue;
        }
        for (size_t j = 0; j < climb->site->conditions.count; j++)
            if (is_stated_in(climb, &all[j], caller.code))
                restate(climb, caller.code, &all[j]);
    }
    climb->depth--;
}

/* It is no other form of a condition that a function further in has. */
static bool is_original(const struct sites *sites, const struct site *site,
                        const struct condition *condition)
{
    for (size_t i = 0; condition->is_from_call && i < site->conditions.count; i++) {
        const struct condition *other = &site->conditions.all[i];
        if (other != condition && have_same_limit(other, condition) &&
            (other->is_choice || !condition->is_choice) &&
            (!other->is_from_call || condition_has_root(sites, other, condition->callee)))
            return false;
    }
    return true;
}

/* Its forms in the callers' terms stand for it, unless they are many. */
static void choose_forms(struct climb *climb, struct condition *original, bool *is_kept)
{
    const struct site *site = climb->site;
    size_t near = 0;
    size_t far = 0;
    for (const struct root_link *root = original->roots; root; root = root->next)
        if (meeting_at(climb, root->code) == UNMET)
            restate(climb, root->code, original);
    bool is_needed = false;
    wide soonest = original->product;
    for (size_t i = 0; i < site->conditions.count; i++) {
        const struct condition *form = &site->conditions.all[i];
        if (!climb->is_chosen[i])
            continue;
        is_needed |= form->text == original->text;
        soonest = smaller(soonest, form->product);
        original->is_meant_large |= form->is_meant_large;
        ++*(form->product < FAR_PRODUCT ? &near : &far);
    }
    if (is_needed || !(near + far) || near > (original->is_relayed ? MOST_FOR_A_RELAY : 1)) {
        /* It stands for them all, so a caller that breaks it sooner is news to a baseline. */
        original->soonest_by_callers = soonest;
        return;
    }
    original->is_restated = true;
    for (size_t i = 0; i < site->conditions.count; i++)
        is_kept[i] |=
            climb->is_chosen[i] && (!near || site->conditions.all[i].product < FAR_PRODUCT);
}

static void settle(const struct sites *sites, struct site *site, struct condition *original,
                   bool *is_kept)
{
    struct climb climb = {sites, site, original,
                          .is_chosen = xcalloc(site->conditions.count, sizeof(bool))};
    enum meeting meeting = original->roots ? MET_FOR_GOOD : UNMET;
    for (const struct root_link *root = original->roots; root; root = root->next)
        meeting = (enum meeting)smaller(meeting, meeting_at(&climb, root->code));
    is_kept[original - site->conditions.all] = meeting != MET_FOR_GOOD;
    original->is_met_by_callers = meeting != UNMET;
    if (meeting == UNMET)
        choose_forms(&climb, original, is_kept);
    map_free(&climb.meetings);
    map_free(&climb.restated);
    free(climb.is_chosen);
}

/* The callee's own reading, which had all its checks in sight, has found that any size will do. */
static bool is_refuted(const struct site *site, const struct condition *original)
{
    return original->is_from_call && original->is_upper && site->basis == REAL_CODE &&
           !site->reason;
}

void settle_with_callers(const struct sites *sites, struct site *site)
{
    struct condition *all = site->conditions.all;
    bool *is_kept = xcalloc(site->conditions.count, sizeof *is_kept);
    size_t kept = 0;
    for (size_t i = 0; i < site->conditions.count; i++)
        if (is_original(sites, site, &all[i])) {
            all[i].is_unlikely |= is_refuted(site, &all[i]);
            settle(sites, site, &all[i], is_kept);
        }
    for (size_t i = 0; i < site->conditions.count; i++) {
        size_t twin = 0;
        while (twin < kept &&
               !(have_same_limit(&all[twin], &all[i]) && all[twin].text == all[i].text))
            twin++;
        if (is_kept[i] && twin == kept) {
            all[kept++] = all[i];
        } else if (is_kept[i]) {
            all[twin].is_met_by_callers &= all[i].is_met_by_callers;
            all[twin].is_restated &= all[i].is_restated || all[i].is_met_by_callers;
        }
    }
    site->conditions.count = kept;
    free(is_kept);
}
