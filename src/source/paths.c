/* Paths through branches: each has its guard, and where they join their values become choices. */
#include "source/interpreter.h"

/* A path that waits at a junction. */
struct way {
    const struct guard *guard;
    struct way *before;
    size_t count;
    struct change changes[];
};

void follow(struct interpreter *in, const struct formula *condition)
{
    condition = formula_cast(condition, VALUE_BOOL);
    if (condition->is_constant && !condition->outcome.problem) {
        in->is_dead |= !condition->outcome.host.whole;
        return;
    }
    in->guard =
        arena_copy(&in->pool->arena, &(struct guard){condition, in->guard}, sizeof *in->guard);
}

void require(struct interpreter *in, const struct formula *condition)
{
    in->losses += !in->is_dead;
    follow(in, condition);
}

void end_path(struct interpreter *in)
{
    in->losses += !in->is_dead;
    in->is_dead = true;
}

struct junction junction_open(struct interpreter *in)
{
    return (struct junction){in->trail.count, in->serial, in->losses, in->guard, in->is_dead, NULL};
}

void junction_reach(struct interpreter *in, struct junction *junction)
{
    if (junction && !in->is_dead) {
        size_t most = in->trail.count - junction->mark;
        struct way *way = arena_alloc(&in->arena, sizeof *way + most * sizeof *way->changes);
        for (size_t i = junction->mark; i < in->trail.count; i++) {
            struct variable *variable = in->trail.all[i].variable;
            if (variable->serial <= junction->serial)
                way->changes[way->count++] = (struct change){variable, variable->value};
        }
        in->effort -= (long)most;
        way->guard = in->guard;
        way->before = junction->last_way;
        junction->last_way = way;
    }
    end_path(in);
}

void junction_restart(struct interpreter *in, const struct junction *junction)
{
    while (in->trail.count > junction->mark) {
        const struct change *change = &in->trail.all[--in->trail.count];
        change->variable->value = change->value;
    }
    in->guard = junction->guard;
    in->is_dead = junction->was_dead;
}

/* What holds on the way, since the junction. Whether CUDA's calls succeed may be left out. */
static const struct formula *condition_of(const struct interpreter *in, const struct guard *guard,
                                          const struct guard *since, bool with_status)
{
    enum { MOST_CONDITIONS = 64 };
    const struct formula *all = formula_whole(in->pool, VALUE_BOOL, true);
    for (int count = 0; guard && guard != since; guard = guard->before) {
        if (!with_status && guard->condition->input_bits & STATUS_BIT)
            continue;
        if (++count > MOST_CONDITIONS)
            return with_status ? formula_lost(in->pool, VALUE_BOOL,
                                              "it depends on over 64 conditions", NULL)
                               : all;
        all = formula_binary(OP_AND, guard->condition, all);
    }
    return all;
}

/* Returns the variables that some way changes; each has its joined value as `merged`. */
static struct variable **merge_values(struct interpreter *in, const struct junction *junction,
                                      const struct formula *condition, size_t *count)
{
    VECTOR(struct variable *) changed = {0};
    for (const struct way *way = junction->last_way; way; way = way->before) {
        for (size_t i = 0; i < way->count; i++) {
            struct variable *variable = way->changes[i].variable;
            if (!variable->merged)
                PUSH(changed, variable);
            variable->merged = variable->incoming = variable->value;
        }
    }
    for (const struct way *way = junction->last_way; way && changed.count; way = way->before) {
        bool is_last = way == junction->last_way;
        const struct formula *taken =
            condition || is_last ? condition : condition_of(in, way->guard, junction->guard, true);
        for (size_t i = 0; i < way->count; i++)
            way->changes[i].variable->incoming = way->changes[i].value;
        for (size_t i = 0; i < changed.count; i++) {
            struct variable *variable = changed.all[i];
            variable->merged = is_last
                                   ? variable->incoming
                                   : formula_select(taken, variable->incoming, variable->merged);
            variable->incoming = variable->value;
        }
    }
    *count = changed.count;
    return changed.all;
}

void junction_join(struct interpreter *in, struct junction *junction,
                   const struct formula *condition)
{
    junction_restart(in, junction);
    size_t count;
    struct variable **changed = merge_values(in, junction, condition, &count);
    for (size_t i = 0; i < count; i++) {
        assign(in, changed[i], changed[i]->merged);
        changed[i]->merged = NULL;
    }
    free(changed);

    size_t ways = 0;
    for (const struct way *way = junction->last_way; way; way = way->before)
        ways++;
    in->losses -= ways;
    in->is_dead |= ways == 0;
    if (ways == 1) {
        in->guard = junction->last_way->guard;
    } else if (ways && in->losses != junction->losses) {
        const struct formula *any = formula_whole(in->pool, VALUE_BOOL, false);
        for (const struct way *way = junction->last_way; way; way = way->before)
            any = formula_binary(OP_OR, condition_of(in, way->guard, junction->guard, false), any);
        follow(in, any);
    }
    junction->last_way = NULL;
}
