#include "flow/instances.h"

#include "flow/calls.h"
#include "flow/giving_up.h"
#include "flow/linking.h"
#include "flow/reading.h"

static bool is_lasting(const struct code_type *type)
{
    for (; type; type = type->inner) {
        if (type->generation)
            return false;
        for (size_t i = 0; type->arguments && i < type->arguments->count; i++)
            if (!is_lasting(type->arguments->all[i].type))
                return false;
    }
    return true;
}

/* A local class goes out of sight with its function, and is then known only by its name. */
static const struct arguments *lasting_arguments(struct flow *f, const struct arguments *arguments)
{
    struct meaning items[MOST_ARGUMENTS];
    if (!arguments)
        return NULL;
    for (size_t i = 0; i < arguments->count; i++) {
        const struct code_type *type = arguments->all[i].type;
        items[i] = arguments->all[i];
        if (!is_lasting(type))
            items[i].type =
                unseen_type(&f->scopes, NULL, type->entity ? type->entity->name : NULL, NULL, 0);
    }
    return intern_arguments(&f->scopes, items, arguments->count);
}

static const struct instance *intern(struct flow *f, struct instance wanted)
{
    const void *identity[] = {wanted.definition, wanted.arguments, wanted.identity, wanted.outer};
    struct instance *instance = map_add(&f->instances, identity, sizeof identity, sizeof *instance);
    if (!instance->definition && !instance->identity)
        *instance = wanted;
    return instance;
}

const struct instance *instance_of(struct flow *f, const struct function *function)
{
    const struct entity *declaration = function->declaration;
    const struct code_type *owner = enclosing_record(function->outer);
    if (!is_lasting(owner))
        return intern(f, (struct instance){.identity = declaration, .name = declaration->name});
    struct function linked = *function;
    if (!function->definition->node->d && declaration->node->flags & NODE_KERNEL)
        link_function(f, &linked);
    return intern(f,
                  (struct instance){linked.definition, lasting_arguments(f, function->arguments),
                                    NULL, declaration, function->outer, .name = declaration->name});
}

struct function function_of_instance(struct flow *f, const struct instance *instance)
{
    struct function function =
        function_of(&f->scopes, instance->declaration, instance->arguments, instance->outer);
    if (!function.definition->node->d && function.declaration->node->flags & NODE_KERNEL)
        link_function(f, &function);
    return function;
}

const struct datum *lasting_functions(struct flow *f, const struct datum *functions)
{
    const struct overloads *first = functions->overloads;
    const struct arguments *arguments = lasting_arguments(f, functions->arguments);
    const void *identity[] = {first->latest, first->scope, arguments};
    struct lasting {
        struct datum datum;
        struct overloads overloads;
    } *kept = map_add(&f->instances, identity, sizeof identity, sizeof *kept);
    kept->overloads = (struct overloads){first->latest, first->scope, NULL};
    kept->datum =
        (struct datum){DATUM_FUNCTIONS, .overloads = &kept->overloads, .arguments = arguments};
    return &kept->datum;
}

static const struct instance *unseen_instance(struct flow *f, const struct datum *kernel)
{
    if (kernel->kind == DATUM_ADDRESS)
        kernel = load_cell(f, kernel->cell);
    if (kernel->kind != DATUM_OPEN)
        return intern(f, (struct instance){.identity = keep_text(f, "?")});
    struct opening *open = kernel->open->earlier && kernel->open->earlier->kind == DATUM_OPEN
                               ? kernel->open->earlier->open
                               : kernel->open;
    const struct code_type *name = open->unseen;
    if (name)
        return intern(f, (struct instance){.arguments = lasting_arguments(f, name->arguments),
                                           .identity = name->identity,
                                           .name = name->identity});
    const char **own = map_add(&f->now.kept, &open, sizeof(struct opening *), sizeof *own);
    *own = *own ? *own : keep_text(f, "%s", name_of(f, open));
    return intern(f, (struct instance){.identity = *own});
}

/* Changes nothing if there is no kernel among them. */
static size_t keep_kernels(struct function *functions, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (functions[i].declaration->node->flags & NODE_KERNEL)
            functions[kept++] = functions[i];
    return kept;
}

