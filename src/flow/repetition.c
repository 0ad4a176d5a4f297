#include "flow/repetition.h"

#include "flow/device_memory.h"
#include "flow/effects.h"
#include "flow/tracing.h"

enum { MOST_ROUNDS = 8 };

struct written {
    struct write write;
    struct written *next;
    const struct datum *first, *before_pass, *total; /* its values, for totals */
};

size_t gather_writes(struct flow *f)
{
    f->now.gathering++;
    return f->now.writes.count;
}

/* An element whose index is not constant stands for its whole array. */
static struct cell *lasting_cell(struct cell *cell)
{
    struct cell *whole = cell;
    for (; cell->parent; cell = cell->parent)
        if (cell->key.kind == KEY_INDEX && !((const struct formula *)cell->key.which)->is_constant)
            whole = cell->parent;
    return whole;
}

/* Adds the writes to cells that are no younger than `serial`. True if the list has changed. */
static bool end_gathering(struct flow *f, size_t first, uint32_t serial, struct written **list)
{
    bool has_changed = false;
    for (size_t i = first; i < f->now.writes.count; i++) {
        struct write write = f->now.writes.all[i];
        struct written **each = list;
        if (write.cell->root->serial > serial)
            continue;
        /* The cell will be in doubt, and so may still point to what was put there. */
        let_escape(f, write.value);
        write.cell = lasting_cell(write.cell);
        for (; *each && (*each)->write.cell != write.cell; each = &(*each)->next)
            f->scopes.steps += i % 16 == 0;
        has_changed |= !*each || (write.is_computed && !(*each)->write.is_computed);
        *each = *each ? *each : scratch(f, sizeof **each);
        (*each)->write = (struct write){write.cell, .is_computed = write.is_computed ||
                                                                   (*each)->write.is_computed};
    }
    if (!--f->now.gathering)
        f->now.writes.count = first;
    return has_changed;
}

/* An input stays one where only code out of sight changes it. */
static void doubt_all(struct flow *f, const struct written *list, struct doubt doubt)
{
    for (; list; list = list->next) {
        struct cell *cell = list->write.cell;
        if (cell->root->is_gone || !cell->root->value)
            continue;
        if (list->write.is_computed) {
            const struct datum *before = load_cell(f, cell);
            let_escape(f, before);
            set_cell(f, cell,
                     open_datum(f, (struct opening){cell->type, "?", .doubt = doubt,
                                                    .is_from_loop = true,
                                                    .typical = typical_element(before)}));
        } else {
            change_cell(f, cell, doubt);
        }
    }
}

void doubt_gathered(struct flow *f, size_t first, uint32_t serial, struct doubt doubt)
{
    struct written *list = NULL;
    end_gathering(f, first, serial, &list);
    doubt_all(f, list, doubt);
}

struct trial open_trial(struct flow *f)
{
    return (struct trial){junction_open(f),
                          f->visits.count,
                          f->attribute_calls.count,
                          f->now.closures.count,
                          f->tracer ? f->tracer->accesses.count : 0,
                          f->tracer ? f->tracer->halvings.count : 0};
}

void undo_trial(struct flow *f, const struct trial *trial)
{
    size_t kept = trial->visits;
    junction_undo(f, &trial->junction);
    /* Code that was passed over or given up is noted only once. */
    for (size_t i = kept; i < f->visits.count; i++)
        if (f->visits.all[i].is_dead || f->visits.all[i].lost)
            f->visits.all[kept++] = f->visits.all[i];
        else
            trace_release(f->visits.all[i].trace);
    f->visits.count = kept;
    f->attribute_calls.count = trial->attribute_calls;
    f->now.closures.count = trial->closures;
    if (f->tracer) {
        f->tracer->accesses.count = trial->accesses;
        f->tracer->halvings.count = trial->halvings;
    }
}

static const struct datum *value_if_number(const struct cell *cell)
{
    return !cell->parent && !cell->is_gone && cell->name && cell->type->kind == TY_NUMBER
               ? cell->value
               : NULL;
}

/* The sum, product or largest of sizes that are inputs is one too, by its variable's name. */
static const struct datum *total_of(struct flow *f, const struct written *written,
                                    const struct repetition *repetition)
{
    const struct cell *cell = written->write.cell;
    if (!written->first || written->first->kind != DATUM_NUMBER ||
        cell->value->kind != DATUM_NUMBER || written->before_pass->kind != DATUM_OPEN ||
        f->now.is_dead || repetition->exposes || cell->type->value < VALUE_I32 ||
        cell->type->value > VALUE_U64)
        return NULL;
    const struct formula *step = formula_bare(cell->value->number);
    bool is_product = step->operation == OP_MULTIPLY;
    if ((!is_product && step->operation != OP_ADD && step->operation != OP_MAX) ||
        !formula_equals(written->first->number, is_product))
        return NULL;
    for (int side = 0; side < 2; side++) {
        const struct input *size = input_of(formula_bare(step->operand[!side]));
        if (formula_bare(step->operand[side]) == written->before_pass->open->number && size &&
            size->is_element && is_free_size(size))
            return open_datum(
                f, (struct opening){cell->type, cell->name,
                                    .may_be_zero =
                                        size->low < 1 || !(is_product || repetition->surely_runs)});
    }
    return NULL;
}

