#include "flow/loops.h"

#include "flow/conversions.h"
#include "flow/destruction.h"
#include "flow/effects.h"
#include "flow/expressions.h"
#include "flow/giving_up.h"
#include "flow/induction.h"
#include "flow/jumps.h"
#include "flow/members.h"
#include "flow/reading.h"
#include "flow/repetition.h"
#include "flow/statements.h"
#include "flow/variables.h"
#include "formula/bounds.h"

enum {
    MOST_PASSES = 256,
    MOST_LAUNCHING_PASSES = 32,
    MOST_OPEN_PASSES = 70, /* enough to shift 64 bits away */
    MOST_ELEMENTS = 64,
    UNROLLING_STEPS = 20000,
    LAUNCHING_STEPS = 200000,
    LONGEST_GEOMETRIC_LOOP = 300,
};

const char changed_in_loop[] = "it is changed in a loop";

struct loop {
    struct repetition repetition;
    struct junction breaks;
    const struct node *step; /* i++, i -= 2 and the like, where the test compares that i; or null */
    const struct formula *start;
    struct operand range;
};

static void run_body(struct flow *f, const struct node *body)
{
    struct junction *outer = f->frame->continues;
    struct junction continues = junction_open(f);
    f->frame->continues = &continues;
    run_statement(f, body);
    f->frame->continues = outer;
    junction_join(f, &continues);
}

void run_loop_pass(struct flow *f, const struct node *node)
{
    run_body(f, node->d);
    if (node->c && !f->now.is_dead)
        evaluate_discarded(f, node->c);
}

const struct formula *loop_goes_on(struct flow *f, const struct node *node)
{
    if (!node->b || f->now.is_dead ||
        (node->b->kind == NODE_LITERAL && is_word(node->b->token, W_ZERO)))
        return formula_whole(f->pool, VALUE_BOOL, !node->b);
    const struct formula *truth = evaluate_condition(f, node->b);
    return node->flags & NODE_UNKNOWN_MACRO
               ? doubtful_flag(f, (struct doubt){changed_in_loop, node->first}, PERSISTENT_BIT)
               : truth;
}

static const struct node *counting_step(const struct node *node, const struct node *step)
{
    const struct node *test = node->b;
    if (!step || !test || test->kind != NODE_BINARY || operator_of(test) < W_LESS ||
        operator_of(test) > W_UNEQUAL || test->a->kind != NODE_NAME)
        return NULL;
    enum word_id word = operator_of(step);
    if (step->kind == NODE_BINARY && word == W_COMMA)
        return counting_step(node, step->b) ? step->b : counting_step(node, step->a);
    bool counts = step->kind == NODE_ASSIGN
                      ? word == W_PLUS_ASSIGN || word == W_MINUS_ASSIGN
                      : (step->kind == NODE_PREFIX || step->kind == NODE_POSTFIX) &&
                            (word == W_INCREMENT || word == W_DECREMENT);
    return counts && step->a->kind == NODE_NAME && step->a->symbol == test->a->symbol ? step : NULL;
}

static const struct formula *number_aside(struct flow *f, const struct node *node)
{
    const struct formula *number = f->scopes.constants.value_of(f, node, f->frame->scope).number;
    return formula_cast(number ? number : int_value(f, 0), VALUE_EXACT);
}

static const struct formula *stride_of(struct flow *f, const struct node *step)
{
    const struct formula *stride =
        step->kind == NODE_ASSIGN ? number_aside(f, step->b) : int_value(f, 1);
    return operator_of(step) == W_DECREMENT || operator_of(step) == W_MINUS_ASSIGN
               ? formula_binary(OP_SUBTRACT, int_value(f, 0), stride)
               : stride;
}

static bool counts_far(struct flow *f, const struct loop *loop, signed_wide most)
{
    const struct node *test = loop->repetition.node->b;
    const struct formula *passes = formula_binary(
        OP_DIVIDE, formula_binary(OP_SUBTRACT, number_aside(f, test->b), number_aside(f, test->a)),
        stride_of(f, loop->step));
    return formula_is_whole(passes) && passes->outcome.host.whole > most;
}

/* It doubles or halves something, and so may end within the bits of a number. */
static bool is_geometric(const struct loop *loop)
{
    const struct node *node = loop->repetition.node;
    if (loop->step || node->end - node->first > LONGEST_GEOMETRIC_LOOP)
        return false;
    for (const struct token *at = node->first; at < node->end; at++)
        if (is_between(at, W_STAR, W_SLASH) || is_between(at, W_STAR_ASSIGN, W_SLASH_ASSIGN) ||
            is_word(at, W_SHIFT_LEFT) || is_word(at, W_SHIFT_LEFT_ASSIGN) ||
            (is_word(at, W_GREATER) && (is_word(at + 1, W_GREATER) || is_word(at + 1, W_AT_LEAST))))
            return true;
    return false;
}

