/*
 * A loop is read once with everything lost that it changes, which holds for every round. Where
 * that is not enough and the rounds are few, they are followed one by one.
 */
#include "source/interpreter.h"

enum { MOST_ROUNDS = 64, SHORT_LOOP = 80, DEEPEST_UNROLLING = 2 };

struct loop {
    const struct token *first;
    struct cursor condition, step, body; /* the first two may be empty */
    bool tests_last;
    bool is_opaque; /* how often it runs is not told */
};

/* All that a trial run adds, to be taken back. */
struct checkpoint {
    struct junction junction;
    struct way *last_return;
    size_t visits, writes, launches;
};

static struct checkpoint checkpoint(struct interpreter *in)
{
    return (struct checkpoint){junction_open(in),
                               in->frame->returns ? in->frame->returns->last_way : NULL,
                               in->visits.count, in->writes.count, in->launches_passed};
}

static void take_back(struct interpreter *in, const struct checkpoint *point)
{
    junction_restart(in, &point->junction);
    in->losses = point->junction.losses;
    /* An instance of a template is read only once, so its visits stay. */
    size_t kept = point->visits;
    for (size_t i = kept; i < in->visits.count; i++)
        if (in->visits.all[i].root != in->root)
            in->visits.all[kept++] = in->visits.all[i];
    in->visits.count = kept;
    if (in->frame->returns)
        in->frame->returns->last_way = point->last_return;
}

static const struct formula *test(struct interpreter *in, const struct loop *loop)
{
    if (loop->is_opaque)
        return formula_lost(in->pool, VALUE_BOOL, "it depends on a loop", loop->first);
    if (loop->condition.at == loop->condition.end)
        return formula_whole(in->pool, VALUE_BOOL, true);
    return formula_cast(evaluate_tokens(in, loop->condition.at, loop->condition.end).value,
                        VALUE_BOOL);
}

static void run_round(struct interpreter *in, const struct loop *loop, struct junction *breaks)
{
    struct frame *frame = in->frame;
    struct junction *outer[] = {frame->breaks, frame->continues};
    struct junction continues = junction_open(in);
    frame->breaks = breaks;
    frame->continues = &continues;
    run_statements(in, loop->body.at, loop->body.end);
    junction_reach(in, &continues);
    junction_join(in, &continues, NULL);
    frame->breaks = outer[0];
    frame->continues = outer[1];
    if (loop->step.at < loop->step.end)
        evaluate_tokens(in, loop->step.at, loop->step.end);
}

static bool scales(const struct loop *loop)
{
    for (const struct token *at = loop->first; at < loop->body.end; at++)
        if (is_any(at, "*= /= <<= <<") || (is(at, ">") && is(at + 1, ">=")))
            return true;
    return false;
}

/* Only a counter that doubles or halves ends within few rounds whatever the inputs. */
static bool unroll(struct interpreter *in, const struct loop *loop)
{
    struct checkpoint start = checkpoint(in);
    struct junction breaks = junction_open(in);
    in->unrolling++;
    for (int round = 0; round <= MOST_ROUNDS && !in->is_dead && in->effort > 0; round++) {
        const struct formula *goes_on =
            round || !loop->tests_last ? test(in, loop) : formula_whole(in->pool, VALUE_BOOL, true);
        if (!formula_is_whole(goes_on) && (goes_on->input_bits & LOST_BIT || !scales(loop)))
            break;
        struct junction here = junction_open(in);
        follow(in, negation(goes_on));
        junction_reach(in, &breaks);
        junction_restart(in, &here);
        follow(in, goes_on);
        if (!in->is_dead || round == 0)
            run_round(in, loop, &breaks);
    }
    in->unrolling--;
    bool has_ended = in->is_dead;
    if (has_ended)
        junction_join(in, &breaks, NULL);
    else
        take_back(in, &start);
    return has_ended;
}

static void forget_written(struct interpreter *in, const struct loop *loop,
                           const struct checkpoint *start, size_t written)
{
    for (size_t i = start->writes; i < written; i++) {
        struct variable *variable = in->writes.all[i];
        if (variable->serial <= start->junction.serial && !variable->is_marked) {
            forget_variable(in, variable, "changes in a loop", loop->first);
            variable->is_marked = true;
        }
    }
    for (size_t i = start->writes; i < written; i++)
        in->writes.all[i]->is_marked = false;
}

/* The variable that only the step changes, and only upwards; or null. */
static struct variable *rising_counter(const struct interpreter *in, const struct loop *loop)
{
    const struct token *step = loop->step.at;
    if (loop->step.end - step < 2 || find_sign(step, loop->step.end, ",") < loop->step.end)
        return NULL;
    const struct token *name = step + is(step, "++");
    struct variable *counter = is_name(name) ? find_variable(in, name) : NULL;
    if (!counter || !is_scalar(counter->type) ||
        (name == step && !is(name + 1, "++") && !(is(name + 1, "+=") && !is(name + 2, "-"))))
        return NULL;
    for (const struct token *at = loop->condition.at; at < loop->body.end; at++)
        if (at->symbol == name->symbol && at != name && looks_written(at, true))
            return NULL;
    return counter;
}

static void run_any_round(struct interpreter *in, const struct loop *loop,
                          const struct checkpoint *start, size_t written)
{
    struct variable *counter = rising_counter(in, loop);
    const struct formula *lowest = counter ? counter->value : NULL;
    forget_written(in, loop, start, written);
    if (counter)
        follow(in, negation(formula_binary(OP_LESS, counter->value, lowest)));
    follow(in, formula_lost(in->pool, VALUE_BOOL, "it depends on a loop", loop->first));
    if (!loop->tests_last)
        follow(in, test(in, loop));
    run_round(in, loop, NULL);
    if (loop->tests_last)
        test(in, loop);
}