static bool is_counter(const struct repetition *repetition, const struct cell *cell)
{
    bool is = false;
    for (int i = 0; i < MOST_COUNTERS; i++)
        is |= repetition->counters[i] == cell;
    return is;
}

static bool has_other_integers(const struct written *list, const struct repetition *repetition)
{
    bool has = false;
    for (; list; list = list->next) {
        const struct code_type *type = list->write.cell->type;
        while (type->kind == TY_ARRAY)
            type = type->inner;
        has |= !is_counter(repetition, list->write.cell) &&
               (is_arithmetic(type) || type->kind == TY_POINTER);
    }
    return has;
}

/* A kernel's pointers that are no counters: as they enter the loop, or as a pass has set them. */
static void note_lost_addresses(struct flow *f, const struct repetition *repetition,
                                const struct written *list, size_t first)
{
    for (; list && f->tracer; list = list->next)
        if (!is_counter(repetition, list->write.cell) && !list->write.cell->root->is_gone &&
            list->write.cell->root->value)
            note_lost_address(f, read_cell(f, list->write.cell), repetition->node);
    for (size_t i = first; i < f->now.writes.count && f->tracer; i++)
        if (f->now.writes.all[i].cell->parent && !f->now.writes.all[i].cell->root->is_gone)
            note_lost_address(f, f->now.writes.all[i].value, repetition->node);
}

/* An earlier pass of an outer loop has left its list, with a counter that is gone. */
static struct written **known_writes(struct flow *f, const struct repetition *repetition)
{
    const void *identity[] = {repetition->node, f->frame->result, lost_in_loop};
    struct written **list =
        map_add(&f->now.kept, identity, sizeof identity, sizeof(struct written *));
    for (struct written **each = list; *each;)
        if ((*each)->write.cell->root->is_gone || is_counter(repetition, (*each)->write.cell))
            *each = (*each)->next;
        else
            each = &(*each)->next;
    for (int i = 0; i < MOST_COUNTERS && repetition->counters[i]; i++)
        *list = arena_copy(
            &f->scopes.scratch,
            &(struct written){{repetition->counters[i], .is_computed = true}, .next = *list},
            sizeof **list);
    return list;
}

static void doubt_before_pass(struct flow *f, struct written *list, struct doubt doubt)
{
    for (struct written *each = list; each; each = each->next)
        each->first = value_if_number(each->write.cell);
    doubt_all(f, list, doubt);
    for (struct written *each = list; each; each = each->next)
        each->before_pass = value_if_number(each->write.cell);
}

static void leave_after_pass(struct flow *f, struct written *list,
                             const struct repetition *repetition, const struct junction *start)
{
    for (struct written *each = list; each; each = each->next)
        each->total = f->tracer ? NULL : total_of(f, each, repetition);
    junction_restart(f, start);
    doubt_all(f, list, repetition->doubt);
    for (const struct written *each = list; each; each = each->next) {
        if (each->total)
            set_cell(f, each->write.cell, each->total);
        if (repetition->exposes && each->write.cell->root->kind != CELL_OWN)
            expose(f, each->write.cell->root);
    }
}

bool run_repeatedly(struct flow *f, struct repetition *repetition)
{
    struct written **list = known_writes(f, repetition);
    const struct formula *runs = doubtful_flag(f, repetition->doubt, PERSISTENT_BIT);
    for (int round = 0; round < MOST_ROUNDS && f->scopes.steps < f->scopes.most_steps; round++) {
        struct trial trial = open_trial(f);
        uint32_t serial = f->now.serial;
        note_lost_addresses(f, repetition, *list, SIZE_MAX);
        doubt_before_pass(f, *list, repetition->doubt);
        follow(f, repetition->is_counted ? taken_to_hold(f, repetition->doubt) : runs);
        size_t first = gather_writes(f);
        repetition->needs_another_round = false;
        repetition->pass(f, repetition);
        note_lost_addresses(f, repetition, *list, first);
        if (end_gathering(f, first, serial, list) || repetition->needs_another_round) {
            undo_trial(f, &trial);
            continue;
        }
        repetition->loses_integers = has_other_integers(*list, repetition);
        leave_after_pass(f, *list, repetition, &trial.junction);
        if (f->now.ways.count > trial.junction.ways)
            follow(f, negation(runs));
        return true;
    }
    doubt_all(f, *list, repetition->doubt);
    return false;
}