/* A constant that has overflowed has no defined value, and one that has wrapped to 0 stays so. */
static bool is_stuck(const struct formula *constant)
{
    const struct formula *culprit = constant->outcome.culprit;
    return constant->outcome.problem ||
           (culprit && (formula_equals(constant, 0) ||
                        (culprit->operation != OP_CAST &&
                         (culprit->type == VALUE_I32 || culprit->type == VALUE_I64))));
}

static bool has_stuck_counter(const struct formula *condition)
{
    for (int i = 0; i < 2 && condition->operand[i] && !condition->is_constant; i++) {
        const struct formula *operand = condition->operand[i];
        if (operand->is_constant ? is_stuck(operand)
                                 : operand->type == VALUE_BOOL && has_stuck_counter(operand))
            return true;
    }
    return false;
}

static bool can_hold(struct flow *f, const struct formula *condition)
{
    struct program program = {0};
    struct bounds bounds;
    size_t step = program_add(&program, condition);
    struct interval *box = xcalloc(program.inputs.count, sizeof *box);
    for (size_t i = 0; i < program.inputs.count; i++) {
        const struct input *input = input_of(program.inputs.all[i]);
        box[i] =
            (struct interval){input->low == 1 && !input->is_given ? 0 : input->low, input->high};
    }
    bounds_open(&bounds, &program);
    bounds_start(&bounds, box);
    bool can = bounds_of(&bounds, step)->range.high > 0;
    f->scopes.steps += (long)program.steps.count;
    bounds_close(&bounds);
    program_free(&program);
    free(box);
    return can;
}

/* For as long as its test turns on the same inputs. False if it has not ended by then. */
static bool unroll_on_inputs(struct flow *f, struct loop *loop, const struct formula *condition)
{
    const struct node *node = loop->repetition.node;
    uint64_t inputs = condition->input_bits;
    long last_step = f->scopes.steps + UNROLLING_STEPS;
    for (int pass = 0; pass < MOST_OPEN_PASSES && f->scopes.steps < last_step && has_steps_left(f);
         pass++) {
        if (condition->input_bits & (LOST_BIT | ~inputs))
            return false;
        /* The few inputs that get so far never leave the loop. */
        if (has_stuck_counter(condition)) {
            if (pass > 0)
                end_path(f);
            return pass > 0;
        }
        if (condition->is_constant ? !condition->outcome.host.whole : !can_hold(f, condition))
            return true;
        leave_where(f, negation(condition), &loop->breaks);
        run_loop_pass(f, node);
        const struct formula *before = condition;
        if ((condition = loop_goes_on(f, node)) == before)
            return false;
    }
    return false;
}

/* False if passes are left; the next then starts with its test. */
static bool unroll(struct flow *f, struct loop *loop)
{
    const struct node *node = loop->repetition.node;
    bool launches = leads_to_launch(f, node);
    int most = launches || f->tracer ? MOST_LAUNCHING_PASSES : MOST_PASSES;
    int open_passes = 0;
    long last_step = f->scopes.steps + (launches && loop->step ? LAUNCHING_STEPS : UNROLLING_STEPS);
    if (loop->step && counts_far(f, loop, most))
        return false;
    for (int pass = 0; pass <= most && f->scopes.steps < last_step && has_steps_left(f); pass++) {
        struct trial trial = open_trial(f);
        const struct formula *condition = loop_goes_on(f, node);
        if (!condition->is_constant) {
            if (is_geometric(loop) && !f->tracer && !is_in_set(&f->costly, node) &&
                unroll_on_inputs(f, loop, condition))
                return true;
            if (!(condition->input_bits & LOST_BIT) && !f->tracer)
                add_to_set(&f->costly, node);
            undo_trial(f, &trial);
            return false;
        }
        if (!condition->outcome.host.whole)
            return true;
        run_loop_pass(f, node);
        open_passes += f->now.ways.count > trial.junction.ways;
        if (open_passes > (loop->step || is_geometric(loop) ? MOST_LAUNCHING_PASSES : 1))
            break;
    }
    return f->now.is_dead;
}

