#include "python/launches.h"

#include "flow/arithmetic_calls.h"
#include "flow/trace.h"
#include "formula/bounds.h"
#include "python/calls.h"
#include "python/containers.h"
#include "python/functions.h"
#include "python/numbers.h"
#include "python/opens.h"
#include "python/tensors.h"

const struct object *kernel_value(struct python *p, struct python_kernel kernel)
{
    struct object *value = new_value(p, PY_KERNEL);
    value->kernel = python_copy(p, &kernel, sizeof kernel);
    return value;
}

static const struct object *launcher_value(struct python *p, struct launcher launcher)
{
    struct object *value = new_value(p, PY_LAUNCHER);
    value->launcher = python_copy(p, &launcher, sizeof launcher);
    return value;
}

struct subscript {
    const struct object *key;
    const struct node *node;
    const struct python_call *call; /* or null */
};

static const struct object *subscript_of_leaf(struct python *p, const struct object *whole,
                                              const void *context)
{
    const struct subscript *own = context;
    whole = decorated(p, whole);
    p->place = own->node;
    return whole->kind == PY_KERNEL
               ? launcher_value(p, (struct launcher){whole->kernel, own->key, .node = own->node})
               : item_of(p, whole, own->key, own->node);
}

const struct object *subscript_of(struct python *p, const struct object *whole,
                                  const struct object *key, const struct node *node)
{
    return for_each_arm(p, whole, subscript_of_leaf, &(struct subscript){key, .node = node});
}

/* k[a, b], and not k[(a, b)]. */
static bool has_several_settings(const struct node *subscript)
{
    const struct node *key = subscript->b;
    return key->kind == NODE_LIST && key->a && key->a->next && after(key->first) != key->end;
}

static bool has_only_keywords(const struct python_call *call, const char *names)
{
    bool has = true;
    for (size_t i = 0; i < call->keyword_count; i++)
        has &= is_word_in(call->keywords[i].name, names);
    return has;
}

static bool speaks_of_triton(const struct module *module)
{
    bool does = module->libraries & USES_TRITON;
    for (const struct token *at = module->block->first; at < module->block->end && !does; at++)
        does = is(at, "triton") && is_word(at + 1, W_DOT);
    return does;
}

/* Numba's launches take no keywords, and cupyx.jit's only two. */
static enum dialect pasted_dialect(struct python *p, const struct subscript *own)
{
    if (!has_several_settings(own->node) || !has_only_keywords(own->call, "shared_mem stream") ||
        speaks_of_triton(p->home))
        return DIALECT_TRITON;
    return own->call->keyword_count ? DIALECT_CUPY : DIALECT_NUMBA;
}

static bool is_grid_like(const struct object *value, bool *varies)
{
    if (value->kind == PY_CHOICE)
        return is_grid_like(value->arms[0], varies) && is_grid_like(value->arms[1], varies);
    bool is = value->kind == PY_TUPLE && value->count && value->count <= AXES + 1;
    bool has_number = false;
    for (uint32_t i = 0; is && i < value->count; i++) {
        const struct object *item = value->items[i];
        is =
            is_numeric(item) || (item->kind == PY_TUPLE && item->count && is_numeric(*item->items));
        has_number |= item->kind != PY_LIBRARY &&
                      (item->kind != PY_OPEN || item->open->is_number || value->count == 1);
        *varies |= is_computed(item);
    }
    *varies |= value->kind == PY_FUNCTION;
    return (is && has_number) || value->kind == PY_FUNCTION;
}

/* DIALECT_CUDA if nothing shows that it is a launch. */
static enum dialect dialect_shown(struct python *p, const struct open *whole,
                                  const struct subscript *own)
{
    unsigned libraries = p->now->scope->module->libraries;
    bool is_shown =
        whole->traits.is_fixed || (whole->traits.is_parameter && own->call->keyword_count);
    if (p->flow.is_pasted)
        return pasted_dialect(p, own);
    if (libraries & USES_TRITON &&
        (keyword_of(own->call, "num_warps") || keyword_of(own->call, "num_stages")) &&
        own->key->kind != PY_STRING && own->key->kind != PY_NUMBER)
        return DIALECT_TRITON;
    if (!is_grid_like(own->key, &is_shown) || !is_shown)
        return DIALECT_CUDA;
    if (libraries & USES_NUMBA && has_several_settings(own->node) && !own->call->keyword_count)
        return DIALECT_NUMBA;
    return libraries & USES_TRITON ? DIALECT_TRITON : DIALECT_CUDA;
}

