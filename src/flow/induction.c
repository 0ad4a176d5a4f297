#include "flow/induction.h"

#include "flow/conversions.h"
#include "flow/expressions.h"
#include "flow/jumps.h"
#include "flow/loops.h"
#include "flow/members.h"
#include "flow/reading.h"
#include "flow/repetition.h"
#include "flow/statements.h"
#include "flow/store.h"
#include "flow/tracing.h"
#include "formula/trend.h"

enum { MOST_UNROLLED = 8, LAST_SHIFT = 31 };

/* A variable that each pass moves by the same amount. */
struct counter {
    struct cell *cell;
    const struct node *step;
    enum operation operation;
    const struct formula *amount;
    const struct datum *start;
};

struct induction {
    struct repetition repetition;
    struct counter counters[MOST_COUNTERS];
    size_t count;
    const struct formula *passes; /* before this one */
    const struct formula *runs;   /* its test before the first pass, if it shifts */
    bool has_exits;               /* besides its test; or that is not monotonic */
};

static bool is_halving(const struct counter *counter)
{
    return counter->operation == OP_DIVIDE || counter->operation == OP_SHIFT_RIGHT;
}

static bool is_geometric(const struct counter *counter)
{
    return counter->operation != OP_ADD && counter->operation != OP_SUBTRACT;
}

/* OP_LITERAL for an operator that makes no counter. */
static enum operation operation_of(enum word_id word)
{
    static const uint8_t operations[W_SHIFT_RIGHT + 1] = {
        [W_PLUS] = OP_ADD,     [W_MINUS] = OP_SUBTRACT,        [W_STAR] = OP_MULTIPLY,
        [W_SLASH] = OP_DIVIDE, [W_SHIFT_LEFT] = OP_SHIFT_LEFT, [W_SHIFT_RIGHT] = OP_SHIFT_RIGHT};
    return word < COUNT_OF(operations) ? operations[word] : OP_LITERAL;
}

/* Of i++, i += a and i = i + a. Sets the amount's node, which stays null for 1. */
static enum operation read_step(const struct node *step, const struct node **amount)
{
    if ((step->kind != NODE_PREFIX && step->kind != NODE_POSTFIX && step->kind != NODE_ASSIGN) ||
        step->a->kind != NODE_NAME)
        return OP_LITERAL;
    enum word_id word = operator_of(step);
    if (step->kind != NODE_ASSIGN)
        return word == W_INCREMENT ? OP_ADD : word == W_DECREMENT ? OP_SUBTRACT : OP_LITERAL;
    *amount = step->b;
    if (word != W_ASSIGN)
        return operation_of(word - W_PLUS_ASSIGN + W_PLUS);
    if (step->b->kind != NODE_BINARY || !is_spelled_alike(step->a, step->b->a))
        return OP_LITERAL;
    *amount = step->b->b;
    return operation_of(operator_of(step->b));
}

static bool can_count(const struct induction *loop, const struct cell *cell)
{
    bool can = !cell->parent && cell->kind == CELL_LOCAL && cell->value &&
               (cell->type->kind == TY_POINTER ||
                (cell->type->kind == TY_NUMBER && cell->type->value <= VALUE_U64));
    for (size_t i = 0; i < loop->count; i++)
        can &= loop->counters[i].cell != cell;
    return can && loop->count < MOST_COUNTERS;
}

/* It is only a guess, which the pass confirms. */
static void add_counter(struct flow *f, struct induction *loop, const struct node *step)
{
    const struct node *amount = NULL;
    if (step->kind == NODE_BINARY && operator_of(step) == W_COMMA) {
        add_counter(f, loop, step->a);
        add_counter(f, loop, step->b);
        return;
    }
    struct counter counter = {.step = step, .operation = read_step(step, &amount)};
    struct meaning name = counter.operation == OP_LITERAL
                              ? (struct meaning){.kind = MEANS_NOTHING}
                              : look_up(&f->scopes, step->a, f->frame->scope);
    if (name.kind != MEANS_OBJECT || name.datum->kind != DATUM_ADDRESS ||
        !can_count(loop, name.datum->cell))
        return;
    struct trial trial = open_trial(f);
    counter.amount = amount ? as_number(f, evaluate(f, amount)) : int_value(f, 1);
    undo_trial(f, &trial);
    counter.cell = name.datum->cell;
    counter.start = counter.cell->value;
    bool shifts = counter.operation >= OP_SHIFT_LEFT;
    if (is_geometric(&counter)
            ? formula_equals(counter.amount, shifts ? 1 : 2) && is_arithmetic(counter.cell->type)
            : counter.amount->type <= VALUE_EXACT && !(counter.amount->input_bits & LOST_BIT))
        loop->counters[loop->count++] = counter;
}

