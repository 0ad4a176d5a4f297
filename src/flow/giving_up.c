#include "flow/giving_up.h"

#include "flow/callers.h"
#include "flow/effects.h"
#include "flow/kernels.h"
#include "flow/tracing.h"
#include "flow/variables.h"
#include "source/launch_marks.h"

static void lose_launches(struct flow *f, const struct node *node, struct doubt doubt,
                          struct map *seen)
{
    for (const struct token *at = node->first; at < node->end; at++) {
        if (is_launch_mark(at))
            PUSH(f->visits, (struct visit){at, .lost = doubt.why, .call = doubt.place,
                                           .root = f->now.root, .is_open = f->frame->is_open});
        if (!is_identifier(at) || !(reach_of_name(reach_here(f), at->symbol) & REACHES_LAUNCH))
            continue;
        for (const struct mention *bearer =
                 add_to_set(seen, at->symbol) ? bearers_of(reach_here(f), at->symbol) : NULL;
             bearer; bearer = bearer->next)
            if (is_templated(bearer->entity) && !(bearer->entity->node->flags & NODE_KERNEL))
                lose_launches(f, bearer->entity->node, doubt, seen);
    }
}

void give_up_launches(struct flow *f, const struct node *node, struct doubt doubt)
{
    unsigned bits = reach_in(f, node);
    f->unread_passages++;
    if (bits & REACHES_LAUNCH && !f->now.aside && !f->search)
        note_unread_code(f, node);
    if (f->now.aside || f->search || f->frame->is_repeated)
        return;
    for (enum attribute_kind kind = SETS_SMEM;
         bits & REACHES_ATTRIBUTE && kind <= SETS_LARGE_CLUSTER; kind++)
        PUSH(f->attribute_calls,
             (struct attribute_call){.kind = kind, .value = lost_number(f, VALUE_I64, doubt)});
    if (bits & REACHES_LAUNCH)
        lose_launches(f, node, doubt, &f->given_up);
}

void pass_over(struct flow *f, const struct node *node)
{
    if (f->now.aside || f->search || f->frame->is_repeated ||
        !(reach_in(f, node) & REACHES_LAUNCH) || !add_to_set(&f->passed_over, node))
        return;
    note_dead_code(f, node);
    for (const struct token *at = node->first; at < node->end; at++)
        if (word_of(at) && is_launch_mark(at))
            PUSH(f->visits, (struct visit){at, .is_dead = true});
}

static void give_up_name(struct flow *f, const struct token *token, struct doubt doubt)
{
    struct meaning meaning = look_up_symbol(&f->scopes, token->symbol, token, f->frame->scope);
    struct operand self;
    for (size_t i = 0; meaning.kind == MEANS_PACK && i < meaning.items->count; i++)
        if (meaning.items->all[i].kind == MEANS_OBJECT)
            affect(f, meaning.items->all[i].datum, false, EFFECT_UNKNOWN_AND_KEEPS, doubt);
    if (meaning.kind == MEANS_OBJECT)
        affect(f, meaning.datum, is_const(meaning.type), EFFECT_UNKNOWN_AND_KEEPS, doubt);
    else if (meaning.kind >= MEANS_ENTITY && find_self(f, &self))
        affect(f, self.datum, is_const(self.type), EFFECT_UNKNOWN_AND_KEEPS, doubt);
}

void give_up_on(struct flow *f, const struct node *node, struct doubt doubt)
{
    struct map seen = {0};
    if (f->tracer) {
        give_up_tracing(f, node, doubt);
        return;
    }
    if (f->search) {
        f->search->facts->has_body &= !(reach_in(f, node) & f->search->wanted);
        note_shared_uses(f, node);
        return;
    }
    for (const struct token *at = node->first; at < node->end; at++)
        if ((is_identifier(at) || is_word(at, W_THIS)) && add_to_set(&seen, at->symbol))
            give_up_name(f, at, doubt);
    map_free(&seen);
    change_exposed(f, doubt);
    give_up_launches(f, node, doubt);
}
