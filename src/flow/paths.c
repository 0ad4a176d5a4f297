#include "flow/conversions.h"
#include "flow/expressions.h"

/* Past this, what a branch has required stays one condition. */
enum { MOST_SPLIT_GUARDS = 24 };

static uint32_t depth_of(const struct guard *guard)
{
    return guard ? guard->depth : 0;
}

static const struct guard *with_guard(struct flow *f, const struct guard *before, struct guard own)
{
    if (formula_equals(own.condition, true))
        return before;
    own.before = before;
    own.depth = depth_of(before) + 1;
    return memcpy(arena_alloc(&f->pool->arena, sizeof own), &own, sizeof own);
}

const struct formula *as_settled(struct flow *f, const struct formula *condition)
{
    enum { NEAREST = 32 };
    const struct formula *opposite = negation(condition);
    const struct guard *guard = f->now.guard;
    for (int i = 0; guard && i < NEAREST; i++, guard = guard->before)
        if (guard->condition == condition || guard->condition == opposite)
            return formula_whole(f->pool, VALUE_BOOL, guard->condition == condition);
    return condition;
}

const struct datum *on_this_path(struct flow *f, const struct datum *value)
{
    while (value->kind == DATUM_CHOICE ||
           (value->kind == DATUM_NUMBER && value->number->operation == OP_SELECT)) {
        const struct formula *truth = as_settled(
            f, value->kind == DATUM_CHOICE ? value->condition : value->number->operand[0]);
        if (!truth->is_constant)
            break;
        int arm = !truth->outcome.host.whole;
        value = value->kind == DATUM_CHOICE
                    ? value->arms[arm]
                    : number_datum(
                          f, formula_cast(value->number->operand[1 + arm], value->number->type));
    }
    return value;
}

static void narrow_path(struct flow *f, const struct formula *condition, bool is_test)
{
    condition = condition->is_constant ? condition : as_settled(f, condition);
    if (condition->is_constant)
        f->now.is_dead |= !condition->outcome.host.whole;
    else
        f->now.guard = with_guard(f, f->now.guard, (struct guard){condition, .is_test = is_test});
}

void follow(struct flow *f, const struct formula *condition)
{
    narrow_path(f, condition, true);
}

void assume(struct flow *f, const struct formula *condition)
{
    f->now.guard = with_guard(f, f->now.guard, (struct guard){condition, .is_test = true});
}

void require(struct flow *f, const struct formula *condition)
{
    const struct guard *before = f->now.guard;
    narrow_path(f, condition, false);
    f->now.ends += f->now.is_dead || f->now.guard != before;
}

void follow_unsure(struct flow *f, const struct formula *condition)
{
    f->now.guard =
        with_guard(f, f->now.guard, (struct guard){condition, .is_test = true, .is_unsure = true});
}

const struct guard *with_guards_since(struct flow *f, const struct guard *base,
                                      const struct guard *since)
{
    for (const struct guard *guard = f->now.guard; guard && guard != since; guard = guard->before)
        base = with_guard(f, base, *guard);
    return base;
}

void end_path(struct flow *f)
{
    f->now.ends += !f->now.is_dead;
    f->now.is_dead = true;
}

struct junction junction_open(struct flow *f)
{
    const struct reading *now = &f->now;
    return (struct junction){
        now->guard, now->trail.count, now->ways.count, now->cleanups.count, now->ends, now->is_dead,
        false};
}

void junction_reach(struct flow *f, struct junction *junction)
{
    struct reading *now = &f->now;
    if (now->is_dead)
        return;
    now->is_dead = true;
    struct way way = {junction, now->guard, .count = 0};
    size_t most = now->trail.count - junction->trail;
    uint32_t stamp = ++now->stamp;
    way.changes = most ? xmalloc(most * sizeof *way.changes) : NULL;
    for (size_t i = junction->trail; way.changes && i < now->trail.count; i++) {
        struct cell *cell = now->trail.all[i].cell;
        if (cell->stamp != stamp && !cell->is_gone)
            way.changes[way.count++] = (struct change){cell, cell->value};
        cell->stamp = stamp;
    }
    f->scopes.steps += (long)most / 4;
    PUSH(now->ways, way);
}