static const struct datum *moved(struct flow *f, const struct counter *counter,
                                 const struct datum *value, enum operation operation,
                                 const struct formula *amount)
{
    const struct code_type *type = counter->cell->type;
    if (type->kind != TY_POINTER)
        return number_datum(
            f, formula_cast(formula_binary(operation, number_of(f, value, type), amount),
                            type->value));
    amount = formula_cast(amount, VALUE_EXACT);
    return offset_address(
        f, value, type->inner,
        operation == OP_ADD ? amount : formula_binary(OP_SUBTRACT, int_value(f, 0), amount));
}

/* It is computed exactly, as the loop's step answers for where it first wraps. */
static const struct datum *value_after(struct flow *f, const struct counter *counter,
                                       const struct formula *passes)
{
    passes = formula_cast(passes, VALUE_EXACT);
    if (!is_geometric(counter))
        return moved(f, counter, counter->start, counter->operation,
                     formula_binary(OP_MULTIPLY, passes, counter->amount));
    const struct formula *start = number_of(f, counter->start, counter->cell->type);
    return moved(f, counter, number_datum(f, formula_cast(start, VALUE_EXACT)),
                 is_halving(counter) ? OP_SHIFT_RIGHT : OP_SHIFT_LEFT, passes);
}

static bool is_same_value(const struct datum *a, const struct datum *b)
{
    if (a != b && a->kind == DATUM_CHOICE && b->kind == DATUM_CHOICE)
        return a->condition == b->condition && is_same_value(a->arms[0], b->arms[0]) &&
               is_same_value(a->arms[1], b->arms[1]);
    return a == b || (a->kind == DATUM_NUMBER && b->kind == DATUM_NUMBER && a->number == b->number);
}

/* Drops the counters that the pass has moved in another way. */
static void confirm_counters(struct flow *f, struct induction *loop, const struct datum **before)
{
    size_t kept = 0;
    for (size_t i = 0; i < loop->count; i++) {
        const struct counter *each = &loop->counters[i];
        if (!f->now.is_dead &&
            is_same_value(each->cell->value,
                          moved(f, each, before[i], each->operation, each->amount)))
            loop->counters[kept++] = *each;
    }
    loop->repetition.needs_another_round = kept < loop->count;
    loop->count = kept;
}

static bool comes_after(const struct guard *guard, const struct guard *earlier)
{
    while (guard && earlier && guard->depth > earlier->depth)
        guard = guard->before;
    return !earlier || guard == earlier;
}

bool doubt_later_passes(struct flow *f, size_t first, const struct formula *passes,
                        const struct guard *entry, const struct guard *tested)
{
    bool is_sure = true;
    for (const struct guard *guard = f->now.guard; guard && guard != entry; guard = guard->before)
        is_sure &= only_tightens(guard->condition, passes);
    for (size_t i = first; i < f->tracer->accesses.count; i++) {
        struct access *access = &f->tracer->accesses.all[i];
        access->is_unsure |=
            !is_sure || (f->now.guard != tested && !comes_after(access->guard, f->now.guard));
    }
    return !is_sure || f->now.guard != tested || f->now.is_dead;
}

static bool has_global_access(const struct tracer *tracer, size_t first)
{
    while (first < tracer->accesses.count &&
           tracer->accesses.all[first].indexed.kind != BUFFER_GLOBAL)
        first++;
    return first < tracer->accesses.count;
}

static void note_counters(struct flow *f, const struct induction *loop, const struct datum **before,
                          size_t first)
{
    struct tracer *tracer = f->tracer;
    for (size_t i = 0; i < loop->count; i++) {
        const struct counter *each = &loop->counters[i];
        const struct code_type *type = each->cell->type;
        const struct node *test = loop->repetition.node->b;
        if (is_halving(each)) {
            PUSH(tracer->halvings,
                 (struct halving){loop->repetition.node, number_of(f, each->start, type),
                                  before[i]->number, loop->runs, first, tracer->accesses.count});
        } else if (!is_geometric(each) && is_arithmetic(type) && test &&
                   has_global_access(tracer, first) && mentions_name(test, each->step->a->symbol)) {
            PUSH(tracer->occurrences,
                 (struct occurrence){each->cell->value->number, .node = each->step});
            PUSH(tracer->accesses, (struct access){ACCESS_STEP, .offset = each->cell->value->number,
                                                   .guard = f->now.guard, .node = each->step,
                                                   .occurrences = tracer->occurrences.count});
        }
    }
}

