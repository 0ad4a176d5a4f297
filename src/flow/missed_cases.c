#include "flow/missed_cases.h"

#include "flow/launches.h"
#include "source/launch_marks.h"

static bool launches_between(struct flow *f, const struct token *at, const struct token *end)
{
    for (; at < end; at++)
        if (is_launch_mark(at) ||
            (is_identifier(at) && reach_of_name(reach_here(f), at->symbol) & REACHES_LAUNCH))
            return true;
    return false;
}

/* Whether each case is another constant, and launches. */
static bool misses_launches(struct flow *f, const struct node *block,
                            const struct formula *selector)
{
    bool is_owed = false; /* the latest case has not launched yet */
    EACH_NODE (statement, block->a) {
        if (statement->kind != NODE_CASE) {
            is_owed &= !(reach_in(f, statement) & REACHES_LAUNCH);
            if (is_owed && statement->kind == NODE_JUMP)
                return false;
            continue;
        }
        const struct formula *value =
            statement->a ? f->scopes.constants.value_of(f, statement->a, f->frame->scope).number
                         : NULL;
        if (!value || !formula_is_whole(value) ||
            formula_equals(value, selector->outcome.host.whole))
            return false;
        is_owed = true;
    }
    return !is_owed;
}

void note_missed_case(struct flow *f, const struct node *node, const struct formula *selector)
{
    const struct frame *frame = f->frame;
    if (!formula_is_whole(selector) || !frame->outermost_call || !frame->body || f->now.is_dead ||
        f->now.aside || f->search || !(reach_in(f, node) & REACHES_LAUNCH))
        return;
    const struct token *mark = node->c->first;
    while (mark < node->end && !is_launch_mark(mark))
        mark++;
    /* A launch after the switch may serve the other values. */
    if (mark == node->end || !misses_launches(f, node->c, selector) ||
        launches_between(f, node->end, frame->body->end))
        return;
    struct visit visit = {mark, .is_repeated = true, .missed_switch = node->first,
                          .missed_value = selector};
    note_origin(f, &visit);
    PUSH(f->visits, visit);
}

void confirm_missed_case(struct flow *f)
{
    const struct visit *last = f->visits.count ? &f->visits.all[f->visits.count - 1] : NULL;
    const struct node *body = f->frame->body;
    if (f->now.is_dead && last && last->missed_switch && last->call == f->frame->outermost_call &&
        last->missed_switch >= body->first && last->missed_switch < body->end)
        f->visits.count--;
}
