#include "flow/loans.h"

#include "flow/callers.h"
#include "flow/linking.h"

/* Of `start` or `&start`; or null. */
static const struct node *launcher_named(struct flow *f, const struct operand *argument)
{
    const struct node *node = argument->node;
    if (node && node->kind == NODE_PREFIX && is_word(node->token, W_AMPERSAND))
        node = node->a;
    return node && node->kind == NODE_NAME && may_name_launcher(f, node->token) ? node : NULL;
}

struct loan open_loan(struct flow *f, const struct entity *taker, const struct call *call)
{
    size_t place = 0;
    if (f->frame->is_repeated || f->search || is_foreign(f, taker))
        return (struct loan){0};
    EACH_NODE (parameter, taker->node->a->b) {
        if (place == call->count || parameter->flags & NODE_PACK)
            break;
        const struct node *name = launcher_named(f, &call->arguments[place++]);
        if (name && declared_name(parameter))
            return (struct loan){name->token, declared_name(parameter),
                                 .unread_before = f->unread_passages};
    }
    return (struct loan){0};
}

void note_loan_call(struct flow *f, const struct function *function, const struct node *callee)
{
    struct loan *loan = f->frame->loan;
    if (loan && callee->symbol == loan->parameter && !f->frame->is_repeated && !f->now.aside &&
        function->declaration->name == loan->name->symbol)
        add_to_set(&loan->calls, callee->token);
}

static bool is_named_in_skipped_code(const struct flow *f, const struct symbol *name)
{
    const struct omissions *omissions = &f->home->omissions;
    for (size_t i = 0; i < omissions->names.count; i++)
        if (omissions->names.all[i].symbol == name)
            return true;
    return false;
}

bool close_loan(struct flow *f, const struct entity *taker, struct loan *loan)
{
    bool is_only_called = loan->name && loan->unread_before == f->unread_passages;
    for (const struct token *at = taker->node->a->end; is_only_called && at < taker->node->end;
         at++)
        is_only_called = at->symbol != loan->parameter || is_in_set(&loan->calls, at);
    map_free(&loan->calls);
    return is_only_called && !is_named_in_skipped_code(f, loan->parameter);
}