/* A kernel that the arguments do not fit stands over a host function of its name that they do. */
static size_t choose_for_launch(struct flow *f, const struct datum *named, const struct call *call,
                                struct function best[MOST_RIVALS])
{
    struct function any[MOST_RIVALS];
    size_t fitting = choose_for_call(f, named->overloads, named->arguments, call, best);
    size_t kernels = keep_kernels(best, fitting);
    if (kernels)
        return kernels;
    size_t count = choose_for_call(f, named->overloads, named->arguments, NULL, any);
    kernels = keep_kernels(any, count);
    if (fitting && !kernels)
        return fitting;
    memcpy(best, any, count * sizeof *any);
    return kernels ? kernels : count;
}

size_t instances_named(struct flow *f, const struct datum *kernel, const struct call *call,
                       const struct instance *instances[MOST_RIVALS])
{
    struct function best[MOST_RIVALS];
    if (kernel->kind != DATUM_FUNCTIONS) {
        *instances = unseen_instance(f, kernel);
        return 1;
    }
    size_t count = call ? choose_for_launch(f, kernel, call, best)
                        : choose_for_call(f, kernel->overloads, kernel->arguments, NULL, best);
    for (size_t i = 0; i < count; i++)
        instances[i] = instance_of(f, &best[i]);
    if (count)
        return count;
    const struct symbol *name = kernel->overloads->latest->name;
    *instances = intern(f, (struct instance){.arguments = lasting_arguments(f, kernel->arguments),
                                             .identity = name,
                                             .name = name});
    return 1;
}

void note_instance_addressed(struct flow *f, const struct instance *instance)
{
    const struct entity *entity = instance->definition;
    if (instance->is_addressed || !entity || !entity->node->d || !is_templated(entity) ||
        f->now.aside || is_foreign(f, entity) || !leads_to_launch(f, entity->node) ||
        (f->frame->is_open && uncertainty_of(instance->arguments)))
        return;
    ((struct instance *)instance)->is_addressed = true;
    PUSH(f->addressed, instance);
}

bool read_later(struct flow *f, const struct function *function)
{
    const struct instance *instance = instance_of(f, function);
    note_instance_addressed(f, instance);
    return instance->is_addressed;
}

void note_addressed(struct flow *f, const struct datum *functions)
{
    const struct instance *instances[MOST_RIVALS];
    if (!reach_here(f)->tokens ||
        !(reach_of_name(reach_here(f), functions->overloads->latest->name) &
          (REACHES_LAUNCH | REACHES_ATTRIBUTE)))
        return;
    const struct entity *latest = functions->overloads->latest;
    for (size_t i = instances_named(f, functions, NULL, instances); i--;) {
        if (instances[i]->identity == latest && is_templated(latest))
            give_up_launches(
                f, latest->node,
                (struct doubt){"it is in a template of a local class, whose address is taken",
                               source_place(f, NULL)});
        note_instance_addressed(f, instances[i]);
    }
}

/* Each file has its own copy of a header's template. */
static bool may_be_one(const struct entity *a, const struct entity *b)
{
    return a == b || (is_same_place(a->node->c->token, b->node->c->token) && has_linkage(a));
}

enum likeness compare_instances(const struct instance *a, const struct instance *b)
{
    if (a == b)
        return SAME;
    if (!a || !b || !a->name || !b->name)
        return MAYBE_SAME;
    if (a->name != b->name || (a->definition && b->definition && a->definition->node->d &&
                               b->definition->node->d && !may_be_one(a->definition, b->definition)))
        return DIFFERENT;
    if (!a->definition || !b->definition)
        return a->arguments && b->arguments && a->arguments->count == b->arguments->count
                   ? least_alike(MAYBE_SAME, compare_arguments(a->arguments, b->arguments))
                   : MAYBE_SAME;
    return least_alike(a->definition == b->definition && a->outer == b->outer ? SAME : MAYBE_SAME,
                       compare_arguments(a->arguments, b->arguments));
}

void spell_instance(const struct instance *instance, struct text *text)
{
    text_add(text, "%s", instance->name ? instance->name->text : "?");
    spell_arguments(instance->arguments, text);
}
