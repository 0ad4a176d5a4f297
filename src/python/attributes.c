#include "python/attributes.h"

#include "flow/repetition.h"
#include "python/calls.h"
#include "python/containers.h"
#include "python/expressions.h"
#include "python/functions.h"
#include "python/imports.h"
#include "python/launches.h"
#include "python/natives.h"
#include "python/opens.h"
#include "python/scopes.h"
#include "python/statements.h"
#include "python/tensors.h"
#include "python/tiles.h"

enum { DEEPEST_BASE = 8 };

const struct object *class_value(struct python *p, const struct node *node)
{
    struct activation *outer = p->now;
    struct activation own = *outer;
    struct python_function class = {node, .scope = own.scope = new_scope(p, outer->scope)};
    struct object *value = new_value(p, PY_CLASS);
    own.scope->is_of_class = true;
    own.returns = own.breaks = own.continues = NULL;
    own.depth++;
    p->now = &own;
    run_python(p, node->c);
    p->now = outer;
    value->function = python_copy(p, &class, sizeof class);
    return *(const struct object **)remembered(p, node, NULL, sizeof(const struct object *)) =
               value;
}

const struct object *class_at(struct python *p, const struct node *node)
{
    return *(const struct object **)remembered(p, node, NULL, sizeof(const struct object *));
}

/* Null unless it is a class in sight. */
static const struct object *base_class(struct python *p, const struct object *class,
                                       const struct node *base)
{
    const struct object *value =
        root_of_path(base) && p->flow.scopes.steps++ < p->last_step
            ? evaluate_in_scope(p, (struct python_scope *)class->function->scope->outer, base)
            : NULL;
    return value && value->kind == PY_CLASS ? value : NULL;
}

static const struct node *bases_of(const struct object *class)
{
    return class->function->node->b ? class->function->node->b->a : NULL;
}

static const struct object *class_member(struct python *p, const struct object *class,
                                         const struct symbol *name, int depth);

static const struct object *inherited_member(struct python *p, const struct object *class,
                                             const struct symbol *name, int depth)
{
    const struct object *value = NULL;
    for (const struct node *base = bases_of(class); base && depth && !value; base = base->next) {
        const struct object *other = base_class(p, class, base);
        value = other ? class_member(p, other, name, depth - 1) : NULL;
    }
    return value;
}

/* Null if neither it nor a base in sight has the name. */
static const struct object *class_member(struct python *p, const struct object *class,
                                         const struct symbol *name, int depth)
{
    const struct object *value = value_in_scope(p, class->function->scope, name);
    return value ? value : inherited_member(p, class, name, depth);
}

const struct object *method_of_super(struct python *p, const struct symbol *name)
{
    const struct node *method = p->now->function;
    const struct outer_function *own =
        method ? outer_function_of(&p->now->scope->module->outline, method) : NULL;
    const struct object *class = own && own->owner && method->a->b ? class_at(p, own->owner) : NULL;
    const struct object *member = class ? inherited_member(p, class, name, DEEPEST_BASE) : NULL;
    const struct object *self = member ? find_name(p, method->a->b->c->symbol) : NULL;
    return self ? bound_to(p, member, self) : NULL;
}

/* As a dataclass or a named tuple does. Returns how many places the fields have taken. */
static size_t set_declared_fields(struct python *p, struct open *instance,
                                  const struct object *class, const struct python_call *call,
                                  int depth)
{
    const struct object *base =
        bases_of(class) && depth ? base_class(p, class, bases_of(class)) : NULL;
    size_t place = base ? set_declared_fields(p, instance, base, call, depth - 1) : 0;
    EACH_NODE (field, class->function->node->c->a) {
        if (field->kind != NODE_VARIABLE || field->c->kind != NODE_NAME ||
            written_field(p, instance, field->c->symbol))
            continue;
        const struct object *value = argument_of(call, place++, field->c->symbol->text);
        if (!value && !call->has_more_arguments && !call->has_more_keywords)
            value = class_member(p, instance->class, field->c->symbol, DEEPEST_BASE);
        write_field(p, instance, field->c->symbol, value ? value : open_result(p, field->c));
    }
    return place;
}

