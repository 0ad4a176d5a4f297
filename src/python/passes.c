/* One pass that stands for all. What it changes is lost before it, unless that moves evenly. */
#include "flow/induction.h"
#include "flow/repetition.h"
#include "formula/program.h"
#include "python/containers.h"
#include "python/counters.h"
#include "python/loops.h"
#include "python/opens.h"
#include "python/tiles.h"

enum { MOST_ROUNDS = 6 };

static const char changed[] = "it is changed in a loop";

struct carried {
    struct cell *cell;
    const struct object *start; /* null if the loop is the first to bind it */
    const struct object *before,
        *after; /* in the latest pass; the second is null if that has no end */
    struct motion motion;
    bool is_changed;
};

struct passes {
    struct any_pass *pass;
    VECTOR(struct carried) carried;
    struct map places;
    uint32_t serial; /* of the last cell before the loop */
};

/* What is known of a variable in any pass, and after all. */
static const struct object *lost_in_passes(struct python *p, const struct passes *all,
                                           const struct carried *each, const struct object *value)
{
    /* A list of sizes in which some are replaced is still one. */
    if (!each->cell->name && each->start && each->after && is_of_inputs(p, each->start) &&
        each->after->kind == PY_OPEN && is_of_inputs(p, each->after))
        return open_value(p, (struct open){each->after->open->name, .traits.low = 1});
    if (value->kind == PY_TILE)
        return tile_after_passes(p, value, (struct doubt){changed, all->pass->loop->node->first});
    return lost_value(p, all->pass->loop->node, changed);
}

static bool is_steady(const struct object *start, const struct object *written)
{
    return start == written || (is_data(start) && is_data(written)) ||
           (start->kind == PY_NUMBER && written->kind == PY_NUMBER &&
            start->number == written->number) ||
           (start->kind == PY_TILE && written->kind == PY_TILE &&
            is_same_tile(start->tile, written->tile));
}

/* Before the pass is taken back. True if what it did was not allowed for. */
static bool note_ends(struct python *p, struct passes *all, size_t first_write)
{
    const struct reading *now = &p->flow.now;
    bool is_news = false;
    for (size_t i = first_write; i < now->writes.count; i++) {
        struct cell *cell = now->writes.all[i].cell;
        size_t *place = cell->is_gone || (!cell->name && cell->serial > all->serial)
                            ? NULL
                            : map_add(&all->places, &cell, sizeof(struct cell *), sizeof *place);
        if (place && !*place) {
            PUSH(all->carried, (struct carried){.cell = cell});
            *place = all->carried.count;
        }
    }
    for (size_t i = 0; i < all->carried.count; i++) {
        struct carried *each = &all->carried.all[i];
        each->after = now->is_dead ? NULL : cell_value(each->cell);
        if (each->motion.operation && each->after &&
            !is_same_motion(each->motion,
                            motion_between(each->before, each->after, all->pass->number))) {
            each->motion = (struct motion){0};
            is_news = true;
        }
    }
    return is_news;
}

/* With the store as it was before the pass. True if another variable has turned out to change. */
static bool note_changes(struct python *p, struct passes *all, size_t first_write, uint32_t serial)
{
    const struct reading *now = &p->flow.now;
    bool is_news = false;
    for (size_t i = first_write; i < now->writes.count; i++) {
        const struct write *write = &now->writes.all[i];
        const size_t *place = map_find(&all->places, &write->cell, sizeof(struct cell *));
        struct carried *each = place ? &all->carried.all[*place - 1] : NULL;
        if (!each || each->is_changed)
            continue;
        each->start = cell_value(each->cell);
        if (!each->start || is_steady(each->start, write->value->python))
            continue;
        each->is_changed = true;
        is_news |= each->cell->serial <= serial || serial == all->serial;
        if (p->kernel && each->after)
            each->motion = motion_between(each->start, each->after, all->pass->number);
    }
    return is_news;
}

static void enter_pass(struct python *p, struct passes *all)
{
    for (size_t i = 0; i < all->carried.count; i++) {
        struct carried *each = &all->carried.all[i];
        if (!each->is_changed)
            continue;
        each->before = each->motion.operation
                           ? moved_value(p, each->start, each->motion, all->pass->number)
                           : lost_in_passes(p, all, each, each->start);
        write_value(p, each->cell, each->before);
    }
    all->pass->enter(p, all->pass);
}

