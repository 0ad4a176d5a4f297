#include "flow/globals.h"

#include "flow/conversions.h"
#include "flow/dim3.h"
#include "flow/effects.h"
#include "flow/kernels.h"
#include "flow/linking.h"
#include "flow/reading.h"
#include "flow/tracing.h"
#include "flow/variables.h"
#include "flow/writers.h"

/* What a constant's initialiser gave, for all readings. */
struct constant {
    const struct code_type *type;
    const struct formula *number;
};

static const struct formula *enumerator_value(struct flow *f, const struct entity *wanted,
                                              const struct scope *scope)
{
    const struct node *base = NULL;
    const struct scope *base_scope = scope;
    signed_wide steps = -1;
    for (const struct entity *item = wanted->target->first_member; item; item = item->next_member) {
        steps = item->node->b ? 0 : steps + 1;
        base = item->node->b ? item->node->b : base;
        base_scope = item->node->b ? scope : base_scope;
        if (item->node == wanted->node)
            break;
        if (wanted->target->node->flags & NODE_SCOPED)
            scope = bind_name(&f->scopes, scope, item->name,
                              (struct meaning){MEANS_ENTITY, .entity = item, .scope = base_scope});
    }
    const struct formula *value =
        base ? f->scopes.constants.value_of(f, base, base_scope).number : NULL;
    if (!value)
        return int_value(f, steps);
    value = steps ? formula_binary(OP_ADD, value, int_value(f, steps)) : value;
    return formula_is_whole(value) && value->outcome.host.whole <= INT32_MAX &&
                   value->outcome.host.whole >= INT32_MIN
               ? formula_cast(value, VALUE_I32)
               : value;
}

static struct operand enumerator(struct flow *f, struct meaning meaning)
{
    const struct scope *home = meaning.scope;
    while (meaning.entity->target->parent && home->kind == SCOPE_BINDING)
        home = home->outer;
    const struct code_type *type = type_of_entity(&f->scopes, meaning.entity->target, home);
    const void *identity[] = {meaning.entity->node, type};
    struct constant *constant = map_add(&f->constants, identity, sizeof identity, sizeof *constant);
    if (!constant->number) {
        constant->number =
            lost_number(f, VALUE_I32, (struct doubt){"it is defined by itself", NULL});
        constant->number = enumerator_value(f, meaning.entity, meaning.scope);
        if (meaning.entity->target->node->b && constant->number->is_constant)
            constant->number = formula_cast(constant->number, type->value);
    }
    return rvalue(type, number_datum(f, constant->number));
}

/* The declaration with the initialiser, or null if several may be it. */
static const struct entity *definition_of(struct flow *f, const struct entity *entity,
                                          const struct arguments *arguments,
                                          const struct scope **scope)
{
    const struct scope *own = *scope;
    const struct entity *chosen = choose_specialisation(&f->scopes, entity, &arguments, scope);
    if (!chosen || chosen->kind != ENTITY_VARIABLE)
        return entity->parameters ? NULL : entity;
    if (!chosen->node->b && own->kind == SCOPE_RECORD && !is_in_library(chosen)) {
        link_variable(f, chosen);
        const struct entity *outside = next_outside(&f->scopes, own, entity->name, NULL, &own);
        *scope = outside ? own : *scope;
        return outside ? outside : chosen;
    }
    while (!chosen->node->b && chosen->node->flags & NODE_EXTERN && chosen->earlier &&
           chosen->earlier->kind == ENTITY_VARIABLE)
        chosen = chosen->earlier;
    const struct entity *linked =
        !chosen->node->b && chosen->node->flags & NODE_EXTERN ? link_variable(f, chosen) : NULL;
    return linked ? linked : chosen;
}

static struct cell *new_global(struct flow *f, const struct code_type *type, const char *name,
                               const struct datum *value)
{
    struct cell *cell = new_cell(f, type, name, value);
    cell->kind = CELL_GLOBAL;
    cell->serial = 0;
    if (value->kind == DATUM_OPEN)
        value->open->serial = 0;
    return cell;
}

