#include "flow/kernels.h"

#include "flow/conversions.h"
#include "flow/dim3.h"
#include "flow/expressions.h"
#include "flow/functions.h"
#include "flow/instances.h"
#include "flow/reading.h"
#include "flow/variables.h"

enum { KERNEL_STEPS = 100000, DEEPEST_ARGUMENT = 4, EXTERN_ALIGNMENT = 16 };

static unsigned reach_of_arguments(struct flow *f, const struct arguments *arguments, int depth)
{
    unsigned bits = 0;
    for (size_t i = 0; arguments && i < arguments->count && depth; i++) {
        const struct code_type *type =
            arguments->all[i].kind == MEANS_TYPE ? arguments->all[i].type : NULL;
        const struct datum *constant =
            arguments->all[i].kind == MEANS_CONSTANT ? arguments->all[i].datum : NULL;
        if (constant && constant->kind == DATUM_FUNCTIONS)
            bits |= reach_of_name(reach_at(f, constant->overloads->latest->node),
                                  constant->overloads->latest->name);
        else if (type && type->kind == TY_CLOSURE)
            bits |= reach_in(f, type->identity);
        else if (type && type->entity)
            bits |= reach_of_name(reach_at(f, type->entity->node), type->entity->name) |
                    reach_of_arguments(f, type->arguments, depth - 1);
    }
    return bits;
}

static struct node head_of(const struct entity *kernel)
{
    struct node head = *kernel->node;
    head.end = head.d ? head.d->first + 1 : head.end;
    return head;
}

unsigned reach_of_kernel(struct flow *f, const struct instance *kernel,
                         bool *is_head_by_architecture)
{
    const struct node *node = kernel->definition->node;
    *is_head_by_architecture = false;
    for (const struct entity *each =
             entities_find(kernel->definition->table, kernel->definition->parent, kernel->name);
         each; each = each->earlier) {
        *is_head_by_architecture |= each->node->first->flags & BY_ARCHITECTURE && each->earlier;
        for (const struct token *at = each->node->first;
             each->kind == ENTITY_FUNCTION && at < each->node->c->first; at++)
            *is_head_by_architecture |= (at[1].flags ^ each->node->first->flags) & BY_ARCHITECTURE;
        EACH_NODE (attribute, each->kind == ENTITY_FUNCTION ? each->node->a->c : NULL)
            *is_head_by_architecture |= reach_in(f, attribute) & REACHES_ARCHITECTURE;
    }
    return reach_in(f, node) | reach_of_arguments(f, kernel->arguments, DEEPEST_ARGUMENT);
}

static void read_attribute(struct flow *f, const struct node *attribute, struct kernel_facts *facts)
{
    const char *name = attribute->symbol->text;
    facts->has_head &= !(attribute->flags & NODE_UNKNOWN_MACRO);
    if (!attribute->a || attribute->flags & NODE_UNKNOWN_MACRO ||
        !is_word_in(name, "launch_bounds __launch_bounds__ cluster_dims block_size"))
        return;
    struct call values = evaluate_arguments(f, attribute, attribute->a);
    const struct formula *axes[AXES];
    if (strcmp(name, "block_size") == 0) {
        facts->lost = "the kernel's __block_size__ is not read";
    } else if (strcmp(name, "cluster_dims") == 0) {
        read_dim3(f, rvalue(dim3_type(f), make_dim3(f, &values)), axes);
        for (int axis = X; axis < AXES; axis++)
            facts->required_cluster.axis[axis] = (uint64_t)axes[axis]->outcome.host.whole;
        if (!values.count || !axes[X]->is_constant || !axes[Y]->is_constant ||
            !axes[Z]->is_constant) {
            facts->lost = "the kernel's __cluster_dims__ are not constant";
            facts->required_cluster = NO_SHAPE;
        }
    } else if (values.count && !facts->launch_bounds) {
        facts->launch_bounds = formula_cast(as_number(f, *values.arguments), VALUE_EXACT);
        facts->launch_bounds =
            formula_equals(facts->launch_bounds, 0) ? NULL : facts->launch_bounds;
    }
}

static void read_attributes(struct flow *f, const struct entity *declaration,
                            const struct scope *scope, struct kernel_facts *facts)
{
    f->frame->scope = scope;
    EACH_NODE (attribute, declaration->node->a->c)
        read_attribute(f, attribute, facts);
}

/* Any of its declarations may have the attributes. A specialisation has its template's too. */
static void read_head(struct flow *f, const struct function *kernel, struct kernel_facts *facts)
{
    const struct entity *declaration = kernel->declaration;
    const struct arguments *types =
        parameter_types(&f->scopes, declaration, kernel->declaration_scope);
    read_attributes(f, kernel->definition, kernel->scope, facts);
    for (const struct entity *each =
             entities_find(declaration->table, declaration->parent, declaration->name);
         each; each = each->earlier) {
        if (each == kernel->definition || each->kind != ENTITY_FUNCTION ||
            (each->node->d && each != declaration) ||
            !each->parameters != !declaration->parameters ||
            (each->parameters &&
             chain_length(each->parameters->a) != chain_length(declaration->parameters->a)))
            continue;
        const struct scope *scope =
            bind_parameters(&f->scopes, each->parameters, kernel->arguments, kernel->outer);
        if (parameter_types(&f->scopes, each, scope) == types)
            read_attributes(f, each, scope, facts);
    }
}