static const struct object *call_subscripted_leaf(struct python *p, const struct object *whole,
                                                  const void *context)
{
    const struct subscript *own = context;
    enum dialect dialect =
        whole->kind == PY_OPEN && !p->kernel ? dialect_shown(p, whole->open, own) : DIALECT_CUDA;
    if (dialect != DIALECT_CUDA)
        whole = kernel_value(p, (struct python_kernel){.dialect = dialect});
    return call_object(p, subscript_of_leaf(p, whole, own), own->call);
}

const struct object *call_subscripted(struct python *p, const struct object *whole,
                                      const struct object *key, const struct python_call *call)
{
    return for_each_arm(
        p, whole, call_subscripted_leaf,
        &(struct subscript){key, call->node->kind == NODE_CALL ? call->node->a : call->node, call});
}

static bool has_form_of_cupy(struct python *p, const struct python_call *call)
{
    const struct object *const *arguments = call->arguments;
    bool has_shapes =
        call->count >= 2 && arguments[0]->kind == PY_TUPLE && arguments[1]->kind == PY_TUPLE;
    bool varies = false;
    if (p->flow.is_pasted)
        return has_shapes || keyword_of(call, "block") || call->node == p->last_statement;
    if (call->count != 3 || arguments[2]->kind != PY_TUPLE)
        return false;
    return names_grid_and_block(call->node) ||
           (p->now->scope->module->libraries & USES_CUPY && has_shapes &&
            is_grid_like(arguments[0], &varies) && is_grid_like(arguments[1], &varies));
}

const struct object *call_as_launch(struct python *p, const struct object *callee,
                                    const struct python_call *call)
{
    const struct node *node = call->node;
    if (callee->kind != PY_OPEN || node->kind != NODE_CALL)
        return NULL;
    if (node->a->kind == NODE_MEMBER && is(node->a->b->token, "forall") &&
        (p->flow.is_pasted || p->now->scope->module->libraries & USES_NUMBA))
        return kernel_method(p, kernel_value(p, (struct python_kernel){.dialect = DIALECT_NUMBA}),
                             "forall", call);
    if (!has_form_of_cupy(p, call))
        return NULL;
    launch_cupy(p, &(struct python_kernel){DIALECT_CUPY, .settings = callee->open}, call);
    return &none_value;
}

const struct object *call_kernel(struct python *p, const struct object *callee,
                                 const struct python_call *call)
{
    const struct python_kernel *kernel =
        callee->kind == PY_KERNEL ? callee->kernel : callee->launcher->kernel;
    if (p->kernel)
        return callee->kind == PY_KERNEL && kernel->function
                   ? call_object(p, kernel->function, call)
                   : unseen_call(p, call);
    if (p->flow.now.aside)
        return open_result(p, call->node);
    if (callee->kind == PY_LAUNCHER && !p->now->is_repeated)
        add_to_set(&p->met, callee->launcher->node);
    if (callee->kind == PY_LAUNCHER)
        (kernel->dialect == DIALECT_TRITON ? launch_triton : launch_numba)(p, callee->launcher,
                                                                           call);
    else if (kernel->dialect == DIALECT_CUPY)
        launch_cupy(p, kernel, call);
    return open_result(p, call->node);
}

const struct object *kernel_method(struct python *p, const struct object *value, const char *name,
                                   const struct python_call *call)
{
    struct python_kernel kernel = *value->kernel;
    if (strcmp(name, "forall") == 0 && argument_of(call, 0, "ntasks")) {
        const struct object *settings[] = {
            argument_of(call, 0, "ntasks"),
            or_else(p, argument_of(call, 1, "tpb"), whole_value(p, 0)), &none_value,
            or_else(p, argument_of(call, 3, "sharedmem"), whole_value(p, 0))};
        return launcher_value(
            p,
            (struct launcher){value->kernel, items_value(p, PY_TUPLE, settings, COUNT_OF(settings)),
                              call->node, true});
    }
    if (strcmp(name, "run") == 0 && keyword_of(call, "grid") && kernel.dialect == DIALECT_TRITON)
        return call_kernel(
            p,
            launcher_value(p, (struct launcher){value->kernel, keyword_of(call, "grid"),
                                                .node = call->node->a}),
            call);
    if (strcmp(name, "get_function") != 0 || !call->count)
        return open_result(p, call->node);
    kernel.name = *call->arguments;
    kernel.settings = open_result(p, NULL)->open;
    return kernel_value(p, kernel);
}