void junction_jump(struct flow *f, struct junction *junction)
{
    struct reading *now = &f->now;
    if (now->is_dead || now->guard != junction->guard || now->ways.count != junction->ways) {
        junction_reach(f, junction);
        return;
    }
    junction->is_taken = true;
    now->is_dead = true;
}

void junction_restart(struct flow *f, const struct junction *junction)
{
    struct reading *now = &f->now;
    for (; now->trail.count > junction->trail; now->trail.count--)
        LAST(now->trail).cell->value = LAST(now->trail).value;
    now->guard = junction->guard;
    now->is_dead = junction->was_dead;
}

void junction_undo(struct flow *f, const struct junction *junction)
{
    junction_restart(f, junction);
    for (; f->now.ways.count > junction->ways; f->now.ways.count--)
        free(LAST(f->now.ways).changes);
    f->now.ends = junction->ends;
}

static const struct guard *common_guard(const struct guard *a, const struct guard *b)
{
    while (a != b) {
        if (depth_of(a) > depth_of(b))
            a = a->before;
        else
            b = b->before;
    }
    return a;
}

/* The guards after `base` as one. */
static struct guard conjunction(struct flow *f, const struct guard *last, const struct guard *base)
{
    struct guard all = {formula_whole(f->pool, VALUE_BOOL, true), .is_test = false};
    for (; last != base; last = last->before) {
        all.condition = formula_binary(OP_AND, last->condition, all.condition);
        all.is_test |= last->is_test;
        all.is_unsure |= last->is_unsure;
    }
    return all;
}

static const struct guard *first_after(const struct guard *last, const struct guard *base)
{
    while (last != base && last->before != base)
        last = last->before;
    return last;
}

static bool has_condition(const struct guard *last, const struct guard *base,
                          const struct formula *condition)
{
    while (last != base && last->condition != condition)
        last = last->before;
    return last != base;
}

/* Each guard of one side holds if that side was taken; one that both have holds anyway. */
static const struct guard *with_implied(struct flow *f, const struct guard *result,
                                        const struct guard *last, const struct guard *fork,
                                        const struct way *other, const struct guard *base)
{
    if (last->depth - fork->depth > MOST_SPLIT_GUARDS) {
        struct guard all = conjunction(f, last, fork);
        all.condition = formula_binary(OP_OR, negation(fork->condition), all.condition);
        return with_guard(f, result, all);
    }
    if (last == fork)
        return result;
    result = with_implied(f, result, last->before, fork, other, base);
    struct guard own = *last;
    if (!has_condition(other->guard, base, own.condition))
        own.condition = formula_binary(OP_OR, negation(fork->condition), own.condition);
    return has_condition(result, base, own.condition) ? result : with_guard(f, result, own);
}

/* Sets a's guard to that of both. Returns what tells a from b. */
static const struct formula *merge_guards(struct flow *f, struct way *a, const struct way *b)
{
    const struct guard *base = common_guard(a->guard, b->guard);
    const struct guard *left = first_after(a->guard, base);
    const struct guard *right = first_after(b->guard, base);
    if (left != base && right != base && left->condition == negation(right->condition)) {
        const struct guard *both = with_implied(f, base, a->guard, left, b, base);
        a->guard = with_implied(f, both, b->guard, right, a, base);
        return left->condition;
    }
    struct guard own = conjunction(f, a->guard, base);
    struct guard other = conjunction(f, b->guard, base);
    const struct formula *selector = left == base ? negation(other.condition) : own.condition;
    own.condition = formula_binary(OP_OR, own.condition, other.condition);
    own.is_test |= other.is_test;
    own.is_unsure |= other.is_unsure;
    a->guard = with_guard(f, base, own);
    return selector;
}