void note_shared_variable(struct flow *f, const struct node *declaration, struct operand variable,
                          const struct scope *scope)
{
    struct kernel_search *search = f->search;
    const struct function *function = scope->kind == SCOPE_NAMESPACE ? NULL : f->frame->function;
    struct shared_variable own = {declaration,
                                  function ? function->arguments : NULL,
                                  function ? function->outer : NULL,
                                  variable.type,
                                  variable.datum,
                                  .is_used = false};
    for (size_t i = 0; i < search->variables.count; i++) {
        struct shared_variable *each = &search->variables.all[i];
        if (each->declaration == declaration && each->arguments == own.arguments &&
            each->outer == own.outer && each->type == own.type) {
            each->address = own.address;
            return;
        }
    }
    own.alignment =
        aligned_by(&f->scopes, declaration->d, scope, alignment_of(&f->scopes, variable.type));
    PUSH(search->variables, own);
}

/* Whether the way here tests something that a launch can choose, or that the compiler knows. */
static bool is_behind_flag(const struct flow *f, bool counts_parameters)
{
    for (const struct guard *guard = f->now.guard; guard; guard = guard->before) {
        const struct formula *test =
            guard->condition->operation == OP_NOT ? guard->condition->operand[0] : guard->condition;
        if (guard->is_unsure ||
            (counts_parameters && test->operation != OP_LESS && test->input_bits & PARAMETER_BIT))
            return true;
    }
    return false;
}

static void add_static(struct flow *f, const struct shared_variable *variable)
{
    const struct formula **sum = &f->search->facts->static_smem;
    const struct formula *size = formula_cast(size_formula(f, variable->type), VALUE_EXACT);
    const struct code_type *element = variable->type;
    while (element->kind == TY_ARRAY)
        element = element->inner;
    bool is_unsized = !known(size_of(&f->scopes, element)) &&
                      !(element->flags & TY_OPEN && !element->inner && !element->arguments);
    if (is_unsized || is_behind_flag(f, false))
        size = formula_input(
            f->pool, VALUE_EXACT,
            (struct input){"?", 0, size->is_constant ? size->outcome.host.whole : MOST_STATIC_SMEM,
                           "its kernel has static shared memory of a size that is not known",
                           source_place(f, variable->declaration), .about = 0});
    if ((*sum)->is_constant && known(variable->alignment))
        *sum = formula_whole(
            f->pool, VALUE_EXACT,
            (signed_wide)round_up((wide)(*sum)->outcome.host.whole, variable->alignment));
    *sum = formula_equals(*sum, 0) ? size : formula_binary(OP_ADD, *sum, size);
}

static void use_variable(struct flow *f, struct shared_variable *variable, bool is_passed)
{
    struct kernel_facts *facts = f->search->facts;
    if (variable->is_used || f->now.is_dead)
        return;
    if (!(variable->declaration->flags & NODE_EXTERN)) {
        variable->is_used = true;
        add_static(f, variable);
    } else if (!is_behind_flag(f, true)) {
        variable->is_used = !is_passed;
        facts->only_passes_extern =
            is_passed && (facts->only_passes_extern || !facts->extern_element_bytes);
        facts->extern_element_bytes =
            size_of(&f->scopes, variable->type->inner ? variable->type->inner : variable->type);
    }
}

void note_use(struct flow *f, const struct datum *address, const struct node *name)
{
    bool is_passed =
        name && (is_word(name->first - 1, W_COMMA) || is_word(name->first - 1, W_LEFT_PAREN)) &&
        (is_word(name->end, W_COMMA) || is_word(name->end, W_RIGHT_PAREN));
    for (size_t i = 0; i < f->search->variables.count; i++)
        if (f->search->variables.all[i].address == address)
            use_variable(f, &f->search->variables.all[i], is_passed);
}

void note_shared_uses(struct flow *f, const struct node *node)
{
    for (size_t i = 0; i < f->search->variables.count; i++)
        if (mentions_name(node, declared_name(f->search->variables.all[i].declaration)))
            use_variable(f, &f->search->variables.all[i], false);
}

struct operand note_grid_sync(struct flow *f, const struct call *call)
{
    struct kernel_facts *facts = f->search ? f->search->facts : NULL;
    if (facts && !f->now.is_dead && (!facts->grid_sync || facts->may_skip_grid_sync)) {
        facts->grid_sync = source_place(f, call->node);
        facts->may_skip_grid_sync = false;
        for (const struct guard *guard = f->now.guard; guard; guard = guard->before)
            facts->may_skip_grid_sync |= guard->is_test;
    }
    return no_value(f);
}

