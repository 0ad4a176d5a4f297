#include "flow/linked_calls.h"

#include "flow/callers.h"
#include "flow/conversions.h"
#include "flow/functions.h"
#include "flow/helpers.h"
#include "flow/linking.h"
#include "flow/repetition.h"
#include "flow/unseen.h"

/* Out of sight, a getter's result is an input, which says more than a cache's doubtful content. */
static bool is_clear(struct flow *f, struct operand result)
{
    const struct datum *value = result.type ? value_of(f, result) : &zero_datum;
    if (value->kind == DATUM_NUMBER)
        return !(value->number->input_bits & (LOST_BIT | PERSISTENT_BIT));
    if (value->kind == DATUM_CHOICE)
        return !(value->condition->input_bits & (LOST_BIT | PERSISTENT_BIT));
    return value->kind != DATUM_OPEN || !(value->open->doubt.why || value->open->is_persistent);
}

static struct operand call_helper(struct flow *f, const struct function *declared,
                                  const struct function *linked, const struct call *call)
{
    struct trial trial = open_trial(f);
    struct operand result = run_helper(f, linked, call);
    if (!is_in_set(&f->costly, linked->definition) && is_clear(f, result))
        return result;
    undo_trial(f, &trial);
    return call_declared(f, declared, call, NULL);
}

/* Its steps are counted apart, so that this file's own launches lose none. */
static struct operand call_launcher(struct flow *f, const struct function *linked,
                                    const struct call *call)
{
    long before = f->scopes.steps;
    bool is_outermost = !f->frame->callee || !is_foreign(f, f->frame->callee);
    struct operand result = call_function(f, linked, call);
    long used = is_outermost ? f->scopes.steps - before : 0;
    f->now.foreign_steps -= used;
    f->now.soft_limit += used;
    f->scopes.most_steps += used;
    return result;
}

struct operand call_in_other_file(struct flow *f, const struct function *function,
                                  const struct call *call)
{
    struct function linked = *function;
    const struct link_name *name = f->search ? NULL : link_name_of(f, function->declaration);
    bool launches = name && name->reach;
    if (name && !why_not_followed(f) && !(launches && f->now.foreign_steps <= 0) &&
        link_function(f, &linked))
        return launches ? call_launcher(f, &linked, call) : call_helper(f, function, &linked, call);
    if (launches)
        note_partial(f);
    else
        note_resolved(f, function, call);
    return call_declared(f, function, call, NULL);
}
