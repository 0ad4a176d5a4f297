#include "python/imports.h"

#include "flow/reading.h"
#include "python/functions.h"
#include "python/natives.h"
#include "python/opens.h"
#include "python/scopes.h"
#include "python/statements.h"

enum { MODULE_STEPS = 100000, STEPS_FOR_EACH_TOKEN = 20, DEEPEST_IMPORT = 40 };

static const struct object *lazy_import(struct python *p, struct import import)
{
    struct object *value = new_value(p, PY_IMPORT);
    import.from = p->now->scope->module;
    value->import = python_copy(p, &import, sizeof import);
    return value;
}

static const char *dotted_name(struct python *p, const struct node *node)
{
    struct text name;
    text_clear(&name);
    for (const struct token *at = node->first; at < node->end; at++)
        text_add(&name, "%s", at->symbol->text);
    return python_copy(p, name.s, name.length + 1);
}

void run_import(struct python *p, const struct node *node)
{
    struct python_scope *scope = p->now->scope;
    const struct symbol *first = node->a->first->symbol;
    if (node->b && first->word == W_STAR) {
        struct star_import star = {lazy_import(p, (struct import){.path = dotted_name(p, node->b)}),
                                   scope->stars};
        scope->stars = python_copy(p, &star, sizeof star);
        return;
    }
    struct import import = {node->b   ? dotted_name(p, node->b)
                            : node->c ? dotted_name(p, node->a)
                                      : first->text,
                            .member = node->b ? first->text : NULL};
    bind_variable(p, node->c ? node->c->symbol : first, lazy_import(p, import));
}

/* It is a constant of the program, as far as it is a number. */
static const struct object *unseen_name(struct python *p, const char *name)
{
    return open_value(p,
                      (struct open){name, .traits = {.low = 1, .is_fixed = true}, .is_some = true});
}

static const struct object *package_value(struct python *p, struct package package,
                                          const char *name)
{
    if (!package.file && !package.folder)
        return NULL;
    struct object *value = new_value(p, PY_PACKAGE);
    value->import =
        python_copy(p, &(struct import){name, .package = package}, sizeof(struct import));
    return value;
}

static const struct object *look_up_import(struct python *p, const struct import *import)
{
    const struct symbol *member = import->member ? python_symbol(p, import->member) : NULL;
    const struct object *found = library_named(p, import->path);
    if (found)
        return member ? library_member(p, found, member) : found;
    if (!p->flow.is_pasted)
        found =
            package_value(p, find_package(p->modules, import->path, import->from), import->path);
    if (found && member)
        found = package_member(p, found, member);
    /* Projects hand Triton on through a module of their own, which has a stand-in for it. */
    if (member && is_word_in(member->text, "triton tl") && (!found || found->kind != PY_LIBRARY))
        return library_named(p, member->text[1] == 'l' ? "triton.language" : "triton");
    return found ? found : unseen_name(p, member ? member->text : import->path);
}

const struct object *imported_value(struct python *p, const struct object *value)
{
    if (value->kind == PY_CHOICE)
        return either_value(p, value->condition, imported_value(p, value->arms[0]),
                            imported_value(p, value->arms[1]));
    if (value->kind != PY_IMPORT)
        return value;
    struct import *import = value->import;
    if (!import->value && p->depth < DEEPEST_EVALUATION) {
        import->value = &absent_value; /* for imports that go round */
        p->depth += DEEPEST_EVALUATION / DEEPEST_IMPORT;
        import->value = look_up_import(p, import);
        p->depth -= DEEPEST_EVALUATION / DEEPEST_IMPORT;
    }
    return import->value ? import->value : lost_value(p, NULL, "its imports are nested too deep");
}

const struct object *starred_value(struct python *p, const struct python_scope *scope,
                                   const struct symbol *name)
{
    const struct object *value = NULL;
    if (!scope->stars)
        return NULL;
    bool *is_asking = remembered(p, &scope->stars, name, sizeof *is_asking);
    /* One that no module has stays marked, and is not asked for again. */
    if (*is_asking || *name->text == '_' || unbound_library_name(p, name))
        return NULL;
    *is_asking = true;
    for (const struct star_import *star = scope->stars; star && !value; star = star->next) {
        const struct object *package = imported_value(p, star->package);
        value = package->kind == PY_PACKAGE   ? package_member(p, package, name)
                : package->kind == PY_LIBRARY ? known_member(p, package, name)
                                              : NULL;
    }
    *is_asking = !value;
    return value;
}