/* The store is as the junction was opened, so a cell holds what a way that left it alone has. */
static void merge_ways(struct flow *f, struct way *a, struct way *b)
{
    const struct formula *selector = merge_guards(f, a, b);
    uint32_t stamp = ++f->now.stamp;
    size_t count = a->count;
    if (!a->count && !b->count)
        return;
    struct change *others = xcalloc(a->count + b->count, sizeof *others);
    a->changes = xreallocarray(a->changes, a->count + b->count, sizeof *a->changes);
    for (size_t i = 0; i < count; i++) {
        struct cell *cell = a->changes[i].cell;
        cell->stamp = stamp;
        cell->slot = (uint32_t)i;
        others[i].value = cell->value;
    }
    for (size_t i = 0; i < b->count; i++) {
        struct cell *cell = b->changes[i].cell;
        size_t slot = cell->stamp == stamp ? cell->slot : a->count++;
        if (cell->stamp != stamp)
            a->changes[slot] = (struct change){cell, cell->value};
        others[slot].value = b->changes[i].value;
    }
    for (size_t i = 0; i < a->count; i++) {
        struct change *change = &a->changes[i];
        if (!change->value || !others[i].value)
            change->value = change->value ? change->value : others[i].value;
        else if (!change->cell->is_gone)
            change->value = merged(f, selector, change->value, others[i].value);
    }
    free(others);
}

/* Ways that parted last meet first, so that each choice is on one condition. */
static struct way merge_all(struct flow *f, struct way *ways, size_t count)
{
    size_t top = 0;
    for (size_t next = 1; next <= count; next++) {
        while (top &&
               (next == count || depth_of(common_guard(ways[top - 1].guard, ways[top].guard)) >=
                                     depth_of(common_guard(ways[top].guard, ways[next].guard)))) {
            merge_ways(f, &ways[top - 1], &ways[top]);
            free(ways[top--].changes);
        }
        if (next < count)
            ways[++top] = ways[next];
    }
    return *ways;
}

static bool tests_only_status(const struct formula *formula)
{
    if (formula->is_constant || !(formula->input_bits & STATUS_BIT))
        return formula->is_constant;
    if (formula->operation == OP_OR) /* it holds where the calls succeed */
        return tests_only_status(formula->operand[0]) || tests_only_status(formula->operand[1]);
    return formula->depth < 8 && (input_of(formula) || (tests_only_status(formula->operand[0]) &&
                                                        (!formula->operand[1] ||
                                                         tests_only_status(formula->operand[1]))));
}

/* Where the other paths have ended, a test has become a requirement. */
static const struct guard *as_required(struct flow *f, const struct guard *last,
                                       const struct guard *base)
{
    VECTOR(const struct guard *) own = {0};
    for (; last != base && last; last = last->before)
        if (!tests_only_status(last->condition))
            PUSH(own, last);
    while (own.count) {
        struct guard guard = *own.all[--own.count];
        guard.is_test = false;
        base = with_guard(f, base, guard);
    }
    free(own.all);
    return base;
}

void junction_join(struct flow *f, struct junction *junction)
{
    struct reading *now = &f->now;
    size_t count = 0;
    if (junction->is_taken) {
        junction->is_taken = now->is_dead = false;
        return;
    }
    for (size_t i = junction->ways; i < now->ways.count; i++)
        count += now->ways.all[i].junction == junction;
    if (!count)
        return;
    junction_reach(f, junction);
    struct way *own = xmalloc((count + 1) * sizeof *own);
    size_t kept = junction->ways;
    bool has_jumps = false;
    count = 0;
    for (size_t i = junction->ways; i < now->ways.count; i++) {
        struct way way = now->ways.all[i];
        has_jumps |= way.junction != junction;
        *(way.junction == junction ? &own[count++] : &now->ways.all[kept++]) = way;
    }
    now->ways.count = kept;
    junction_restart(f, junction);
    struct way all = merge_all(f, own, count);
    for (size_t i = 0; i < all.count; i++) {
        struct cell *cell = all.changes[i].cell;
        PUSH(now->trail, (struct change){cell, cell->value});
        cell->value = all.changes[i].value;
    }
    now->is_dead = false;
    if (has_jumps)
        now->guard = all.guard;
    else if (now->ends != junction->ends)
        now->guard = as_required(f, all.guard, junction->guard);
    if (!has_jumps && now->guard == junction->guard)
        now->ends = junction->ends;
    free(all.changes);
    free(own);
}

