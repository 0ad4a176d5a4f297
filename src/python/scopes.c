#include "python/scopes.h"

#include "python/imports.h"
#include "python/natives.h"
#include "python/opens.h"
#include "python/tiles.h"

struct python_scope *new_scope(struct python *p, const struct python_scope *outer)
{
    struct python_scope scope = {outer, .module = outer ? outer->module : NULL};
    return python_copy(p, &scope, sizeof scope);
}

void close_scope(const struct python_scope *scope)
{
    for (struct cell *cell = scope->cells; cell && !scope->is_captured; cell = cell->next_alias)
        cell->is_gone = true;
}

static struct cell *cell_of(const struct python *p, const void *owner, const struct symbol *name)
{
    const void *const key[] = {owner, name};
    struct cell *const *cell = map_find(&p->memory, key, sizeof key);
    return cell ? *cell : NULL;
}

/* Its owner is the list that it joins. */
static struct cell *cell_for(struct python *p, struct cell **owner, const struct symbol *name)
{
    struct cell **cell = remembered(p, owner, name, sizeof(struct cell *));
    if (!*cell) {
        *cell = new_cell(&p->flow, NULL, name->text, NULL);
        (*cell)->next_alias = *owner;
        *owner = *cell;
    }
    return *cell;
}

const struct object *value_in_scope(struct python *p, const struct python_scope *scope,
                                    const struct symbol *name)
{
    const struct object *value = cell_value(cell_of(p, &scope->cells, name));
    return value ? imported_value(p, value_here(p, value)) : starred_value(p, scope, name);
}

bool is_import(const struct python *p, const struct python_scope *scope, const struct symbol *name)
{
    const struct object *value = cell_value(cell_of(p, &scope->cells, name));
    return value && value->kind == PY_IMPORT;
}

const struct object *find_name(struct python *p, const struct symbol *name)
{
    const struct object *value = NULL;
    for (const struct python_scope *scope = p->now->scope; scope && !value; scope = scope->outer)
        value = value_in_scope(p, scope, name);
    return value;
}

const struct object *read_name(struct python *p, const struct node *name)
{
    const char *text = name->symbol->text;
    const struct object *value = p->flow.is_pasted ? given_value(p, text) : NULL;
    value = value ? value : find_name(p, name->symbol);
    value = value ? value : unbound_library_name(p, name->symbol);
    if (value)
        return value;
    const struct object **unbound =
        remembered(p, p->now->scope->module, name->symbol, sizeof(const struct object *));
    if (!*unbound)
        *unbound = open_value(
            p, (struct open){text, .traits = {.low = 1, .is_fixed = !p->flow.is_pasted}});
    return *unbound;
}

void bind_variable(struct python *p, const struct symbol *name, const struct object *value)
{
    struct cell *cell = cell_for(p, &p->now->scope->cells, name);
    if (!p->now->depth)
        value = named_by(p, value, name->text);
    /* In pasted code a constant keeps its variable, which gives a fix something to change. */
    if (p->flow.is_pasted && is_whole_value(value))
        value = number_value(p, formula_wrap(OP_NAMED, cell, value->number, NULL, NULL));
    write_value(p, cell, value);
}

void keep_names(struct python *p, struct python_scope *copy, const struct node *code)
{
    for (const struct token *at = code->first; at < code->end; at++) {
        const struct cell *cell = is_name(at) ? cell_of(p, &copy->outer->cells, at->symbol) : NULL;
        if (cell && cell->value)
            cell_for(p, &copy->cells, at->symbol)->value = cell->value;
    }
}

void forget_captured(struct python *p, const struct python_function *function,
                     const struct node *call)
{
    const struct outline *outline = &function->scope->module->outline;
    for (const struct token *at = function->node->d->first;
         function->scope->outer && at < function->node->d->end; at++, p->flow.scopes.steps++) {
        const struct name_facts *facts = facts_of_name(outline, at->symbol);
        struct cell *cell = cell_of(p, &function->scope->cells, at->symbol);
        if (cell && facts->is_changed)
            forget_contents(p, cell_value(cell), call);
        if (cell && facts->is_nonlocal)
            write_value(p, cell,
                        lost_value(p, call, "code that is out of sight may have changed it"));
    }
}

void share_variable(struct python *p, const struct symbol *name, bool is_global)
{
    struct python_scope *scope = (struct python_scope *)p->now->scope->outer;
    while (scope && scope->outer && (is_global || !cell_of(p, &scope->cells, name)))
        scope = (struct python_scope *)scope->outer;
    if (scope)
        *(struct cell **)remembered(p, &p->now->scope->cells, name, sizeof(struct cell *)) =
            cell_for(p, &scope->cells, name);
}

const struct object *written_field(struct python *p, const struct open *object,
                                   const struct symbol *name)
{
    const struct object *value = cell_value(cell_of(p, &object->fields, name));
    return value ? value_here(p, value) : NULL;
}

void write_field(struct python *p, struct open *object, const struct symbol *name,
                 const struct object *value)
{
    struct cell *cell = cell_for(p, &object->fields, name);
    /* The paths that do not write it have what was there. */
    if (!cell->value) {
        struct datum *absent = new_datum(&p->flow, DATUM_PYTHON);
        absent->python = &absent_value;
        cell->value = absent;
    }
    write_value(p, cell, value);
}