static bool has_lost_launch(const struct interpreter *in, size_t first)
{
    for (size_t i = first; i < in->visits.count; i++)
        for (int part = 0; part < PARTS; part++)
            if (in->visits.all[i].launch.part[part] &&
                in->visits.all[i].launch.part[part]->input_bits & LOST_BIT)
                return true;
    return false;
}

static bool computes_number(const struct interpreter *in, const struct checkpoint *start,
                            size_t outer_serial)
{
    for (size_t i = start->writes; i < in->writes.count; i++) {
        const struct variable *variable = in->writes.all[i];
        if (variable->serial <= outer_serial && variable->name &&
            (variable->type.value < VALUE_EXACT ? is_scalar(variable->type)
                                                : variable->type.flags & TYPE_DIM3))
            return true;
    }
    return false;
}

/* Variables up to `outer_serial` outlive the loop. */
static void run_loop(struct interpreter *in, const struct loop *loop, size_t outer_serial)
{
    struct checkpoint start = checkpoint(in);
    bool was_dry = in->is_dry;
    in->is_dry = true;
    test(in, loop);
    run_round(in, loop, NULL);
    in->is_dry = was_dry;
    size_t written = in->writes.count;
    take_back(in, &start);
    bool may_unroll =
        !was_dry && !in->is_dead && !loop->is_opaque && in->unrolling < DEEPEST_UNROLLING;
    bool is_short = loop->body.end - loop->first <= SHORT_LOOP;
    if (may_unroll && is_short &&
        (in->frame->returns || computes_number(in, &start, outer_serial)) && unroll(in, loop))
        return;
    if (!was_dry && (in->launches_passed > start.launches || in->frame->returns)) {
        run_any_round(in, loop, &start, written);
        if (may_unroll && has_lost_launch(in, start.visits)) {
            take_back(in, &start);
            if (unroll(in, loop))
                return;
            run_any_round(in, loop, &start, written);
        }
    }
    junction_restart(in, &start.junction);
    forget_written(in, loop, &start, in->writes.count);
}

static struct cursor take_statement(struct interpreter *in)
{
    struct cursor statement = {in->at, statement_end(in->at, in->end)};
    in->at = statement.end;
    return statement;
}

/* for (T x : range) */
static void declare_element(struct interpreter *in, const struct token *first,
                            const struct token *colon, const struct token *end)
{
    const struct token *name = colon - 1;
    struct operand range = evaluate_tokens(in, colon + 1, end);
    const struct formula *value = NULL;
    if (is(name - 1, "&") && !is(first, "const"))
        forget_operand(in, &range, "may be changed in a loop", false);
    for (const struct formula *list = range.value; list->operation == OP_WITH && list->is_constant;
         list = list->operand[0])
        value = value ? formula_select(
                            formula_lost(in->pool, VALUE_BOOL, "it is one of a list's items", name),
                            list->operand[1], value)
                      : list->operand[1];
    for (const struct token *at = is_name(name) ? name : first; at < colon; at++)
        if (is_name(at))
            declare_variable(
                in, at, unknown_type,
                value && at == name
                    ? value
                    : open_value(in, unknown_type,
                                 (struct input){.name = at->symbol->text, .is_volatile = true}));
}

void run_for(struct interpreter *in)
{
    const struct token *opener = in->at;
    const struct token *closer = opener + opener->span;
    const struct token *first_end = find_sign(opener + 1, closer, ";");
    struct variable *below = in->variables;
    size_t outer_serial = in->serial;
    struct loop loop = {.first = opener - 1, .is_opaque = first_end == closer};
    in->at = after(opener);
    loop.body = take_statement(in);
    if (loop.is_opaque) {
        const struct token *colon = find_sign(opener + 1, closer, ":");
        if (colon < closer && colon > opener + 1)
            declare_element(in, opener + 1, colon, closer);
    } else {
        struct cursor outer = enter(in, opener + 1, first_end + 1);
        run_statement(in);
        leave(in, outer);
        loop.condition = (struct cursor){first_end + 1, find_sign(first_end + 1, closer, ";")};
        loop.step = (struct cursor){loop.condition.end + (loop.condition.end < closer), closer};
    }
    run_loop(in, &loop, outer_serial);
    close_scope(in, below);
}

void run_while(struct interpreter *in)
{
    struct loop loop = {.first = in->at - 1, .condition = {in->at + 1, in->at + in->at->span}};
    in->at = after(in->at);
    loop.body = take_statement(in);
    run_loop(in, &loop, in->serial);
}

void run_do(struct interpreter *in)
{
    struct loop loop = {.first = in->at - 1, .tests_last = true};
    loop.body = take_statement(in);
    loop.is_opaque = !takes(in, "while") || !is(peek(in), "(");
    if (!loop.is_opaque) {
        loop.condition = (struct cursor){in->at + 1, in->at + in->at->span};
        in->at = after(in->at);
        takes(in, ";");
    }
    if (loop.is_opaque || loop.condition.end != loop.condition.at + 1 ||
        !is_any(loop.condition.at, "0 false")) {
        run_loop(in, &loop, in->serial);
        return;
    }
    struct junction breaks = junction_open(in);
    run_round(in, &loop, &breaks);
    junction_reach(in, &breaks);
    junction_join(in, &breaks, NULL);
}

void run_repeatedly(struct interpreter *in, const struct token *first, const struct token *end)
{
    run_loop(in, &(struct loop){.first = first, .body = {first, end}, .is_opaque = true},
             in->serial);
}