static void any_pass(struct flow *f, struct repetition *repetition)
{
    struct induction *loop = (struct induction *)repetition;
    const struct datum *before[MOST_COUNTERS];
    const struct guard *entry = f->now.guard;
    size_t first = f->tracer->accesses.count;
    for (size_t i = 0; i < loop->count; i++) {
        before[i] = value_after(f, &loop->counters[i], loop->passes);
        set_cell(f, loop->counters[i].cell, before[i]);
    }
    follow(f, loop_goes_on(f, repetition->node));
    const struct guard *tested = f->now.guard;
    run_loop_pass(f, repetition->node);
    confirm_counters(f, loop, before);
    if (!repetition->needs_another_round)
        note_counters(f, loop, before, first);
    loop->has_exits = doubt_later_passes(f, first, loop->passes, entry, tested);
}

static const struct formula *goes_on_after(struct flow *f, const struct induction *loop,
                                           const struct formula *passes)
{
    for (size_t i = 0; i < loop->count; i++)
        set_cell(f, loop->counters[i].cell, value_after(f, &loop->counters[i], passes));
    struct trial trial = open_trial(f);
    const struct formula *truth = loop_goes_on(f, loop->repetition.node);
    undo_trial(f, &trial);
    return truth;
}

static const struct formula *new_passes(struct flow *f, signed_wide most)
{
    return formula_input(f->pool, VALUE_I64,
                         (struct input){loop_pass, 0, most, .is_of_thread = true});
}

/* A loop for the rest may go on from the counters: they stand at the first pass that was not made.
 */
static void leave_counters(struct flow *f, const struct induction *loop)
{
    const struct node *node = loop->repetition.node;
    const struct node rest = {.first = node->end, .end = f->frame->body->end};
    bool is_used = false;
    for (size_t i = 0; i < loop->count; i++)
        is_used |= !(node->a && node->a->kind >= NODE_GROUP &&
                     mentions_name(node->a, loop->counters[i].step->a->symbol)) &&
                   mentions_name(&rest, loop->counters[i].step->a->symbol);
    if (!is_used || loop->has_exits || !node->b)
        return;
    for (int count = 0; count <= MOST_UNROLLED; count++) {
        const struct formula *goes_on = goes_on_after(f, loop, int_value(f, count));
        if (formula_equals(goes_on, false))
            return;
        if (!goes_on->is_constant)
            break;
    }
    const struct formula *passes = new_passes(f, input_of(loop->passes)->high);
    const struct formula *last_ran = goes_on_after(
        f, loop, formula_binary(OP_SUBTRACT, formula_cast(passes, VALUE_EXACT), int_value(f, 1)));
    require(f, formula_binary(OP_OR, formula_binary(OP_EQUAL, passes, int_value(f, 0)), last_ran));
    require(f, negation(goes_on_after(f, loop, passes)));
}

/* Whether the test is a constant for so many passes, and then false. */
static bool soon_ends(struct flow *f, const struct induction *loop)
{
    struct trial trial = open_trial(f);
    bool does = formula_equals(goes_on_after(f, loop, int_value(f, MOST_UNROLLED)), false);
    undo_trial(f, &trial);
    return does;
}

static void find_counters(struct flow *f, struct induction *loop)
{
    const struct node *node = loop->repetition.node;
    if (node->c)
        add_counter(f, loop, node->c);
    EACH_NODE (statement, node->d->kind == NODE_BLOCK ? node->d->a : NULL)
        add_counter(f, loop, statement);
    bool shifts = false;
    for (size_t i = 0; i < loop->count; i++) {
        loop->repetition.counters[i] = loop->counters[i].cell;
        shifts |= is_geometric(&loop->counters[i]);
    }
    loop->passes = new_passes(f, shifts ? LAST_SHIFT : INT64_MAX);
    if (!shifts)
        return;
    struct trial trial = open_trial(f);
    loop->runs = loop_goes_on(f, node);
    undo_trial(f, &trial);
}

bool run_by_induction(struct flow *f, const struct node *node)
{
    struct induction loop = {
        {node, any_pass, .doubt = {changed_in_loop, source_place(f, node)}, .is_counted = true},
        .count = 0};
    if (node->flags & NODE_UNKNOWN_MACRO || f->now.is_dead)
        return false;
    find_counters(f, &loop);
    if (!loop.count)
        return false;
    bool is_short = soon_ends(f, &loop);
    if (is_short && is_in_set(&f->tracer->unrolled, node))
        return false;
    struct trial trial = open_trial(f);
    if (!run_repeatedly(f, &loop.repetition)) {
        run_opaque(f, node, "its loop takes more steps than are followed");
        return true;
    }
    if (!is_short || !loop.repetition.loses_integers) {
        leave_counters(f, &loop);
        return true;
    }
    add_to_set(&f->tracer->unrolled, node);
    undo_trial(f, &trial);
    return false;
}
