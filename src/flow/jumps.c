#include "flow/jumps.h"

#include "flow/conversions.h"
#include "flow/destruction.h"
#include "flow/expressions.h"
#include "flow/functions.h"
#include "flow/giving_up.h"
#include "flow/missed_cases.h"
#include "flow/reading.h"
#include "flow/repetition.h"
#include "flow/statements.h"
#include "flow/variables.h"

static void jump_to(struct flow *f, struct junction *junction)
{
    if (!junction) {
        end_path(f);
        return;
    }
    destroy_locals(f, junction->cleanups);
    junction_jump(f, junction);
}

static void run_goto(struct flow *f, const struct node *node)
{
    const struct symbol *name = node->a && node->a->kind == NODE_NAME ? node->a->symbol : NULL;
    struct label *label = f->frame->labels;
    while (label && (label->node->kind != NODE_LABEL || label->node->symbol != name))
        label = label->outer;
    if (label && label->node->first > node->first)
        jump_to(f, &label->junction);
    else if (label)
        f->now.is_dead = true; /* reach_label has allowed for it */
    else if (f->frame->body)
        give_up_on(f, f->frame->body,
                   (struct doubt){"its function has a goto into a block", source_place(f, node)});
}

static void run_return(struct flow *f, const struct node *node)
{
    const struct frame *frame = f->frame;
    struct operand value = node->a ? evaluate(f, node->a) : no_value(f);
    /* To return from main is to end the program. */
    if (!frame->returns ||
        (frame->depth == 1 && frame->function && frame->function->definition->name->word == W_MAIN))
        end_path(f);
    else
        return_value(f, value);
}

static void leave_loop(struct flow *f, const struct node *node)
{
    struct junction *junction =
        operator_of(node) == W_BREAK ? f->frame->breaks : f->frame->continues;
    if (junction)
        jump_to(f, junction);
    else if (f->frame->body)
        give_up_on(f, f->frame->body,
                   (struct doubt){"its function leaves a loop that is out of sight",
                                  source_place(f, node)});
}

void run_jump(struct flow *f, const struct node *node)
{
    if (operator_of(node) == W_RETURN)
        run_return(f, node);
    else if (operator_of(node) == W_GOTO)
        run_goto(f, node);
    else
        leave_loop(f, node);
}

static void enter_cases(struct flow *f, struct label *first, const struct label *end,
                        const struct formula *selector)
{
    struct junction *otherwise = f->frame->breaks;
    for (struct label *label = first; label != end; label = label->outer) {
        const struct node *node = label->node;
        if (node->kind == NODE_CASE && !node->a)
            otherwise = &label->junction;
        else if (node->kind == NODE_CASE && !f->now.is_dead)
            leave_where(f, formula_binary(OP_EQUAL, selector, as_number(f, evaluate(f, node->a))),
                        &label->junction);
    }
    junction_reach(f, otherwise);
}

void open_labels(struct flow *f, const struct node *block, const struct formula *selector)
{
    struct label *outer = f->frame->labels;
    struct label **last = &f->frame->labels;
    EACH_NODE (node, block->a) {
        if (node->kind != NODE_LABEL && node->kind != NODE_CASE)
            continue;
        *last = scratch(f, sizeof **last);
        **last = (struct label){node, junction_open(f), outer};
        last = &(*last)->outer;
    }
    if (selector)
        enter_cases(f, f->frame->labels, outer, selector);
}

/* The last goto that leads back to it, or null. */
static const struct token *last_way_back(const struct flow *f, const struct node *label)
{
    for (const struct token *at = f->frame->body ? f->frame->body->end - 1 : label->end;
         at > label->end; at--)
        if (at->symbol == label->symbol && is_word(at - 1, W_GOTO))
            return at;
    return NULL;
}

