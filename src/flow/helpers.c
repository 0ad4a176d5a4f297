#include "flow/helpers.h"

#include "flow/conversions.h"
#include "flow/functions.h"
#include "flow/repetition.h"
#include "flow/unseen.h"

enum { HELPER_STEPS = 30000, GETTER_STEPS = 6000, LAST_HELPER_STEPS = 300 };

struct allowance open_allowance(struct flow *f)
{
    struct reading *now = &f->now;
    struct allowance before = {f->scopes.steps, now->soft_limit, f->scopes.most_steps,
                               now->in_helper};
    if (!now->in_helper) {
        now->soft_limit =
            f->scopes.steps + (now->helper_steps > 0 ? HELPER_STEPS : LAST_HELPER_STEPS);
        f->scopes.most_steps = now->soft_limit + HELPER_STEPS;
        now->in_helper = true;
    }
    return before;
}

bool close_allowance(struct flow *f, struct allowance before)
{
    struct reading *now = &f->now;
    long used = now->helper_steps > 0 ? f->scopes.steps - before.steps : 0;
    if (before.in_helper)
        return true;
    now->soft_limit = before.soft_limit + used;
    f->scopes.most_steps = before.most_steps + used;
    now->helper_steps -= used;
    now->in_helper = false;
    return used < HELPER_STEPS;
}

static bool is_open_object(struct flow *f, struct operand operand)
{
    if (!operand.type || is_arithmetic(operand.type))
        return false;
    const struct datum *datum = value_of(f, operand);
    return !holds_numbers(datum) &&
           (datum->kind == DATUM_OPEN || datum->kind == DATUM_CHOICE || datum->kind == DATUM_PARTS);
}

static bool is_given_open_data(struct flow *f, const struct call *call)
{
    bool is = call->object && is_open_object(f, *call->object);
    for (size_t i = 0; i < call->count && !is && !call->object; i++)
        is = is_open_object(f, call->arguments[i]);
    return is && call->node;
}

static bool is_number_lost_in_loop(const struct formula *number, int *budget)
{
    number = formula_bare(number);
    if (number->operation == OP_SELECT && number->input_bits & LOST_BIT && --*budget > 0)
        return is_number_lost_in_loop(number->operand[1], budget) ||
               is_number_lost_in_loop(number->operand[2], budget);
    return input_of(number) && input_of(number)->name == lost_in_loop;
}

static bool is_lost_in_loop(const struct datum *datum, int *budget)
{
    if (datum->kind == DATUM_NUMBER)
        return is_number_lost_in_loop(datum->number, budget);
    if (datum->kind == DATUM_CHOICE && --*budget > 0)
        return is_lost_in_loop(datum->arms[0], budget) || is_lost_in_loop(datum->arms[1], budget);
    bool is = datum->kind == DATUM_OPEN && datum->open->is_from_loop;
    for (size_t i = 0; datum->kind == DATUM_PARTS && i < datum->count && !is && --*budget > 0; i++)
        is = is_lost_in_loop(datum->parts[i].datum, budget);
    return is;
}

static struct operand measure(struct flow *f, const struct function *function,
                              const struct call *call, const struct code_type *type)
{
    const struct entity *entity = function->declaration;
    struct opening size = {.type = type};
    if (call->object)
        return rvalue(type, method_result(f, entity, entity->name, call, size));
    const struct datum *datum = free_result(f, entity, call, size);
    return rvalue(type, datum->open->earlier ? datum->open->earlier : datum);
}

static bool can_measure(struct operand result)
{
    return !result.is_lvalue && result.type &&
           (result.type->kind == TY_NUMBER || result.type->kind == TY_RECORD);
}

static struct operand call_costly(struct flow *f, const struct function *function,
                                  const struct call *call)
{
    bool measures = is_given_open_data(f, call);
    struct operand result = call_declared(f, function, call,
                                          keep_text(f, "%.100s takes more steps than are followed",
                                                    function->definition->name->text));
    return measures && can_measure(result) ? measure(f, function, call, result.type) : result;
}

/* A getter has few steps, even within another helper, which gets them back if they were wasted. */
static bool run_within_steps(struct flow *f, const struct function *function,
                             const struct call *call, bool is_getter, struct operand *result)
{
    struct kernel_search *search = f->search;
    struct allowance allowance = open_allowance(f);
    long start = f->scopes.steps;
    long limit = f->now.soft_limit;
    bool is_limited = is_getter && start + GETTER_STEPS < limit;
    f->now.soft_limit = is_limited ? start + GETTER_STEPS : limit;
    f->search = NULL;
    *result = enter_function(f, function, call);
    f->search = search;
    bool was_wasted = is_limited && !has_steps_left(f);
    f->now.soft_limit = limit;
    f->scopes.steps = was_wasted ? start : f->scopes.steps;
    return close_allowance(f, allowance) && !was_wasted;
}

struct operand run_helper(struct flow *f, const struct function *function, const struct call *call)
{
    const struct entity *entity = function->definition;
    bool measures = is_given_open_data(f, call);
    const struct code_type **measured =
        measures ? map_find(&f->measures, &entity, sizeof(const struct entity *)) : NULL;
    if (measured)
        return measure(f, function, call, *measured);
    if (is_in_set(&f->costly, entity))
        return call_costly(f, function, call);
    struct trial trial = open_trial(f);
    struct operand result;
    bool is_getter = measures && call->object && entity->node->a->flags & NODE_CONST;
    if (!run_within_steps(f, function, call, is_getter, &result)) {
        add_to_set(&f->costly, entity);
        undo_trial(f, &trial);
        return call_costly(f, function, call);
    }
    int budget = 200;
    if (!measures || !can_measure(result) || !is_lost_in_loop(result.datum, &budget))
        return result;
    /* A getter that has written nothing need not be run again. */
    if (is_getter && !call->count && !is_templated(entity) && !is_in_local_class(entity) &&
        f->now.trail.count == trial.junction.trail)
        *(const struct code_type **)map_add(&f->measures, &entity, sizeof(const struct entity *),
                                            sizeof(const struct code_type *)) = result.type;
    return measure(f, function, call, result.type);
}
