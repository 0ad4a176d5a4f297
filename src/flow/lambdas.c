#include "flow/lambdas.h"

#include "flow/conversions.h"
#include "flow/copies.h"
#include "flow/effects.h"
#include "flow/expressions.h"
#include "flow/functions.h"
#include "flow/giving_up.h"
#include "flow/helpers.h"
#include "flow/reading.h"
#include "flow/repetition.h"
#include "flow/unseen.h"
#include "names/deduction.h"

/* Null if it does not name it; a default capture has no name. */
static const struct node *capture_of(const struct node *lambda, const struct symbol *name)
{
    EACH_NODE (capture, lambda->a ? lambda->a->a : NULL)
        if (declared_name(capture) == name)
            return capture;
    return NULL;
}

static bool mentions_text(const struct node *node, const char *text)
{
    const struct token *at = node->first;
    while (at < node->end && at->symbol->text != text)
        at++;
    return at < node->end;
}

static bool is_copied(const struct node *lambda, const struct scope *binding, bool is_made)
{
    const struct datum *address = binding->meaning.datum;
    const struct node *capture = capture_of(lambda, binding->name);
    if (binding->name->word == W_THIS)
        return capture && is_word(capture->first, W_STAR);
    bool is_static = address->kind == DATUM_ADDRESS && address->cell->kind == CELL_GLOBAL &&
                     address->cell->name == binding->name->text;
    capture = capture ? capture : capture_of(lambda, NULL);
    return capture && !capture->a && (is_made || !capture->b) && !is_static;
}

/* A default capture takes only what the lambda names, so only that runs a copy constructor. */
static struct operand own_copy(struct flow *f, const struct node *lambda, const char *name,
                               struct operand original)
{
    const struct code_type *type = original.type ? original.type : any_type(f);
    bool is_plain =
        original.is_lvalue &&
        !(is_record(type) && runs_code_for(f, type, W_CONSTRUCTOR) && mentions_text(lambda, name));
    original.node = original.node ? original.node : lambda;
    const struct datum *value =
        is_plain ? load(f, original.datum, type) : convert(f, original, type);
    return lvalue(type, address_of(f, new_cell(f, type, name, value)));
}

/* The bindings of its function, each with a copy of its object where the lambda takes one. With
 * `is_made`, the scope is the lambda's own. */
static const struct scope *with_copies(struct flow *f, const struct node *lambda,
                                       const struct scope *scope, bool is_made)
{
    VECTOR(const struct scope *) locals = {0};
    for (; scope->kind == SCOPE_BINDING || scope->kind == SCOPE_DIRECTIVE; scope = scope->outer)
        PUSH(locals, scope);
    f->scopes.steps += (long)locals.count;
    while (locals.count) {
        struct scope *copy =
            arena_copy(&f->scopes.scratch, locals.all[--locals.count], sizeof *copy);
        if (copy->meaning.kind == MEANS_OBJECT && is_copied(lambda, copy, is_made))
            copy->meaning.datum = own_copy(f, lambda, copy->name->text,
                                           lvalue(copy->meaning.type, copy->meaning.datum))
                                      .datum;
        copy->outer = scope;
        scope = copy;
    }
    free(locals.all);
    return scope;
}

struct operand evaluate_lambda(struct flow *f, const struct node *node)
{
    const struct scope *scope = f->frame->scope;
    EACH_NODE (capture, node->a ? node->a->a : NULL)
        if (!capture->a && !capture->b && scope == f->frame->scope)
            scope = with_copies(f, node, scope, false);
    EACH_NODE (capture, node->a ? node->a->a : NULL) {
        if (!capture->b)
            continue;
        struct operand value = evaluate(f, capture->b);
        value = !value.type && value.datum->count == 1 ? *value.datum->items : value;
        value =
            capture->a ? as_lvalue(f, value) : own_copy(f, node, capture->c->symbol->text, value);
        scope = bind_name(&f->scopes, scope, capture->c->symbol,
                          (struct meaning){MEANS_OBJECT, value.type, .datum = value.datum});
    }
    struct frame *home = arena_copy(&f->scopes.scratch, f->frame, sizeof *home);
    struct closure closure = {node, scope, home, f->now.guard, .seen_at = f->now.write_count};
    struct datum *datum = new_datum(f, DATUM_CLOSURE);
    if (home->function)
        home->function = arena_copy(&f->scopes.scratch, home->function, sizeof *home->function);
    datum->closure = arena_copy(&f->scopes.scratch, &closure, sizeof closure);
    if (!f->search && !f->now.aside && leads_to_launch(f, node))
        PUSH(f->now.closures, datum->closure);
    return rvalue(intern_type(&f->scopes, (struct code_type){TY_CLOSURE, .value = VALUE_OBJECT,
                                                             .identity = node}),
                  datum);
}

const struct datum *copied_closure(struct flow *f, const struct datum *datum)
{
    const struct node *lambda = datum->kind == DATUM_CLOSURE ? datum->closure->lambda : NULL;
    if (!lambda ||
        !mentions_word(&(struct node){.first = lambda->first, .end = lambda->b->d->first},
                       W_MUTABLE))
        return datum;
    struct datum *copy = new_datum(f, DATUM_CLOSURE);
    copy->closure = arena_copy(&f->scopes.scratch, datum->closure, sizeof *copy->closure);
    copy->closure->scope = with_copies(f, lambda, copy->closure->scope, true);
    return copy;
}

