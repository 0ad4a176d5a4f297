#include "flow/linked_calls.h"

#include "flow/callers.h"
#include "flow/conversions.h"
#include "flow/functions.h"
#include "flow/helpers.h"
#include "flow/linking.h"
#include "flow/repetition.h"

enum {
    LAUNCHER_STEPS = 40000,
    LAUNCHER_STEPS_OF_A_FILE = 1000000,
    MOST_REPEATS = 16,
    MOST_EXPOSED = 64,
    MOST_FORMULAS = 500000
};

/* Out of sight, a getter's result is an input, which says more than a cache's doubtful content. */
static bool is_clear(struct flow *f, struct operand result)
{
    const struct datum *value =
        result.type && result.type->kind != TY_VOID ? value_of(f, result) : &zero_datum;
    if (value->kind == DATUM_NUMBER)
        return !(value->number->input_bits & (LOST_BIT | PERSISTENT_BIT));
    if (value->kind == DATUM_CHOICE)
        return !(value->condition->input_bits & (LOST_BIT | PERSISTENT_BIT));
    return value->kind != DATUM_OPEN || !(value->open->doubt.why || value->open->is_persistent);
}

static bool call_helper(struct flow *f, const struct function *linked, const struct call *call,
                        struct operand *result)
{
    struct trial trial = open_trial(f);
    *result = run_helper(f, linked, call);
    bool tells_more = !is_in_set(&f->costly, linked->definition) && is_clear(f, *result);
    if (!tells_more)
        undo_trial(f, &trial);
    return tells_more;
}

/*
 * Its steps are counted apart, so that this file's own launches lose none. One that takes too many
 * is taken back.
 */
static bool call_launcher(struct flow *f, const struct function *linked, const struct call *call,
                          struct operand *result)
{
    struct reading *now = &f->now;
    if (now->in_other_file) {
        *result = call_function(f, linked, call);
        return true;
    }
    const long steps = f->scopes.steps;
    const long soft_limit = now->soft_limit;
    const long reserved_steps = now->reserved_steps;
    const long most_steps = f->scopes.most_steps;
    struct trial trial = open_trial(f);
    now->soft_limit = steps + LAUNCHER_STEPS;
    now->reserved_steps = 0;
    f->scopes.most_steps = now->soft_limit + LAUNCHER_STEPS;
    now->in_other_file = true;
    *result = call_function(f, linked, call);
    now->in_other_file = false;
    long used = f->scopes.steps - steps;
    bool is_whole = has_steps_left(f);
    f->foreign_steps += used;
    now->soft_limit = soft_limit + used;
    now->reserved_steps = reserved_steps;
    f->scopes.most_steps = most_steps + used;
    if (!is_whole) {
        add_to_set(&f->costly, linked->definition);
        undo_trial(f, &trial);
    }
    return is_whole;
}

/* The instances of a template repeat one call by the hundred. */
static bool has_room_for(struct flow *f, const struct call *call)
{
    unsigned *count =
        map_add(&f->foreign_calls, &call->node, sizeof(const struct node *), sizeof *count);
    return f->now.in_other_file ||
           (f->foreign_steps < LAUNCHER_STEPS_OF_A_FILE && ++*count <= MOST_REPEATS);
}

/* An unseen call takes a step for each object that has escaped, and formulas last as the file does.
 */
static bool is_affordable(const struct flow *f)
{
    return f->now.exposed.count <= MOST_EXPOSED &&
           f->pool->count - f->traced_formulas <= MOST_FORMULAS;
}

bool call_in_other_file(struct flow *f, const struct function *function, const struct call *call,
                        struct operand *result)
{
    struct function linked = *function;
    const struct link_name *name = f->search ? NULL : link_name_of(f, function->declaration);
    bool launches = name && name->leads_to;
    bool is_linked = name && !why_not_followed(f) && is_affordable(f) &&
                     (!launches || has_room_for(f, call)) && link_function(f, &linked) &&
                     !is_in_set(&f->costly, linked.definition);
    bool is_followed =
        is_linked && (launches ? call_launcher : call_helper)(f, &linked, call, result);
    if (launches && !is_followed)
        note_unfollowed(f, function->declaration);
    else
        note_resolved(f, function, call);
    return is_followed;
}