const struct object *new_instance(struct python *p, const struct object *class,
                                  const struct python_call *call)
{
    const struct object *instance = open_result(p, call->node);
    const struct object *init = class_member(p, class, python_symbol(p, "__init__"), DEEPEST_BASE);
    struct python_call own = with_first(p, instance, call);
    instance->open->class = class;
    instance->open->made_by = python_copy(p, call, sizeof *call);
    if (!init) {
        set_declared_fields(p, instance->open, class, call, DEEPEST_BASE);
        init = class_member(p, class, python_symbol(p, "__post_init__"), DEEPEST_BASE);
        own = with_first(p, instance, &(struct python_call){.node = call->node});
    }
    if (init)
        call_object(p, init, &own);
    return instance;
}

static bool has_subclass(const struct object *class)
{
    return facts_of_name(&class->function->scope->module->outline, class->function->node->a->symbol)
        ->is_base;
}

static bool is_fixed_value(const struct object *value, int depth)
{
    bool is = value->kind == PY_KERNEL || value->kind == PY_STRING || value->kind == PY_LIBRARY ||
              (value->kind == PY_NUMBER && value->number->is_constant) ||
              (value->kind == PY_TUPLE && depth) ||
              (value->kind == PY_FUNCTION && !value->function->scope->outer);
    for (uint32_t i = 0; value->kind == PY_TUPLE && i < value->count && is; i++)
        is = is_fixed_value(value->items[i], depth - 1);
    return is;
}

const struct object *any_instance(struct python *p, const struct object *class, const char *name)
{
    struct flow *f = &p->flow;
    struct open open = {name, .class = class, .traits = {.low = 1, .is_parameter = true}};
    const struct object *instance = open_value(p, open);
    const struct object *init = class_member(p, class, python_symbol(p, "__init__"), DEEPEST_BASE);
    if (!init || init->kind != PY_FUNCTION)
        return instance;
    const struct object *trial_instance = open_value(p, open);
    const struct object **values =
        match_arguments(p, init->function->node, &(struct python_call){.has_more_arguments = true});
    struct trial trial = open_trial(f);
    VECTOR(struct keyword) fixed = {0};
    *values = trial_instance;
    f->now.aside++;
    run_python_function(p, init->function, values, (struct activation){.depth = 1});
    f->now.aside--;
    for (const struct cell *field = trial_instance->open->fields; field; field = field->next_alias)
        PUSH(fixed, (struct keyword){field->name, cell_value(field)});
    undo_trial(f, &trial);
    for (size_t i = 0; i < fixed.count; i++) {
        const struct symbol *field = python_symbol(p, fixed.all[i].name);
        bool stays =
            !has_subclass(class) &&
            !facts_of_name(&class->function->scope->module->outline, field)->is_stored_as_field;
        write_field(p, instance->open, field,
                    fixed.all[i].value->kind == PY_KERNEL ||
                            (stays && is_fixed_value(fixed.all[i].value, 1))
                        ? fixed.all[i].value
                        : open_part(p, instance->open, field,
                                    word_printf("%.60s.%.60s", name, field->text).s));
    }
    free(fixed.all);
    return instance;
}

const struct object *call_instance(struct python *p, const struct object *object,
                                   const struct python_call *call)
{
    const struct object *method =
        object->kind == PY_OPEN && object->open->class ? class_member(p, object->open->class,
                                                                      python_symbol(p, "__call__"),
                                                                      DEEPEST_BASE)
                                                       : NULL;
    return method ? call_object(p, bound_to(p, method, object), call) : NULL;
}

/* `instance` is null where the class itself is asked. Null if it has no such member. */
static const struct object *member_of_class(struct python *p, const struct object *class,
                                            const struct object *instance,
                                            const struct symbol *name, const struct node *node)
{
    const struct object *member = class_member(p, class, name, DEEPEST_BASE);
    const struct name_facts *facts = facts_of_name(&class->function->scope->module->outline, name);
    /* A method's own `self` may be of a class that has another. */
    if (instance && instance->open->traits.is_parameter && has_subclass(class) &&
        facts->class_bindings > 1)
        return NULL;
    if (!member || member->kind != PY_FUNCTION)
        return facts->is_stored_as_field || facts->is_changed ? NULL : member;
    const struct node *function = member->function->node;
    if (has_decorator(function, "classmethod"))
        return bound_to(p, member, class);
    if (!instance || has_decorator(function, "staticmethod jit"))
        return member;
    return has_decorator(function, "property cached_property")
               ? call_with(p, member, instance, node)
               : bound_to(p, member, instance);
}