static const struct scope *with_template_arguments(struct flow *f, const struct closure *closure,
                                                   const struct call *call)
{
    const struct scope *scope = closure->scope;
    const struct node *parameter = closure->lambda->b->a->b;
    struct deduction deduction;
    if (!closure->lambda->c)
        return scope;
    if (call &&
        deduction_open(&deduction, &f->scopes, closure->lambda->c, call->explicit_arguments)) {
        for (size_t i = 0; i < call->count && parameter;
             i++, parameter = parameter->flags & NODE_PACK ? parameter : parameter->next)
            if (call->arguments[i].type)
                deduce_from_type(&deduction,
                                 parameter->a->kind == NODE_REFERENCE ? parameter->a->a
                                                                      : parameter->a,
                                 decayed(&f->scopes, call->arguments[i].type));
        if (deduction_close(&deduction, true, &scope))
            return scope;
    }
    return bind_parameters(&f->scopes, closure->lambda->c, NULL, closure->scope);
}

static struct operand give_up_closure(struct flow *f, struct closure *closure,
                                      const struct call *call, const char *why)
{
    const struct scope *scope = f->frame->scope;
    bool is_repeated = f->frame->is_repeated;
    f->frame->scope = closure->scope;
    f->frame->is_repeated = closure->home->is_repeated;
    give_up_on(f, closure->lambda, (struct doubt){why, source_place(f, closure->lambda)});
    f->frame->scope = scope;
    f->frame->is_repeated = is_repeated;
    if (call)
        call_unseen(f, NULL, call);
    return doubtful_operand(f, closure->lambda, why);
}

static struct operand enter_closure(struct flow *f, struct closure *closure,
                                    const struct call *call)
{
    const struct frame *home = closure->home;
    size_t cleanups = f->now.cleanups.count;
    struct frame frame;
    frame_open(f, &frame, with_template_arguments(f, closure, call), call ? call->node : NULL);
    frame.function = home->function;
    frame.entry_guard = home->entry_guard;
    frame.outermost_call = home->outermost_call;
    frame.passed = home->passed;
    frame.may_have_other_callers = home->may_have_other_callers || (call && call->count);
    frame.callee = home->callee;
    frame.is_repeated = home->is_repeated;
    frame.is_open = home->is_open || (!call && !closure->is_kept);
    bind_arguments(f, closure->lambda->b->a, NULL, call);
    return run_frame(f, closure->lambda->b, cleanups);
}

struct operand call_closure(struct flow *f, struct closure *closure, const struct call *call)
{
    enum { DEEPEST_RECURSION = 8 };
    const char *why = closure->running == DEEPEST_RECURSION
                          ? "it is computed by a lambda that calls itself"
                          : why_not_followed(f);
    bool is_helper = !call && !leads_to_launch(f, closure->lambda);
    struct allowance allowance =
        is_helper ? open_allowance(f) : (struct allowance){.in_helper = true};
    closure->has_run |= !f->now.aside;
    closure->running++;
    struct operand result =
        why ? give_up_closure(f, closure, call, why) : enter_closure(f, closure, call);
    closure->running--;
    close_allowance(f, allowance);
    return result;
}

struct callback {
    struct repetition repetition;
    struct closure *closure;
};

static void call_back(struct flow *f, struct repetition *repetition)
{
    call_closure(f, ((struct callback *)repetition)->closure, NULL);
}

void keep_closure(struct flow *f, struct closure *closure)
{
    struct doubt doubt = {"it is written by a lambda that code out of sight may call",
                          source_place(f, closure->lambda)};
    struct callback callback = {{closure->lambda, call_back, .doubt = doubt, .exposes = true},
                                closure};
    if (closure->running || f->now.wants_type_only)
        return;
    closure->is_kept = true;
    closure->running++;
    if (!run_repeatedly(f, &callback.repetition))
        give_up_closure(f, closure, NULL, doubt.why);
    closure->running--;
    closure->seen_at = f->now.write_count;
}

/* True if it has been written since the closure was last read; it is then in doubt. */
static bool doubt_if_written(struct flow *f, const struct closure *closure, struct cell *cell,
                             const char *name)
{
    if (cell->root->written_at <= closure->seen_at ||
        (name && !mentions_text(closure->lambda, name)))
        return false;
    change_cell(f, cell,
                (struct doubt){"it changes while a lambda may be called",
                               source_place(f, closure->lambda)});
    return true;
}

static void call_at_any_time(struct flow *f, struct closure *closure)
{
    struct junction before = junction_open(f);
    bool has_changed = false;
    closure->running++;
    f->now.is_dead = false;
    f->now.guard = closure->guard;
    for (const struct scope *scope = closure->scope; scope; scope = scope->outer)
        if (scope->meaning.kind == MEANS_OBJECT && scope->meaning.datum->kind == DATUM_ADDRESS)
            has_changed |= doubt_if_written(f, closure, scope->meaning.datum->cell,
                                            scope->name->word == W_THIS ? NULL : scope->name->text);
    for (size_t i = 0; i < f->now.exposed.count; i++)
        if (f->now.exposed.all[i]->kind == CELL_GLOBAL)
            has_changed |=
                doubt_if_written(f, closure, f->now.exposed.all[i], f->now.exposed.all[i]->name);
    if (has_changed || !closure->has_run)
        call_closure(f, closure, NULL);
    closure->running--;
    junction_undo(f, &before);
}

void close_closures(struct flow *f, size_t kept)
{
    while (f->now.closures.count > kept) {
        struct closure *closure = f->now.closures.all[--f->now.closures.count];
        if (!closure->has_run || closure->is_kept)
            call_at_any_time(f, closure);
    }
}
