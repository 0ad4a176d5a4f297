#include "flow/callers.h"

#include "flow/linking.h"
#include "flow/loans.h"

static bool is_counted(const struct flow *f)
{
    return f->now.root && !f->now.aside && !f->search && !f->now.is_borrowed;
}

bool may_name_launcher(struct flow *f, const struct token *token)
{
    struct reach *reach = &f->home->reach;
    return reach->tokens && is_identifier(token) &&
           reach_of_name(reach, token->symbol) & REACHES_LAUNCH;
}

static void note_name_resolved(struct flow *f, const struct token *name)
{
    add_to_set(f->frame->may_have_other_callers ? &f->unread : &f->resolved, name);
}

static const struct node *name_called(const struct call *call)
{
    const struct node *callee = call->node && call->node->kind == NODE_CALL ? call->node->a : NULL;
    callee = callee && callee->kind == NODE_MEMBER ? callee->b : callee;
    return callee && callee->kind == NODE_NAME ? callee : NULL;
}

void note_resolved(struct flow *f, const struct function *function, const struct call *call)
{
    const struct node *callee = name_called(call);
    if (!callee)
        return;
    note_loan_call(f, function, callee);
    if (callee->symbol == function->declaration->name && !f->frame->is_repeated &&
        may_name_launcher(f, callee->token))
        note_name_resolved(f, callee->token);
}

void note_kernel_name(struct flow *f, const struct node *kernel)
{
    if (kernel->kind == NODE_NAME && may_name_launcher(f, kernel->token))
        add_to_set(&f->resolved, kernel->token);
}

void note_loan_closed(struct flow *f, const struct token *name, bool was_only_called)
{
    if (was_only_called)
        note_name_resolved(f, name);
    else
        add_to_set(&f->unread, name);
}

void note_call(struct flow *f, const struct entity *callee, bool is_partial)
{
    if (is_counted(f) && callee != f->now.root)
        call_graph_add(&f->calls, (struct caller){code_id_of(f->now.root), is_partial},
                       code_id_of(callee));
    else if (is_counted(f))
        call_graph_callee(&f->calls, code_id_of(callee))->is_loose = true;
}

void note_partial(struct flow *f)
{
    if (f->frame->callee)
        note_call(f, f->frame->callee, true);
}

void note_unresolved(struct flow *f, const struct call *call)
{
    const struct node *callee = f->frame->is_repeated ? name_called(call) : NULL;
    if (callee && reach_here(f)->tokens &&
        reach_of_name(reach_here(f), callee->symbol) & REACHES_LAUNCH)
        note_partial(f);
}

void note_unfollowed(struct flow *f, const struct entity *declaration)
{
    const struct definitions *definitions = definitions_of(f, declaration);
    note_partial(f);
    if (!is_counted(f) || f->frame->is_repeated)
        return;
    for (size_t i = 0; i < definitions->count; i++)
        call_graph_add(&f->calls, (struct caller){code_id_of(f->now.root), true},
                       definitions->all[i].code);
    if (definitions->count > MOST_DEFINITIONS)
        map_add_text(&f->calls.loose_names, declaration->name->text, 0);
}

static void add_names(struct flow *f, const struct node *node, struct map *set)
{
    for (const struct token *at = node->first; at < node->end; at++)
        if (may_name_launcher(f, at))
            add_to_set(set, at);
}

void note_dead_code(struct flow *f, const struct node *node)
{
    if (!f->frame->is_repeated)
        add_names(f, node, &f->resolved);
}

void note_unread_code(struct flow *f, const struct node *node)
{
    if (f->frame->is_repeated)
        note_partial(f);
    else if (add_to_set(&f->unread, node))
        add_names(f, node, &f->unread);
}

static void loosen(struct flow *f, const struct symbol *name, struct map *done)
{
    for (const struct mention *each = add_to_set(done, name) ? bearers_of(&f->home->reach, name)
                                                             : NULL;
         each; each = each->next) {
        const struct entity *entity = each->entity;
        const struct definitions *linked = has_body(entity) ? NULL : definitions_of(f, entity);
        if (has_body(entity) && !is_in_library(entity))
            call_graph_callee(&f->calls, code_id_of(entity))->is_loose = true;
        for (size_t i = 0; linked && i < linked->count; i++)
            call_graph_callee(&f->calls, linked->all[i].code)->is_loose = true;
        if (linked && linked->count > MOST_DEFINITIONS)
            map_add_text(&f->calls.loose_names, entity->name->text, 0);
    }
}

/* A template that this unit has not run is accounted for by the one that has. */
static void loosen_uses(struct flow *f, const struct entity *user, struct map *done)
{
    const struct node *node = user->node;
    bool may_be_unread = f->has_unread_roots && is_templated(user);
    if (user->kind == ENTITY_INSTANTIATION || user->kind == ENTITY_ALIAS ||
        (user->kind == ENTITY_FUNCTION &&
         (!node->d || (is_templated(user) && !may_be_unread && !is_in_set(&f->entered, user)))))
        return;
    for (const struct token *at = user->kind == ENTITY_UNREAD || !node->c ? node->first
                                                                          : node->c->end;
         at < node->end; at++)
        if (may_name_launcher(f, at) &&
            (may_be_unread || !is_in_set(&f->resolved, at) || is_in_set(&f->unread, at)))
            loosen(f, at->symbol, done);
}

/* Constructors and operators are called without their names, and virtual methods by others'. */
static void describe(struct flow *f, const struct entity *function)
{
    struct callee *callee = call_graph_callee(&f->calls, code_id_of(function));
    const struct link_index *index = f->linker.index;
    const char *name = function->name->text;
    bool is_linked = has_linkage(function);
    callee->name = is_linked ? arena_text(&f->calls.callees.arena, name) : NULL;
    callee->is_loose |= function->name->kind != TOKEN_NAME || function->name->word == W_MAIN ||
                        function->node->flags & (NODE_VIRTUAL | NODE_KERNEL) ||
                        (index && is_linked && map_find(&index->undeclared, name, strlen(name)));
    callee->is_private =
        !is_linked && is_in_main_file(function) && !function->node->a->c && !f->home->is_header &&
        f->home->omissions.last_missing <= (size_t)(function->node->first - f->home->tokens.all);
}

void note_loose_functions(struct flow *f)
{
    const struct omissions *omissions = &f->home->omissions;
    struct map done = {0};
    for (size_t i = 0; i < f->home->entities.all.count; i++) {
        const struct entity *entity = f->home->entities.all.all[i];
        if (is_foreign(f, entity) || !(reach_in(f, entity->node) & REACHES_LAUNCH))
            continue;
        loosen_uses(f, entity, &done);
        if (has_body(entity))
            describe(f, entity);
    }
    for (size_t i = 0; i < omissions->names.count; i++)
        if (reach_of_name(&f->home->reach, omissions->names.all[i].symbol) & REACHES_LAUNCH)
            loosen(f, omissions->names.all[i].symbol, &done);
    map_free(&done);
}