/* The counter is an input if it surely takes every value that its guards allow. */
static void set_counter(struct flow *f, const struct loop *loop)
{
    const struct node *node = loop->repetition.node;
    struct cell *cell = loop->repetition.counters[0];
    const struct formula *stride = stride_of(f, loop->step);
    const struct formula *value = number_of(f, cell->value, cell->type);
    enum word_id test = operator_of(node->b);
    signed_wide by = formula_is_whole(stride) ? stride->outcome.host.whole : 0;
    if (by && formula_is_whole(loop->start) &&
        (by > 0 ? test == W_LESS || test == W_AT_MOST : test == W_GREATER || test == W_AT_LEAST) &&
        !mentions_word(node, W_BREAK) && !mentions_word(node, W_RETURN) &&
        !mentions_word(node, W_GOTO)) {
        signed_wide start = loop->start->outcome.host.whole;
        value = formula_input(
            f->pool, cell->type->value,
            (struct input){cell->name, by > 0 ? start : type_low(cell->type->value),
                           by > 0 ? type_high(cell->type->value) : start, .is_counter = true});
        set_cell(f, cell, number_datum(f, value));
        const struct formula *way =
            formula_binary(OP_SUBTRACT, by > 0 ? formula_cast(value, VALUE_EXACT) : loop->start,
                           by > 0 ? loop->start : formula_cast(value, VALUE_EXACT));
        if (by != 1 && by != -1)
            follow(f,
                   formula_binary(
                       OP_EQUAL, formula_binary(OP_REMAINDER, way, int_value(f, by > 0 ? by : -by)),
                       int_value(f, 0)));
    } else if (!(stride->input_bits & LOST_BIT)) {
        const struct formula *falls = formula_binary(OP_LESS, stride, int_value(f, 0));
        follow(f,
               formula_binary(OP_OR, falls, negation(formula_binary(OP_LESS, value, loop->start))));
        follow(f, formula_binary(OP_OR, negation(falls),
                                 negation(formula_binary(OP_LESS, loop->start, value))));
    }
}

static void any_pass(struct flow *f, struct repetition *repetition)
{
    struct loop *loop = (struct loop *)repetition;
    const struct node *node = repetition->node;
    if (loop->step)
        set_counter(f, loop);
    uint32_t written_at = loop->step ? repetition->counters[0]->written_at : 0;
    follow(f, loop_goes_on(f, node));
    run_body(f, node->d);
    if (loop->step && repetition->counters[0]->written_at != written_at) {
        loop->step = NULL;
        repetition->needs_another_round = true;
    }
    if (node->c && !f->now.is_dead)
        evaluate_discarded(f, node->c);
}

static bool is_size(const struct formula *count)
{
    const struct input *input = input_of(formula_bare(count));
    return input && input->low > 0;
}

static void find_counter(struct flow *f, struct loop *loop)
{
    struct operand counter = evaluate(f, loop->step->a);
    struct cell *cell =
        counter.is_lvalue && counter.datum->kind == DATUM_ADDRESS ? counter.datum->cell : NULL;
    if (!cell || cell->parent || !cell->name || cell->type->kind != TY_NUMBER ||
        cell->type->value < VALUE_I32 || cell->type->value > VALUE_U64) {
        loop->step = NULL;
        return;
    }
    loop->repetition.counters[0] = cell;
    loop->repetition.surely_runs = formula_equals(as_number(f, counter), 0) &&
                                   operator_of(loop->repetition.node->b) == W_LESS &&
                                   is_size(number_aside(f, loop->repetition.node->b->b));
    loop->start = formula_cast(as_number(f, counter), VALUE_EXACT);
}

static void repeat(struct flow *f, struct loop *loop)
{
    if (!run_repeatedly(f, &loop->repetition))
        run_opaque(f, loop->repetition.node, "its loop takes more steps than are followed");
}

static void run_passes(struct flow *f, struct loop *loop)
{
    const struct node *node = loop->repetition.node;
    if (node->flags & NODE_TESTS_LAST)
        run_loop_pass(f, node);
    if ((f->tracer && run_by_induction(f, node)) || unroll(f, loop))
        return;
    loop->step = f->tracer ? NULL : loop->step;
    if (loop->step)
        find_counter(f, loop);
    repeat(f, loop);
    if (!loop->step)
        follow(f, negation(loop_goes_on(f, node)));
}

static void run_with_breaks(struct flow *f, struct loop *loop,
                            void (*run)(struct flow *f, struct loop *loop))
{
    struct junction *outer = f->frame->breaks;
    loop->breaks = junction_open(f);
    f->frame->breaks = &loop->breaks;
    /* A kernel's search follows no variable, so one pass shows all. */
    if (f->search)
        run_body(f, loop->repetition.node->d);
    else
        run(f, loop);
    f->frame->breaks = outer;
    if (f->now.guard != loop->breaks.guard)
        junction_reach(f, &loop->breaks);
    junction_join(f, &loop->breaks);
    f->now.is_dead &= !f->search || loop->repetition.node->flags & NODE_TESTS_LAST;
    pass_over(f, loop->repetition.node->d);
}