static const struct object *attribute_of_open(struct python *p, const struct object *object,
                                              const struct symbol *name, const struct node *node)
{
    struct open *open = object->open;
    const struct object *written = written_field(p, open, name);
    if (written && formula_equals(is_present(p, written), true))
        return written;
    const struct object *value = open->class ? member_of_class(p, open->class, object, name, node)
                                             : tensor_attribute(p, object, name->text, node);
    value = value ? value : device_property_named(p, open, name->text);
    return or_else(
        p, written,
        value ? value
              : open_part(p, open, name, word_printf("%.80s.%.50s", open->name, name->text).s));
}

struct attribute_request {
    const struct symbol *name;
    const struct node *node;
};

static const struct object *attribute_of_leaf(struct python *p, const struct object *object,
                                              const void *context)
{
    const struct attribute_request *request = context;
    const struct object *value = NULL;
    switch (object->kind) {
    case PY_OPEN:
        return attribute_of_open(p, object, request->name, request->node);
    case PY_LIBRARY:
        return library_member(p, object, request->name);
    case PY_TILE:
        return tile_attribute(p, object, request->name, request->node);
    case PY_PACKAGE:
        value = package_member(p, object, request->name);
        break;
    case PY_CLASS:
        value = member_of_class(p, object, NULL, request->name, request->node);
        break;
    case PY_NUMBER:
        /* tl.constexpr(4).value is 4. Anything else was arithmetic on tensors. */
        return strcmp(request->name->text, "value") == 0
                   ? object
                   : attribute_of_open(p, tensor_behind(p, object), request->name, request->node);
    default:
        /* It may be a method that changes the object. */
        forget_contents(p, object->kind == PY_LIST || object->kind == PY_DICT ? object : NULL,
                        request->node);
        return lost_value(p, request->node, "this attribute was not followed");
    }
    const struct object **owner =
        remembered(p, object->function, object, sizeof(const struct object *));
    if (!value && !*owner)
        *owner = open_value(p, (struct open){object->kind == PY_CLASS
                                                 ? object->function->node->a->symbol->text
                                                 : object->import->path,
                                             .traits = {.low = 1, .is_fixed = true}});
    return value ? value : attribute_of_open(p, *owner, request->name, request->node);
}

const struct object *attribute_of(struct python *p, const struct object *object,
                                  const struct symbol *name, const struct node *node)
{
    return for_each_arm(p, object, attribute_of_leaf, &(struct attribute_request){name, node});
}

bool has_attribute_in_sight(struct python *p, const struct object *object,
                            const struct symbol *name)
{
    if (object->kind != PY_OPEN)
        return object->kind != PY_NUMBER && object->kind != PY_SHAPE;
    return object->open->class || written_field(p, object->open, name);
}

static const struct object *store_in_leaf(struct python *p, const struct object *object,
                                          const void *context)
{
    const struct keyword *field = context;
    if (is_word_in(field->name, "data shape") && object->kind == PY_OPEN && object->open->tensor)
        forget_shape(p, object);
    else if (object->kind == PY_OPEN)
        write_field(p, object->open, python_symbol(p, field->name), field->value);
    else if (object->kind == PY_KERNEL && object->kernel->settings)
        write_field(p, object->kernel->settings, python_symbol(p, field->name), field->value);
    else if (object->kind == PY_PACKAGE)
        store_in_package(p, object, python_symbol(p, field->name), field->value);
    return &none_value;
}

void store_attribute(struct python *p, const struct object *object, const struct symbol *name,
                     const struct object *value)
{
    for_each_arm(p, object, store_in_leaf, &(struct keyword){name->text, value});
}