void reach_label(struct flow *f, const struct node *node)
{
    struct label **link = &f->frame->labels;
    while (*link && (*link)->node != node)
        link = &(*link)->outer;
    if (*link)
        junction_join(f, &(*link)->junction);
    if (*link && node->kind == NODE_CASE)
        *link = (*link)->outer;
    const struct token *end = node->kind == NODE_LABEL ? last_way_back(f, node) : NULL;
    if (!end)
        return;
    struct node loop = {NODE_OPAQUE, .symbol = node->symbol, .token = node->token,
                        .first = node->first, .end = end};
    f->now.is_dead = false;
    give_up_on(f, &loop, (struct doubt){"it is in a loop made with goto", node->first});
    /* So that no later jump counts as the only way. */
    follow(f, doubtful_flag(f, (struct doubt){"it is in a loop made with goto", node->first}, 0));
}

void run_switch(struct flow *f, const struct node *node)
{
    const struct formula *selector = as_number(
        f, node->b->kind == NODE_VARIABLE ? declare(f, node->b, NULL) : evaluate(f, node->b));
    note_missed_case(f, node, selector);
    struct junction *outer = f->frame->breaks;
    struct junction breaks = junction_open(f);
    f->frame->breaks = &breaks;
    run_block(f, node->c, selector);
    f->frame->breaks = outer;
    junction_join(f, &breaks);
}

static const struct formula *no_exception(struct flow *f, const struct node *node)
{
    return taken_to_hold(
        f, (struct doubt){"it turns on whether an exception is caught", source_place(f, node)});
}

static void run_handler(struct flow *f, const struct node *handler)
{
    const struct scope *scope = f->frame->scope;
    if (handler->b)
        declare_doubtful(f, handler->b, "it is an exception that was caught");
    run_statement(f, handler);
    f->frame->scope = scope;
}

void run_try(struct flow *f, const struct node *node)
{
    struct junction after = junction_open(f);
    const struct formula *succeeds = no_exception(f, node);
    uint32_t serial = f->now.serial;
    size_t first = gather_writes(f);
    follow(f, succeeds);
    run_statement(f, node->a);
    junction_reach(f, &after);
    junction_restart(f, &after);
    follow(f, negation(succeeds));
    doubt_gathered(f, first, serial,
                   (struct doubt){"it may be written before an exception", source_place(f, node)});
    EACH_NODE (handler, node->b) {
        struct junction before = junction_open(f);
        const struct formula *catches =
            handler->next ? no_exception(f, handler) : formula_whole(f->pool, VALUE_BOOL, true);
        follow(f, catches);
        follow(f, doubtful_flag(f,
                                (struct doubt){"it is run only if an exception is caught",
                                               source_place(f, handler)},
                                0));
        run_handler(f, handler);
        junction_reach(f, &after);
        junction_restart(f, &before);
        follow(f, negation(catches));
    }
    junction_join(f, &after);
}

static struct operand unread_jump_arm(struct flow *f, int which, const void *context)
{
    const struct node *jump = context;
    if (!which && operator_of(jump) == W_RETURN && f->frame->returns)
        return_value(f, doubtful_operand(f, jump, "it is returned by code that was not followed"));
    else if (!which)
        jump_to(f, operator_of(jump) == W_BREAK      ? f->frame->breaks
                   : operator_of(jump) == W_CONTINUE ? f->frame->continues
                                                     : NULL);
    return no_value(f);
}

void run_opaque(struct flow *f, const struct node *node, const char *why)
{
    static const enum word_id jumps[] = {W_RETURN, W_BREAK, W_CONTINUE, W_THROW};
    struct doubt doubt = {why, source_place(f, node)};
    give_up_on(f, node, doubt);
    if (node->kind == NODE_VARIABLE || node->kind == NODE_BINDINGS)
        declare_doubtful(f, node, why);
    if (mentions_word(node, W_GOTO) && f->frame->body)
        give_up_on(f, f->frame->body, doubt);
    for (size_t i = 0; i < COUNT_OF(jumps); i++)
        if (mentions_word(node, jumps[i]))
            branch(f, doubtful_flag(f, doubt, 0), unread_jump_arm,
                   &(struct node){NODE_JUMP, .symbol = word_symbol(f, jumps[i]),
                                  .first = node->first});
}