void run_loop(struct flow *f, const struct node *node)
{
    struct loop loop = {{node, any_pass, .doubt = {changed_in_loop, source_place(f, node)}},
                        .step = counting_step(node, node->c)};
    run_with_breaks(f, &loop, run_passes);
}

static void run_for_element(struct flow *f, const struct node *node, struct operand element)
{
    const struct scope *scope = f->frame->scope;
    size_t cleanups = f->now.cleanups.count;
    declare(f, node->a, &element);
    run_body(f, node->d);
    close_locals(f, cleanups);
    f->frame->scope = scope;
}

static void any_element(struct flow *f, struct repetition *repetition)
{
    const struct loop *loop = (struct loop *)repetition;
    const struct node *variable = repetition->node->a;
    struct operand range = loop->range;
    const struct formula *place =
        formula_input(f->pool, VALUE_I64,
                      (struct input){"i", 0, INT64_MAX, changed_in_loop, repetition->doubt.place,
                                     .about = PERSISTENT_BIT});
    if (loop->start)
        follow(f, formula_binary(OP_LESS, place, loop->start));
    struct operand element =
        range.type->kind == TY_ARRAY ? element_of(f, range, place)
        : holds_numbers(value_of(f, range)) || value_of(f, range)->kind == DATUM_ZERO
            ? as_lvalue(f, doubtful_operand(f, variable,
                                            "it is an element of a range that was not followed"))
            : lvalue(any_type(f),
                     part_address(f, range.datum, range.type, index_key(f, place), any_type(f)));
    const struct datum *value = load(f, element.datum, element.type);
    if (value->kind == DATUM_OPEN && !value->open->name && variable->kind == NODE_VARIABLE)
        value->open->name = variable->c->symbol->text;
    if (range.type->kind != TY_ARRAY && variable->a->kind == NODE_REFERENCE &&
        !(variable->a->a->flags & NODE_CONST))
        affect(f, range.datum, is_const(range.type), EFFECT_UNKNOWN, repetition->doubt);
    run_for_element(f, repetition->node, element);
}

static void run_over_range(struct flow *f, struct loop *loop)
{
    const struct node *node = loop->repetition.node;
    struct operand range = loop->range;
    const struct formula *count =
        !range.type ? int_value(f, range.datum->count) : range.type->length;
    if (is_record(range.type) &&
        look_up_member(&f->scopes, range.type, word_symbol(f, W_ITEMS)).kind) {
        struct operand items = member_of(f, range, word_symbol(f, W_ITEMS));
        count = items.type->length ? items.type->length
                                   : as_number(f, member_of(f, range, word_symbol(f, W_SIZE)));
        range = items;
    }
    if (count && formula_is_whole(count) &&
        (count->outcome.host.whole <= MOST_ELEMENTS || !range.type)) {
        for (int i = 0; i < count->outcome.host.whole && !f->now.is_dead; i++)
            run_for_element(f, node,
                            range.type ? element_of(f, range, int_value(f, i))
                                       : range.datum->items[i]);
        return;
    }
    loop->range = range;
    loop->start = count;
    loop->repetition.surely_runs = count ? is_size(count) : !f->lets_sizes_be_empty;
    repeat(f, loop);
}

/* A braced list copies its items before the first pass, which may change their variables. */
static struct operand copied_list(struct flow *f, struct operand list)
{
    struct datum *copy = new_datum(f, DATUM_LIST);
    struct operand *items = scratch(f, list.datum->count * sizeof *items);
    for (; copy->count < list.datum->count; copy->count++) {
        struct operand item = list.datum->items[copy->count];
        const struct code_type *type = item.type ? decayed(&f->scopes, item.type) : NULL;
        items[copy->count] = type && item.is_lvalue ? rvalue(type, convert(f, item, type)) : item;
    }
    copy->items = items;
    return rvalue(NULL, copy);
}

void run_range_for(struct flow *f, const struct node *node)
{
    struct loop loop = {{node, any_element, .doubt = {changed_in_loop, source_place(f, node)}},
                        .range = evaluate(f, node->b)};
    loop.range = loop.range.type ? as_lvalue(f, loop.range) : copied_list(f, loop.range);
    if (f->search)
        declare_doubtful(f, node->a, "it is computed in a kernel");
    run_with_breaks(f, &loop, run_over_range);
}