/* Of two classes, or of two pointers to such: the one from which the other derives. Or null. */
static const struct code_type *common_base(struct flow *f, const struct code_type *a,
                                           const struct code_type *b)
{
    bool point = a->kind == TY_POINTER && b->kind == TY_POINTER;
    const struct code_type *left = point ? a->inner : a;
    const struct code_type *right = point ? b->inner : b;
    if (!is_record(left) || !is_record(right) || left->plain == right->plain)
        return NULL;
    return derives_from(&f->scopes, left, right)   ? b
           : derives_from(&f->scopes, right, left) ? a
                                                   : NULL;
}

struct operand merged_operands(struct flow *f, const struct formula *condition, struct operand a,
                               struct operand b)
{
    if (a.type && a.type == b.type && a.type->kind == TY_FUNCTION)
        return rvalue(a.type, merged(f, condition, a.datum, b.datum));
    if (!a.type || !b.type || a.type->kind == TY_VOID || b.type->kind == TY_VOID)
        return a.type && a.type->kind != TY_VOID ? a : b;
    if (a.is_lvalue && b.is_lvalue && a.type->plain == b.type->plain)
        return lvalue(is_const(a.type) ? a.type : b.type, merged(f, condition, a.datum, b.datum));
    const struct code_type *base = common_base(f, a.type, b.type);
    if (base && a.is_lvalue && b.is_lvalue)
        return lvalue(base, merged(f, condition, a.datum, b.datum));
    if (base)
        return rvalue(base, merged(f, condition, convert(f, a, base), convert(f, b, base)));
    if ((is_arithmetic(a.type) && b.type->kind != TY_RECORD && b.type->kind != TY_POINTER) ||
        (is_arithmetic(b.type) && a.type->kind == TY_UNSEEN)) {
        struct operand both =
            number_operand(f, formula_select(condition, as_number(f, a), as_number(f, b)));
        both.type = a.type->plain == b.type->plain ? a.type->plain : both.type;
        return both;
    }
    bool takes_second = is_arithmetic(a.type) ||
                        (b.type->kind == TY_RECORD && a.type->kind != TY_RECORD) ||
                        (!a.is_lvalue && a.datum->kind == DATUM_ZERO);
    const struct code_type *type = decayed(&f->scopes, takes_second ? b.type : a.type);
    return rvalue(type, merged(f, condition, convert(f, a, type), convert(f, b, type)));
}

static struct operand both_arms(struct flow *f, const struct formula *condition,
                                void (*take)(struct flow *f, const struct formula *condition),
                                arm_runner *arm, const void *context)
{
    struct junction junction = junction_open(f);
    struct operand results[2];
    bool is_live[2];
    for (int which = 0; which < 2; which++) {
        junction_restart(f, &junction);
        take(f, which ? negation(condition) : condition);
        results[which] = arm(f, which, context);
        is_live[which] = !f->now.is_dead;
        junction_reach(f, &junction);
    }
    junction_join(f, &junction);
    if (!is_live[0] || !is_live[1])
        return results[is_live[1]];
    return merged_operands(f, condition, results[0], results[1]);
}

struct operand branch(struct flow *f, const struct formula *condition, arm_runner *arm,
                      const void *context)
{
    const struct formula *truth = condition->is_constant ? condition : as_settled(f, condition);
    if (!truth->is_constant)
        return both_arms(f, condition, follow, arm, context);
    int taken = !truth->outcome.host.whole;
    /* Callers pass over the other arm only where they see a constant. */
    if (truth != condition) {
        struct junction here = junction_open(f);
        f->now.is_dead = true;
        arm(f, !taken, context);
        junction_restart(f, &here);
    }
    return arm(f, taken, context);
}

struct operand branch_unsure(struct flow *f, const struct formula *condition, arm_runner *arm,
                             const void *context)
{
    return both_arms(f, condition, follow_unsure, arm, context);
}

void leave_where(struct flow *f, const struct formula *condition, struct junction *junction)
{
    struct junction here = junction_open(f);
    follow(f, condition);
    junction_reach(f, junction);
    junction_restart(f, &here);
    follow(f, negation(condition));
}