struct visit begin_visit(struct python *p, enum dialect dialect, const struct node *callee,
                         const struct node *call)
{
    static const struct instance of_python;
    static const struct kernel_facts out_of_sight = {
        .required_cluster = {{UNKNOWN, UNKNOWN, UNKNOWN}}};
    const struct activation *now = p->now;
    const struct node *kernel = callee->kind == NODE_CALL && callee->a->kind == NODE_MEMBER &&
                                        is(callee->a->b->token, "forall")
                                    ? callee->a->a
                                : callee->kind == NODE_INDEX ? callee->a
                                                             : callee;
    struct visit visit = {callee->end - 1,
                          call->first == callee->first ? call->end : callee->end,
                          kernel->first,
                          kernel->end,
                          now->outermost_call,
                          now->passed,
                          .instance = &of_python,
                          .facts = &out_of_sight,
                          .smem = exact_whole(p, 0),
                          .opt_in = exact_whole(p, -1),
                          .cluster_opt_in = exact_whole(p, -1),
                          .root_code = p->root,
                          .root_name = p->root_name,
                          .callee = now->callee,
                          .dialect = dialect,
                          .omits_smem = true,
                          .is_one_of_several = now->breaks,
                          .is_repeated = now->is_repeated};
    for (int axis = X; axis < AXES; axis++)
        visit.grid[axis] = visit.block[axis] = exact_whole(p, 1);
    return visit;
}

void read_axes(struct python *p, const struct object *value, const struct node *node,
               const struct formula *axes[AXES])
{
    const struct object *all = contents_of(p, value);
    const struct formula *second[AXES];
    /* A parameter that nothing shows to be a number may have any axis. */
    bool is_open_shape = all->kind == PY_SHAPE ||
                         (all->kind == PY_OPEN && !all->open->is_number && !p->flow.is_pasted);
    if (all->kind == PY_CHOICE && !is_numeric(all)) {
        int sure = all->arms[0]->kind <= PY_ABSENT;
        read_axes(p, all->arms[sure], node, axes);
        read_axes(p, all->arms[all->arms[1]->kind > PY_ABSENT], node, second);
        for (int axis = X; axis < AXES; axis++)
            axes[axis] = formula_select(all->condition, axes[axis], second[axis]);
        return;
    }
    if (all->kind == PY_TUPLE && (!all->count || all->count > AXES))
        all = lost_value(p, node, "a shape has one to three axes");
    for (int axis = X; axis < AXES; axis++) {
        const struct object *item = is_open_shape ? item_of(p, all, whole_value(p, axis), NULL)
                                    : all->kind == PY_TUPLE
                                        ? (axis < (int)all->count ? all->items[axis] : NULL)
                                    : axis == X ? all
                                                : NULL;
        axes[axis] = item ? python_whole(p, item, node) : exact_whole(p, 1);
    }
}

void skip_empty_grid(struct python *p, struct visit *visit)
{
    visit->takes_empty_grid = true;
    for (int axis = X; axis < AXES && !p->flow.is_pasted; axis++) {
        const struct formula *count = visit->grid[axis];
        if (!(count->input_bits & LOST_BIT) && !(count->is_constant && count->outcome.problem) &&
            formula_range(count).low < 1)
            follow(&p->flow, formula_binary(OP_LESS, exact_whole(p, 0), count));
    }
}

/* A pasted formula stays as it was typed. */
static void raise_to_one(struct python *p, const struct formula *axes[AXES])
{
    for (int axis = X; axis < AXES; axis++)
        if (axes[axis]->is_constant
                ? !axes[axis]->outcome.problem && axes[axis]->outcome.host.whole < 1
                : !p->flow.is_pasted && formula_range(axes[axis]).low < 1)
            axes[axis] = formula_binary(OP_MAX, exact_whole(p, 1), axes[axis]);
}

void fill_empty_axes(struct python *p, struct visit *visit)
{
    visit->takes_empty_grid = true;
    raise_to_one(p, visit->grid);
    raise_to_one(p, visit->block);
}

void add_python_visit(struct python *p, struct visit visit)
{
    struct flow *f = &p->flow;
    visit.guard = f->now.guard;
    visit.choice = p->now->entry_guard;
    visit.is_dead = f->now.is_dead;
    if (has_attribute(&visit, IS_COOPERATIVE))
        visit.multiprocessors = property_input(f, "multi_processor_count", "multiProcessorCount");
    if (visit.is_dead && visit.is_repeated)
        trace_release(visit.trace);
    else
        PUSH(f->visits, visit);
}