const struct object *package_member(struct python *p, const struct object *package,
                                    const struct symbol *name)
{
    struct package own = package->import->package;
    const struct module *module = own.file ? module_of_file(p->modules, own.file) : NULL;
    struct package inner =
        own.folder ? find_in_folder(p->modules, own.folder, name->text) : (struct package){0};
    /* Most packages import much, and need not be run to find a module of theirs. */
    bool may_bind =
        module && !module->fault.why && (!inner.file || mentions_name(module->block, name));
    struct python_scope *scope = may_bind ? scope_of_module(p, module) : NULL;
    const struct object *value = scope ? value_in_scope(p, scope, name) : NULL;
    return value && value->kind != PY_ABSENT ? value : package_value(p, inner, name->text);
}

void store_in_package(struct python *p, const struct object *package, const struct symbol *name,
                      const struct object *value)
{
    struct source_file *file = package->import->package.file;
    const struct module *module = file ? module_of_file(p->modules, file) : NULL;
    struct activation *outer = p->now;
    if (!module)
        return;
    p->now = &(struct activation){.scope = scope_of_module(p, module), .depth = 1};
    bind_variable(p, name, value);
    p->now = outer;
}

/* What functions may change is an input to each of them. */
static void open_changing_globals(struct python *p, struct python_scope *scope)
{
    for (struct cell *cell = scope->cells; cell; cell = cell->next_alias) {
        const struct object *value = cell_value(cell);
        const struct name_facts *facts =
            facts_of_name(&scope->module->outline, python_symbol(p, cell->name));
        bool holds = value && (value->kind == PY_LIST || value->kind == PY_DICT);
        bool is_object = value && value->kind == PY_OPEN && value->open->fields;
        if (facts->is_rebound || (facts->is_changed && (holds || is_object)) ||
            (facts->is_handed_on && holds) || (holds && !cell_value(value->cell)->count))
            write_value(
                p, cell,
                open_value(p, (struct open){cell->name, .traits = {.low = 1, .is_setting = true}}));
        for (struct cell *field = is_object ? value->open->fields : NULL; field;
             field = field->next_alias)
            if (cell_value(field)->kind == PY_LIST || cell_value(field)->kind == PY_DICT ||
                facts_of_name(&scope->module->outline, python_symbol(p, field->name))
                    ->is_stored_as_field)
                write_value(p, field,
                            open_part(p, value->open, field,
                                      word_printf("%.60s.%.60s", cell->name, field->name).s));
    }
}

struct python_scope *scope_of_module(struct python *p, const struct module *module)
{
    struct python_scope **scope = remembered(p, module, NULL, sizeof(struct python_scope *));
    if (*scope)
        return *scope;
    struct flow *f = &p->flow;
    struct python outer = *p;
    struct activation own = {.scope = *scope = new_scope(p, NULL)};
    own.scope->module = module;
    own.scope->is_captured = true;
    f->now = (struct reading){
        .serial = f->now.serial, .stamp = f->now.stamp, .aside = module != p->home};
    f->tracer = NULL;
    p->now = &own;
    p->kernel = NULL;
    p->last_step =
        f->scopes.steps + MODULE_STEPS + STEPS_FOR_EACH_TOKEN * (long)module->tokens.count;
    p->loading++;
    run_python(p, module->block);
    run_unused_closures(p, outer.closures.count);
    p->loading--;
    p->has_spent_home |= module == p->home && is_spent(p);
    /* What it did not get to may be bound to anything. */
    for (struct cell *cell = own.scope->cells; cell && is_spent(p); cell = cell->next_alias)
        if (cell->value && cell_value(cell)->kind < PY_FUNCTION)
            write_value(p, cell, lost_value(p, NULL, too_many_steps));
    f->now.is_dead = false;
    open_changing_globals(p, own.scope);
    f->now.trail.count = 0;
    outer.flow.now.serial = f->now.serial;
    outer.flow.now.stamp = f->now.stamp;
    reading_free(f);
    f->now = outer.flow.now;
    f->tracer = outer.flow.tracer;
    f->scopes.steps = outer.flow.scopes.steps;
    p->now = outer.now;
    p->kernel = outer.kernel;
    p->last_step = outer.last_step;
    return *scope;
}
