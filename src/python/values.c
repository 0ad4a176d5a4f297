#include "python/containers.h"
#include "python/opens.h"
#include "python/tensors.h"
#include "python/texts.h"
#include "python/tiles.h"

enum { MOST_LEAVES = 24 };

const struct object none_value = {.kind = PY_NONE};
const struct object absent_value = {.kind = PY_ABSENT};

struct object *new_value(struct python *p, enum object_kind kind)
{
    struct object *value = python_alloc(p, sizeof *value);
    value->kind = kind;
    return value;
}

const struct object *number_value(struct python *p, const struct formula *number)
{
    struct object *value = new_value(p, PY_NUMBER);
    value->number = number;
    return value;
}

const struct object *whole_value(struct python *p, signed_wide number)
{
    return number_value(p, exact_whole(p, number));
}

const struct object *items_value(struct python *p, enum object_kind kind,
                                 const struct object *const *items, size_t count)
{
    struct object *value = new_value(p, kind);
    value->count = (uint32_t)count;
    value->items = count ? python_copy(p, items, count * sizeof(const struct object *)) : NULL;
    p->flow.scopes.steps += (long)count / 8;
    return value;
}

static const struct datum *boxed(struct python *p, const struct object *value)
{
    struct datum *datum = new_datum(&p->flow, DATUM_PYTHON);
    datum->python = value;
    return datum;
}

const struct object *holder_of(struct python *p, enum object_kind kind,
                               const struct object *contents)
{
    struct object *value = new_value(p, kind);
    value->cell = new_cell(&p->flow, NULL, NULL, boxed(p, contents));
    return value;
}

const struct object *cell_value(const struct cell *cell)
{
    return cell && cell->value ? cell->value->python : NULL;
}

void write_value(struct python *p, struct cell *cell, const struct object *value)
{
    set_cell(&p->flow, cell, boxed(p, value));
}

const struct object *value_here(struct python *p, const struct object *value)
{
    while (value->kind == PY_CHOICE ||
           (value->kind == PY_NUMBER && value->number->operation == OP_SELECT)) {
        bool is_choice = value->kind == PY_CHOICE;
        const struct formula *truth =
            as_settled(&p->flow, is_choice ? value->condition : value->number->operand[0]);
        if (!truth->is_constant)
            break;
        int arm = !truth->outcome.host.whole;
        value = is_choice ? value->arms[arm] : number_value(p, value->number->operand[1 + arm]);
    }
    return value;
}

const struct object *contents_of(struct python *p, const struct object *value)
{
    if (value->kind == PY_LIST || value->kind == PY_DICT)
        value = value_here(p, cell_value(value->cell));
    return value->kind == PY_SHAPE || value->kind == PY_STRIDES ? listed_axes(p, value) : value;
}

static const struct object *either_tuple(struct python *p, const struct formula *condition,
                                         const struct object *a, const struct object *b)
{
    struct object *tuple = new_value(p, a->kind);
    const struct object **items = python_alloc(p, a->count * sizeof(const struct object *));
    for (; tuple->count < a->count; tuple->count++)
        items[tuple->count] =
            either_value(p, condition, a->items[tuple->count], b->items[tuple->count]);
    tuple->items = items;
    return tuple;
}

/* Of two of one kind. Null if they stay a choice. */
static const struct object *either_of_kind(struct python *p, const struct formula *condition,
                                           const struct object *a, const struct object *b)
{
    switch (a->kind) {
    case PY_NUMBER:
        return is_real_type(a->number->type) == is_real_type(b->number->type)
                   ? number_value(p, formula_select(condition, a->number, b->number))
                   : NULL;
    case PY_STRING:
        return strcmp(a->string->text, b->string->text) == 0 ? a : NULL;
    case PY_TUPLE:
    case PY_RANGE:
        return a->count == b->count ? either_tuple(p, condition, a, b) : NULL;
    case PY_ENTRIES:
        return either_entries(p, condition, a, b);
    case PY_OPEN:
        return a->open == b->open ? a : either_tensor(p, condition, a, b);
    case PY_TILE:
        return either_tile(p, condition, a, b);
    default:
        return NULL;
    }
}

static uint32_t leaves_of(const struct object *value)
{
    return value->kind == PY_CHOICE ? value->count : 1;
}