/* The sum, product or largest of sizes that are inputs is one too, by its variable's name. */
static const struct object *total_of(struct python *p, const struct carried *each)
{
    if (p->kernel || !each->is_changed || !each->after || !each->cell->name || !each->before ||
        each->after->kind != PY_NUMBER || each->start->kind != PY_NUMBER ||
        each->start->number->input_bits & LOST_BIT)
        return NULL;
    const struct formula *own = each->before->open->number;
    const struct formula *step = each->after->number;
    while (step->operation == OP_SELECT && (step->operand[1] == own || step->operand[2] == own))
        step = step->operand[step->operand[1] == own ? 2 : 1];
    if (step->operation != OP_MULTIPLY && step->operation != OP_ADD && step->operation != OP_MAX)
        return NULL;
    const struct formula *size = step->operand[step->operand[0] == own];
    const struct input *input = input_of(formula_bare(size));
    return (step->operand[0] == own || step->operand[1] == own) && input && input->is_element &&
                   !input->lost
               ? open_value(p, (struct open){each->cell->name, .traits.low = 1, .is_number = true})
               : NULL;
}

static void leave_passes(struct python *p, struct passes *all)
{
    for (size_t i = 0; i < all->carried.count; i++) {
        struct carried *each = &all->carried.all[i];
        const struct object *total = total_of(p, each);
        const struct object *last = each->after   ? each->after
                                    : each->start ? each->start
                                                  : &none_value;
        /* What a pass has imported or defined is the same in each. */
        bool is_definition = !each->start && last->kind >= PY_FUNCTION && last->kind <= PY_KERNEL;
        if (each->is_changed || !each->start)
            write_value(p, each->cell,
                        total           ? total
                        : is_definition ? last
                                        : lost_in_passes(p, all, each, last));
    }
}

static bool has_counter(const struct passes *all)
{
    bool has = false;
    for (size_t i = 0; i < all->carried.count; i++)
        has |= all->carried.all[i].motion.operation != OP_LITERAL;
    return has;
}

/* False if it must be run again; it has then been taken back. */
static bool run_round(struct python *p, struct passes *all, const struct formula *runs,
                      bool needs_counter)
{
    struct flow *f = &p->flow;
    struct trial trial = open_trial(f);
    struct junction *outer = p->now->breaks;
    uint32_t serial = f->now.serial;
    follow(f, runs);
    struct junction breaks = junction_open(f);
    const struct guard *entry = f->now.guard;
    p->now->breaks = &breaks;
    enter_pass(p, all);
    const struct guard *tested = f->now.guard;
    size_t first_write = gather_writes(f);
    all->pass->loop->body(p, all->pass->loop);
    p->now->breaks = outer;
    bool is_news = note_ends(p, all, first_write);
    for (size_t i = 0; p->kernel && i < all->carried.count; i++)
        note_motion(
            p, all->pass->loop->node, all->carried.all[i].motion,
            (const struct object *const[]){all->carried.all[i].start, all->carried.all[i].before},
            trial.accesses);
    if (p->kernel)
        doubt_later_passes(f, trial.accesses, all->pass->number, entry, tested);
    junction_join(f, &breaks);
    junction_restart(f, &trial.junction);
    is_news |= note_changes(p, all, first_write, serial);
    if (!--f->now.gathering)
        f->now.writes.count = first_write;
    if (is_news || (needs_counter && !has_counter(all))) {
        undo_trial(f, &trial);
        return false;
    }
    if (f->now.ways.count > trial.junction.ways)
        follow(f, negation(runs));
    return true;
}

bool run_any_pass(struct python *p, struct any_pass *pass, bool needs_counter)
{
    struct flow *f = &p->flow;
    struct passes all = {pass, .serial = f->now.serial};
    const struct formula *runs = taken_to_hold(f, (struct doubt){changed, pass->loop->node->first});
    bool is_done = false;
    if (p->kernel)
        pass->number = pass_number(p, pass->loop->node);
    for (int round = 0; !is_done && !is_spent(p) && !(round && needs_counter && !has_counter(&all));
         round++) {
        is_done = run_round(p, &all, runs, needs_counter);
        p->last_step = !is_done && round == MOST_ROUNDS ? -1 : p->last_step;
    }
    if (is_done)
        leave_passes(p, &all);
    free(all.carried.all);
    map_free(&all.places);
    return is_done;
}
