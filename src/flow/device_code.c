#include "flow/device_code.h"

#include "flow/instances.h"
#include "flow/kernels.h"
#include "flow/linking.h"
#include "flow/reading.h"

enum { TRANSLATING_STEPS = 20000 };

static const struct kernel_facts out_of_sight = {.required_cluster = {{UNKNOWN, UNKNOWN, UNKNOWN}}};

/* What must be searched for in the kernel's body, for this launch. */
static unsigned wanted_of(const struct visit *visit, unsigned reached)
{
    bool has_dynamic = !formula_equals(visit->smem, 0);
    unsigned wanted =
        reached & (REACHES_EXTERN_SMEM |
                   (has_dynamic || visit->dialect == DIALECT_CUPY ? REACHES_STATIC_SMEM : 0));
    if (!is_surely_cooperative(visit) && reached & REACHES_GRID && reached & REACHES_SYNC)
        wanted |= REACHES_GRID | REACHES_SYNC;
    return wanted;
}

struct kernel_reach {
    unsigned bits;
    bool is_head_by_architecture, is_known;
};

static const struct kernel_reach *reach_of_visit(struct device_code *code,
                                                 const struct visit *visit)
{
    struct kernel_reach *reach =
        map_add(&code->facts, &visit->instance, sizeof(const struct instance *), sizeof *reach);
    if (!reach->is_known)
        reach->bits =
            reach_of_kernel(&code->host->flow, visit->instance, &reach->is_head_by_architecture);
    reach->is_known = true;
    return reach;
}

bool differs_by_architecture(struct device_code *code, const struct visit *visit)
{
    if (!visit->instance->definition)
        return false;
    const struct kernel_reach *reach = reach_of_visit(code, visit);
    unsigned wanted = wanted_of(visit, reach->bits);
    /* Beside dynamic memory, the extern array serves only a warning. */
    wanted &= formula_equals(visit->smem, 0) ? ~0U : ~(unsigned)REACHES_EXTERN_SMEM;
    return reach->is_head_by_architecture || (wanted && reach->bits & REACHES_ARCHITECTURE);
}

/* The one that stands at the same place, or else the latest of its name and kind; or null. */
static const struct entity *translate_entity(struct flow *f, const struct entity *entity)
{
    if (!entity->parent || entity->kind == ENTITY_NAMESPACE || is_in_library(entity))
        return entity;
    const struct entity *parent = translate_entity(f, entity->parent);
    const struct translation *own = link_file(f, translation_of(entity->table)->number);
    const struct entity *latest =
        parent && own ? entities_find(&own->entities, parent, entity->name) : NULL;
    for (const struct entity *each = latest; each; each = each->earlier)
        if (each->kind == entity->kind && is_same_place(each->node->token, entity->node->token))
            return each;
    return latest && latest->kind == entity->kind &&
                   (entity->kind != ENTITY_FUNCTION || !latest->earlier)
               ? latest
               : NULL;
}

static const struct code_type *translate_type(struct flow *f, const struct code_type *type);

static const struct scope *translate_scope(struct flow *f, const struct scope *scope)
{
    if (scope->kind == SCOPE_NAMESPACE)
        return namespace_scope(&f->scopes, scope->meaning.entity);
    const struct code_type *owner =
        scope->kind == SCOPE_RECORD ? translate_type(f, scope->meaning.type) : NULL;
    return is_record(owner) ? record_of(&f->scopes, owner)->scope : NULL;
}

static const struct arguments *translate_arguments(struct flow *f,
                                                   const struct arguments *arguments)
{
    struct meaning items[MOST_ARGUMENTS];
    for (size_t i = 0; arguments && i < arguments->count; i++) {
        const struct meaning *each = &arguments->all[i];
        items[i] = each->kind == MEANS_TYPE || each->number
                       ? (struct meaning){each->kind, translate_type(f, each->type),
                                          .number = each->number}
                       : (struct meaning){MEANS_CONSTANT, any_type(f), .datum = &zero_datum};
    }
    return arguments ? intern_arguments(&f->scopes, items, arguments->count) : NULL;
}

static const struct code_type *translate_type(struct flow *f, const struct code_type *type)
{
    struct code_type own = *type;
    own.inner = type->inner ? translate_type(f, type->inner) : NULL;
    own.arguments = translate_arguments(f, type->arguments);
    own.entity = type->entity ? translate_entity(f, type->entity) : NULL;
    own.outer = type->outer ? translate_scope(f, type->outer) : NULL;
    if (type->kind == TY_CLOSURE || !own.entity != !type->entity || !own.outer != !type->outer)
        return nameless_type(&f->scopes, TY_DOUBTFUL);
    return intern_type(&f->scopes, own);
}

/* Null if the unit cannot be read so. */
static struct flow *view_for(struct device_code *code, unsigned architecture)
{
    for (size_t i = 0; i < code->views.count; i++)
        if (code->views.all[i]->architecture == architecture)
            return code->views.all[i]->translation.reach.tokens ? &code->views.all[i]->flow : NULL;
    struct unit *view = xcalloc(1, sizeof *view);
    struct error unread;
    *view =
        (struct unit){code->host->source, architecture, .shared_inputs = &code->host->own_inputs};
    PUSH(code->views, view);
    if (unit_open(view, &unread))
        unit_declare(view);
    return view_for(code, architecture);
}

static void read_in_view(struct flow *f, const struct visit *visit, struct kernel_facts *facts)
{
    struct instance own = *visit->instance;
    struct frame frame;
    bool is_head_by_architecture;
    *facts = (struct kernel_facts){.required_cluster = NO_SHAPE,
                                   .lost = "its kernel could not be followed in device code"};
    if (!f)
        return;
    reading_open(f, &frame, NULL, TRANSLATING_STEPS);
    own.declaration = translate_entity(f, own.declaration);
    own.outer = translate_scope(f, own.outer);
    own.arguments = translate_arguments(f, own.arguments);
    own.definition = own.declaration && own.outer ? function_of_instance(f, &own).definition : NULL;
    reading_close(f);
    if (own.definition)
        read_kernel(f, &own, wanted_of(visit, reach_of_kernel(f, &own, &is_head_by_architecture)),
                    facts);
}

const struct kernel_facts *facts_of_kernel(struct device_code *code, const struct visit *visit,
                                           unsigned architecture)
{
    if (!visit->instance->definition)
        return &out_of_sight;
    unsigned wanted = wanted_of(visit, reach_of_visit(code, visit)->bits);
    architecture = differs_by_architecture(code, visit) ? architecture : 0;
    const uintptr_t identity[] = {(uintptr_t)visit->instance, wanted, architecture};
    size_t count = code->facts.count;
    struct kernel_facts *facts = map_add(&code->facts, identity, sizeof identity, sizeof *facts);
    if (code->facts.count > count && architecture)
        read_in_view(view_for(code, architecture), visit, facts);
    else if (code->facts.count > count)
        read_kernel(&code->host->flow, visit->instance, wanted, facts);
    return facts;
}

void device_code_free(struct device_code *code)
{
    for (size_t i = 0; i < code->views.count; i++) {
        unit_close(code->views.all[i]);
        free(code->views.all[i]);
    }
    free(code->views.all);
    map_free(&code->facts);
}