/* It has the value that the variable starts with. */
static struct cell *initialised(struct flow *f, const struct node *declaration,
                                const struct scope *scope)
{
    struct aside aside;
    step_aside(f, &aside, scope);
    f->now.initialising++;
    struct operand variable = make_variable(f, declaration);
    struct cell *cell = cell_at(f, variable.datum, variable.type);
    if (cell->root->kind != CELL_GLOBAL)
        cell = new_global(f, variable.type, declaration->c->symbol->text, load_cell(f, cell));
    f->now.initialising--;
    step_back(f, &aside);
    return cell;
}

static bool starts_as_zero(const struct node *declaration)
{
    const struct node *value = declaration->b;
    value = value && value->kind == NODE_LIST ? value->a : value;
    return value ? is_word(value->token, W_ZERO) || is_word(value->token, W_FALSE) ||
                       is_word(value->token, W_NULLPTR)
                 : !(declaration->flags & NODE_EXTERN);
}

static struct cell *open_global(struct flow *f, const struct node *declaration,
                                const struct code_type *type, bool is_persistent)
{
    const char *name = declaration->c->symbol->text;
    type = has_auto(type) ? any_type(f) : without_reference(type);
    struct cell *cell = new_global(
        f, type, name,
        open_datum(f, (struct opening){
                          type, name, .is_persistent = is_persistent,
                          .is_setting = is_arithmetic(type) && starts_as_zero(declaration),
                          .may_be_zero = (is_arithmetic(type) && starts_as_zero(declaration)) ||
                                         (declaration->first->flags & IN_LIBRARY &&
                                          type->plain != dim3_type(f))}));
    if (!(declaration->first->flags & IN_LIBRARY))
        expose(f, cell);
    if (declaration->flags & NODE_MANAGED)
        PUSH(f->now.managed, cell);
    return cell;
}

static struct cell *make_global(struct flow *f, const struct entity *entity,
                                const struct scope *scope, uint32_t flags)
{
    const struct node *node = entity->node;
    const struct code_type *type = resolve_type(&f->scopes, node->a, scope);
    bool is_fixed = flags & NODE_CONSTEXPR || is_const(type) || type->kind == TY_REFERENCE;
    bool has_value = node->b || (!(flags & NODE_EXTERN) && is_fixed && is_record(type));
    if (f->is_pasted && is_given(f, entity->name->text))
        return open_global(f, node, type, false);
    if (has_value && !is_fixed && !(flags & (NODE_DEVICE | NODE_MANAGED)))
        is_fixed = entity->is_internal || f->is_whole_program ? !may_be_written(f, node, type, NULL)
                                                              : is_never_written(f, entity, type);
    return is_fixed && has_value ? initialised(f, node, scope) : open_global(f, node, type, false);
}

struct operand global_variable(struct flow *f, struct meaning meaning, const struct node *name)
{
    if (meaning.entity->kind == ENTITY_ENUMERATOR)
        return enumerator(f, meaning);
    struct cell *of_kernel = f->tracer ? kernel_variable(f, meaning) : NULL;
    if (of_kernel)
        return lvalue(of_kernel->type, address_of(f, of_kernel));
    const struct arguments *arguments =
        name ? resolve_arguments(&f->scopes, name->b, f->frame->scope) : NULL;
    const void *identity[] = {
        meaning.entity->name, meaning.scope, arguments,
        f->linker.index && !link_name_of(f, meaning.entity) ? meaning.entity->table : NULL};
    const struct constant *constant = map_find(&f->constants, identity, sizeof identity);
    if (constant)
        return rvalue(constant->type, number_datum(f, constant->number));
    struct cell **cell = map_add(&f->now.kept, identity, sizeof identity, sizeof(struct cell *));
    if (!*cell) {
        const struct scope *scope = meaning.scope;
        const struct entity *entity = definition_of(f, meaning.entity, arguments, &scope);
        struct doubt doubt = {"it turns on types that are not known", source_place(f, name)};
        *cell = new_global(f, any_type(f), "?", doubtful(f, any_type(f), doubt));
        if (entity && entity->node->c)
            *cell =
                make_global(f, entity, scope,
                            entity->node->flags | (meaning.entity->node->flags & NODE_CONSTEXPR));
        else if (arguments && uncertainty_of(arguments) != TY_DOUBTFUL)
            *cell =
                unseen_value(f, unseen_type(&f->scopes, NULL, meaning.entity->name, arguments, 0),
                             any_type(f))
                    .datum->cell;
        const struct datum *value = (*cell)->value;
        if (is_const((*cell)->type) && value && value->kind == DATUM_NUMBER &&
            value->number->is_constant && meaning.scope->kind != SCOPE_BINDING && !(*cell)->parent)
            *(struct constant *)map_add(&f->constants, identity, sizeof identity,
                                        sizeof *constant) =
                (struct constant){(*cell)->type, value->number};
    }
    struct operand variable = lvalue((*cell)->type, address_of(f, *cell));
    if (f->search && meaning.entity->node->flags & NODE_SHARED) {
        note_shared_variable(f, meaning.entity->node, variable, meaning.scope);
        note_use(f, variable.datum, name);
    }
    return variable;
}