void note_untyped_use(struct flow *f, const struct code_type *type)
{
    if (!f->search || !type)
        return;
    bool is_grid = is_record(type) && is_in_library(type->entity) &&
                   look_up_member(&f->scopes, type, word_symbol(f, W_SYNC)).kind == MEANS_FUNCTIONS;
    unsigned bits = type->kind == TY_CLOSURE ? reach_in(f, type->identity)
                    : is_grid                ? REACHES_SYNC
                                             : 0;
    f->search->facts->has_body &= !(bits & f->search->wanted);
}

static bool is_wanted(struct flow *f, const struct node *node)
{
    const struct kernel_search *search = f->search;
    bool is = search->skips_nothing || node->first->flags & IN_LIBRARY ||
              reach_in(f, node) & search->wanted;
    f->scopes.steps += (node->end - node->first) / 32;
    for (size_t i = 0; i < search->names.count && !is; i++)
        is = mentions_name(node, search->names.all[i]);
    for (size_t i = 0; i < search->variables.count && !is; i++)
        is = !search->variables.all[i].is_used &&
             mentions_name(node, declared_name(search->variables.all[i].declaration));
    return is;
}

bool search_skips(struct flow *f, const struct node *node)
{
    bool is_variable = node->kind == NODE_VARIABLE || node->kind == NODE_BINDINGS;
    if (node->flags & NODE_SHARED)
        return false;
    if (is_wanted(f, node)) {
        if ((node->kind == NODE_VARIABLE || node->kind == NODE_ALIAS) &&
            reach_in(f, node) & f->search->wanted)
            PUSH(f->search->names, declared_name(node));
        if (!is_variable || node->flags & NODE_CONSTEXPR || !is_arithmetic(type_here(f, node->a)))
            return false;
        declare(f, node, NULL);
    } else if (!is_variable) {
        return node->kind <= NODE_FOLD ||
               (node->kind >= NODE_BLOCK && node->kind <= NODE_ASSERT && node->kind != NODE_JUMP &&
                !mentions_word(node, W_RETURN));
    } else if (node->flags & NODE_CONSTEXPR || node->a->flags & NODE_CONST) {
        return false;
    }
    declare_doubtful(f, node, "it is computed in a kernel");
    return true;
}

/* The dynamic memory starts at a multiple of 16, in every kernel of a file that has any. */
static void pad_static_memory(struct flow *f, const struct node *kernel,
                              struct kernel_search *search)
{
    const struct formula **sum = &search->facts->static_smem;
    bool has_extern = reach_at(f, kernel)->of_unit & REACHES_EXTERN_SMEM;
    uint64_t alignment = has_extern ? EXTERN_ALIGNMENT : 1;
    for (size_t i = 0; i < search->variables.count; i++) {
        const struct shared_variable *each = &search->variables.all[i];
        if (each->declaration->flags & NODE_EXTERN)
            alignment = (uint64_t)larger(alignment, known_or(each->alignment, 1));
    }
    if (formula_is_whole(*sum))
        *sum = formula_whole(f->pool, VALUE_EXACT,
                             (signed_wide)round_up((wide)(*sum)->outcome.host.whole, alignment));
}

static void search_body(struct flow *f, const struct function *kernel, unsigned wanted,
                        struct kernel_facts *facts)
{
    struct node head = head_of(kernel->definition);
    struct kernel_search search = {
        facts, wanted,
        .skips_nothing =
            (reach_in(f, &head) | reach_of_arguments(f, kernel->arguments, DEEPEST_ARGUMENT)) &
            wanted & ~(unsigned)REACHES_SYNC};
    f->search = &search;
    run_function(f, kernel);
    f->search = NULL;
    pad_static_memory(f, kernel->definition->node, &search);
    free(search.names.all);
    free(search.variables.all);
}

void read_kernel(struct flow *f, const struct instance *instance, unsigned wanted,
                 struct kernel_facts *facts)
{
    struct frame frame;
    reading_open(f, &frame, instance->definition, KERNEL_STEPS);
    struct function kernel = function_of_instance(f, instance);
    *facts = (struct kernel_facts){.static_smem = formula_whole(f->pool, VALUE_EXACT, 0),
                                   .required_cluster = NO_SHAPE,
                                   .has_head = true,
                                   .has_body = kernel.definition->node->d};
    f->now.aside++;
    read_head(f, &kernel, facts);
    if (wanted && facts->has_body) {
        search_body(f, &kernel, wanted, facts);
        if (!facts->has_body && wanted & REACHES_STATIC_SMEM)
            facts->static_smem =
                formula_input(f->pool, VALUE_EXACT,
                              (struct input){"?", 0, MOST_STATIC_SMEM,
                                             "its kernel's shared memory could not be followed",
                                             kernel.definition->node->c->first, .about = 0});
    }
    reading_close(f);
}