static bool is_imported(const struct object *value)
{
    return value->kind == PY_IMPORT || value->kind == PY_LIBRARY;
}

static const struct object *arm_where(const struct object *value, const struct formula *condition,
                                      int arm)
{
    return value->kind == PY_CHOICE && value->condition == condition ? value->arms[arm] : value;
}

const struct object *either_value(struct python *p, const struct formula *condition,
                                  const struct object *a, const struct object *b)
{
    if (condition->operation == OP_NOT)
        return either_value(p, condition->operand[0], b, a);
    a = arm_where(a, condition, 0);
    b = arm_where(b, condition, 1);
    if (a == b || condition->is_constant)
        return a == b || condition->outcome.host.whole ? a : b;
    /* An import is taken to succeed. */
    if (condition->input_bits & STATUS_BIT && is_imported(a))
        return a;
    if (p->flow.scopes.steps++ > p->last_step)
        return lost_value(p, NULL, too_many_steps);
    if (a->kind == PY_TILE && b->kind == PY_NUMBER)
        b = as_tile(p, b);
    else if (b->kind == PY_TILE && a->kind == PY_NUMBER)
        a = as_tile(p, a);
    const struct object *joined = a->kind == b->kind ? either_of_kind(p, condition, a, b) : NULL;
    if (joined)
        return joined;
    if (leaves_of(a) + leaves_of(b) > MOST_LEAVES) {
        forget_contents(p, a, NULL);
        forget_contents(p, b, NULL);
        return lost_value(p, NULL, "it is one of over 24 values");
    }
    struct object *choice = new_value(p, PY_CHOICE);
    *choice = (struct object){PY_CHOICE, leaves_of(a) + leaves_of(b), .condition = condition,
                              .arms = {a, b}};
    return choice;
}

const struct datum *merge_python_data(struct flow *f, const struct formula *condition,
                                      const struct datum *a, const struct datum *b)
{
    struct python *p = (struct python *)f;
    return boxed(p, either_value(p, condition, a->python, b->python));
}

const struct object *or_else(struct python *p, const struct object *value,
                             const struct object *otherwise)
{
    if (!value || value->kind == PY_ABSENT)
        return otherwise;
    return value->kind == PY_CHOICE
               ? either_value(p, value->condition, or_else(p, value->arms[0], otherwise),
                              or_else(p, value->arms[1], otherwise))
               : value;
}

struct both_arms {
    python_arm *arm;
    const void *context;
    const struct object **results; /* null for an arm that does not end */
};

static struct operand run_arm(struct flow *f, int which, const void *context)
{
    const struct both_arms *both = context;
    const struct object *result = both->arm((struct python *)f, which, both->context);
    both->results[which] = f->now.is_dead ? NULL : result;
    return (struct operand){0};
}

const struct object *python_branch(struct python *p, const struct formula *condition,
                                   python_arm *arm, const void *context)
{
    const struct object *results[2] = {0};
    struct both_arms both = {arm, context, results};
    if (condition->is_constant) {
        bool was_dead = p->flow.now.is_dead;
        p->flow.now.is_dead = true;
        arm(p, !!condition->outcome.host.whole, context);
        p->flow.now.is_dead = was_dead;
    }
    (p->kernel && turns_on_config(condition) ? branch_unsure : branch)(&p->flow, condition, run_arm,
                                                                       &both);
    if (results[0] && results[1])
        return either_value(p, condition, results[0], results[1]);
    return results[0] ? results[0] : results[1] ? results[1] : &none_value;
}

struct arm_step {
    const struct object *choice;
    value_step *step;
    const void *context;
};

static const struct object *step_in_arm(struct python *p, int which, const void *context)
{
    const struct arm_step *own = context;
    return p->flow.now.is_dead ? &none_value
                               : for_each_arm(p, own->choice->arms[which], own->step, own->context);
}

const struct object *for_each_arm(struct python *p, const struct object *value, value_step *step,
                                  const void *context)
{
    if (value->kind != PY_CHOICE)
        return step(p, value, context);
    for (int arm = 0; arm < 2; arm++)
        if (value->arms[arm]->kind <= PY_ABSENT)
            return for_each_arm(p, value->arms[!arm], step, context);
    return python_branch(p, value->condition, step_in_arm,
                         &(struct arm_step){value, step, context});
}