struct first_call {
    const struct node *declaration;
    const struct code_type **type;
    const struct datum **value;
};

static struct operand first_call_arm(struct flow *f, int which, const void *context)
{
    const struct first_call *call = context;
    size_t cleanups = f->now.cleanups.count;
    if (!which) {
        struct operand variable = make_variable(f, call->declaration);
        *call->type = variable.type;
        *call->value = load(f, variable.datum, variable.type);
        f->now.cleanups.count = cleanups;
    }
    return no_value(f);
}

/* Whether its value may be that of a call with other arguments. */
static bool turns_on_the_call(struct flow *f, const struct node *initialiser,
                              const struct datum *value)
{
    if (value->kind == DATUM_NUMBER && !value->number->is_constant)
        return value->number->input_bits & PARAMETER_BIT;
    if (value->kind == DATUM_OPEN)
        return value->open->is_parameter;
    for (const struct token *at = initialiser->first; at < initialiser->end; at++) {
        struct meaning found = is_identifier(at)
                                   ? look_up_symbol(&f->scopes, at->symbol, at, f->frame->scope)
                                   : (struct meaning){.kind = MEANS_NOTHING};
        bool is_fixed = found.kind == MEANS_OBJECT && is_const(found.type) &&
                        found.datum->kind == DATUM_ADDRESS && !found.datum->cell->parent &&
                        found.datum->cell->kind == CELL_GLOBAL &&
                        found.datum->cell->name == at->symbol->text;
        if ((found.kind == MEANS_OBJECT && !is_fixed) ||
            (found.kind == MEANS_ENTITY && is_field(found.entity)))
            return true;
    }
    return false;
}

struct operand static_variable(struct flow *f, const struct node *declaration)
{
    const struct function *function = f->frame->function;
    const void *identity[] = {declaration, function ? function->arguments : NULL,
                              function ? function->outer : NULL, f};
    struct cell **cell = map_add(&f->now.kept, identity, sizeof identity, sizeof(struct cell *));
    const struct code_type *type = type_here(f, declaration->a);
    const struct datum *value = NULL;
    bool is_fixed = declaration->b &&
                    (is_const(type) || type->kind == TY_REFERENCE ||
                     (f->frame->body && !may_be_written(f, declaration, type, f->frame->body)));
    /* Its initialiser has run in this call, or in an earlier one. */
    if ((is_fixed && !*cell) || leads_to_launch(f, declaration))
        branch(f,
               formula_input(f->pool, VALUE_BOOL,
                             (struct input){"the first call", 0, 1, .is_status = true,
                                            .is_persistent = true}),
               first_call_arm, &(struct first_call){declaration, &type, &value});
    if (!*cell && is_fixed && value && type_here(f, declaration->a)->kind != TY_REFERENCE) {
        if (turns_on_the_call(f, declaration->b, value))
            value = doubtful(
                f, type,
                (struct doubt){keep_text(f, "%s is static, so an earlier call may have set it",
                                         declaration->c->symbol->text),
                               source_place(f, declaration)});
        *cell = new_global(f, type, declaration->c->symbol->text, value);
    } else if (!*cell) {
        *cell = open_global(f, declaration, type, true);
    }
    return lvalue((*cell)->type, address_of(f, *cell));
}
